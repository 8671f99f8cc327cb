//! The checks that need only Cargo.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use anyhow::{Context, Result, ensure};

use super::Tally;
use crate::cargo;

pub fn run(tally: &Tally) {
    tally.check("rustfmt", || succeed(&["fmt", "--all", "--check"]));
    tally.check("clippy", || {
        succeed(&["clippy", "--workspace", "--all-targets", "--", "-D", "warnings"])
    });
    tally.record_error("cargo test", unit_tests(tally));
}

fn succeed(arguments: &[&str]) -> Result<()> {
    ensure!(cargo().args(arguments).status()?.success(), "see the output above");
    Ok(())
}

fn unit_tests(tally: &Tally) -> Result<()> {
    // The binding is tested inside Godot; leaving it out saves a second build of gdext.
    let arguments = ["test", "--workspace", "--exclude", "bosskit-godot", "--no-fail-fast", "--"];
    let mut child = cargo().args(arguments).arg(tally.filter).stdout(Stdio::piped()).spawn()?;
    let mut explained = false;
    for line in BufReader::new(child.stdout.take().context("cargo has no output")?).lines() {
        let line = line?;
        if let Some((name, verdict)) =
            line.strip_prefix("test ").and_then(|it| it.rsplit_once(" ... "))
        {
            tally.count(name, verdict == "ok");
            explained |= verdict != "ok";
        }
        if !line.is_empty() && !line.starts_with("test result:") && !line.starts_with("running ") {
            println!("{line}");
        }
    }
    ensure!(child.wait()?.success() || explained, "see the output above");
    Ok(())
}
