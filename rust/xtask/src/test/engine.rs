//! The checks that run in Godot, on the addon as `cargo xtask build` leaves it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use xshell::Shell;

use super::suite::{Host, Suite, Verdict};
use super::{Tally, canaries, lab, tables};
use crate::export::Game;
use crate::godot::{FOR_TESTS, Godot, Run};
use crate::{addon, bench, demo, project, root, target_dir};

pub const LIMIT: Duration = Duration::from_secs(300);

pub fn run(tally: &mut Tally) -> Result<()> {
    let godot = &Godot::find(FOR_TESTS)?;
    let addon = demo::build()?;
    let project = &stage(godot)?;
    let names = [
        suites_in("tests/editor", Host::Editor)?,
        suites_in("tests/suites", Host::Game)?,
        suites_in("tests/suites/deep", Host::Jolt)?,
    ];
    let suites = names.concat().into_par_iter().with_max_len(1).map(|(name, host)| {
        let suite = Suite { godot, project, name: &name, limit: LIMIT, host };
        match host {
            Host::Game | Host::Jolt => suite.run(&tally.filter),
            Host::Editor => in_editor(suite, &tally.filter),
        }
    });
    for (name, result) in suites.collect::<Result<Vec<_>>>()?.into_iter().flatten() {
        tally.record(&name, result);
    }
    canaries::run(tally, godot, project);
    lab::run(tally, godot, project);
    tables::run(tally, godot, project, &addon);
    tally.check("the_autopilot_wins_the_demo", || {
        expect(demo::autopilot(godot, project)?, "Outcome: victory")
    });
    tally.check("the_addon_works_in_an_empty_project", || in_empty_project(godot, &addon));
    if cfg!(target_os = "linux") {
        tally.check("debug_is_inert_in_a_release_export", || debug_in_release(godot, &addon));
        tally.check("the_benchmark_compares_like_with_like", || bench::rehearse(godot, &addon));
    }
    Ok(())
}

/// The demo project with the tests and docs in it, away from the files that are checked in.
fn stage(godot: &Godot) -> Result<PathBuf> {
    let (shell, staged) = (Shell::new()?, target_dir().join("godot-tests"));
    // The import cache stays, which makes the next run quicker.
    for entry in shell.read_dir(shell.create_dir(&staged)?)? {
        if !entry.ends_with(".godot") {
            shell.remove_path(entry)?;
        }
    }
    project::copy(&root().join("godot-project"), &staged)?;
    project::copy(&root().join("tests"), &staged.join("tests"))?;
    project::copy(&root().join("docs"), &staged.join("docs"))?;
    shell.write_file(staged.join("docs/.gdignore"), "")?;
    addon::build_panic_canary(&staged.join("tests/canaries"))?;
    project::import(godot, &staged)?;
    Ok(staged)
}

pub fn source(name: &str) -> PathBuf {
    root().join("tests/projects").join(name)
}

fn in_empty_project(godot: &Godot, addon: &Path) -> Result<()> {
    let folder = project::fresh(godot, addon, &source("first_boss"))?;
    expect(godot.headless(folder.path(), &["--fixed-fps", "60"], LIMIT)?, "The boss is down.")
}

/// The name of each script in `folder`.
fn suites_in(folder: &str, host: Host) -> Result<Vec<(String, Host)>> {
    let files = project::files(&root().join(folder))?;
    let stems = files.iter().filter_map(|file| file.to_str()?.strip_suffix(".gd"));
    Ok(stems.map(|stem| (format!("{folder}/{stem}"), host)).collect())
}

/// In a copy of the project, as these tests write files.
fn in_editor(suite: Suite, filter: &str) -> Result<Vec<Verdict>> {
    let (copy, shell) = (tempfile::tempdir()?, Shell::new()?);
    project::copy(suite.project, copy.path())?;
    project::copy(&suite.project.join(".godot/imported"), &copy.path().join(".godot/imported"))?;
    project::import(suite.godot, copy.path())?;
    let settings = copy.path().join("project.godot");
    let plugin = r#"enabled=PackedStringArray("res://tests/harness/plugin.cfg")"#;
    shell.write_file(&settings, shell.read_file(&settings)? + "\n[editor_plugins]\n" + plugin)?;
    Suite { project: copy.path(), ..suite }.run(filter)
}

fn debug_in_release(godot: &Godot, addon: &Path) -> Result<()> {
    let (source, state_line) = (&source("debug_enemy"), "Enemy: idle -> windup");
    let folder = project::fresh(godot, addon, source)?;
    expect(godot.headless(folder.path(), &["--fixed-fps", "60"], LIMIT)?, state_line)?;
    let run = Game::export(godot, addon, source)?.run(&[], LIMIT)?;
    ensure!(!run.log.contains(state_line), "the release export logs its states:\n{}", run.log);
    expect(run, "The enemy hit.")
}

pub fn expect(run: Run, line: &str) -> Result<()> {
    run.ensure_clean()?;
    ensure!(run.log.contains(line), "it never printed \"{line}\":\n{}", run.log);
    Ok(())
}
