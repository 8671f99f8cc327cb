//! Joins the brain's wishes to the body: the gait of a free fighter, its motion and its place in a crowd.

use glam::DVec2;

use super::action::{Activity, Leg};
use super::body::{self, Gait, Ledges, Motion, Terrain, Walk};
use super::brain::{Awareness, Chase};
use super::context::Context;
use super::event::Event;
use super::observation::Observation;
use super::state::State;
use super::{Fight, FightState};
use crate::crowd::{Neighbour, Room};
use crate::math::ground;
use crate::math::time::reached;
use crate::spec::RelocationKind;
use crate::world::World;

impl FightState {
    fn walk<'a>(&self, cx: &'a Context, seen: &'a Observation) -> Walk<'a> {
        let destination = self.activity.gait().and(self.aggro.destination());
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
        let gives_way = self.state.activity.gait().is_some()
            && !self.state.body.knockback.is_sliding()
            && (self.is_aware() || !self.rules.def.plane.has_height());
        gives_way.then(|| self.room())?
    }

    /// Whether one of `neighbours` queues behind the fighter. From the side there is no way round,
    /// so the fighter moves up.
    pub(super) fn is_in_the_way(&self, seen: &Observation, neighbours: &[Neighbour]) -> bool {
        let is_behind = |it: &Neighbour| {
            seen.target.is_some_and(|target| it.away.dot(seen.offset_to(&target)) > 0.0)
        };
        !self.rules.def.plane.has_depth() && neighbours.iter().any(is_behind)
    }

    /// Turns a free fighter to its target, and sets it walking or standing.
    pub(super) fn choose_gait(&mut self, seen: &Observation) {
        let Activity::Free { rested, gait } = self.state.activity else { return };
        let cx = &self.rules.context(&self.state);
        if let Gait::Disengage { until, heading, drift } = gait
            && !reached(rested, until)
        {
            let heading = DVec2::from_angle(drift * cx.tick).rotate(heading);
            if cx.speed() > 0.0 {
                self.state.body.facing.aim(heading);
            }
            self.state.activity =
                Activity::Free { rested, gait: Gait::Disengage { until, heading, drift } };
            return;
        }
        self.state.body.walking.judge_attempt(cx, seen.position);
        let walk = self.state.walk(cx, seen);
        let wanted = match (self.state.aggro.awareness, self.chase(seen)) {
            _ if walk.is_rooted => Gait::Still,
            (Awareness::Tracking(_), Some(chase)) => {
                chase.next_gait(gait, &self.state.body.walking)
            }
            (Awareness::Searching { .. }, _) => Gait::Advance(0.0),
            _ => Gait::Still,
        };
        let body = &mut self.state.body;
        let moves = body.walking.velocity(wanted, &body.facing, walk) != DVec2::ZERO;
        if let Some(destination) = walk.destination {
            // On a path the fighter looks where it is going, and otherwise at its target.
            let on_path =
                seen.findings.route.filter(|_| moves && matches!(wanted, Gait::Advance(_)));
            let offset =
                on_path.map_or(ground(destination), |route| route.next) - ground(seen.position);
            match cx.phase.turn_speed() {
                Some(speed) => body.facing.turn_by(offset, speed * cx.tick),
                None => body.facing.turn_to(offset),
            }
        }
        if !body.knockback.is_sliding() {
            body.walking.note_attempt(seen.position, wanted);
        }
        let chosen = if moves && !body.walking.is_at_ledge { wanted } else { Gait::Still };
        if chosen != gait {
            self.set_gait(chosen);
        }
    }

    pub(super) fn set_gait(&mut self, gait: Gait) {
        if let Some(rested) = self.state.activity.rested() {
            self.switch_to(Activity::Free { rested, gait }, false);
        }
    }

    /// Runs one tick of hovering and of any relocation.
    pub(super) fn fly(&mut self, seen: &Observation, world: &mut dyn World) {
        let (is_airborne, hover_height) = (self.is_airborne(), self.hover_height());
        let (cx, state) = (&self.rules.context(&self.state), &mut self.state);
        let terrain = &mut Terrain { cx, seen, world };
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
        if relocation.kind == RelocationKind::Submerge {
            state.rhythm.clear_fatigue();
        }
        // A landing attack, whose window has just opened, carries on as an ordinary attack.
        match relocation.swing.take() {
            Some(landing) => self.switch_to(Activity::Attack(landing), false),
            None => self.finish_activity(0.0),
        }
    }

    pub(super) fn is_airborne(&self) -> bool {
        self.state.body.altitude.height != 0.0 || self.hover_height() > 0.0
    }

    pub(super) fn motion(&mut self, seen: &Observation, neighbours: &[Neighbour]) -> Motion {
        let (cx, activity) = (&self.rules.context(&self.state), &self.state.activity);
        if cx.tick == 0.0 {
            return Motion::default();
        }
        let gives_way = !neighbours.is_empty() && self.room_to_keep().is_some();
        let neighbours = if gives_way { neighbours } else { &[] };
        let walk = self.state.walk(cx, seen);
        self.state.body.motion(activity.state(), activity.gait(), walk, neighbours)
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
        let cx = &self.rules.context(&self.state);
        let wants_to_get_down = self.wants_to_get_down(seen);
        let ledges = Ledges { terrain: Terrain { cx, seen, world }, wants_to_get_down };
        let (gait, walk) = (self.state.activity.gait(), self.state.walk(cx, seen));
        self.state.body.avoid_ledges(motion, gait, walk, ledges);
    }

    fn wants_to_get_down(&self, seen: &Observation) -> bool {
        self.destination().is_some()
            && self.chase(seen).is_some_and(|chase| chase.wants_to_get_down())
    }

    fn chase<'a>(&'a self, seen: &'a Observation) -> Option<Chase<'a>> {
        Some(Chase { target: seen.target.as_ref()?, picker: self.picker(), seen })
    }

    fn hover_height(&self) -> f64 {
        if self.state() == State::Dead { 0.0 } else { self.phase().spec.relocation.hover_height }
    }
}
