//! Has the demo's autopilot fight the bosses of a table in headless Godot.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};

use crate::demo;
use crate::godot::{FEATURES, Godot, Run, complaints};

const SCENE: &str = "res://demo/probe/probe.tscn";
/// Only a hang takes this long: each fight is given up after ten minutes of game time.
const LIMIT: Duration = Duration::from_secs(20 * 60);

#[derive(clap::Args, Default)]
pub struct Probe {
    /// The fight table. Without one, the demo's own.
    pub table: Option<PathBuf>,
    /// Fights only this boss.
    #[arg(long, value_name = "ID")]
    pub boss: Option<String>,
    /// Seeds the boss and the autopilot.
    #[arg(long, value_name = "N", default_value = "1")]
    pub seed: u32,
    /// Fights each as a Boss3D.
    #[arg(long = "3d")]
    pub in_3d: bool,
    /// In 3D, uses Jolt in place of Godot Physics.
    #[arg(long, requires = "in_3d")]
    pub jolt: bool,
}

pub fn run(probe: Probe) -> Result<()> {
    let (godot, project) = demo::prepare()?;
    let run = probe.fight(&godot, &project)?;
    // Under each message, Godot says where in Bosskit it was logged.
    let is_origin = |line: &&str| line.trim_start().starts_with("at: bosskit::");
    run.log.lines().filter(|line| !is_origin(line)).for_each(|line| println!("{line}"));
    judge(&run)
}

impl Probe {
    pub fn fight(&self, godot: &Godot, project: &Path) -> Result<Run> {
        let mut command = godot.headless_command(project, &["--fixed-fps", "60", SCENE, "--"]);
        command.arg(format!("--seed={}", self.seed));
        command.args(self.table.as_deref().map(demo::table_option).transpose()?);
        command.args(self.boss.iter().map(|boss| format!("--boss={boss}")));
        command.args(self.in_3d.then_some("--3d"));
        Run::of(command.envs(self.jolt.then_some((FEATURES, "jolt"))), LIMIT)
    }
}

/// A warning, such as for an attack that is picked beyond its reach, is the designer's to weigh.
pub fn judge(run: &Run) -> Result<()> {
    let is_error = |line: &&str| !line.starts_with("WARNING:") || line.contains("leaked");
    match (complaints(&run.log).find(is_error), run.bad_ending()) {
        (Some(error), _) => bail!("an error was logged: {error}"),
        (None, Some(ending)) => bail!("the probe failed: {ending}"),
        (None, None) => Ok(()),
    }
}
