//! What the tests share: a fighter builder, a host and its level. Each test target sets the view
//! that they use, as `PLANE`.

#![allow(dead_code, unused_imports)] // No one target uses all of it.

mod fighter;
mod game;
mod level;
mod pack;
pub mod random;
pub mod random_effects;
pub mod random_rules;

pub use fighter::{BODY, Fighter, attack, behind_decoys, of_kind, performing, phase_at, rooted};
pub use game::{Game, PLAYER, SECOND_PLAYER, TICK};
use glam::DVec3;
pub use level::{Floor, Level};
pub use pack::Pack;

use crate::PLANE;

/// A place at `x` where the player is `gap` pixels off the line that the fighter aims along: to one
/// side of it or, in a side view, above it.
pub fn off_the_line(x: f64, gap: f64) -> DVec3 {
    match PLANE.has_depth() {
        true => DVec3::new(x, 0.0, gap),
        false => DVec3::new(x, BODY.heights.middle() + gap - BODY.radius, 0.0),
    }
}

#[track_caller]
pub fn assert_near(actual: DVec3, expected: DVec3) {
    assert!(actual.distance(expected) < 1e-6, "{actual} is not {expected}");
}
