//! What scripts can tell a fighter to do, apart from hitting it.

use bosskit_core::Fight;
use bosskit_core::fight::Refusal;
use glam::DVec3;

use super::tick::Stepper;
use super::{Driver, seed};
use crate::physics::Vector;

impl Driver {
    /// Starts the fighter's ticks, once its node is ready.
    pub fn begin(&self) {
        crate::debugger::start();
        self.body.clone().set_physics_process_internal(true);
        self.settle(0.0);
    }

    /// Cancels the attack, and leaves the world.
    pub fn leave_tree(&self) {
        self.disabled.set(false);
        self.withdraw();
        self.command(Fight::withdraw);
    }

    /// Leaves the world until its `process_mode` lets it run again, as a pool would have it.
    pub fn disable(&self) {
        self.disabled.set(true);
        self.withdraw();
        self.send_notices();
    }

    pub fn enable(&self) {
        self.disabled.set(false);
    }

    /// Gives up its token, its room in the crowd and all else that it has outside its own nodes.
    fn withdraw(&self) {
        self.wake();
        self.inner.borrow_mut().membership = None;
        self.overlay.take();
        self.show_marks();
        if let Ok(mut mover) = self.mover.try_borrow_mut() {
            mover.stir();
        }
    }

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
        let offset = self.stage().view.to_core(offset);
        self.try_command("apply_knockback", |fight| fight.push(offset));
    }

    pub fn reset(&self) {
        let seed = seed(self.stage().settings.random_seed);
        self.body.clone().set_velocity(self.view(), DVec3::ZERO);
        self.forget_target();
        // It may have been moved to another arena, or be about to be.
        self.is_arena_unsure.set(true);
        self.command(|fight| fight.reset(seed));
    }
}
