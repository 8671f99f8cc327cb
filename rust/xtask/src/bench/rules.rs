//! The benchmark of meters and rules: the same fighters, with them and without.

use std::num::NonZeroUsize;

use anyhow::Result;

use super::sample::{Sample, ensure_same_work, measure};
use super::{REHEARSAL_COUNT, verdict};
use crate::export::Game;

const SCENES: [(&str, usize); 4] =
    [("bosses", 300), ("chase_rocks", 400), ("chase_floors", 400), ("gait.stand", 400)];
/// The most that ten rules and three meters may multiply the time by.
const GOAL: f64 = 1.2;

pub fn run(game: &Game, rounds: NonZeroUsize) -> Result<()> {
    println!(
        "\nTen rules and three meters, in CPU time for a whole frame: the median of {rounds} rounds.\n"
    );
    println!("| Scene | Count | With none | With them | Cost | Goal |");
    println!("|---|---|---|---|---|---|");
    for (scene, count) in SCENES {
        let [plain, with_rules] = compare(game, scene, count, rounds)?.map(|it| it.frame / 1000.0);
        let cost = with_rules / plain;
        println!(
            "| `{scene}` | {count} | {plain:.2} ms | {with_rules:.2} ms | {cost:.2}x | {} |",
            verdict(GOAL, "x", cost <= GOAL)
        );
    }
    Ok(())
}

/// Runs one scene, to see that the rules still leave the fight as it was.
pub fn rehearse(game: &Game) -> Result<()> {
    compare(game, SCENES[0].0, REHEARSAL_COUNT, NonZeroUsize::MIN).map(drop)
}

fn compare(game: &Game, scene: &str, count: usize, rounds: NonZeroUsize) -> Result<[Sample; 2]> {
    let samples = measure(game, scene, ["bosskit", "rules"].map(|it| (it, count)), rounds)?;
    ensure_same_work(scene, &samples[1], &samples[0])?;
    Ok(samples)
}
