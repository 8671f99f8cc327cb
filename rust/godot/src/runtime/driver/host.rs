//! Godot as a host of the core's `step`.

use std::ops::Deref;

use bosskit_core::Fight;
use bosskit_core::crowd::{Crowd, Member};
use bosskit_core::damage::{Hit, Outcome};
use bosskit_core::fight::{Host, Motion, Observation, Removed, SteeringScript};
use bosskit_core::spec::AttackIndex;
use bosskit_core::world::{ReceiverId, Route, TelegraphDetail, World};
use glam::DVec3;
use godot::builtin::StringName;
use godot::classes::character_body_3d::MotionMode;

use super::{Driver, driver_of};
use crate::actor::receiver_id;
use crate::engine::convert::sname;
use crate::engine::dimension::{Body, Either};
use crate::engine::physics::dim2::Wall;
use crate::engine::physics::frame::frame_length;
use crate::engine::physics::mover::Movement;
use crate::engine::physics::{Collision, KnownWalls, Lookout};
use crate::present::is_debugging;
use crate::resources::Mirror;
use crate::runtime::navigation::find_route;
use crate::runtime::scripts::Hooks;
use crate::runtime::signals::Signal;
use crate::runtime::target::{self, Stepper};
use crate::runtime::world::PhysicsWorld;

pub(super) struct GodotHost<'a> {
    pub driver: &'a Driver,
    /// The length of the engine's physics frame, if it is the engine that steps the fight.
    pub physics_frame: Option<f64>,
}

impl Driver {
    /// The host for a call from a script.
    pub(super) fn as_host(&self) -> GodotHost<'_> {
        GodotHost { driver: self, physics_frame: None }
    }

    /// Spares the fighter's own nodes the notifications of a move that it makes itself.
    fn move_muted(&self, move_body: impl FnOnce()) {
        let actor = &*self.actor;
        self.rig.set_muted(true);
        let has_handler = actor.setup.borrow().has_notification_handler;
        actor.placement.set(match self.muted_move.as_ref().filter(|_| !has_handler) {
            Some(muted) => muted.borrow_mut().around(move_body),
            None => {
                move_body();
                actor.body.place()
            }
        });
    }
}

impl GodotHost<'_> {
    /// Lends what the fighter goes by in place of a slide. Only one of a large crowd may miss anything.
    fn with_lookout(&self, act: impl FnOnce(Lookout)) {
        let Driver { actor, near_walls, .. } = self.driver;
        let (view, body) = (actor.view(), &actor.body);
        let crowd = actor.membership.borrow().as_ref().map(|it| it.crowd.clone());
        let Some(crowd) = crowd else { return act(Lookout::Nothing) };
        let is_exact = self.physics_frame.is_none() || !crowd.is_large();
        if view.is_3d() {
            return act(if is_exact { Lookout::Nothing } else { Lookout::Ahead });
        }
        let list = &|(region, age), add: &mut dyn FnMut(&Wall)| {
            let Collision { layers, mask, .. } = actor.setup.borrow().collision;
            let passes = (!is_exact && layers & mask != 0).then_some(is_known_to_take_room as _);
            let mut source = crowd.wall_source(mask, view, passes);
            if is_exact {
                source.list_now(body, view, region, add)
            } else {
                source.list(body, view, (region, age), add)
            }
        };
        let walls =
            &KnownWalls { near: near_walls, list, frame: crowd.frame(), is_exact, body, view };
        act(if is_exact { Lookout::Exact(walls) } else { Lookout::Recent(walls) })
    }
}

