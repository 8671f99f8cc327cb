//! Runs the demo, for a person or for the autopilot.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::godot::{FOR_ADDON, Godot, Run};
use crate::{addon, project, root};

const AUTOPILOT_LIMIT: Duration = Duration::from_secs(120);

pub fn run(table: Option<&Path>, headless: bool) -> Result<()> {
    let (godot, folder) = prepare()?;
    if headless || !has_display() {
        ensure!(
            table.is_none(),
            "there is no display; `cargo xtask probe` plays a table without one"
        );
        let run = autopilot(&godot, &folder)?;
        run.ensure_clean()?;
        print!("{}", run.log);
    } else {
        let mut command = Command::new(godot.path());
        command.arg("--path").arg(folder).arg("--").args(table.map(table_option).transpose()?);
        let status = command.status()?;
        ensure!(status.success(), "Godot ended with {status}");
    }
    Ok(())
}

/// Puts the addon and the fight table into the demo project, and returns the addon's folder.
pub fn build() -> Result<PathBuf> {
    project::copy(&root().join("data"), &root().join("godot-project/data"))?;
    addon::build()
}

/// A Godot, and the demo project ready for it to run.
pub fn prepare() -> Result<(Godot, PathBuf)> {
    let (godot, folder) = (Godot::find(FOR_ADDON)?, root().join("godot-project"));
    build()?;
    project::import(&godot, &folder)?;
    Ok((godot, folder))
}

/// Tells the demo to open `table`. Godot runs in another folder, so the path is absolute.
pub fn table_option(table: &Path) -> Result<String> {
    Ok(format!("--table={}", std::path::absolute(table)?.display()))
}

/// Has the side-view fight play itself, as fast as it can.
pub fn autopilot(godot: &Godot, folder: &Path) -> Result<Run> {
    let arguments = ["--fixed-fps", "60", "res://demo/fight.tscn", "--", "--autopilot"];
    godot.headless(folder, &arguments, AUTOPILOT_LIMIT)
}

fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}
