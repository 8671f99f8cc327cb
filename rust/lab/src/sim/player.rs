//! The simulated player, who runs, dodges and strikes, and is stunned and pushed by hits.

use bosskit_core::Fight;
use bosskit_core::damage::{Damage, Outcome};
use glam::DVec3;

use crate::{Profile, TICK, ticks};

/// Ticks over which a knockback is spread.
const PUSH_TICKS: u32 = 10;

/// The player's input for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Intent {
    /// The direction to run or dodge in, with a length of at most 1.
    pub way: DVec3,
    /// Whether to begin a dodge.
    pub dodge: bool,
    /// Whether to begin a strike.
    pub strike: bool,
}

/// A player's state, except the position, which the host owns. Each timer counts the ticks left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Player {
    /// The player's abilities.
    pub profile: Profile,
    /// The health that is left.
    pub health: f64,
    dodging: u32,
    dodge_direction: DVec3,
    dodge_wait: u32,
    striking: u32,
    invulnerable: u32,
    frozen: u32,
    held: u32,
    pushed: u32,
    push: DVec3,
}

impl Player {
    /// A player at full health.
    pub fn new(profile: Profile) -> Self {
        Self { profile, health: profile.health, ..Self::default() }
    }

    /// Whether any health is left, ignoring rounding errors.
    pub fn is_alive(&self) -> bool {
        self.health > self.profile.health * 1e-9
    }

    /// Whether the player is frozen or held. A rooted player can still strike.
    pub fn is_rooted(&self) -> bool {
        self.frozen > 0 || self.held > 0
    }

    fn can_dodge(&self) -> bool {
        self.profile.dodge_time > 0.0
            && self.dodge_wait == 0
            && self.striking == 0
            && !self.is_rooted()
    }

    /// Runs one tick against `boss`. Returns the player's velocity, and whether a strike lands now.
    pub fn step(&mut self, intent: Intent, boss: &Fight) -> (DVec3, bool) {
        let Profile { speed, dodge_distance, dodge_time, dodge_cooldown, attack_time, .. } =
            self.profile;
        self.held *= u32::from(boss.held().is_some());
        if intent.dodge && self.can_dodge() {
            // The extra tick covers the boss's turn after the dodge's last step.
            (self.dodging, self.dodge_direction) = (ticks(dodge_time) + 1, intent.way);
            self.dodge_wait = ticks(dodge_time + dodge_cooldown);
        } else if intent.strike && self.striking == 0 && self.dodging == 0 {
            self.striking = ticks(attack_time);
        }
        let own = match self.dodging {
            2.. => self.dodge_direction * dodge_distance / crate::seconds(ticks(dodge_time)),
            _ if self.striking > 0 || self.is_rooted() => DVec3::ZERO,
            _ => intent.way * speed,
        };
        let push = if self.pushed > 0 { self.push } else { DVec3::ZERO };
        let strikes = self.striking > 0 && self.striking == ticks(attack_time).div_ceil(2);
        let Self { dodging, dodge_wait, striking, invulnerable, frozen, held, pushed, .. } = self;
        for timer in [dodging, dodge_wait, striking, invulnerable, frozen, held, pushed] {
            *timer = timer.saturating_sub(1);
        }
        (own + push, strikes)
    }

    /// Whether a strike touches the boss, whose origin is at `offset` from the player.
    pub fn reaches(&self, offset: DVec3, boss: &Fight) -> bool {
        let body = boss.body();
        let is_overhead =
            offset.y + body.heights.min > self.profile.height + self.profile.attack_reach;
        offset.with_y(0.0).length() <= body.radius + self.profile.attack_reach && !is_overhead
    }

    /// Takes a hit. Invulnerability after a hit does not stop the repeated hits of a grab.
    pub fn receive(&mut self, damage: Damage) -> Outcome {
        if self.dodging > 0 {
            return Outcome::Dodged;
        }
        if self.invulnerable > 0 && self.held == 0 {
            return Outcome::Ignored;
        }
        self.health -= damage.amount;
        (self.invulnerable, self.striking) = (ticks(self.profile.mercy_time), 0);
        self.frozen = self.frozen.max(ticks(damage.freeze));
        self.held = if damage.hold > 0.0 { ticks(damage.hold) + 2 } else { 0 };
        (self.pushed, self.push) = (PUSH_TICKS, damage.knockback / (f64::from(PUSH_TICKS) * TICK));
        Outcome::Landed
    }
}
