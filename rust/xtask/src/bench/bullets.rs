//! The benchmark of hazards: each count against a tuned script, and in 2D against areas too.

use std::num::NonZeroUsize;

use anyhow::Result;

use super::sample::{CONTENDERS, ensure_same_work, measure};
use super::{DEFAULT_GOAL, SCALING_GOAL, verdict};
use crate::export::Game;

const COUNTS: [usize; 4] = [50, 500, 1_000, 10_000];
/// How many times as fast as the tuned script and as areas the most hazards should be, in 2D.
const GOALS: [f64; 2] = [5.0, 20.0];

pub fn run(game: &Game, rounds: NonZeroUsize) -> Result<()> {
    println!("\nHazards, in CPU time for a whole frame: the median of {rounds} rounds.\n");
    println!(
        "| Scene | Count | Bosskit | MultiMesh script | Against it | Goal | Area2D script | Against it | Goal |"
    );
    println!("|---|---|---|---|---|---|---|---|---|");
    let mut growth = Vec::new();
    for scene in ["bullets", "bullets_3d"] {
        let times = COUNTS.into_iter().map(|count| compare(game, scene, count, rounds));
        if let [.., few, many] = times.collect::<Result<Vec<_>>>()?[..] {
            growth.push((scene, many / few));
        }
    }
    println!();
    for (scene, factor) in growth {
        let met = verdict(SCALING_GOAL, "x", factor <= SCALING_GOAL);
        println!(
            "In `{scene}`, ten times the hazards cost {factor:.1} times as much (goal {met})."
        );
    }
    Ok(())
}

/// Runs each scene once, to see that the contenders still do the same.
pub fn rehearse(game: &Game) -> Result<()> {
    for (scene, other) in [("bullets", "script"), ("bullets", "areas"), ("bullets_3d", "script")] {
        let [ours, theirs] =
            measure(game, scene, ["bosskit", other].map(|it| (it, COUNTS[1])), NonZeroUsize::MIN)?;
        ensure_same_work(scene, &ours, &theirs)?;
    }
    Ok(())
}

/// Prints one row, and returns Bosskit's time.
fn compare(game: &Game, scene: &str, count: usize, rounds: NonZeroUsize) -> Result<f64> {
    let (ours, others) = if scene == "bullets" {
        let [ours, script, areas] =
            measure(game, scene, ["bosskit", "script", "areas"].map(|it| (it, count)), rounds)?;
        (ours, vec![script, areas])
    } else {
        let [ours, script] = measure(game, scene, CONTENDERS.map(|it| (it, count)), rounds)?;
        (ours, vec![script])
    };
    let has_own_goals = others.len() == GOALS.len() && Some(&count) == COUNTS.last();
    print!("| `{scene}` | {count} | {:.3} ms |", ours.frame / 1000.0);
    for (theirs, goal) in others.iter().zip(if has_own_goals { GOALS } else { [DEFAULT_GOAL; 2] }) {
        ensure_same_work(scene, &ours, theirs)?;
        let speed = theirs.frame / ours.frame;
        print!(
            " {:.3} ms | {speed:.2}x | {} |",
            theirs.frame / 1000.0,
            verdict(goal, "x", speed >= goal)
        );
    }
    println!("{}", " | | |".repeat(GOALS.len() - others.len()));
    Ok(ours.frame)
}
