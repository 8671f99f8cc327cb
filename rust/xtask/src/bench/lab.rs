//! How fast the lab plays the demo's table on one core, and whether its memory grows.

use std::num::NonZeroUsize;

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::sample::{median, run_once};
use super::verdict;
use crate::export::Game;
use crate::root;

/// Fights for each bot against each boss.
const FIGHTS: [u32; 2] = [20, 200];
/// Seconds of fight for each second.
const GOAL: f64 = 10_000.0;

/// What `bench/main.gd` prints.
#[derive(Deserialize)]
struct Sample {
    /// Seconds of fight, and the seconds that they and the audit took.
    played: f64,
    spent: f64,
    /// The most kilobytes that the process held.
    peak: f64,
}

pub fn run(game: &Game, rounds: NonZeroUsize) -> Result<()> {
    println!("\nThe lab on one thread: the median of {rounds} rounds.\n");
    println!(
        "| Fights for each bot and boss | Played | Took | Against real time | Goal | Peak memory |"
    );
    println!("|---|---|---|---|---|---|");
    for fights in FIGHTS {
        let samples = (0..rounds.get()).map(|_| measure(game, fights)).collect::<Result<_>>()?;
        let Sample { played, spent, peak } = median(samples, |it| it.spent);
        let (hours, speed) = (played / 3600.0, played / spent);
        let verdict = verdict(GOAL, speed >= GOAL);
        println!(
            "| {fights} | {hours:.0} h | {spent:.1} s | {speed:.0}x | {verdict} | {:.1} MB |",
            peak / 1024.0
        );
    }
    Ok(())
}

pub fn rehearse(game: &Game) -> Result<()> {
    ensure!(measure(game, 1)?.played > 0.0, "the lab played nothing");
    Ok(())
}

fn measure(game: &Game, fights: u32) -> Result<Sample> {
    let table = root().join("data/boss_arenas.json");
    run_once(game, &["lab", &table.to_string_lossy(), &fights.to_string()])
}
