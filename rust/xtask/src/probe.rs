//! Has the demo's autopilot fight the bosses of a table in headless Godot.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};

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
        let mut options = vec![format!("--seed={}", self.seed)];
        options.extend(self.table.as_deref().map(demo::table_option).transpose()?);
        options.extend(self.boss.iter().map(|boss| format!("--boss={boss}")));
        options.extend(self.in_3d.then(|| "--3d".to_owned()));
        let arguments = ["--fixed-fps", "60", SCENE, "--"].into_iter();
        let arguments: Vec<_> = arguments.chain(options.iter().map(String::as_str)).collect();
        let mut command = godot.headless_command(project, &arguments);
        Run::of(command.envs(self.jolt.then_some((FEATURES, "jolt"))), LIMIT)
    }
}

/// A warning, such as for an attack that is picked beyond its reach, is the designer's to weigh.
pub fn judge(run: &Run) -> Result<()> {
    let is_error = |line: &&str| !line.starts_with("WARNING:") || line.contains("leaked");
    let error = complaints(&run.log).find(is_error);
    ensure!(error.is_none(), "an error was logged: {}", error.unwrap_or_default());
    ensure!(
        run.bad_ending().is_none(),
        "the probe failed: {}",
        run.bad_ending().unwrap_or_default()
    );
    Ok(())
}
