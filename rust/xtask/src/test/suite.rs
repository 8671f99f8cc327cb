//! Runs one GDScript test file in a Godot process of its own, and reads the verdicts in its log.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow};

use super::Tally;
use crate::export::Game;
use crate::godot::{FEATURES, Godot, Run, complaints};

pub const RUNNER: &str = "res://tests/harness/runner.tscn";

/// What `tests/harness/runner.gd` prints. It answers for whatever is logged between `BEGIN` and `END`.
const BEGIN: &str = "[runner] begin";
const END: &str = "[runner] end";
const PASS: &str = "[runner] pass ";
const FAIL: &str = "[runner] fail ";

/// What Godot always says on a virtual display.
const NO_VSYNC: &str = "WARNING: Could not set V-Sync mode";

/// A test's name, and how it went.
pub type Verdict = (String, Result<()>);

pub struct Suite<'a> {
    /// Its path in the project, without the extension.
    pub name: &'a str,
    pub limit: Duration,
    pub host: Host<'a>,
}

/// What the runner runs in, and from which project.
#[derive(Clone, Copy)]
pub enum Host<'a> {
    Game(&'a Godot, &'a Path),
    /// A game with these features: `jolt` for its 3D physics, and `threaded` for physics on its own thread.
    Featured(&'a Godot, &'a Path, &'a str),
    /// A game that draws, on a virtual display.
    Rendered(&'a Godot, &'a Path),
    /// The project has to enable the harness's plugin.
    Editor(&'a Godot, &'a Path),
    /// Its main scene has to be the runner.
    Export(&'a Game),
}

impl Suite<'_> {
    pub fn report_to(&self, tally: &Tally) {
        let record = |(name, result): Verdict| tally.record(&name, result);
        let verdicts = self.run(tally.filter);
        tally.record_error(self.name, verdicts.map(|all| all.into_iter().for_each(record)));
    }

    /// Runs the tests whose full name contains `filter`. Trouble that belongs to no test, such as
    /// a leak at exit, is one more failure under the suite's own name.
    pub fn run(&self, filter: &str) -> Result<Vec<Verdict>> {
        Ok(self.verdicts(&self.launch(filter)?))
    }

    /// What the log of `run` says of each test.
    pub fn verdicts(&self, run: &Run) -> Vec<Verdict> {
        let titled = |test: &str| match self.host {
            Host::Featured(.., features) => format!("{test} ({features})"),
            Host::Export(_) => format!("{test} (exported)"),
            Host::Game(..) | Host::Rendered(..) | Host::Editor(..) => test.to_owned(),
        };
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
        verdicts
    }

    pub fn launch(&self, filter: &str) -> Result<Run> {
        let script = &format!("res://{}.gd", self.name);
        let arguments = |start| ["--fixed-fps", "60", start, "--", script, filter];
        let mut command = match self.host {
            Host::Game(godot, project) | Host::Featured(godot, project, _) => {
                godot.headless_command(project, &arguments(RUNNER))
            }
            Host::Rendered(godot, project) => {
                godot.virtual_display_command(project, &arguments(RUNNER))
            }
            Host::Editor(godot, project) => godot.headless_command(project, &arguments("--editor")),
            Host::Export(game) => return game.run(&[script, filter], self.limit),
        };
        if let Host::Featured(.., features) = self.host {
            command.env(FEATURES, features);
        }
        let mut run = Run::isolated(&mut command, self.limit)?;
        if let Host::Rendered(..) = self.host {
            run.log = run.log.replace(NO_VSYNC, "");
        }
        Ok(run)
    }
}
