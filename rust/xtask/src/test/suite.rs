//! Runs one GDScript test file in a Godot process of its own, and reads the verdicts in its log.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow};

use crate::godot::{Godot, JOLT, Run, complaints};

/// What `tests/harness/runner.gd` prints. It answers for whatever is logged between `BEGIN` and `END`.
const BEGIN: &str = "[runner] begin";
const END: &str = "[runner] end";
const PASS: &str = "[runner] pass ";
const FAIL: &str = "[runner] fail ";

/// A test's name, and how it went.
pub type Verdict = (String, Result<()>);

pub struct Suite<'a> {
    pub godot: &'a Godot,
    pub project: &'a Path,
    /// Its path in the project, without the extension.
    pub name: &'a str,
    pub limit: Duration,
    pub host: Host,
}

/// What the runner runs in.
#[derive(Clone, Copy)]
pub enum Host {
    Game,
    /// A game whose 3D physics is Jolt.
    Jolt,
    /// The project has to enable the harness's plugin.
    Editor,
}

impl Suite<'_> {
    /// Runs the tests whose full name contains `filter`. Trouble that belongs to no test, such as
    /// a leak at exit, is one more failure under the suite's own name.
    pub fn run(&self, filter: &str) -> Result<Vec<Verdict>> {
        let script = format!("res://{}.gd", self.name);
        // Suites run side by side, and would all rotate the one default log.
        let log = tempfile::NamedTempFile::new()?;
        let runner = match self.host {
            Host::Game | Host::Jolt => "res://tests/harness/runner.tscn",
            Host::Editor => "--editor",
        };
        let log = log.path().to_string_lossy();
        let arguments = ["--fixed-fps", "60", "--log-file", &log, runner, "--", &script, filter];
        let mut command = self.godot.headless_command(self.project, &arguments);
        // The editor must neither heed the developer's settings nor change them.
        let home = tempfile::tempdir()?;
        for variable in ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "APPDATA"] {
            command.env(variable, home.path());
        }
        let is_jolt = matches!(self.host, Host::Jolt);
        command.envs(is_jolt.then_some(JOLT));
        let titled = |test: &str| if is_jolt { format!("{test} (Jolt)") } else { test.to_owned() };
        let run = Run::of(&mut command, self.limit)?;

        let mut verdicts = Vec::new();
        let mut output = String::new();
        for line in run.log.lines() {
            if let Some(test) = line.strip_prefix(PASS) {
                verdicts.push((titled(test), Ok(())));
                output.clear();
            } else if let Some(test) = line.strip_prefix(FAIL) {
                verdicts.push((titled(test), Err(anyhow!(std::mem::take(&mut output)))));
            } else if line != BEGIN && line != END {
                output += &format!("    {line}\n");
            }
        }
        let outside = run
            .log
            .split_once(BEGIN)
            .and_then(|(before, rest)| Some([before, rest.split_once(END)?.1]));
        let trouble = run.bad_ending().or_else(|| match outside {
            Some(outside) => outside.into_iter().flat_map(complaints).next().map(str::to_owned),
            None => Some("the runner did not finish".to_owned()),
        });
        verdicts.extend(
            trouble.map(|trouble| (titled(self.name), Err(anyhow!("{trouble}\n{output}")))),
        );
        Ok(verdicts)
    }
}
