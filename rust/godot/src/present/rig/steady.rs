//! Does less for a fighter whose pose stays as it is, and next to nothing if nobody can see it.

use bosskit_core::view::Pose;
use godot::prelude::*;

use super::Rig;
use crate::actor::Actor;
use crate::animation::{Animator, Unseen, Writer};
use crate::scan::Setup;

/// The most pixels from its origin that a fighter's art and its shadow are taken to reach.
const ART_REACH: f64 = 1000.0;

impl Rig {
    /// For a fighter that goes on as it was: leaves `delta` seconds to a later [`show`](Self::show) if
    /// nobody can see the difference, and returns whether it has. It is `gap` from the screen.
    pub fn postpone_showing(&self, actor: &Actor, delta: f64, gap: real) -> bool {
        let setup = actor.setup.borrow();
        let Some(unseen) = self.unseen(actor, &setup, gap).filter(|_| self.is_as_left()) else {
            return false;
        };
        let is_postponed = match setup.clips {
            Some(_) => self.postpone_clip(&setup, None, delta, unseen),
            None => unseen.gap > unseen.limit,
        };
        if is_postponed {
            self.turn_body(actor, delta);
        }
        is_postponed
    }

    /// For a fighter that idles or walks on as it was: plays its clip for `delta` seconds if that is all
    /// that [`show`](Self::show) would do, and returns whether it has.
    pub fn carry_on(&self, actor: &Actor, delta: f64) -> bool {
        let Ok(mut animators) = self.animators.try_borrow_mut() else { return false };
        // In 3D, the direction of a clip depends on the camera.
        let is_simple = !actor.setup.borrow().clips_key_look_properties
            && (!actor.body.is_3d() || actor.fight().shown_phase().directions.is_empty())
            && self.resume_at.get().is_none()
            && animators.len() <= 1
            && animators.iter().all(|it| it.only_fills_time());
        if is_simple {
            self.set_muted(false);
            self.turn_body(actor, delta);
            self.visuals.with(|look| look.show(look.shown(), Writer::Script));
            for animator in animators.iter_mut() {
                actor.ran_game_code.set(true);
                self.has_played.set(true);
                animator.run(delta);
            }
        }
        is_simple
    }

    pub(super) fn is_lagging(&self) -> bool {
        self.animators.try_borrow().is_ok_and(|it| it.first().is_some_and(Animator::is_lagging))
    }

    /// Whether the look has missed nothing while it was muted.
    pub(super) fn is_as_left(&self) -> bool {
        !self.is_muted.get() || self.visuals.with(|look| look.has_missed_a_write()) == Some(false)
    }

    /// Lets the clip fall behind, and returns whether it does. With no `pose`, the last one goes on.
    pub(super) fn postpone_clip(
        &self,
        setup: &Setup,
        pose: Option<&Pose>,
        delta: f64,
        unseen: Unseen,
    ) -> bool {
        let Ok(mut animators) = self.animators.try_borrow_mut() else { return false };
        let [animator] = &mut animators[..] else { return false };
        self.is_made_for(setup)
            && pose.is_none_or(|it| animator.shows(it))
            && animator.postpone(delta, unseen)
    }

    /// There is none if anything of the fight may depend on the fighter's pose. Only in a large crowd
    /// does an attack's clip lag, as little would be saved elsewhere.
    pub(super) fn unseen<'a>(
        &self,
        actor: &'a Actor,
        setup: &Setup,
        gap: real,
    ) -> Option<Unseen<'a>> {
        let fight = actor.fight();
        let has_a_plain_attack = || {
            fight.current_attack().is_some_and(|it| it.chain.is_none())
                && fight.mark_reach().is_some()
                && actor.is_in_a_large_crowd()
        };
        let may_lag = setup.part_rigs.is_empty()
            && self.resume_at.get().is_none()
            && (!fight.has_timelines() || has_a_plain_attack());
        let limit = (ART_REACH / setup.view.unit()) as real;
        may_lag.then_some(Unseen { fighter: &actor.body, gap, limit })
    }
}
