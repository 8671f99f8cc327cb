//! The test command: every check of the project, summed up in one line.

mod browser;
mod canaries;
mod engine;
mod lab;
mod proof;
mod rust;
mod shipping;
mod stage;
mod suite;
mod tables;

use std::process::ExitCode;
use std::sync::{Mutex, MutexGuard};
use std::thread;

use anyhow::Result;
pub use proof::prove;

pub fn run(filter: &str) -> ExitCode {
    let tally = Tally { filter, verdicts: Mutex::default() };
    // The two use different builds, and each has long stretches on one core.
    thread::scope(|scope| {
        scope.spawn(|| rust::run(&tally));
        tally.record_error("godot", engine::run(&tally));
    });
    if tally.verdicts().is_empty() {
        tally.count(&format!("no test has \"{filter}\" in its name"), false);
    }
    let (passed, failed): (Vec<_>, _) = tally.verdicts().drain(..).partition(|(_, passed)| *passed);
    println!();
    for (name, _) in &failed {
        println!("failed: {name}");
    }
    println!("{} passed, {} failed", passed.len(), failed.len());
    if failed.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

struct Tally<'a> {
    filter: &'a str,
    /// Each test's name, and whether it passed.
    verdicts: Mutex<Vec<(String, bool)>>,
}

impl Tally<'_> {
    /// Runs `check` if the filter wants it.
    fn check(&self, name: &str, check: impl FnOnce() -> Result<()>) {
        if name.contains(self.filter) {
            self.record(name, check());
        }
    }

    fn record(&self, name: &str, result: Result<()>) {
        match &result {
            Ok(()) => println!("test {name} ... ok"),
            Err(error) => println!("test {name} ... FAILED\n{error:#}\n"),
        }
        self.count(name, result.is_ok());
    }

    /// For a step that is no test, and only counts if it fails.
    fn record_error(&self, name: &str, result: Result<()>) {
        if result.is_err() {
            self.record(name, result);
        }
    }

    fn count(&self, name: &str, passed: bool) {
        self.verdicts().push((name.to_owned(), passed));
    }

    fn verdicts(&self) -> MutexGuard<'_, Vec<(String, bool)>> {
        self.verdicts.lock().expect("nothing panics while it holds the verdicts")
    }
}
