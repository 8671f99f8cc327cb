//! Proves that the Godot tests can fail: each canary provokes one kind of trouble.

use std::time::Duration;

use anyhow::{Result, ensure};

use super::Tally;
use super::stage::Stage;
use super::suite::{Host, Suite};

/// Short, because one of them runs until it is killed.
const LIMIT: Duration = Duration::from_secs(10);

/// Each file in `tests/canaries/`, and what its failure has to say.
const CANARIES: [(&str, &str); 9] = [
    ("engine_error", "Node not found"),
    ("script_error", "Nonexistent function"),
    ("warning", "unexpected: nobody expects this"),
    ("panic", "the canary panicked"),
    ("leak", "leaked"),
    ("hang", "hung"),
    ("failed_check", "expected 2, got 1"),
    ("missing_log", "never logged"),
    ("no_check", "checked nothing"),
];

pub fn run(tally: &Tally, Stage { godot, project, .. }: &Stage) {
    for (canary, symptom) in CANARIES {
        let name = format!("tests/canaries/{canary}");
        tally.check(&name, || {
            must_fail(
                &Suite { name: &name, limit: LIMIT, host: Host::Game(godot, project) },
                symptom,
            )
        });
    }
}

fn must_fail(suite: &Suite, symptom: &str) -> Result<()> {
    let failures = suite.run("")?.into_iter().filter_map(|(_, result)| result.err());
    let failures: String = failures.map(|failure| failure.to_string()).collect();
    ensure!(failures.contains(symptom), "it should fail with \"{symptom}\", but gave:\n{failures}");
    Ok(())
}