impl Host for GodotHost<'_> {
    fn fight(&self) -> impl Deref<Target = Fight> {
        self.driver.fight()
    }

    fn with_fight<R>(&mut self, act: impl FnOnce(&mut Fight) -> R) -> R {
        self.driver.change(act)
    }

    fn with_world(&mut self, act: impl FnOnce(&mut Fight, &mut dyn World)) {
        let Driver { actor, delivery, surroundings, .. } = self.driver;
        let setup = actor.setup();
        let hides_telegraphs =
            actor.fight().is_swinging() && self.driver.gap_with_marks().is_some();
        self.with_lookout(|lookout| {
            let (callees, surroundings) =
                (delivery.callees.borrow_mut(), surroundings.borrow_mut());
            let mut world = PhysicsWorld::new(actor, &setup, callees, surroundings);
            // A script that steps the fight may change the level between two steps of one frame.
            world.walls = lookout.walls().filter(|_| self.physics_frame.is_some());
            if hides_telegraphs {
                world.telegraph_detail = TelegraphDetail::None;
            }
            // The world lets go of the callees before the events are collected.
            self.driver.change(|fight| act(fight, &mut { world }));
        });
    }

    fn with_crowd<R>(&mut self, act: impl FnOnce(&Fight, &mut Crowd, Member) -> R) -> Option<R> {
        let membership = self.driver.actor.membership.borrow();
        membership
            .as_ref()
            .map(|it| act(&self.driver.fight(), &mut it.crowd.rules.borrow_mut(), it.member))
    }

    fn position(&self) -> DVec3 {
        let actor = &*self.driver.actor;
        let is_known = self.physics_frame.is_some() && !actor.ran_game_code.get();
        (if is_known { actor.placement.get() } else { actor.body.place() }).origin(actor.view())
    }

    fn observe(&self) -> Observation {
        let Driver { actor, targets, behavior, mover, .. } = self.driver;
        let (body, view) = (&actor.body, actor.view());
        let has_height = view.plane().has_height();
        let floats =
            matches!(body, Either::Dim3(body) if body.get_motion_mode() == MotionMode::FLOATING);
        let below = mover.try_borrow().ok().and_then(|it| it.standing_on?.get());
        let (climb, on_floor) = if has_height { body.climb_and_floor(view) } else { (0.0, false) };
        Observation {
            position: actor.placement.get().origin(view),
            climb,
            flying: floats || behavior.instance().is_some_and(|it| it.bind().flying),
            on_floor,
            bump: if actor.fight().minds_bumps() { body.bump(view) } else { DVec3::ZERO },
            standing_on: below.and_then(|it| target::bounds_if_in_the_fight(actor, it)),
            bounds: actor.setup.borrow().arena.and_then(|it| it.get()?.bounds(view)),
            target: targets.observe(actor),
            ..Observation::default()
        }
    }

    fn move_body(&mut self, motion: Motion, delta: f64) {
        let Motion { velocity, push, through_walls, is_teleport, is_leaping } = motion;
        let (actor, mut mover) = (&*self.driver.actor, self.driver.mover.borrow_mut());
        let (view, position) = (actor.view(), actor.placement.get().origin(actor.view()));
        if through_walls {
            mover.put(view, position + velocity * delta);
            actor.placement.set(actor.body.place());
            // With interpolation, a teleport would be seen to slide.
            if velocity != DVec3::ZERO && (is_teleport || actor.fight().is_concealed()) {
                actor.body.node().reset_physics_interpolation();
            }
        } else {
            let frame = self.physics_frame.unwrap_or_else(|| frame_length(&actor.body));
            let passes =
                actor.fight().definition().collides_with_its_kind.then_some(&takes_room as _);
            self.with_lookout(|lookout| {
                let movement = Movement { velocity, push, delta, frame, is_leaping, lookout };
                if !mover.stays_at_rest(view, position, movement) {
                    self.driver.move_muted(|| mover.slide(view, position, movement, passes));
                }
            });
        }
    }

    fn deliver(&mut self, hit: &Hit) -> Outcome {
        // A receiver that has gone since the hit was found is as good as one that dodged.
        let is_reflected = hit.is_reflected;
        let Some((hit, outcome)) = self.driver.delivery.deliver(&self.driver.actor, hit) else {
            return Outcome::Dodged;
        };
        match outcome.to_core() {
            // It is the player's hit, and not the fighter's.
            _ if is_reflected => {}
            Outcome::Landed => self.driver.signals.push(Signal::HitLanded(hit)),
            Outcome::Ignored => {}
            _ => self.driver.signals.push(Signal::HitAvoided(hit)),
        }
        outcome.to_core()
    }

    fn may_coast(&self) -> bool {
        let actor = &*self.driver.actor;
        self.physics_frame.is_some()
            && actor.is_in_a_large_crowd()
            // Its parts would be seen to turn in steps.
            && actor.setup.borrow().part_nodes.is_empty()
            && self.driver.recorder.borrow().is_none()
            && !is_debugging(actor)
    }

    fn crowd_scale(&self) -> f64 {
        let view = self.driver.actor.view();
        (if view.is_3d() { bosskit_table::PIXELS_PER_UNIT } else { 1.0 }) / view.unit()
    }

    fn is_target_live(&self) -> bool {
        self.driver.actor.last_target().as_ref().is_some_and(|it| self.driver.actor.may_target(it))
    }

    fn scripted_target(&mut self) -> Option<ReceiverId> {
        Hooks(&self.driver.actor).choose_target().map(|it| receiver_id(it.id()))
    }

    fn default_target(&mut self) -> Option<ReceiverId> {
        let Driver { actor, targets, .. } = self.driver;
        if actor.ran_game_code.get() && !actor.is_live() {
            return actor.fight().target();
        }
        let stepper = if self.physics_frame.is_some() { Stepper::Engine } else { Stepper::Script };
        targets.find(actor, stepper)
    }

    fn find_route(&mut self) -> Option<Route> {
        find_route(&self.driver.actor)
    }

    fn scripted_attack(&mut self, seen: &Observation) -> Option<AttackIndex> {
        let choice = Hooks(&self.driver.actor).choose_attack(seen, || self.driver.refresh());
        self.driver.with_recorder(|it| it.before_pick(&self.driver.fight(), seen));
        choice
    }

    fn steer(&mut self, script: SteeringScript, velocity: DVec3, delta: f64) -> DVec3 {
        Hooks(&self.driver.actor)
            .steer(script, &self.driver.behavior, velocity, delta)
            .unwrap_or(velocity)
    }

    fn set_frozen(&mut self, is_frozen: bool) {
        self.driver.rig.set_frozen(is_frozen);
    }

    fn show(&mut self, delta: f64) {
        self.driver.show_and_signal(delta);
    }

    fn show_coasting(&mut self, delta: f64) {
        self.driver.show_steady(delta);
    }

    fn watches_meters(&self) -> bool {
        self.driver.actor.body.has_connections(sname!("meter_changed"))
    }

    fn check_summons(&mut self) {
        self.driver.check_summons();
    }

    fn send_events(&mut self) {
        self.driver.flush_signals();
        self.driver.with_recorder(|it| it.after_pick());
    }

    fn is_live(&self) -> bool {
        self.driver.actor.is_live()
    }

    fn may_have_run_game_code(&self) -> bool {
        self.driver.actor.ran_game_code.get()
    }

    fn look_for_edits(&mut self) {
        self.driver.refresh_arrays();
        self.driver.edits.settle_doubts();
        if self.driver.targets.finds_a_misspelt_group(&self.driver.actor) {
            self.driver.edits.note(|it| it.scan = true);
        }
    }

    fn resume(&mut self) -> Result<bool, Removed> {
        let Driver { actor, edits, .. } = self.driver;
        if !actor.ran_game_code.take() && !edits.is_anything_pending() {
            return Ok(false);
        }
        if !actor.is_live() {
            return Err(Removed);
        }
        self.driver.refresh();
        Ok(true)
    }
}

/// Whether `body` is a fighter that keeps its distance from others, and so need not collide with them.
fn takes_room(body: &Body) -> bool {
    driver_of(body.node()).inspect(|it| it.refresh()).is_some_and(|it| it.actor.takes_room())
}

/// The same with no look for edits, which may be asked in the middle of that fighter's own tick.
fn is_known_to_take_room(body: &Body) -> bool {
    driver_of(body.node()).is_some_and(|it| it.actor.takes_room())
}
