//! The checks that need only Cargo.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use anyhow::{Context, Result, ensure};

use super::Tally;
use crate::cargo;

pub fn run(tally: &mut Tally) {
    tally.check("rustfmt", || succeed(&["fmt", "--all", "--check"]));
    tally.check("clippy", || {
        succeed(&["clippy", "--workspace", "--all-targets", "--", "-D", "warnings"])
    });
    if let Err(error) = unit_tests(tally) {
        tally.record("cargo test", Err(error));
    }
}

fn succeed(arguments: &[&str]) -> Result<()> {
    ensure!(cargo().args(arguments).status()?.success(), "see the output above");
    Ok(())
}

fn unit_tests(tally: &mut Tally) -> Result<()> {
    // The binding is tested inside Godot; leaving it out saves a second build of gdext.
    let arguments = ["test", "--workspace", "--exclude", "bosskit-godot", "--no-fail-fast", "--"];
    let mut child = cargo().args(arguments).arg(&tally.filter).stdout(Stdio::piped()).spawn()?;
    let failed_before = tally.failed.len();
    for line in BufReader::new(child.stdout.take().context("cargo has no output")?).lines() {
        let line = line?;
        match line.strip_prefix("test ").and_then(|test| test.rsplit_once(" ... ")) {
            Some((_, "ok")) => tally.passed += 1,
            Some((name, _)) => tally.failed.push(name.to_owned()),
            None => {}
        }
        if !line.is_empty() && !line.starts_with("test result:") && !line.starts_with("running ") {
            println!("{line}");
        }
    }
    let explained = tally.failed.len() > failed_before;
    ensure!(child.wait()?.success() || explained, "see the output above");
    Ok(())
}
