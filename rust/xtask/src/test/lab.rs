//! The lab's command, as it ships in the addon.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use super::Tally;
use super::engine::LIMIT;
use super::stage::Stage;
use crate::godot::Run;
use crate::lab::command;
use crate::project;

/// A name, a file of the test project, an option, the exit code and what has to be printed.
const RUNS: [(&str, &str, &str, i32, &str); 10] = [
    ("passes_our_table", "data/boss_arenas.json", "--seed=2", 0, "ink_regent: no findings"),
    ("passes_our_scene", "demo/fight.tscn", "--seed=2", 0, "Warden: no findings"),
    ("takes_a_3d_boss", "addons/bosskit/starter/boss_3d.tscn", "--seed=2", 0, "Boss: no findings"),
    ("fails_on_a_finding", PROBED, "--boss=overreaching", 1, "Set `max_range` of bite to 2.4."),
    ("names_a_faulty_boss", PROBED, "--boss=faulty", 2, "bosses.faulty.stats.hp"),
    ("names_an_absent_boss", "demo/fight.tscn", "--boss=x", 2, "It has: Warden"),
    ("names_a_bad_option", "demo/fight.tscn", "--sped=1", 2, "there is no option \"sped\""),
    ("names_absent_rigs", PROBED, "--rigs=nowhere", 2, "no folder nowhere"),
    ("prints_warnings", PROBED, "--boss=overreaching", 1, "Also: "),
    ("shows_its_usage", "demo/fight.tscn", "--help", 2, "Usage:"),
];
const PROBED: &str = "tests/fixtures/probed.json";

pub fn run(tally: &Tally, Stage { godot, project, .. }: &Stage) {
    let lab = |file: &str, option: &str, report: &Path| {
        let options =
            ["--fights=5".into(), format!("--report={}", report.display()), option.into()];
        Run::of(&mut command(godot, project, &project.join(file), &options)?, LIMIT)
    };
    for (name, file, option, code, line) in RUNS {
        tally.check(&format!("the_lab_{name}"), || {
            let folder = tempfile::tempdir()?;
            let run = lab(file, option, &folder.path().join("report"))?;
            ensure!(run.exit_code() == Some(code) && run.log.contains(line), "{}", run.log);
            let is_written =
                ["report.html", "report.json"].map(|it| folder.path().join(it).is_file());
            ensure!(is_written == [code < 2; 2], "it wrote {is_written:?}");
            if code == 0 { run.ensure_clean() } else { Ok(()) }
        });
    }
    tally.check("the_lab_asks_for_an_import", || -> Result<()> {
        let folder = tempfile::tempdir()?;
        project::copy(&project.join("addons"), &folder.path().join("addons"))?;
        fs::write(folder.path().join("project.godot"), "")?;
        let run = Run::of(&mut command(godot, folder.path(), Path::new(PROBED), &[])?, LIMIT)?;
        ensure!(run.exit_code() == Some(2) && run.log.contains("--import"), "{}", run.log);
        Ok(())
    });
    tally.check("the_lab_never_writes_over_a_table", || -> Result<()> {
        let folder = tempfile::tempdir()?;
        let table = folder.path().join("bosses.json");
        fs::copy(project.join(PROBED), &table)?;
        let run = lab(PROBED, "--boss=huge", &folder.path().join("bosses"))?;
        ensure!(
            run.exit_code() == Some(2) && fs::read(table)? == fs::read(project.join(PROBED))?,
            "{}",
            run.log
        );
        Ok(())
    });
}
