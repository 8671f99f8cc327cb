//! The benchmark: crowds at their default settings in a release export, against the same behaviour
//! in GDScript. It prints Markdown tables.

mod bullets;
mod lab;
mod rules;
mod sample;

use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};

use self::sample::{CONTENDERS, ensure_same_work, measure};
use crate::export::Game;
use crate::godot::{FOR_ADDON, Godot};
use crate::{addon, project, root};

/// Only a run that hangs takes this long.
const LIMIT: Duration = Duration::from_secs(600);
/// How many times as fast as the script Bosskit should be.
const DEFAULT_GOAL: f64 = 2.0;
/// The fighters in a small crowd and in one of ten times the size.
const FEW: usize = 200;
const MANY: usize = 10 * FEW;
/// The most that ten times the fighters may cost, in time and in memory.
const SCALING_GOAL: f64 = 12.0;
/// Enough fighters for more than one row.
const REHEARSAL_COUNT: usize = 40;

/// A script in `bench/scenes/`.
#[derive(Clone, Copy)]
struct Scene {
    name: &'static str,
    /// Its fighters or shots.
    count: usize,
    goal: f64,
    /// Whether it is also timed with `FEW` and `MANY`.
    is_scaled: bool,
}

const fn gait(name: &'static str) -> Scene {
    Scene { name, count: 400, goal: DEFAULT_GOAL, is_scaled: false }
}

const SCENES: [Scene; 18] = [
    Scene { name: "bosses", count: 300, goal: 3.0, is_scaled: true },
    Scene { name: "timelines", count: 300, goal: DEFAULT_GOAL, is_scaled: false },
    Scene { name: "idle", count: 1_000, goal: DEFAULT_GOAL, is_scaled: true },
    Scene { name: "chase_rocks", count: 400, goal: DEFAULT_GOAL, is_scaled: false },
    Scene { name: "chase_floors", count: 400, goal: 4.0, is_scaled: false },
    Scene { name: "chase_sight", count: 400, goal: DEFAULT_GOAL, is_scaled: false },
    Scene { name: "chase_debuffs", count: 400, goal: DEFAULT_GOAL, is_scaled: false },
    Scene { name: "chase_horde", count: 400, goal: DEFAULT_GOAL, is_scaled: true },
    gait("gait.stand"),
    gait("gait.patrol"),
    gait("gait.wander"),
    gait("gait.hop"),
    gait("gait.bounce"),
    gait("gait.fly"),
    gait("gait.circle"),
    gait("gait.flee"),
    gait("gait.jump"),
    Scene { name: "shots", count: 5_000, goal: DEFAULT_GOAL, is_scaled: false },
];

pub fn run(filter: &str, rounds: NonZeroUsize) -> Result<()> {
    let scenes: Vec<_> = SCENES.into_iter().filter(|scene| scene.name.contains(filter)).collect();
    let scaled: Vec<_> = scenes.iter().copied().filter(|scene| scene.is_scaled).collect();
    let [has_bullets, has_rules, has_lab] =
        ["bullets", "rules", "lab"].map(|it| it.contains(filter));
    ensure!(
        has_bullets || has_rules || has_lab || !scenes.is_empty(),
        "no scene has \"{filter}\" in its name"
    );
    let (godot, addon) = (Godot::find(FOR_ADDON)?, addon::build()?);
    let game = export(&godot, &addon)?;
    if !scenes.is_empty() {
        compare(&game, &scenes, rounds)?;
    }
    if !scaled.is_empty() {
        scale(&game, &scaled, rounds)?;
    }
    if has_bullets {
        bullets::run(&game, rounds)?;
    }
    if has_rules {
        rules::run(&game, rounds)?;
    }
    if has_lab { lab::run(&godot, &addon, rounds) } else { Ok(()) }
}

/// Runs each scene once with a few fighters, to see that the contenders still do the same.
pub fn rehearse(godot: &Godot, addon: &Path) -> Result<()> {
    let game = export(godot, addon)?;
    lab::rehearse(&game)?;
    bullets::rehearse(&game)?;
    rules::rehearse(&game)?;
    SCENES.into_iter().try_for_each(|Scene { name, .. }| {
        let runs = CONTENDERS.map(|contender| (contender, REHEARSAL_COUNT));
        let [ours, theirs] = measure(&game, name, runs, NonZeroUsize::MIN)?;
        ensure_same_work(name, &ours, &theirs)
    })
}

fn compare(game: &Game, scenes: &[Scene], rounds: NonZeroUsize) -> Result<()> {
    println!("CPU time for a whole frame: the median of {rounds} rounds.\n");
    println!("| Scene | Count | Bosskit | Script | Against the script | Goal |");
    println!("|---|---|---|---|---|---|");
    for &Scene { name, count, goal, .. } in scenes {
        let [ours, theirs] = measure(game, name, CONTENDERS.map(|it| (it, count)), rounds)?;
        ensure_same_work(name, &ours, &theirs)?;
        let speed = theirs.frame / ours.frame;
        println!(
            "| `{name}` | {count} | {:.2} ms | {:.2} ms | {speed:.2}x | {} |",
            ours.frame / 1000.0,
            theirs.frame / 1000.0,
            verdict(goal, speed >= goal)
        );
    }
    Ok(())
}

fn scale(game: &Game, scenes: &[Scene], rounds: NonZeroUsize) -> Result<()> {
    println!("\n{MANY} fighters against {FEW}: the median of {rounds} rounds.\n");
    println!("| Scene | Time | Memory | Memory for each | Goal | The script's time |");
    println!("|---|---|---|---|---|---|");
    for Scene { name, .. } in scenes {
        let [ours, theirs] = CONTENDERS;
        let runs = [(ours, FEW), (ours, MANY), (theirs, FEW), (theirs, MANY)];
        let [few, many, their_few, their_many] = measure(game, name, runs, rounds)?;
        ensure_same_work(name, &many, &their_many)?;
        let (time, memory) = (many.frame / few.frame, many.memory / few.memory);
        println!(
            "| `{name}` | {time:.1}x | {memory:.1}x | {:.1} kB | {} | {:.1}x |",
            many.memory / MANY as f64,
            verdict(SCALING_GOAL, time.max(memory) <= SCALING_GOAL),
            their_many.frame / their_few.frame
        );
    }
    Ok(())
}

fn export(godot: &Godot, addon: &Path) -> Result<Game> {
    Game::export(godot, project::fresh(addon, &root().join("bench"))?.path())
}

fn verdict(goal: f64, is_met: bool) -> String {
    format!("{goal}x, {}", if is_met { "met" } else { "missed" })
}
