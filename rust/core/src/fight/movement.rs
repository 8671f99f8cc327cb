//! Joins the brain's wishes to the body: its motion, its jumps and its place in a crowd.

use super::action::{Activity, Leg};
use super::body::{self, Course, Ledges, Motion, Terrain, Walk};
use super::brain::Chase;
use super::context::Context;
use super::event::Event;
use super::observation::Observation;
use super::state::State;
use super::{Fight, FightState};
use crate::crowd::{Neighbour, Room};
use crate::definition::Counted;
use crate::math::time::reached;
use crate::math::{Extent, ground, lift};
use crate::spec::{GaitKind, RelocationKind};
use crate::world::{Probe, World};

impl FightState {
    pub(super) fn walk<'a>(&self, cx: &'a Context, seen: &'a Observation) -> Walk<'a> {
        let destination = self.activity.course().and(self.aggro.destination());
        Walk { cx, seen, destination, is_rooted: self.phases.growl.is_some() }
    }
}

impl Fight {
    /// The room that the fighter takes in a crowd, if it takes any.
    pub fn room(&self) -> Option<Room> {
        let radius = body::room(&self.context()).filter(|_| self.state() != State::Dead)?;
        Some(Room { radius, engaged: self.is_aware() })
    }

    /// The same, while the fighter gives way to its neighbours. With no aggro it gives way only
    /// top-down, so that guards that were placed close together do not push each other off a ledge.
    pub(super) fn room_to_keep(&self) -> Option<Room> {
        let gives_way = self.state.activity.course().is_some()
            && !self.state.body.knockback.is_sliding()
            && (self.is_aware() || !self.config.def.plane.has_height());
        gives_way.then(|| self.room())?
    }

    /// Whether one of `neighbours` queues behind the fighter. From the side there is no way round,
    /// so the fighter moves up.
    pub(super) fn is_in_the_way(&self, seen: &Observation, neighbours: &[Neighbour]) -> bool {
        let is_behind = |it: &Neighbour| {
            seen.target.is_some_and(|target| it.away.dot(seen.offset_to(&target)) > 0.0)
        };
        !self.config.def.plane.has_depth() && neighbours.iter().any(is_behind)
    }

    /// The size of the body of the form on show.
    pub fn body(&self) -> Extent {
        self.shown_phase().body
    }

    /// Whether the fighter is in a jump or a hop.
    pub fn is_jumping(&self) -> bool {
        self.state.body.jump.is_some()
    }

    /// Whether the host has to say what the body has bumped into.
    pub fn minds_bumps(&self) -> bool {
        let is_straight = |kind| matches!(kind, GaitKind::Patrol | GaitKind::Bounce);
        self.state.body.jump.is_some_and(|it| it.climb > 0.0)
            || self.context().gait.is_some_and(|it| is_straight(it.spec.kind))
    }

    /// Whether a host's navigation is of use to the fighter, and if so, whether its links are.
    pub fn uses_navigation(&self) -> Option<bool> {
        let cx = self.context();
        (cx.plane.has_depth() || cx.finds_paths()).then_some(cx.finds_paths() && !cx.flies())
    }

    /// Ends a jump that has landed.
    pub(super) fn notice_landing(&mut self, seen: &Observation) {
        let (cx, state) = (&self.config.context(&self.state), &mut self.state);
        if state.body.land(cx, seen)
            && let Some(gait) = cx.gait.filter(|it| it.hops())
        {
            state.gaits.note_landing(&gait.spec);
        }
    }

    /// Keeps a jump aimed at its spot on a moving platform, and turns the fighter with a rebound.
    pub(super) fn steer_jump(&mut self, seen: &Observation, world: &mut dyn World) {
        let (cx, body) = (&self.config.context(&self.state), &mut self.state.body);
        let Some(jump) = &mut body.jump else { return };
        if jump.drift.is_some() {
            let floor = world.probe(Probe::Floor(jump.to + cx.eye()), cx.body);
            jump.drift = floor.and_then(|it| it.velocity).or(jump.drift);
        }
        let wall = jump.rebound.filter(|(_, time)| reached(jump.elapsed, *time));
        if let Some(way) = wall.and_then(|(wall, _)| ground(jump.to - wall).try_normalize()) {
            self.state.gaits.heading = lift(way, 0.0);
            if let Some(Course::Steer { steering, is_idle, .. }) = self.state.activity.course() {
                let velocity = self.state.gaits.heading;
                self.turn(Course::Steer { velocity, steering, is_idle }, seen);
            }
        }
    }

