//! What each fight of the gallery costs in a game, and what is done to its boss now and then.

use std::num::NonZeroUsize;

use anyhow::Result;
use serde::Deserialize;

use super::sample::{median, run_once};
use super::verdict;
use crate::export::Game;

/// The most milliseconds for a spawn, a phase shift, an edit, a save or a load.
const GOAL: f64 = 2.0;
/// Their names in `tests/harness/lab_scene.gd`.
pub const FIGHTS: [&str; 13] = [
    "tollkeeper",
    "reed_marshal",
    "ember_drake",
    "rime_cantor",
    "mire_glutton",
    "twin_gluttons",
    "kiln_mask",
    "briar_huntress",
    "dock_captain",
    "anvil_knight",
    "moss_pudding",
    "sickle_heron",
    "gale_lancers",
];

/// The milliseconds that `bench/gallery.gd` measures.
#[derive(Deserialize)]
struct Sample {
    frame: f64,
    spawn: f64,
    /// A boss with one phase has none.
    shift: Option<f64>,
    edit: f64,
    save: f64,
    load: f64,
}

/// The `game` has to hold the demo.
pub fn run(game: &Game, rounds: NonZeroUsize) -> Result<()> {
    println!("\nThe gallery in a game, in milliseconds: the median of {rounds} rounds.\n");
    println!("| Fight | A frame | Spawn | Phase shift | Edit | Save | Load | Goal |");
    println!("|---|---|---|---|---|---|---|---|");
    for fight in FIGHTS {
        let samples = (0..rounds.get()).map(|_| run_once(game, &["gallery", fight]));
        let Sample { frame, spawn, shift, edit, save, load } =
            median(samples.collect::<Result<_>>()?, |it: &Sample| it.frame);
        let times = [Some(spawn), shift, Some(edit), Some(save), Some(load)];
        let cells = times.map(|it| it.map(|it| format!("{it:.2}")).unwrap_or_default()).join(" | ");
        let verdict = verdict(GOAL, " ms", times.iter().flatten().all(|it| *it <= GOAL));
        println!("| `{fight}` | {frame:.3} | {cells} | {verdict} |");
    }
    Ok(())
}
