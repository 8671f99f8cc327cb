//! Puts the core's pose on the fighter's nodes: facing, tint, clips and hitboxes.

mod steady;

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use bosskit_core::Fight;
use bosskit_core::math::ground;
use bosskit_core::view::{ClipState, Pose};
use glam::DVec2;
use godot::prelude::*;

use super::collision_toggles::CollisionToggles;
use super::form_body::FormBody;
use super::visuals::{Appearance, Visuals};
use crate::actor::Actor;
use crate::animation::{Animator, ClipSource, Unseen, Writer};
use crate::engine::convert::size;
use crate::engine::dimension::{Body, Either};
use crate::engine::physics::dim3;
use crate::engine::{View, in_editor};
use crate::scan::Setup;

/// The cosine of the 6° by which a fighter has to turn before its directional clips follow, so that a
/// walk between two directions does not flicker.
const LEAST_TURN_COS: f64 = 0.9945;

pub struct Rig {
    pub visuals: Visuals,
    /// The body's, and then those of its parts. Advancing one can run game code.
    animators: RefCell<Vec<Animator>>,
    /// The scan whose rigs those are.
    made_for: RefCell<Weak<Setup>>,
    toggles: RefCell<CollisionToggles>,
    form_body: RefCell<FormBody>,
    /// The facing that directional clips show.
    shown_facing: Cell<DVec2>,
    is_muted: Cell<bool>,
    /// Whether a clip has advanced since the rig was last shown.
    has_played: Cell<bool>,
    /// After a snapshot is loaded: the seconds into its clip at which to put the rig.
    resume_at: Cell<Option<f64>>,
}

impl Rig {
    pub fn new(body: &Body) -> Self {
        Self {
            visuals: Visuals::new(body),
            animators: RefCell::default(),
            made_for: RefCell::default(),
            toggles: RefCell::default(),
            form_body: RefCell::default(),
            shown_facing: Cell::default(),
            is_muted: Cell::default(),
            has_played: Cell::default(),
            resume_at: Cell::default(),
        }
    }

    /// `delta` is the time since the last call, for clips that play at their own speed.
    pub fn show(&self, actor: &Actor, delta: f64) {
        let (mut pose, setup) = (self.pose(actor), actor.setup());
        self.form_body.borrow_mut().show(&actor.body, &setup);
        pose.clip.take_if(|clip| is_of_another_form(actor, clip));
        self.toggles.borrow_mut().show(&actor.body, &setup, &actor.fight(), self.has_played.take());
        self.turn_body(actor, delta);
        let unseen = actor.screen_gap().and_then(|gap| self.unseen(actor, &setup, gap));
        let lags = unseen.is_some_and(|it| self.postpone_clip(&setup, Some(&pose), delta, it));
        if unseen.is_some() && (lags || self.is_lagging()) {
            pose.tint = pose.tint_at_rest;
        }
        if !(lags && actor.fight().expects_to_coast(delta) && self.is_as_left()) {
            self.set_muted(false);
        }
        let animates = !lags
            && (setup.clips.is_some()
                || self.animators.try_borrow().is_ok_and(|it| !it.is_empty()));
        let keys_look = animates && setup.clips_key_look_properties;
        // This comes first, so that the clips' callbacks find the fighter facing the way that it does now.
        self.visuals.with(|look| match keys_look {
            true => look.prepare_for_clips(appearance(actor, &pose, look.has_aimed_nodes())),
            false => look.show(appearance(actor, &pose, look.has_aimed_nodes()), Writer::Script),
        });
        if animates {
            self.animate(actor, &pose, delta, unseen);
        }
        if keys_look && actor.body.is_instance_valid() {
            self.visuals.with(|look| {
                look.show(appearance(actor, &pose, look.has_aimed_nodes()), Writer::Clip)
            });
        }
    }

