//! Exports a project with the release template, as a player would get it. Linux only.

use std::env::consts::OS;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::addon::Platform;
use crate::godot::{Godot, Run, release_template};

const EXPORT_LIMIT: Duration = Duration::from_secs(300);

/// An exported game, which is deleted when dropped.
pub struct Game(TempDir);

impl Game {
    /// Exports the project in `folder`, and leaves a preset there.
    pub fn export(godot: &Godot, folder: &Path) -> Result<Self> {
        ensure!(OS == "linux", "exporting is set up for Linux only");
        fs::write(folder.join("export_presets.cfg"), preset(&release_template()?)?)?;
        let game = Self(tempfile::tempdir()?);
        let program = game.program();
        let arguments = ["--export-release", "Game", &program.to_string_lossy()];
        let run = godot.headless(folder, &arguments, EXPORT_LIMIT)?;
        run.ensure_clean().context("the export failed")?;
        Ok(game)
    }

    /// Runs it headless and as fast as it goes, at 60 ticks to the second.
    pub fn run(&self, arguments: &[&str], limit: Duration) -> Result<Run> {
        let mut command = Command::new(self.program());
        command.args(["--headless", "--no-header", "--fixed-fps", "60", "--"]).args(arguments);
        Run::of(&mut command, limit)
    }

    fn program(&self) -> PathBuf {
        self.0.path().join("game")
    }
}

fn preset(template: &Path) -> Result<String> {
    Ok(format!(
        "[preset.0]\n\
         name=\"Game\"\n\
         platform=\"Linux\"\n\
         runnable=true\n\
         export_filter=\"all_resources\"\n\
         include_filter=\"\"\n\
         exclude_filter=\"\"\n\
         [preset.0.options]\n\
         custom_template/release={template:?}\n\
         binary_format/architecture={:?}\n",
        Platform::host()?.arch
    ))
}
