//! Generates the API reference from the doc comments in the addon's library.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::godot::{Godot, QUICK, Run};
use crate::{demo, root};

const PAGE: &str = "docs/reference.md";
const SCRIPT: &str = "tools/reference.gd";

/// Builds the addon and rewrites the page.
pub fn write() -> Result<()> {
    let (godot, project) = demo::prepare()?;
    fs::write(root().join(PAGE), generate(&godot, &project)?)?;
    println!("Wrote {PAGE}");
    Ok(())
}

/// Fails if the page does not match the addon in `project`.
pub fn check(godot: &Godot, project: &Path) -> Result<()> {
    let (expected, actual) = (generate(godot, project)?, fs::read_to_string(root().join(PAGE))?);
    ensure!(
        expected.lines().eq(actual.lines()),
        "{PAGE} is out of date: run `cargo xtask reference`"
    );
    Ok(())
}

/// Fails if a public member has no description.
fn generate(godot: &Godot, project: &Path) -> Result<String> {
    let folder = tempfile::tempdir()?;
    let page = folder.path().join("reference.md");
    let mut command = godot.headless_command(project, &["--script"]);
    command.arg(root().join(SCRIPT)).arg("--").arg(&page);
    Run::of(&mut command, QUICK)?.ensure_clean()?;
    Ok(fs::read_to_string(page)?)
}
