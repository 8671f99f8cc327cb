//! What a fighter is doing, as users see it.

use strum::{EnumIter, FromRepr, IntoStaticStr};

/// What a fighter is doing, as users see it. Scripts may store the numbers, so they never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, FromRepr, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[repr(i32)]
pub enum State {
    /// Making its entrance.
    Intro = 0,
    /// Standing between attacks.
    Idle = 1,
    /// Walking to a distance from which it can hit.
    Chase = 2,
    /// Telegraphing an attack.
    Windup = 3,
    /// The hit window is open.
    Active = 4,
    /// Standing after an attack.
    Recover = 5,
    /// Walking away after an attack.
    Disengage = 6,
    /// Staggered by a hit that cancelled its attack.
    Stagger = 7,
    /// Tired or knocked down, and taking more damage.
    Punish = 8,
    /// On its way to another part of the arena.
    Relocate = 9,
    /// Changing phase: invulnerable and motionless.
    PhaseShift = 10,
    /// Out of health.
    Dead = 11,
}

impl State {
    /// Its lower-case name.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The state called `name`.
    pub fn named(name: &str) -> Option<Self> {
        <Self as strum::IntoEnumIterator>::iter().find(|state| state.name() == name)
    }
}
