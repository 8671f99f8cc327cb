//! Stops the ticks of a fighter to which nothing can happen, and starts them again.

use bosskit_core::fight::Observation;
use godot::prelude::*;

use super::{Driver, Inner};
use crate::animation::{Animator, ClipSource};
use crate::engine::View;
use crate::runtime::crowd::{LOOK_INTERVAL, Sleeper};

impl Driver {
    /// Falls asleep, if the tick that has just `seen` this would be the same again and again.
    pub(super) fn try_to_sleep(&self, seen: &Observation) {
        let Inner { fight, setup, membership, weapons, behavior, .. } = &*self.inner.borrow();
        let Some(membership) = membership.as_ref().filter(|_| fight.is_dormant()) else { return };
        let radius = fight.notice_radius();
        let is_scripted = setup.hooks.choose_target || setup.hooks.steer || behavior.is_some();
        let is_near = seen.target.is_some_and(|it| it.position.distance(seen.position) <= radius);
        let is_at_rest = self.mover.borrow().rest.as_ref().is_some_and(|it| it.is_at_rest());
        if is_scripted || is_near || !is_at_rest || weapons.are_about() || self.is_debugging() {
            return;
        }
        if self.animators.try_borrow().is_ok_and(|it| it.iter().any(Animator::is_playing_out)) {
            return;
        }
        // A mixer moves only when the fighter advances it, so such a fighter ticks on for that.
        let has_mixer =
            setup.clips.as_ref().is_some_and(ClipSource::is_mixer) || !setup.followers.is_empty();
        membership.set_sleeper(Some(Sleeper {
            driver: self.this.clone(),
            position: self.place.get().as_2d().origin,
            size: (2.0 * fight.definition().body.radius) as real,
            radius: radius as real,
            group: setup.settings.target_group.clone(),
            needs_visits: !setup.settings.target_path.is_empty()
                || (setup.clips.is_some() && !has_mixer),
            is_grounded: setup.view == View::Side,
            body: self.body.clone(),
            collision: setup.collision,
        }));
        self.asleep.set(true);
        self.set_ticking(has_mixer);
    }

    /// Has the fighter tick again, if it was asleep.
    pub fn wake(&self) {
        if self.asleep.replace(false) && self.body.is_instance_valid() {
            self.inner.borrow().membership.as_ref().inspect(|it| it.set_sleeper(None));
            self.set_ticking(true);
        }
    }

    /// The same, and has its body slide again even if it was at rest.
    pub fn stir(&self) {
        self.wake();
        if let Ok(mut mover) = self.mover.try_borrow_mut() {
            mover.stir();
        }
    }

    /// Looks out for a sleeper's `target_path`, and takes its sprite back
    /// from a clip that is over.
    pub fn visit(&self) {
        if !self.is_sleeping_in_game() {
            return;
        }
        let (position, radius) = (self.position(), self.fight().notice_radius());
        let named = self.named_target().map(|target| target.position(self.view()));
        if named.is_some_and(|named| named.distance(position) < radius) {
            self.wake();
        } else if self.setup().clips.as_ref().is_some_and(|clips| !clips.is_mixer()) {
            self.doze(LOOK_INTERVAL);
        }
    }

    /// Wakes a sleeper whose floor has gone or begun to move.
    pub fn check_floor(&self) {
        if self.is_sleeping_in_game()
            && !self.mover.borrow_mut().rest.as_mut().is_some_and(|it| it.test_unattended())
        {
            self.wake();
        }
    }

    /// Wakes a sleeper that the game has moved, turned or resized.
    pub fn notice_move(&self) {
        if self.asleep.get() && self.body.place() != self.place.get() {
            self.wake();
        }
    }

    /// Plays a sleeper's clips for `delta` seconds.
    pub(super) fn doze(&self, delta: f64) {
        if let Some(_ticking) = self.ticking.hold() {
            self.show_and_tell(delta);
        }
    }

    fn is_sleeping_in_game(&self) -> bool {
        self.asleep.get() && self.body.is_instance_valid() && self.body.can_process()
    }
}
