//! The lab: says whether a fight is fair, by running the real core against a model of a player.
//! No engine and no I/O.
//!
//! [`examine`] audits a [`BossModel`], playtests it with bots and returns a [`Report`]. The same
//! options give the same report on any number of threads.

#![forbid(unsafe_code)]

mod audit;
mod boss_model;
mod bot;
mod options;
mod playtest;
mod report;
mod sim;

use std::f64::consts::TAU;

pub use audit::{
    AttackPreview, Change, Escape, Finding, PreviewFrame, Property, Rule, Target, phase_name,
};
pub use boss_model::BossModel;
use bosskit_core::math::Plane;
pub use bot::{Bot, Skill};
use glam::DVec2;
pub use options::{BadOption, Options, Profile};
pub use report::{Progress, Report, examine, to_html};
pub use sim::{Intent, Player, Sim};

/// Seconds in one of the lab's ticks.
pub const TICK: f64 = 1.0 / 60.0;

/// The ticks in `seconds`, rounded up.
fn ticks(seconds: f64) -> u32 {
    (seconds / TICK - 1e-6).ceil() as u32
}

fn seconds(ticks: u32) -> f64 {
    f64::from(ticks) * TICK
}

/// The directions that a player may run in: two in side view, and otherwise eight.
fn run_directions(plane: Plane) -> impl Iterator<Item = DVec2> + Clone {
    let count = if plane == Plane::Side { 2 } else { 8 };
    (0..count).map(move |index| DVec2::from_angle(TAU * f64::from(index) / f64::from(count)))
}
