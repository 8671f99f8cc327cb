//! The benchmark of crowds: each scene against its script, and how its cost grows.

use std::num::NonZeroUsize;

use anyhow::Result;

use super::sample::{CONTENDERS, ensure_same_work, measure};
use super::{DEFAULT_GOAL, REHEARSAL_COUNT, SCALING_GOAL, verdict};
use crate::export::Game;

/// The fighters in a small crowd and in one of ten times the size.
const FEW: usize = 200;
const MANY: usize = 10 * FEW;
/// The variant of a scene that needs a game with Godot's own 3D physics. The others have Jolt.
pub const GODOT_PHYSICS: &str = ".godot_physics";
/// The scene that has no script to compare with.
const TEAMS: &str = "teams";

/// A script in `bench/scenes/`, and any variant of it.
#[derive(Clone, Copy)]
pub struct Scene {
    pub name: &'static str,
    /// Its fighters or shots.
    count: usize,
    goal: f64,
}

const fn scene(name: &'static str, count: usize) -> Scene {
    Scene { name, count, goal: DEFAULT_GOAL }
}

/// Those that `--quick` times.
pub const MAIN_SCENES: [Scene; 9] = [
    Scene { goal: 3.0, ..scene("bosses", 300) },
    scene("chase_rocks", 400),
    Scene { goal: 4.0, ..scene("chase_floors", 400) },
    scene("chase_sight", 400),
    scene("chase_debuffs", 400),
    scene("chase_horde", 400),
    scene("idle", 1_000),
    scene("timelines", 300),
    Scene { goal: 1.0, ..scene("spawn", 2) },
];

pub const OTHER_SCENES: [Scene; 28] = [
    scene("bosses", 1),
    scene("bosses", 30),
    scene("bosses", 1_000),
    scene("bosses.on_screen", 300),
    scene("chase_rocks", 1),
    scene("chase_rocks", 30),
    scene("chase_rocks", 1_000),
    scene("chase_rocks.on_screen", 400),
    scene("chase_rocks.one_layer", 400),
    scene("chase_rocks.sprite", 400),
    scene("chase_rocks.tree", 400),
    scene("chase_floors", 1),
    scene("chase_floors", 30),
    scene("chase_floors", 1_000),
    scene("chase_floors.on_screen", 400),
    scene("chase_navigation", 400),
    scene("chase_3d", 400),
    scene("chase_3d.godot_physics", 400),
    scene("gait.stand", 400),
    scene("gait.patrol", 400),
    scene("gait.wander", 400),
    scene("gait.hop", 400),
    scene("gait.bounce", 400),
    scene("gait.fly", 400),
    scene("gait.circle", 400),
    scene("gait.flee", 400),
    scene("gait.jump", 400),
    scene("shots", 5_000),
];

/// Those that are timed with `FEW` and `MANY`.
pub const SCALED_SCENES: [&str; 4] = ["bosses", "idle", "chase_horde", TEAMS];

pub fn compare<'a>(
    scenes: &[Scene],
    game_for: impl Fn(&Scene) -> &'a Game,
    rounds: NonZeroUsize,
) -> Result<()> {
    println!("CPU time for a whole frame: the median of {rounds} rounds.\n");
    println!("| Scene | Count | Bosskit | Script | Against the script | Goal |");
    println!("|---|---|---|---|---|---|");
    for scene @ &Scene { name, count, goal } in scenes {
        let [ours, theirs] =
            measure(game_for(scene), name, CONTENDERS.map(|it| (it, count)), rounds)?;
        ensure_same_work(name, &ours, &theirs)?;
        let speed = theirs.frame / ours.frame;
        println!(
            "| `{name}` | {count} | {:.3} ms | {:.3} ms | {speed:.2}x | {} |",
            ours.frame / 1000.0,
            theirs.frame / 1000.0,
            verdict(goal, "x", speed >= goal)
        );
    }
    Ok(())
}

pub fn scale(game: &Game, names: &[&str], rounds: NonZeroUsize) -> Result<()> {
    println!("\n{MANY} fighters against {FEW}: the median of {rounds} rounds.\n");
    println!("| Scene | Time | Memory | Memory for each | Goal | The script's time |");
    println!("|---|---|---|---|---|---|");
    for &name in names {
        let sizes = |contender| measure(game, name, [FEW, MANY].map(|it| (contender, it)), rounds);
        let [few, many] = sizes(CONTENDERS[0])?;
        let theirs = (name != TEAMS).then(|| sizes(CONTENDERS[1])).transpose()?;
        ensure_same_work(name, &many, theirs.as_ref().map_or(&many, |[_, many]| many))?;
        let (time, memory) = (many.frame / few.frame, many.memory / few.memory);
        println!(
            "| `{name}` | {time:.1}x | {memory:.1}x | {:.1} kB | {} | {} |",
            many.memory / MANY as f64,
            verdict(SCALING_GOAL, "x", time.max(memory) <= SCALING_GOAL),
            theirs.map(|[few, many]| format!("{:.1}x", many.frame / few.frame)).unwrap_or_default()
        );
    }
    Ok(())
}

/// Runs each script once with a few fighters, to see that the contenders still do the same.
pub fn rehearse(game: &Game) -> Result<()> {
    let is_a_variant = |name: &str| name.contains('.') && !name.starts_with("gait.");
    let mut scenes = Vec::from_iter(MAIN_SCENES.into_iter().chain(OTHER_SCENES));
    scenes.sort_by_key(|it| it.name);
    scenes.dedup_by_key(|it| it.name);
    scenes.into_iter().filter(|it| !is_a_variant(it.name)).try_for_each(
        |Scene { name, count, .. }| {
            let runs = CONTENDERS.map(|contender| (contender, count.min(REHEARSAL_COUNT)));
            let [ours, theirs] = measure(game, name, runs, NonZeroUsize::MIN)?;
            ensure_same_work(name, &ours, &theirs)
        },
    )
}
