//! The benchmark: crowds in a release export, against the same behaviour in GDScript.
//!
//! Each run is a process of its own, so that its memory can be told apart. The contenders take
//! turns within each round, so that a busy machine slows them all alike.

mod lab;

use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::export::Game;
use crate::godot::{FOR_ADDON, Godot};
use crate::{addon, project, root};

const LIMIT: Duration = Duration::from_secs(600);
const COUNT: usize = 1_000;
const LARGE_COUNT: usize = 10_000;
/// The most that ten times the fighters may cost, in time and in memory.
const SCALING_GOAL: f64 = 12.0;
/// The share by which the contenders' work may differ for their times still to be comparable.
const WORK_TOLERANCE: f64 = 0.05;

/// Each scene in `bench/`, its number of fighters or shots, and how many times as fast as the
/// plain script Bosskit should be.
const SCENES: [(&str, usize, Option<f64>); 6] = [
    ("bosses", COUNT, Some(1.3)),
    ("idle", COUNT, Some(3.0)),
    ("idle_side_view", COUNT, None),
    ("chase", COUNT, Some(1.0)),
    ("chase_no_spacing", COUNT, None),
    ("shots", 5_000, Some(5.0)),
];
const CONTENDERS: [&str; 3] = ["bosskit", "plain", "tuned"];

/// What `bench/main.gd` prints.
#[derive(Clone, Copy, Deserialize)]
struct Sample {
    /// Microseconds of CPU time for one frame.
    frame: f64,
    /// Kilobytes by which the process grew.
    memory: f64,
    /// What the fighters got done: hits landed, pixels walked or shots left, and whether one then woke for the player.
    work: [f64; 3],
}

pub fn run(filter: &str, rounds: NonZeroUsize) -> Result<()> {
    let scenes: Vec<_> = SCENES.into_iter().filter(|(scene, ..)| scene.contains(filter)).collect();
    let has_lab = "lab".contains(filter);
    ensure!(has_lab || !scenes.is_empty(), "no scene has \"{filter}\" in its name");
    let game = export(&Godot::find(FOR_ADDON)?, &addon::build()?)?;
    if !scenes.is_empty() {
        compare(&game, &scenes, rounds)?;
    }
    if has_lab { lab::run(&game, rounds) } else { Ok(()) }
}

fn compare(game: &Game, scenes: &[(&str, usize, Option<f64>)], rounds: NonZeroUsize) -> Result<()> {
    println!("CPU time for a whole frame: the median of {rounds} rounds.\n");
    println!(
        "| Scene | Bosskit | Plain script | Tuned script | Against plain | Against tuned | Goal |"
    );
    println!("|---|---|---|---|---|---|---|");
    for (scene, count, goal) in scenes {
        let samples = measure(game, scene, CONTENDERS.map(|it| (it, *count)), rounds)?;
        ensure_same_work(scene, &samples)?;
        let [ours, plain, tuned] = samples.map(|sample| sample.frame / 1000.0);
        let verdict = goal.map_or(String::new(), |goal| verdict(goal, plain / ours >= goal));
        println!(
            "| {scene}, {count} | {ours:.3} ms | {plain:.3} ms | {tuned:.3} ms | {:.2}x | {:.2}x | {verdict} |",
            plain / ours,
            tuned / ours
        );
    }
    println!("\n{LARGE_COUNT} fighters against {COUNT}.\n");
    println!("| Scene | Time | Memory | Memory for each | Goal | Plain script's time |");
    println!("|---|---|---|---|---|---|");
    for (scene, ..) in scenes.iter().filter(|(_, count, goal)| *count == COUNT && goal.is_some()) {
        let runs = [
            ("bosskit", COUNT),
            ("bosskit", LARGE_COUNT),
            ("plain", COUNT),
            ("plain", LARGE_COUNT),
        ];
        let [few, many, plain_few, plain_many] = measure(game, scene, runs, rounds)?;
        let (time, memory) = (many.frame / few.frame, many.memory / few.memory);
        println!(
            "| {scene} | {time:.1}x | {memory:.1}x | {:.1} kB | {} | {:.1}x |",
            many.memory / LARGE_COUNT as f64,
            verdict(SCALING_GOAL, time.max(memory) <= SCALING_GOAL),
            plain_many.frame / plain_few.frame
        );
    }
    Ok(())
}

/// Runs each scene once with a few fighters, to see that the contenders still do the same.
pub fn rehearse(godot: &Godot, addon: &Path) -> Result<()> {
    let game = export(godot, addon)?;
    lab::rehearse(&game)?;
    SCENES.into_iter().try_for_each(|(scene, ..)| {
        ensure_same_work(
            scene,
            &measure(&game, scene, CONTENDERS.map(|it| (it, 25)), NonZeroUsize::MIN)?,
        )
    })
}

fn export(godot: &Godot, addon: &Path) -> Result<Game> {
    Game::export(godot, project::fresh(addon, &root().join("bench"))?.path())
}

/// The median of each of `runs`, which are a contender and a number of fighters.
fn measure<const N: usize>(
    game: &Game,
    scene: &str,
    runs: [(&str, usize); N],
    rounds: NonZeroUsize,
) -> Result<[Sample; N]> {
    let mut samples = [(); N].map(|()| Vec::<Sample>::new());
    for _ in 0..rounds.get() {
        for ((contender, count), samples) in runs.iter().zip(&mut samples) {
            let run = game.run(&[scene, contender, &count.to_string()], LIMIT)?;
            run.ensure_clean()?;
            samples.push(serde_json::from_str(&run.log).with_context(|| run.log.clone())?);
        }
    }
    Ok(samples.map(|mut samples| {
        samples.sort_by(|a, b| a.frame.total_cmp(&b.frame));
        samples[samples.len() / 2]
    }))
}

fn ensure_same_work(scene: &str, samples: &[Sample; 3]) -> Result<()> {
    let work = samples.map(|sample| sample.work);
    let is_close = |(a, b): (f64, f64)| (a - b).abs() <= WORK_TOLERANCE * a.max(b);
    let is_same = work.iter().all(|theirs| work[0].into_iter().zip(*theirs).all(is_close));
    ensure!(work[0] != [0.0; 3], "in {scene}, nothing happened");
    ensure!(
        is_same,
        "in {scene}, {CONTENDERS:?} did different work (hits, pixels, woken): {work:?}"
    );
    Ok(())
}

fn verdict(goal: f64, is_met: bool) -> String {
    format!("{goal}x, {}", if is_met { "met" } else { "missed" })
}
