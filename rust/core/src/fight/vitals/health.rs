//! Health, and the invulnerable time after a hit.

use crate::math::time::reached;
use crate::spec::Traits;

/// The share of maximum health that rounding may leave over, so that 400 hits of 0.1 take 40.
const TOLERANCE: f64 = 1e-9;

#[derive(Clone, Debug, PartialEq)]
pub struct Health {
    pub current: f64,
    /// The seconds for which the last hit still makes the fighter invulnerable.
    pub invulnerable_for: f64,
    /// Whether it has run out, and listeners have yet to hear of the death.
    pub is_dying: bool,
}

impl Health {
    pub fn full(traits: &Traits) -> Self {
        Self { current: traits.max_health, invulnerable_for: 0.0, is_dying: false }
    }

    /// Whether `health` is little enough to die of.
    pub fn is_lethal(health: f64, traits: &Traits) -> bool {
        health <= TOLERANCE * traits.max_health
    }

    /// Whether health is at or below this share of the maximum.
    pub fn is_at_most(&self, ratio: f64, traits: &Traits) -> bool {
        self.current <= (ratio + TOLERANCE) * traits.max_health
    }

    /// Returns whether that is a change.
    pub fn set(&mut self, health: f64) -> bool {
        std::mem::replace(&mut self.current, health) != health
    }

    /// Keeps the share of health that is left when the maximum changes.
    pub fn rescale(&mut self, old_max: f64, new_max: f64) {
        if old_max != new_max {
            self.current = self.current / old_max * new_max;
        }
    }

    pub fn start_invulnerable_time(&mut self, traits: &Traits) {
        self.invulnerable_for = traits.invulnerable_time;
    }

    pub fn is_invulnerable(&self) -> bool {
        !reached(0.0, self.invulnerable_for)
    }

    pub fn advance(&mut self, delta: f64) {
        self.invulnerable_for = (self.invulnerable_for - delta).max(0.0);
    }
}
