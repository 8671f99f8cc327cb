//! The test command: every check of the project, summed up in one line.

mod canaries;
mod engine;
mod lab;
mod rust;
mod suite;
mod tables;

use std::process::ExitCode;

use anyhow::Result;

pub fn run(filter: &str) -> ExitCode {
    let mut tally = Tally { filter: filter.to_owned(), passed: 0, failed: Vec::new() };
    rust::run(&mut tally);
    if let Err(error) = engine::run(&mut tally) {
        tally.record("godot", Err(error));
    }
    if tally.passed == 0 && tally.failed.is_empty() {
        tally.failed.push(format!("no test has \"{filter}\" in its name"));
    }
    println!();
    for name in &tally.failed {
        println!("failed: {name}");
    }
    println!("{} passed, {} failed", tally.passed, tally.failed.len());
    if tally.failed.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

struct Tally {
    filter: String,
    passed: usize,
    failed: Vec<String>,
}

impl Tally {
    fn wants(&self, name: &str) -> bool {
        name.contains(&self.filter)
    }

    /// Runs `check` if the filter wants it.
    fn check(&mut self, name: &str, check: impl FnOnce() -> Result<()>) {
        if self.wants(name) {
            self.record(name, check());
        }
    }

    fn record(&mut self, name: &str, result: Result<()>) {
        match result {
            Ok(()) => {
                println!("test {name} ... ok");
                self.passed += 1;
            }
            Err(error) => {
                println!("test {name} ... FAILED\n{error:#}\n");
                self.failed.push(name.to_owned());
            }
        }
    }
}
