//! Puts the core's pose on the fighter's nodes: facing, tint, clips and hitboxes.

use std::cell::{Cell, RefCell};

use bosskit_core::Fight;
use bosskit_core::view::{ClipState, Pose};
use glam::DVec2;
use godot::prelude::*;

use super::collision_toggles::CollisionToggles;
use super::visuals::{Appearance, Visuals};
use crate::actor::Actor;
use crate::animation::{Animator, ClipSource, Writer};
use crate::engine::convert::size;
use crate::engine::dimension::{Body, Either};
use crate::engine::physics::dim3;
use crate::engine::{View, in_editor};

pub struct Rig {
    pub visuals: Visuals,
    /// The body's, and then those of its parts. Advancing one can run game code.
    animators: RefCell<Vec<Animator>>,
    toggles: RefCell<CollisionToggles>,
    /// After a snapshot is loaded: the seconds into its clip at which to put the rig.
    resume_at: Cell<Option<f64>>,
}

impl Rig {
    pub fn new(body: &Body) -> Self {
        Self {
            visuals: Visuals::new(body),
            animators: RefCell::default(),
            toggles: RefCell::default(),
            resume_at: Cell::default(),
        }
    }

    /// `delta` is the time since the last call, for clips that play at their own speed.
    pub fn show(&self, actor: &Actor, delta: f64) {
        let (mut pose, setup) = (actor.fight().pose(), actor.setup());
        pose.clip.take_if(|clip| is_of_another_form(actor, clip));
        self.toggles.borrow_mut().show(&actor.body, &setup, &actor.fight());
        self.turn_body(actor, delta);
        // This comes first, so that the clips' callbacks find the fighter facing the way that it does now.
        self.visuals.with(|look| match setup.clips_key_look_properties {
            true => look.prepare_for_clips(appearance(actor, &pose, look.has_aimed_nodes())),
            false => look.show(appearance(actor, &pose, look.has_aimed_nodes()), Writer::Script),
        });
        if setup.clips.is_some() || self.animators.try_borrow().is_ok_and(|it| !it.is_empty()) {
            self.animate(actor, &pose, delta);
        }
        if setup.clips_key_look_properties && actor.body.is_instance_valid() {
            self.visuals.with(|look| {
                look.show(appearance(actor, &pose, look.has_aimed_nodes()), Writer::Clip)
            });
        }
    }

    /// A 3D fighter faces by turning its whole body. This turns it for `delta` seconds.
    pub fn turn_body(&self, actor: &Actor, delta: f64) {
        let Either::Dim3(body) = &actor.body else { return };
        let fight = actor.fight();
        let (wanted, most) = (fight.facing() * front(&fight), fight.most_body_turn(delta));
        let has_begun = fight.has_started() || fight.is_swinging();
        drop(fight);
        if has_begun && body.is_inside_tree() {
            dim3::turn(&mut body.clone(), wanted, most);
        }
    }

    /// Which way a 3D fighter faces as it was placed, until its fight begins.
    pub fn placed_facing(actor: &Actor) -> Option<DVec2> {
        let fight = actor.fight();
        let is_as_placed = actor.body.is_3d() && !fight.has_started() && !fight.is_swinging();
        is_as_placed.then(|| dim3::heading(actor.body.place().as_3d()) * front(&fight))
    }

    pub fn set_frozen(&self, frozen: bool) {
        if let Ok(mut animators) = self.animators.try_borrow_mut() {
            animators.iter_mut().for_each(|animator| animator.set_frozen(frozen));
        }
    }

    /// The seconds for which the clip on show has played.
    pub fn clip_time(&self) -> f64 {
        self.animators.try_borrow().ok().and_then(|it| Some(it.first()?.played())).unwrap_or(0.0)
    }

    /// Makes the next pose start its clip `clip_time` seconds in.
    pub fn resume_at(&self, clip_time: Option<f64>) {
        self.resume_at.set(clip_time);
    }

    /// Whether a clip that ends by itself is still playing.
    pub fn is_playing_out(&self) -> bool {
        self.animators.try_borrow().is_ok_and(|it| it.iter().any(Animator::is_playing_out))
    }

    fn animate(&self, actor: &Actor, pose: &Pose, delta: f64) {
        let (setup, Ok(mut animators)) = (actor.setup(), self.animators.try_borrow_mut()) else {
            return;
        };
        actor.ran_game_code.set(true);
        let sources = || setup.clips.iter().chain(setup.part_rigs.iter().map(|it| &it.source));
        if !animators.iter().map(|it| &it.source).eq(sources()) {
            let mut old = std::mem::take(&mut *animators);
            let mut keep =
                |source: &ClipSource| old.extract_if(.., |it| it.source == *source).next();
            let kept: Vec<_> = sources().map(|source| (keep(source), source.clone())).collect();
            old.into_iter().for_each(|mut replaced| replaced.playback.release());
            for (animator, source) in kept {
                animators.push(animator.unwrap_or_else(|| Animator::new(source, pose)));
            }
        }
        let is_ready = animators.first().is_some_and(|it| it.source.is_in_tree());
        let resumed = is_ready.then(|| self.resume_at.take()).flatten();
        let part_rigs = std::iter::once(None).chain(setup.part_rigs.iter().map(Some));
        for (animator, part_rig) in
            animators.iter_mut().zip(part_rigs).filter(|(it, _)| it.source.is_in_tree())
        {
            let own = part_rig.map(|it| it.follow(pose));
            let pose = own.as_ref().unwrap_or(pose);
            animator.playback.set_conditions(&|name| actor.fight().condition(name));
            if setup.clips_key_look_properties && !in_editor() {
                animator.playback.set_look_callback(&|| self.visuals.handover());
            }
            resumed.inspect(|played| animator.resume(pose, *played));
            animator.show(pose, delta);
        }
    }
}

/// 1 if a 3D fighter's front is its +Z, and -1 if not.
fn front(fight: &Fight) -> f64 {
    if fight.traits().drawn_facing_left { -1.0 } else { 1.0 }
}

/// Whether `clip` belongs to an attack of another form, and the rig on show does not have it.
fn is_of_another_form(actor: &Actor, clip: &ClipState) -> bool {
    let setup = actor.setup.borrow();
    actor.fight().current_attack().is_some_and(|attack| attack.spec.form_path != setup.form)
        && !setup.clips.as_ref().is_some_and(|clips| clips.has(&clip.clip))
}

/// This is worked out in the body's own space, so that a body that the level flips or turns still
/// faces its target.
fn appearance(actor: &Actor, pose: &Pose, aims: bool) -> Appearance {
    let (fight, view, place) = (actor.fight(), actor.view(), actor.placement.get().as_2d());
    let to_local =
        if place.determinant() == 0.0 { Transform2D::IDENTITY } else { place.affine_inverse() };
    let sideways = |left: bool| if left { Vector2::LEFT } else { Vector2::RIGHT };
    let left = to_local.basis_xform(sideways(fight.faces_left())).x < 0.0;
    Appearance {
        mirrored: left != fight.traits().drawn_facing_left,
        aim: match view {
            View::TopDown if aims => {
                sideways(left).angle_to(to_local.basis_xform(view.direction(fight.facing())))
            }
            _ => 0.0,
        },
        altitude: match view {
            View::ThreeD(unit) => (pose.lift / unit) as real / actor.setup().size.y,
            _ => to_local.basis_xform(Vector2::DOWN * pose.lift as real).y,
        },
        concealment: pose.concealment as real,
        squash: size(pose.squash),
        tint: pose.tint,
        striking: fight.is_striking(),
    }
}
