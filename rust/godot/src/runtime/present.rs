//! Brings the nodes in line with the fight. Doing so twice changes nothing.

use std::rc::Rc;

use bosskit_core::definition::HitVolume;
use bosskit_core::fight::{Cue, Pose, State};
use godot::prelude::*;

use super::{Driver, Inner};
use crate::animation::{Animator, ClipSource, Writer};
use crate::engine::convert::size;
use crate::engine::{View, in_editor};
use crate::present::collision_toggles::Presence;
use crate::present::rig::{Appearance, Look};

impl Driver {
    /// `delta` is the time since the last call, for clips that play at their own speed.
    pub(super) fn present(&self, delta: f64) {
        // The fighter's own tick has just made sure of all this.
        if !self.ticking.is_held() || self.called_out.get() || self.stale.get() {
            if in_editor() || !self.body.is_node_ready() {
                return;
            }
            self.refresh();
        }
        if self.fight().shown_phase().form != self.inner.borrow().setup.form {
            self.rescan();
        }
        self.show_rig(delta);
        if self.body.is_instance_valid() && !self.postpones() {
            self.draw_debug();
            self.show_marks();
            self.sync_behavior();
        }
    }

    pub(super) fn show_rig(&self, delta: f64) {
        let mut pose = self.fight().pose();
        pose.cue.take_if(|cue| self.is_out_of_form(cue));
        let (has_clips, keyed) = {
            let setup = &self.inner.borrow().setup;
            (setup.clips.is_some(), setup.clips_key_the_look)
        };
        self.show_gates();
        self.show_heading(delta);
        // First, so that the clips' callbacks find the fighter facing the way that it does now.
        self.with_look(|look| match keyed {
            true => look.yield_to_clips(self.appearance(&pose, look)),
            false => look.show(self.appearance(&pose, look), Writer::Script),
        });
        if has_clips || self.animators.try_borrow().is_ok_and(|it| !it.is_empty()) {
            self.animate(&pose, delta);
            if !self.body.is_instance_valid() {
                return;
            }
        }
        if keyed {
            self.with_look(|look| look.show(self.appearance(&pose, look), Writer::Clip));
        }
    }

    /// Whether `cue` is for an attack of another form, whose clip the rig on show does not have.
    fn is_out_of_form(&self, cue: &Cue) -> bool {
        let Inner { fight, setup, .. } = &*self.inner.borrow();
        fight.current_attack().is_some_and(|attack| attack.form != setup.form)
            && !setup.clips.as_ref().is_some_and(|clips| clips.has(&cue.clip))
    }

    /// Puts the rig back as it was authored, until it is next shown.
    pub fn lift_look(&self) {
        self.with_look(Look::lift);
        self.mark_stale();
    }

    /// The same until the end of the frame, so that a copy of the node does not take its facing and
    /// telegraph for authored.
    pub fn show_as_authored(&self) {
        let lifted = self.with_look(Look::lift).filter(|it| *it != Appearance::AS_DRAWN);
        if lifted.is_some() {
            self.outdated.set(true);
            self.settle_later().call_deferred(&[]);
        }
    }

    pub(super) fn set_frozen(&self, frozen: bool) {
        if let Ok(mut animators) = self.animators.try_borrow_mut() {
            animators.iter_mut().for_each(|animator| animator.set_frozen(frozen));
        }
    }

    fn show_gates(&self) {
        let Inner { fight, setup, toggles, .. } = &mut *self.inner.borrow_mut();
        let open = match fight.open_attack().and_then(|attack| attack.volume.as_ref()) {
            Some(HitVolume::Hitbox { path, .. }) => setup.hitboxes.get(path).copied(),
            Some(HitVolume::Arc { .. }) | None => None,
        };
        toggles.show(setup, open);
        let is_gone = fight.is_concealed()
            || (fight.state() == State::Dead && !setup.settings.corpse_collides);
        toggles.set_presence(
            &self.body,
            match (is_gone, fight.is_passing()) {
                (true, _) => Presence::Gone,
                (false, true) => Presence::Unsolid,
                (false, false) => Presence::Solid,
            },
        );
        toggles.show_form(setup);
    }

    fn animate(&self, pose: &Pose, delta: f64) {
        let (setup, Ok(mut animators)) = (self.setup(), self.animators.try_borrow_mut()) else {
            return;
        };
        self.called_out.set(true);
        let sources = || setup.clips.iter().chain(setup.followers.iter().map(|it| &it.source));
        if !animators.iter().map(|it| &it.source).eq(sources()) {
            let mut old = std::mem::take(&mut *animators);
            let kept: Vec<_> = sources()
                .map(|source| old.extract_if(.., |it| it.source == *source).next())
                .collect();
            old.into_iter().for_each(|mut replaced| replaced.playback.release());
            let fresh = |source: &ClipSource| Animator::new(source.clone(), pose);
            animators.extend(
                kept.into_iter()
                    .zip(sources())
                    .map(|(kept, source)| kept.unwrap_or_else(|| fresh(source))),
            );
        }
        let is_ready = animators.first().is_some_and(|it| it.source.is_in_tree());
        let resumed = is_ready.then(|| self.resumed_clip.take()).flatten();
        let followers = std::iter::once(None).chain(setup.followers.iter().map(Some));
        for (animator, follower) in
            animators.iter_mut().zip(followers).filter(|(it, _)| it.source.is_in_tree())
        {
            let own = follower.map(|it| it.follow(pose));
            let pose = own.as_ref().unwrap_or(pose);
            animator.playback.set_conditions(&|name| self.fight().condition(name));
            if setup.clips_key_the_look && !in_editor() {
                animator.playback.hand_over_with(&|| self.look_handover());
            }
            resumed.inspect(|played| animator.resume(pose, *played));
            animator.show(pose, delta);
        }
    }

    fn look_handover(&self) -> Rc<dyn Fn(Writer)> {
        let this = self.this.clone();
        Rc::new(move |writer| {
            _ = this.upgrade().map(|it| it.with_look(|look| look.hand_to(writer)))
        })
    }

    /// Worked out in the body's own space, so that a body that the level flips or turns still
    /// faces its target.
    fn appearance(&self, pose: &Pose, look: &Look) -> Appearance {
        let (fight, view, place) = (self.fight(), self.setup().view, self.place.get().as_2d());
        let to_local =
            if place.determinant() == 0.0 { Transform2D::IDENTITY } else { place.affine_inverse() };
        let sideways = |left: bool| if left { Vector2::LEFT } else { Vector2::RIGHT };
        let left = to_local.basis_xform(sideways(fight.faces_left())).x < 0.0;
        Appearance {
            mirrored: left != fight.definition().traits.drawn_facing_left,
            aim: match view {
                View::TopDown if look.aims() => {
                    sideways(left).angle_to(to_local.basis_xform(view.direction(fight.facing())))
                }
                _ => 0.0,
            },
            lift: match view {
                View::ThreeD(unit) => (pose.lift / unit) as real / self.setup().size.y,
                _ => to_local.basis_xform(Vector2::DOWN * pose.lift as real).y,
            },
            concealment: pose.concealment as real,
            squash: size(pose.squash),
            tint: pose.tint,
            striking: fight.open_attack().is_some(),
        }
    }
}
