//! Exports a project with the release template, as a player would get it. Linux only.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::godot::{Godot, Run, release_template};
use crate::project;

const EXPORT_LIMIT: Duration = Duration::from_secs(300);

/// An exported game, which is deleted when dropped.
pub struct Game(TempDir);

impl Game {
    /// Exports the files in `source` together with `addon`.
    pub fn export(godot: &Godot, addon: &Path, source: &Path) -> Result<Self> {
        ensure!(OS == "linux", "exporting is set up for Linux only");
        let (folder, game) = (project::fresh(godot, addon, source)?, Self(tempfile::tempdir()?));
        fs::write(folder.path().join("export_presets.cfg"), preset(&release_template()?))?;
        let program = game.program();
        let arguments = ["--export-release", "Game", &program.to_string_lossy()];
        let run = godot.headless(folder.path(), &arguments, EXPORT_LIMIT)?;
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

fn preset(template: &Path) -> String {
    format!(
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
        ARCH.replace("aarch64", "arm64")
    )
}