    /// Whether the form on show has another body than the one that last had room.
    pub(super) fn has_new_body(&self) -> bool {
        self.state.body.fitted.as_ref().is_some_and(|it| *it != self.shown_phase().body)
    }

    /// Runs one tick of hovering and of any relocation.
    pub(super) fn fly(&mut self, seen: &Observation, world: &mut dyn World) {
        let hover_height = self.hover_height();
        let is_airborne =
            self.state.body.altitude.is_in_the_air(hover_height) && !self.is_jumping();
        let has_new_body = self.has_new_body();
        let (cx, state) = (&self.config.context(&self.state), &mut self.state);
        let terrain = &mut Terrain { cx, seen, world };
        if has_new_body {
            state.body.make_room(terrain);
        }
        if is_airborne {
            state.body.altitude.hover(hover_height, terrain);
        }
        let Activity::Relocate(relocation) = &mut state.activity else { return };
        if !relocation.advance(&mut state.body, terrain, &mut state.random) {
            return;
        }
        if relocation.leg != Leg::Arrive {
            state.counts.started += 1;
            let attack = relocation.next_leg(&mut state.body, terrain);
            return self.events.extend(attack.map(Event::AttackStarted));
        }
        let (has_rested, landing) =
            (relocation.kind == RelocationKind::Submerge, relocation.swing.take());
        if has_rested {
            self.restart_count(Counted::Attacks);
        }
        // A landing attack, whose window has just opened, carries on as an ordinary attack.
        match landing {
            Some(landing) => self.switch_to(Activity::Attack(landing), false),
            None => self.finish_activity(0.0),
        }
    }

    pub(crate) fn is_airborne(&self) -> bool {
        self.state.body.altitude.is_in_the_air(self.hover_height())
    }

    pub(super) fn motion(&mut self, seen: &Observation, neighbours: &[Neighbour]) -> Motion {
        let (cx, activity) = (&self.config.context(&self.state), &self.state.activity);
        if cx.tick == 0.0 {
            return Motion::default();
        }
        let gives_way = !neighbours.is_empty() && self.room_to_keep().is_some();
        let neighbours = if gives_way { neighbours } else { &[] };
        let walk = self.state.walk(cx, seen);
        self.state.body.motion(activity.state(), activity.course(), walk, neighbours)
    }

    pub(super) fn needs_ledge_check(&self, motion: &Motion, seen: &Observation) -> bool {
        self.state.body.needs_ledge_check(motion, self.state.walk(&self.context(), seen), || {
            self.wants_to_get_down(seen)
        })
    }

    pub(super) fn avoid_ledges(
        &mut self,
        motion: &mut Motion,
        seen: &Observation,
        world: &mut dyn World,
    ) {
        let cx = &self.config.context(&self.state);
        let wants_to_get_down = self.wants_to_get_down(seen);
        // A fighter that can jump finds its own way down, and one on its rounds stays up.
        let is_roaming = matches!(self.state.activity.course(), Some(Course::Steer { .. }));
        let may_step_down = !is_roaming && (!cx.finds_paths() || self.is_swinging());
        let ledges =
            Ledges { terrain: Terrain { cx, seen, world }, wants_to_get_down, may_step_down };
        let (course, walk) = (self.state.activity.course(), self.state.walk(cx, seen));
        self.state.body.avoid_ledges(motion, course, walk, ledges);
    }

    fn wants_to_get_down(&self, seen: &Observation) -> bool {
        let cx = self.context();
        self.destination().is_some()
            && cx.gait.is_some_and(|it| it.spec.kind == GaitKind::Chase)
            && !cx.finds_paths()
            && self.chase(seen).is_some_and(|chase| chase.wants_to_get_down())
    }

    pub(super) fn chase<'a>(&'a self, seen: &'a Observation) -> Option<Chase<'a>> {
        Some(Chase { target: seen.target.as_ref()?, picker: self.picker(), seen, kept: None })
    }

    fn hover_height(&self) -> f64 {
        if self.state() == State::Dead { 0.0 } else { self.context().hover_height() }
    }
}
