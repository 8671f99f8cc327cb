//! How fast the lab plays, audits and tunes, and how its time and memory grow.

use std::num::NonZeroUsize;

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::sample::{median, run_once};
use super::{gallery, verdict};
use crate::export::Game;
use crate::root;

/// Fights for each bot against each boss of the table.
const FIGHTS: [u32; 2] = [20, 200];
/// Seconds of fight for each second.
const PLAYING_GOAL: f64 = 10_000.0;
/// The most seconds for a boss of the gallery.
const AUDIT_GOAL: f64 = 5.0;
const TUNING_GOAL: f64 = 60.0;
/// The attacks of two bosses, and the most that the larger audit may cost against the smaller.
const ATTACKS: [&str; 2] = ["100", "300"];
const GROWTH_GOAL: f64 = 3.6;

/// What `bench/lab.gd` measures.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Sample {
    /// Seconds of fight, and the seconds that the lab took.
    played: f64,
    spent: f64,
    /// The seconds for an audit, for a whole report and for a tuning.
    audit: f64,
    report: f64,
    tune: f64,
    /// On another seed, if the tuning has reached its target.
    win_rate: Option<f64>,
    /// The most kilobytes that the process held.
    peak: f64,
}

/// The `game` has to hold the demo.
pub fn run(game: &Game, rounds: NonZeroUsize) -> Result<()> {
    let measure = |arguments: &[&str]| {
        let samples = (0..rounds.get()).map(|_| run_once(game, &[&["lab"], arguments].concat()));
        anyhow::Ok(median(samples.collect::<Result<_>>()?, |it: &Sample| it.spent + it.tune))
    };

    println!("\nThe demo's table on one thread: the median of {rounds} rounds.\n");
    println!(
        "| Fights for each bot and boss | Played | Took | Against real time | Goal | Peak memory |"
    );
    println!("|---|---|---|---|---|---|");
    for fights in FIGHTS {
        let Sample { played, spent, peak, .. } =
            measure(&["table", &table(), &fights.to_string()])?;
        let (hours, speed, megabytes) = (played / 3600.0, played / spent, peak / 1024.0);
        let verdict = verdict(PLAYING_GOAL, "x", speed >= PLAYING_GOAL);
        println!(
            "| {fights} | {hours:.0} h | {spent:.1} s | {speed:.0}x | {verdict} | {megabytes:.1} MB |"
        );
    }

    let [few, many] =
        [measure(&["attacks", ATTACKS[0]])?.spent, measure(&["attacks", ATTACKS[1]])?.spent];
    println!(
        "\nAn audit of {} attacks takes {few:.2} s, and one of {} {:.1} times as long. Goal: {}.",
        ATTACKS[0],
        ATTACKS[1],
        many / few,
        verdict(GROWTH_GOAL, "x", many / few <= GROWTH_GOAL)
    );

    println!(
        "\nThe gallery. The goals are {AUDIT_GOAL} s for an audit and {TUNING_GOAL} s for a tuning.\n"
    );
    println!(
        "| Fight | Audit | With 600 fights | Playtests on one thread | Tuning | Wins on another seed |"
    );
    println!("|---|---|---|---|---|---|");
    for fight in gallery::FIGHTS {
        let Sample { played, spent, audit, report, tune, win_rate, .. } =
            measure(&["gallery", fight])?;
        let [audit, tune] = [(audit, AUDIT_GOAL), (tune, TUNING_GOAL)].map(|(time, goal)| {
            format!("{time:.2} s{}", if time < goal { "" } else { ", missed" })
        });
        let wins = win_rate.map_or("out of reach".to_owned(), |it| format!("{:.0}%", it * 100.0));
        println!(
            "| `{fight}` | {audit} | {report:.1} s | {:.0}x | {tune} | {wins} |",
            played / spent
        );
    }
    Ok(())
}

pub fn rehearse(game: &Game) -> Result<()> {
    let sample: Sample = run_once(game, &["lab", "table", &table(), "1"])?;
    ensure!(sample.played > 0.0, "the lab played nothing");
    Ok(())
}

fn table() -> String {
    root().join("data/boss_arenas.json").to_string_lossy().into_owned()
}
