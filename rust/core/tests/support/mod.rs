//! What the tests share: a fighter builder, a host and its level. Each test target sets the view
//! that they use, as `PLANE`.

#![allow(dead_code, unused_imports)] // No one target uses all of it.

mod fighter;
mod game;
mod level;
pub mod random;

pub use fighter::{BODY, Fighter, attack, of_kind, performing, phase_at};
pub use game::{Game, PLAYER, SECOND_PLAYER, TICK};
use glam::DVec3;
pub use level::{Floor, Level};

#[track_caller]
pub fn assert_near(actual: DVec3, expected: DVec3) {
    assert!(actual.distance(expected) < 1e-6, "{actual} is not {expected}");
}
