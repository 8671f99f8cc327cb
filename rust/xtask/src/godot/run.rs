//! Runs Godot under a time limit and judges its log. Its exit code alone says little: it is 0
//! after script errors, panics and leaks.

use std::io::{Read, Seek};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use wait_timeout::ChildExt;

use super::Godot;

/// Ample time for Godot to start and stop.
pub const QUICK: Duration = Duration::from_secs(30);

/// The variable of the environment that turns on features. For `jolt` the demo project picks Jolt.
pub const FEATURES: &str = "GODOT_EDITOR_CUSTOM_FEATURES";

/// The program that gives a command a display of its own.
pub const VIRTUAL_DISPLAY: &str = "xvfb-run";

/// A run that is over.
pub struct Run {
    /// Both output streams, in order.
    pub log: String,
    /// `None` if it was killed at its time limit.
    status: Option<ExitStatus>,
}

impl Godot {
    pub fn headless(&self, project: &Path, arguments: &[&str], limit: Duration) -> Result<Run> {
        Run::of(&mut self.headless_command(project, arguments), limit)
    }

    pub fn headless_command(&self, project: &Path, arguments: &[&str]) -> Command {
        let mut command = Command::new(self.path());
        command.args(["--headless", "--no-header", "--path"]).arg(project).args(arguments);
        command
    }

    /// It needs [`VIRTUAL_DISPLAY`].
    pub fn virtual_display_command(&self, project: &Path, arguments: &[&str]) -> Command {
        let mut command = Command::new(VIRTUAL_DISPLAY);
        command.arg("--auto-servernum").arg(self.path());
        command
            .args(["--audio-driver", "Dummy", "--no-header", "--path"])
            .arg(project)
            .args(arguments);
        command
    }
}

impl Run {
    pub fn of(command: &mut Command, limit: Duration) -> Result<Self> {
        let mut file = tempfile::tempfile()?;
        command.stdin(Stdio::null()).stdout(file.try_clone()?).stderr(file.try_clone()?);
        let mut child = command.spawn()?;
        let status = child.wait_timeout(limit)?;
        if status.is_none() {
            child.kill()?;
            child.wait()?;
        }
        let mut log = Vec::new();
        file.rewind()?;
        file.read_to_end(&mut log)?;
        Ok(Self { log: String::from_utf8_lossy(&log).into_owned(), status })
    }

    /// The same, for a Godot that must neither read the developer's settings nor change them.
    pub fn isolated(command: &mut Command, limit: Duration) -> Result<Self> {
        let home = tempfile::tempdir()?;
        let on_macos = cfg!(target_os = "macos").then_some("HOME");
        for variable in ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "APPDATA"].into_iter().chain(on_macos)
        {
            command.env(variable, home.path());
        }
        Self::of(command, limit)
    }

    /// Fails unless it exited with `code` and printed `line`.
    pub fn expect_exit(&self, code: i32, line: &str) -> Result<()> {
        let exit_code = self.status.and_then(|status| status.code());
        ensure!(exit_code == Some(code) && self.log.contains(line), "{}", self.log);
        Ok(())
    }

    /// What was wrong with the way it ended, if anything.
    pub fn bad_ending(&self) -> Option<String> {
        match self.status {
            None => Some("Godot hung and was killed".to_owned()),
            Some(status) if !status.success() => Some(format!("Godot ended with {status}")),
            Some(_) => None,
        }
    }

    /// Fails unless it was clean and printed `line`.
    pub fn expect(&self, line: &str) -> Result<()> {
        self.ensure_clean()?;
        ensure!(self.log.contains(line), "it never printed \"{line}\":\n{}", self.log);
        Ok(())
    }

    /// Fails unless it ended well and logged no error or warning.
    pub fn ensure_clean(&self) -> Result<()> {
        match self.bad_ending().or_else(|| complaints(&self.log).next().map(str::to_owned)) {
            Some(fault) => bail!("{fault}\n\n{}", self.log),
            None => Ok(()),
        }
    }
}

/// The lines of `log` that open an error or a warning, be it the engine's or gdext's.
pub fn complaints(log: &str) -> impl Iterator<Item = &str> {
    let marks = ["ERROR:", "WARNING:", "Backtrace for", "panicked at"];
    log.lines().filter(move |line| marks.iter().any(|mark| line.contains(mark)))
}
