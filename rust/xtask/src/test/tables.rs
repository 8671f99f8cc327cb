//! The probe, and tables in an exported game.

use anyhow::{Result, ensure};

use super::Tally;
use super::engine::LIMIT;
use super::stage::Stage;
use crate::export::Game;
use crate::probe::{self, Probe};
use crate::root;

/// Bosses of `tests/fixtures/probed.json`, whether the probe passes each, and what it has to print.
const VERDICTS: [(&str, bool, &str); 6] = [
    ("huge", true, "huge: dead after"),
    ("far_sighted", true, "far_sighted: dead after"),
    ("overreaching", true, "swings at a target that it cannot touch"),
    ("out_of_range", false, "STUCK after 60.0 s: no attack"),
    ("faulty", false, "bosses.faulty.stats.hp: found -1"),
    ("absent", false, "There is no boss absent"),
];

pub fn run(tally: &Tally, stage: &Stage) {
    let Stage { godot, project, .. } = stage;
    tally.check("the_probe_clears_our_table", || {
        let run = Probe { seed: 1, ..Probe::default() }.fight(godot, project)?;
        run.expect("8 of 8 bosses cleared")
    });
    for (jolt, engine) in [(false, "Godot Physics"), (true, "Jolt")] {
        let name = format!("the_probe_clears_our_table_in_3d_under_{}", engine.replace(' ', "_"));
        tally.check(&name, || {
            let run =
                Probe { seed: 1, in_3d: true, jolt, ..Probe::default() }.fight(godot, project)?;
            ensure!(run.log.contains(&format!("under {engine}")), "{}", run.log);
            run.expect("8 of 8 bosses cleared")
        });
    }
    for (boss, passes, line) in VERDICTS {
        tally.check(&format!("the_probe_judges_a_boss_that_is_{boss}"), || {
            let table = Some(root().join("tests/fixtures/probed.json"));
            let run = Probe { table, boss: Some(boss.into()), seed: 1, ..Probe::default() }
                .fight(godot, project)?;
            ensure!(probe::judge(&run).is_ok() == passes && run.log.contains(line), "{}", run.log);
            Ok(())
        });
    }
    if cfg!(target_os = "linux") {
        tally.check("a_table_loads_in_an_exported_game", || in_export(stage));
    }
}

fn in_export(stage: &Stage) -> Result<()> {
    let game = Game::export(&stage.godot, stage.small_project("table")?.path())?;
    game.run(&[], LIMIT)?.expect("The table's boss hit for 18.")?;
    // This also shows that the probe fails a run that logs an error and ends well.
    let run = game.run(&["save"], LIMIT)?;
    let is_refused = run.log.contains("res:// is read-only") && run.bad_ending().is_none();
    ensure!(is_refused && probe::judge(&run).is_err(), "{}", run.log);
    Ok(())
}
