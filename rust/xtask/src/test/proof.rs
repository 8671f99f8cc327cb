//! Runs the suites that hold the lab against the engine at full length, and prints their figures.

use std::time::Duration;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::engine::suites_in;
use super::stage::Stage;
use super::suite::{Host, Suite};

const LIMIT: Duration = Duration::from_secs(3600);

pub fn prove(filter: &str) -> Result<()> {
    let names =
        Vec::from_iter(suites_in("tests/proof")?.into_iter().filter(|it| it.contains(filter)));
    ensure!(!names.is_empty(), "no suite in tests/proof has \"{filter}\" in its name");
    let Stage { godot, project, .. } = &Stage::prepare()?;
    let holds = |name: &String| {
        println!("Running {name}");
        let suite = Suite { name, limit: LIMIT, host: Host::Game(godot, project) };
        let run = suite.launch("")?;
        println!("{}", run.log);
        Ok(suite.verdicts(&run).iter().all(|(_, it)| it.is_ok()))
    };
    let results = names.par_iter().map(holds).collect::<Result<Vec<_>>>()?;
    ensure!(!results.contains(&false), "the engine disagrees with the lab");
    Ok(())
}
