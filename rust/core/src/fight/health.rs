//! Hits coming in, healing and death. Each call takes full effect before it returns.

use glam::DVec3;

use super::state::Activity;
use super::{Event, Fight, Refusal, State};
use crate::math::{ground, lift};

/// The share of maximum health that rounding may leave over, so that 400 hits of 0.1 take 40.
const HEALTH_TOLERANCE: f64 = 1e-9;

/// A hit on the fighter.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Blow {
    /// Health to take.
    pub damage: f64,
    /// Pixels to push it by.
    pub knockback: DVec3,
    /// Seconds to stop its clock for.
    pub freeze: f64,
}

impl Blow {
    /// Refuses a blow with a negative or non-finite number.
    pub fn check(&self) -> Result<(), Refusal> {
        Refusal::check_amount("damage", self.damage)?;
        Refusal::check_amount("freeze", self.freeze)?;
        if self.knockback.is_finite() { Ok(()) } else { Err(Refusal::BadKnockback) }
    }
}

/// What became of a blow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Taken {
    /// It took effect.
    Landed,
    /// The fighter was invulnerable, or the blow was empty.
    Ignored,
}

impl Fight {
    /// What is left.
    pub fn health(&self) -> f64 {
        self.state.health
    }

    /// The blow of a hit that has `offset` from it to the fighter, and may name no `knockback`.
    pub fn blow_from(&self, damage: f64, offset: DVec3, knockback: Option<f64>) -> Blow {
        let away = ground(offset).try_normalize().unwrap_or(-self.facing());
        let usual = if damage > 0.0 { self.def.traits.apply_hit_knockback } else { 0.0 };
        let distance = knockback.unwrap_or(usual);
        Blow { damage, knockback: lift(away * distance, 0.0), freeze: 0.0 }
    }

    /// Takes a hit.
    pub fn take(&mut self, blow: Blow) -> Result<Taken, Refusal> {
        blow.check()?;
        if self.is_invulnerable() || blow == Blow::default() {
            return Ok(Taken::Ignored);
        }
        self.push(blow.knockback)?;
        self.provoke();
        let damage = blow.damage * self.vulnerability();
        if damage > 0.0 {
            self.suffer(damage);
        }
        if !self.is_invulnerable() {
            self.hit_stop(blow.freeze)?;
            if damage > 0.0 {
                self.flinch(damage);
                self.state.mercy = self.def.traits.invulnerable_time;
            }
        }
        Ok(Taken::Landed)
    }

    /// Restores up to `amount` of health, and returns how much. The phase stays; the dead too.
    pub fn heal(&mut self, amount: f64) -> Result<f64, Refusal> {
        let before = self.state.health;
        self.set_health(before + Refusal::check_amount("the amount to heal", amount)?)?;
        Ok(self.state.health - before)
    }

    /// Sets health whatever the invulnerability. Lowering it starts phases and kills as a hit does.
    pub fn set_health(&mut self, health: f64) -> Result<(), Refusal> {
        if health.is_nan() {
            return Err(Refusal::BadAmount { what: "health", value: health });
        }
        let health = health.clamp(0.0, self.def.traits.max_health);
        if health < self.state.health {
            self.lower_health(health);
        } else if self.state() != State::Dead {
            self.store_health(health);
        }
        Ok(())
    }

    /// Kills the fighter whatever the invulnerability.
    pub fn kill(&mut self) {
        if self.state() != State::Dead {
            self.store_health(0.0);
            self.state.selection.forget_request();
            self.state.hazards.clear();
            self.cut_to(Activity::Dead);
            self.events.push_back(Event::Died);
        }
    }

    /// Loses `damage` of health, as far as the thresholds allow.
    pub(super) fn suffer(&mut self, damage: f64) {
        self.lower_health((self.state.health - damage).max(self.health_floor()));
    }

    /// Gains `amount` of health, as far as the maximum allows.
    pub(super) fn restore(&mut self, amount: f64) {
        self.store_health((self.state.health + amount).min(self.def.traits.max_health));
    }

    pub(super) fn health_is_within(&self, ratio: f64) -> bool {
        self.state.health <= (ratio + HEALTH_TOLERANCE) * self.def.traits.max_health
    }

    pub(super) fn announce_health(&mut self) {
        let (health, max_health) = (self.state.health, self.def.traits.max_health);
        self.events.push_back(Event::HealthChanged { health, max_health });
    }

    fn lower_health(&mut self, health: f64) {
        if health <= HEALTH_TOLERANCE * self.def.traits.max_health {
            self.kill();
        } else {
            self.store_health(health);
            self.cross_thresholds();
        }
    }

    fn store_health(&mut self, health: f64) {
        if std::mem::replace(&mut self.state.health, health) != health {
            self.announce_health();
        }
    }
}