    fn pose(&self, actor: &Actor) -> Pose {
        let fight = actor.fight();
        if fight.shown_phase().directions.is_empty() {
            return fight.pose();
        }
        let facing = facing_on_screen(&actor.body, fight.facing());
        if facing.dot(self.shown_facing.get()) < LEAST_TURN_COS {
            self.shown_facing.set(facing);
        }
        fight.pose_facing(self.shown_facing.get())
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

    /// See [`Look::set_muted`](super::visuals::Look::set_muted). It lasts until the rig is next shown where it may be seen.
    pub fn set_muted(&self, is_muted: bool) {
        if self.is_muted.get() != is_muted {
            self.visuals
                .with(|look| look.set_muted(is_muted))
                .inspect(|_| self.is_muted.set(is_muted));
        }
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
        self.shown_facing.take();
    }

    /// Whether a clip that ends by itself is still playing.
    pub fn is_playing_out(&self) -> bool {
        self.animators.try_borrow().is_ok_and(|it| it.iter().any(Animator::is_playing_out))
    }

    fn is_made_for(&self, setup: &Setup) -> bool {
        std::ptr::eq(self.made_for.borrow().as_ptr(), setup)
    }

    fn animate(&self, actor: &Actor, pose: &Pose, delta: f64, unseen: Option<Unseen>) {
        let (setup, Ok(mut animators)) = (actor.setup(), self.animators.try_borrow_mut()) else {
            return;
        };
        actor.ran_game_code.set(true);
        self.has_played.set(true);
        let sources = || setup.clips.iter().chain(setup.part_rigs.iter().map(|it| &it.source));
        if !self.is_made_for(&setup) {
            self.made_for.replace(Rc::downgrade(&setup));
            let mut old = std::mem::take(&mut *animators);
            let mut keep =
                |source: &ClipSource| old.extract_if(.., |it| it.source == *source).next();
            let kept: Vec<_> = sources().map(|source| (keep(source), source.clone())).collect();
            old.into_iter().for_each(|mut replaced| replaced.playback.release());
            for (animator, source) in kept {
                animators.push(animator.unwrap_or_else(|| Animator::new(source, pose)));
            }
        }
        let is_ready = || animators.first().is_some_and(|it| it.playback.is_in_tree());
        let resumed =
            self.resume_at.get().filter(|_| is_ready()).and_then(|_| self.resume_at.take());
        let part_rigs = std::iter::once(None).chain(setup.part_rigs.iter().map(Some));
        for (animator, part_rig) in
            animators.iter_mut().zip(part_rigs).filter(|(it, _)| it.playback.is_in_tree())
        {
            let own = part_rig.map(|it| it.follow(pose));
            let pose = own.as_ref().unwrap_or(pose);
            animator.playback.set_conditions(&|name| actor.fight().condition(name));
            let velocity = || ground(actor.body.velocity(actor.view()));
            animator.playback.set_locomotion(&|| actor.fight().locomotion(velocity()));
            if let (ClipSource::Sprite(sprite), Some(direction)) =
                (&animator.source, &pose.direction)
                && let Some(Either::Dim3(mut sprite)) = sprite.get()
            {
                sprite.set_flip_h(direction.is_mirrored);
            }
            if setup.clips_key_look_properties && !in_editor() {
                animator.playback.set_look_callback(&|| self.visuals.handover());
            }
            resumed.inspect(|played| animator.resume(pose, *played));
            animator.show(pose, delta, unseen);
        }
    }
}

/// `facing` as the player sees it. In 3D, towards the camera is down.
fn facing_on_screen(body: &Body, facing: DVec2) -> DVec2 {
    let camera = body.is_3d().then(|| body.get_viewport()?.get_camera_3d()).flatten();
    camera.map_or(facing, |camera| {
        let right =
            ground(View::METRES.to_core(camera.get_global_basis().col_a())).normalize_or(DVec2::X);
        DVec2::new(facing.dot(right), facing.dot(right.perp()))
    })
}

/// 1 if a 3D fighter's front is its +Z, and -1 if not.
fn front(fight: &Fight) -> f64 {
    if fight.traits().drawn_facing_left { -1.0 } else { 1.0 }
}

/// Whether `clip` belongs to an attack of another form, and the rig on show does not have it.
fn is_of_another_form(actor: &Actor, clip: &ClipState) -> bool {
    let setup = actor.setup.borrow();
    actor.fight().current_attack().is_some_and(|attack| !setup.shows_form(&attack.spec.form_path))
        && !setup.clips.as_ref().is_some_and(|clips| clips.has(&clip.clip))
}

/// This is worked out in the body's own space, so that a body that the level flips or turns still
/// faces its target.
fn appearance(actor: &Actor, pose: &Pose, aims: bool) -> Appearance {
    let (fight, view, place) = (actor.fight(), actor.view(), actor.placement.get().as_2d());
    let to_local =
        if place.determinant() == 0.0 { Transform2D::IDENTITY } else { place.affine_inverse() };
    let sideways = |left: bool| if left { Vector2::LEFT } else { Vector2::RIGHT };
    let is_flipped = |left: bool| to_local.basis_xform(sideways(left)).x < 0.0;
    let (left, drawn_left) = (is_flipped(fight.faces_left()), fight.traits().drawn_facing_left);
    let own = pose.direction.as_ref();
    let art_mirrored = own
        .map_or(left != drawn_left, |it| is_flipped(it.is_mirrored) != (it.is_side && drawn_left));
    // A directional clip that moves the hitboxes has already put them on its side.
    let moves_hitboxes = |clip: &ClipState| actor.setup.borrow().hitbox_clips.contains(&clip.group);
    let (mirrored, ahead) = match own.filter(|_| pose.clip.as_ref().is_some_and(moves_hitboxes)) {
        Some(direction) => (art_mirrored, to_local.basis_xform(size(direction.shows))),
        None => (left != drawn_left, sideways(left)),
    };
    Appearance {
        mirrored,
        art_mirrored,
        aim: match aims && view.is_top_down() {
            true => ahead.angle_to(to_local.basis_xform(view.direction(fight.facing()))),
            false => 0.0,
        },
        altitude: match view.is_3d() {
            true => (pose.lift / view.unit()) as real / actor.setup().size.y,
            false => to_local.basis_xform(Vector2::DOWN * view.on_screen(pose.lift)).y,
        },
        concealment: pose.concealment as real,
        squash: size(pose.squash),
        tint: pose.tint,
        striking: fight.is_striking(),
    }
}
