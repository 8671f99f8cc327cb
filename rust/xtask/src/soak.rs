//! Runs `tests/projects/soak/` in a release export, where a crash is not hidden.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use crate::export::Game;
use crate::godot::{FOR_TESTS, Godot, Run};
use crate::{addon, project, root};

#[derive(clap::Args)]
pub struct Soak {
    /// Minutes of game time.
    #[arg(long, default_value = "60", value_parser = clap::value_parser!(u32).range(4..))]
    pub minutes: u32,
    /// Seeds everything that happens.
    #[arg(long, value_name = "N", default_value = "1")]
    pub seed: u32,
}

pub fn run(soak: Soak) -> Result<()> {
    let run = soak.play(&Godot::find(FOR_TESTS)?, &addon::build()?)?;
    run.ensure_clean()?;
    print!("{}", run.log);
    Ok(())
}

impl Soak {
    pub fn play(&self, godot: &Godot, addon: &Path) -> Result<Run> {
        let folder = project::fresh(addon, &root().join("tests/projects/soak"))?;
        project::copy(&root().join("data"), folder.path())?;
        // Only a hang is slower than real time.
        let limit = Duration::from_secs(60) * self.minutes;
        let arguments = [self.minutes, self.seed].map(|number| number.to_string());
        Game::export(godot, folder.path())?.run(&[&arguments[0], &arguments[1]], limit)
    }
}
