//! What scripts can tell a fighter to do, apart from hitting it.

use bosskit_core::Fight;
use bosskit_core::fight::Refusal;
use glam::DVec3;

use super::tick::Stepper;
use super::{Driver, seed};
use crate::engine::Vector;

impl Driver {
    /// Changes the fight and tells the game.
    pub fn command<R>(&self, change: impl FnOnce(&mut Fight) -> R) -> R {
        let result = self.change(change);
        self.settle(0.0);
        result
    }

    /// The same for a change that the fight may refuse, which is logged under `method`.
    pub fn try_command<R: Default>(
        &self,
        method: &str,
        change: impl FnOnce(&mut Fight) -> Result<R, Refusal>,
    ) -> R {
        self.command(|fight| {
            change(fight).map_err(|why| self.refuse(method, why)).unwrap_or_default()
        })
    }

    pub fn set_health(&self, health: f64) {
        self.try_command("health", |fight| fight.set_health(health));
    }

    pub fn request_attack(&self, id: &str) -> bool {
        // Before its first tick the fighter has no target to aim at yet.
        if self.is_live() && !self.fight().has_started() && !self.ticking.is_held() {
            self.adopt_heading();
            self.retarget(Stepper::Script);
            self.refresh();
        }
        self.drop_lost_target();
        let seen = self.is_live().then(|| self.observe());
        self.try_command("request_attack", |fight| fight.request_attack(id, seen.as_ref()))
    }

    pub fn apply_knockback(&self, offset: impl Vector) {
        let offset = self.setup().view.to_core(offset);
        self.try_command("apply_knockback", |fight| fight.push(offset));
    }

    pub fn reset(&self) {
        let seed = seed(self.setup().settings.random_seed);
        self.body.clone().set_velocity(self.view(), DVec3::ZERO);
        self.forget_target();
        // It may have been moved to another arena, or be about to be.
        self.is_arena_unsure.set(true);
        self.command(|fight| fight.reset(seed));
    }
}
