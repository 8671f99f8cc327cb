//! The lab's command, as it ships in the addon.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use super::Tally;
use super::engine::LIMIT;
use super::stage::Stage;
use crate::godot::Run;
use crate::lab::command;
use crate::project;

/// A name, a file of the test project, an option, the exit code and what has to be printed.
const RUNS: [(&str, &str, &str, i32, &str); 15] = [
    ("passes_our_table", "data/boss_arenas.json", "--seed=2", 0, "ink_regent: no findings"),
    ("passes_our_scene", "demo/fight.tscn", "--seed=2", 0, "Warden: no findings"),
    ("takes_a_3d_boss", "addons/bosskit/starter/boss_3d.tscn", "--seed=2", 0, "Boss: no findings"),
    ("fails_on_a_finding", PROBED, "--boss=overreaching", 1, "Set `max_range` of bite to 2.4."),
    ("names_a_faulty_boss", PROBED, "--boss=faulty", 2, "bosses.faulty.stats.hp"),
    ("names_an_absent_boss", "demo/fight.tscn", "--boss=x", 2, "It has: Warden"),
    ("names_a_bad_option", "demo/fight.tscn", "--sped=1", 2, "there is no option \"sped\""),
    ("names_absent_rigs", PROBED, "--rigs=nowhere", 2, "no folder nowhere"),
    ("prints_warnings", PROBED, "--boss=overreaching", 1, "Also: "),
    ("lists_its_verdicts", UNFAIR, "--seed=2", 1, "Fair: slow, unused\n  Unfair: <img"),
    ("takes_an_enemy", "demo/gallery/briar_huntress/bramble.tscn", "--seed=2", 1, "Bramble: "),
    ("tunes", UNFAIR, "--seconds=5", 0, "Set `max_health`"),
    ("says_what_is_out_of_reach", UNFAIR, "--seconds=599", 1, "cannot be reached"),
    ("needs_a_target_to_tune", UNFAIR, "--skill=novice", 2, "`win_rate`"),
    ("shows_its_usage", "demo/fight.tscn", "--help", 2, "Usage:"),
];
const PROBED: &str = "tests/fixtures/probed.json";
pub const UNFAIR: &str = "tests/fixtures/unfair_boss.tscn";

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
            run.expect_exit(code, line)?;
            let is_written =
                ["report.html", "report.json"].map(|it| folder.path().join(it).is_file());
            let is_a_tuning = option.starts_with("--seconds");
            ensure!(is_written == [code < 2 && !is_a_tuning; 2], "it wrote {is_written:?}");
            if code == 0 { run.ensure_clean() } else { Ok(()) }
        });
    }
    tally.check("the_lab_asks_for_an_import", || {
        let folder = tempfile::tempdir()?;
        project::copy(&project.join("addons"), &folder.path().join("addons"))?;
        fs::write(folder.path().join("project.godot"), "")?;
        let run = Run::of(&mut command(godot, folder.path(), Path::new(PROBED), &[])?, LIMIT)?;
        run.expect_exit(2, "--import")
    });
    tally.check("the_lab_never_writes_over_a_table", || {
        let folder = tempfile::tempdir()?;
        let table = folder.path().join("bosses.json");
        fs::copy(project.join(PROBED), &table)?;
        let run = lab(PROBED, "--boss=huge", &folder.path().join("bosses"))?;
        ensure!(fs::read(table)? == fs::read(project.join(PROBED))?, "the table was replaced");
        run.expect_exit(2, "")
    });
    tally.check("the_lab_keeps_the_page_if_it_cannot_write_the_json", || {
        let folder = tempfile::tempdir()?;
        let page = folder.path().join("report.html");
        fs::write(&page, "An earlier Bosskit lab report")?;
        fs::create_dir(folder.path().join("report.json"))?;
        let run = lab("demo/fight.tscn", "--seed=2", &folder.path().join("report"))?;
        run.expect_exit(2, "report.json: it is a folder")?;
        ensure!(fs::read_to_string(page)?.starts_with("An earlier"), "the page was replaced");
        Ok(())
    });
    if cfg!(unix) {
        tally.check("the_lab_keeps_its_report_when_a_write_is_cut_short", || {
            let folder = tempfile::tempdir()?;
            let (scene, report) = ("demo/fight.tscn", folder.path().join("report"));
            let contents = || -> Result<Vec<_>> {
                let files = project::files(folder.path())?;
                files.iter().map(|file| Ok(fs::read(folder.path().join(file))?)).collect()
            };
            lab(scene, "--seed=2", &report)?.ensure_clean()?;
            let earlier = contents()?;
            let options = ["--fights=1".into(), format!("--report={}", report.display())];
            let cramped = command(godot, project, &project.join(scene), &options)?;
            let run = Run::of(&mut with_small_files(&cramped), LIMIT)?;
            run.expect_exit(2, "report.html: File too large")?;
            ensure!(contents()? == earlier, "the folder changed");
            lab(scene, "--seed=3", &report)?.ensure_clean()?;
            ensure!(contents()? != earlier, "the next run wrote nothing");
            Ok(())
        });
    }
}

/// `command` with a limit on the size of a file, at which a write fails as it does on a full disk.
fn with_small_files(command: &Command) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", "trap '' XFSZ; ulimit -f 4; exec \"$@\"", "sh"]);
    shell.arg(command.get_program()).args(command.get_args());
    shell
}
