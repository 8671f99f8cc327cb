//! The lab: says whether a fight is fair, by running the real core in the real level against a
//! model of a player. No engine and no I/O.
//!
//! [`examine`] audits a [`FightModel`], playtests it with bots and returns a [`Report`]. [`tune`]
//! finds the changes that give a win rate. The same options give the same result on any number of threads.

#![forbid(unsafe_code)]

mod audit;
mod bot;
mod level;
mod model;
mod options;
mod player;
mod playtest;
mod progress;
mod replay;
mod report;
mod rule;
mod sim;
mod skill;
mod stage;
mod tune;

use std::f64::consts::FRAC_1_SQRT_2;

pub use audit::{AttackPreview, Change, Escape, Finding, PreviewFrame, Property, Target, Verdict};
use bosskit_core::definition::Phase;
use bosskit_core::math::Plane;
pub use bot::Bot;
use glam::DVec3;
pub use level::{Collider, Level, RoundedBox, Slide, Solid, Step};
pub use model::{
    Collision, EncounterModel, FightModel, FighterModel, Hurtbox, Scripts, Summoned,
    summoned_scenes,
};
pub use options::{BadOption, Options, Profile, ProfileName};
pub use player::{Action, Blow, Intent, Opponent, Player};
pub use progress::{LabError, Progress};
pub use report::{Report, examine, to_html};
pub use rule::Rule;
use serde::de::{Deserialize, Deserializer, Error};
pub use sim::{Fighter, LandedHit, Room, Sim};
pub use skill::Skill;
pub use stage::Stage;
pub use tune::{Tuning, tune};

/// Seconds in one of the lab's ticks.
pub const TICK: f64 = 1.0 / 60.0;

/// Seconds after which a fight is abandoned.
const TIME_LIMIT: f64 = 600.0;

/// The ticks in `seconds`, rounded up.
fn ticks(seconds: f64) -> u32 {
    // A cast rounds towards zero, and is far quicker than `ceil` on a plain x86-64.
    (seconds / TICK + (1.0 - 1e-6)) as u32
}

/// Reads a count or an index. Once a report has been through Godot's JSON parser, each is a float.
fn whole_number<'de, D: Deserializer<'de>, T: TryFrom<u64>>(
    deserializer: D,
) -> Result<T, D::Error> {
    let number = f64::deserialize(deserializer)?;
    let whole = (number >= 0.0 && number.fract() == 0.0).then(|| T::try_from(number as u64).ok());
    whole.flatten().ok_or_else(|| D::Error::custom(format_args!("{number} is no count or index")))
}

fn seconds(ticks: u32) -> f64 {
    f64::from(ticks) * TICK
}

/// The directions that a player may run in, with standing still as the last: two in side view, and otherwise eight.
fn run_directions(plane: Plane) -> &'static [DVec3] {
    const fn diagonal(x: f64, z: f64) -> DVec3 {
        DVec3::new(x * FRAC_1_SQRT_2, 0.0, z * FRAC_1_SQRT_2)
    }
    const ALL: [DVec3; 9] = [
        DVec3::Z,
        DVec3::NEG_Z,
        diagonal(1.0, 1.0),
        diagonal(1.0, -1.0),
        diagonal(-1.0, 1.0),
        diagonal(-1.0, -1.0),
        DVec3::X,
        DVec3::NEG_X,
        DVec3::ZERO,
    ];
    &ALL[if plane.has_depth() { 0 } else { 6 }..]
}

/// The phase's name, or `phases[slot]` if it has none.
pub fn phase_name(phase: &Phase) -> String {
    if phase.spec.display_name.is_empty() {
        format!("phases[{}]", phase.slot)
    } else {
        phase.spec.display_name.to_string()
    }
}

/// Rounds `number` to four decimals, to hide floating-point noise.
fn rounded(number: f64) -> f64 {
    (number * 1e4).round() / 1e4
}
