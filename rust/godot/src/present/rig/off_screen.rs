//! Puts off showing a fighter that nobody can see.

use bosskit_core::view::Pose;
use godot::prelude::*;

use super::Rig;
use crate::actor::Actor;
use crate::animation::Unseen;
use crate::scan::Setup;

/// The pixels from every viewport beyond which a fighter is off screen. That leaves room for its art and its shadow.
const ART_REACH: f64 = 1000.0;

impl Rig {
    /// For a fighter whose pose is as it was: leaves `delta` seconds to a later [`show`](Self::show) if
    /// nobody can see the difference, and returns whether it has.
    pub fn postpone_showing(&self, actor: &Actor, delta: f64) -> bool {
        let setup = actor.setup.borrow();
        let is_as_left = || self.visuals.with(|look| look.has_missed_a_write()) == Some(false);
        // A 3D body turns as it is shown.
        let unseen = self.unseen(actor, &setup).filter(|_| !actor.body.is_3d() && is_as_left());
        unseen
            .is_some_and(|it| setup.clips.is_none() || self.postpone_clip(&setup, None, delta, it))
    }

    /// Lets the clip fall behind, and returns whether it does. With no `pose`, the last one holds.
    pub(super) fn postpone_clip(
        &self,
        setup: &Setup,
        pose: Option<&Pose>,
        delta: f64,
        unseen: Unseen,
    ) -> bool {
        let Ok(mut animators) = self.animators.try_borrow_mut() else { return false };
        let [animator] = &mut animators[..] else { return false };
        setup.clips.as_ref() == Some(&animator.source)
            && pose.is_none_or(|it| animator.shows(it))
            && animator.postpone(delta, unseen)
    }

    /// There is none unless the fighter is off screen, and nothing of the fight depends on its pose.
    pub(super) fn unseen<'a>(&self, actor: &'a Actor, setup: &Setup) -> Option<Unseen<'a>> {
        let (fight, membership) = (actor.fight(), actor.membership.borrow());
        let reach = (ART_REACH / setup.view.unit()) as real;
        // A script that steps the fight may move the camera between two steps, and a canvas layer has its own.
        let may_lag = setup.settings.auto_step
            && !setup.is_on_a_canvas_layer
            && setup.part_rigs.is_empty()
            && self.resume_at.get().is_none()
            && !fight.has_timelines();
        (may_lag && membership.as_ref()?.crowd.is_off_screen(actor.placement.get(), reach))
            .then_some(Unseen { fighter: &actor.body, reach })
    }
}
