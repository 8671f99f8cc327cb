//! Runs the addon's lab command on a table, or on a scene of any project that has the addon.

use std::path::{self, Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};

use crate::godot::Godot;
use crate::{demo, project, target_dir};

const SCRIPT: &str = "addons/bosskit/lab.gd";
/// The lab's exit code when it could not run.
const TROUBLE: u8 = 2;

pub fn run(file: &Path, options: &[String]) -> ExitCode {
    let status = prepare(file)
        .and_then(|(godot, project)| Ok(command(&godot, &project, file, options)?.status()?));
    let code = status.map_err(|error| eprintln!("Error: {error:#}")).ok().and_then(|it| it.code());
    code.and_then(|code| u8::try_from(code).ok()).unwrap_or(TROUBLE).into()
}

/// A table is examined in the demo, which has the rigs of ours, and a scene in its own project.
fn prepare(file: &Path) -> Result<(Godot, PathBuf)> {
    ensure!(file.is_file(), "there is no file {}", file.display());
    let (godot, demo) = demo::prepare()?;
    if file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
        return Ok((godot, demo));
    }
    let file = file.canonicalize()?;
    let project = file.ancestors().find(|folder| folder.join("project.godot").is_file());
    let project = project.context("the file is in no Godot project, and is no .json table")?;
    ensure!(project.join(SCRIPT).is_file(), "copy the addon into {} first", project.display());
    if !project.join(".godot").is_dir() {
        project::import(&godot, project)?;
    }
    Ok((godot, project.to_owned()))
}

/// Godot runs in the project's folder, so paths are made absolute.
pub fn command(godot: &Godot, project: &Path, file: &Path, options: &[String]) -> Result<Command> {
    let mut command = godot.headless_command(project, &["-s", SCRIPT, "--"]);
    command.arg(path::absolute(file)?).arg("--rigs=res://demo/bosses");
    command.arg(format!("--report={}", target_dir().join("lab-report").display()));
    for option in options {
        command.arg(match option.strip_prefix("--report=") {
            Some(report) => format!("--report={}", path::absolute(report)?.display()),
            None => option.clone(),
        });
    }
    Ok(command)
}
