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

pub use audit::{
    AttackPreview, Change, Escape, Finding, PreviewFrame, Property, Rule, Target, phase_name,
};
pub use boss_model::BossModel;
pub use bot::{Bot, Skill};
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
