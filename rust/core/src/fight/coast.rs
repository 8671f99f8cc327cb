//! Coasting: in a crowd, a fighter with nothing near it decides only once in a [`LOOK_INTERVAL`], and
//! keeps its velocity in between. It never coasts past its goal, or within reach of its target.

use glam::DVec3;

use super::body::{Course, Motion};
use super::brain::RelocationTimer;
use super::context::Context;
use super::observation::Observation;
use super::senses::Footing;
use super::{Fight, FightState};
use crate::crowd::LOOK_INTERVAL;
use crate::definition::{Fact, FactSet};
use crate::math::time::TOLERANCE;
use crate::math::{Plane, ground};
use crate::spec::GaitKind;

/// The body sizes that a fighter coasts at most, and that it keeps from the reach of its attacks.
const LONGEST_COAST: f64 = 1.0;
/// The pixels by which a body may be off its line. That leaves room for the host's rounding.
const DRIFT: f64 = 0.05;
/// The most ticks from one decision to the next, which keeps slow motion from stretching the delay.
const MOST_TICKS: f64 = 6.0;
/// The radians a second at which a 3D body can turn in steps without being seen to judder.
const SLOW_TURN: f64 = 0.15;
/// Fighters decide at moments that follow from their homes by these factors, which spreads them evenly.
const STAGGER: DVec3 = DVec3::new(0.819_173, 0.671_044, 0.549_700);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Coast {
    /// The seconds until the fighter has to decide again.
    pub time_left: f64,
    /// The seconds for which it has coasted, and so has not looked at its target.
    pub elapsed: f64,
    /// The length and the velocity of the tick that it repeats.
    pub tick: f64,
    pub velocity: DVec3,
    /// Where the last tick's move should have taken it.
    pub position: DVec3,
}

impl Fight {
    /// Whether a tick of `delta` seconds would only repeat the last move, if the body is at `position`.
    pub fn coasts(&self, position: DVec3, delta: f64) -> bool {
        let coast = &self.state.coast;
        delta == coast.tick
            && delta < coast.time_left - TOLERANCE
            && coast.position.abs_diff_eq(position, DRIFT)
            && self.state.activity.course().is_some()
    }

    /// Whether it [coasts](Self::coasts) on such a tick, unless something has moved or stopped the body.
    pub fn expects_to_coast(&self, delta: f64) -> bool {
        self.coasts(self.state.coast.position, delta)
    }

    /// Whether the tick under way repeats the last one's move.
    pub fn is_coasting(&self) -> bool {
        self.state.coast.elapsed > 0.0
    }

    /// Makes the fighter decide on its next tick. A host that [lets it coast](super::Host::may_coast)
    /// calls this whenever the game does something to the fighter.
    pub fn stop_coasting(&mut self) {
        self.state.coast.time_left = 0.0;
    }

    /// Whether gravity acts on the fighter, so that it coasts only while it stands on a floor.
    pub fn feels_gravity(&self) -> bool {
        feels_gravity(&self.context())
    }

    /// Runs the timers that a decision would have run, and returns the tick's motion.
    pub(super) fn coast(&mut self, position: DVec3) -> Motion {
        let step = free_step(&self.context(), self.state.coast.velocity);
        let FightState { coast, gaits, body, .. } = &mut self.state;
        (coast.time_left, coast.elapsed) =
            (coast.time_left - coast.tick, coast.elapsed + coast.tick);
        coast.position = position + step;
        gaits.run_pause(coast.tick);
        body.pathing.run_timers(coast.tick);
        body.walking.repeat_attempt(position);
        Motion { velocity: coast.velocity, ..Motion::default() }
    }

    /// The coast that may follow a tick whose `motion` has taken the body to `position`, unless another
    /// fighter is near.
    pub(super) fn plan_coast(
        &self,
        seen: &Observation,
        motion: Motion,
        position: DVec3,
    ) -> Option<Coast> {
        let (cx, velocity) = (&self.context(), motion.velocity);
        let (step, home) = (free_step(cx, velocity), self.state.body.walking.home?);
        // A walker on a floor has to look out for ledges on each tick.
        let is_supported = match feels_gravity(cx) {
            true => seen.on_floor && seen.standing_on.is_none() && step == DVec3::ZERO,
            false => !seen.on_floor,
        };
        let is_plain = motion == Motion { velocity, ..Motion::default() }
            && is_supported
            && position.abs_diff_eq(seen.position + step, DRIFT);
        let run = (is_plain && self.is_steady(seen) && !self.is_seen_to_turn(position, velocity))
            .then(|| self.free_run(seen))?;
        let interval = LOOK_INTERVAL.min(MOST_TICKS * cx.tick);
        let clock = self.state.clock.time / interval + (home.abs() + 1.0).dot(STAGGER);
        let pause = Some(self.state.gaits.pause).filter(|it| *it > 0.0);
        let time_left = ((1.0 - clock % 1.0) * interval)
            .min((run / step.length().max(TOLERANCE) - 1.0) * cx.tick)
            .min(pause.unwrap_or(interval));
        let (end, leash) = (position + step * time_left / cx.tick, cx.traits.leash_radius);
        let is_allowed = seen.confine(end, cx.body.radius) == end
            && (leash == 0.0 || ground(end - home).length() < leash);
        let coast = Coast { time_left, elapsed: 0.0, tick: cx.tick, velocity, position };
        (is_allowed && time_left > cx.tick).then_some(coast)
    }

    /// Whether a 3D body has to turn steadily to follow its target, or the centre of its circle.
    fn is_seen_to_turn(&self, position: DVec3, velocity: DVec3) -> bool {
        let cx = &self.context();
        let circles = cx.gait.is_some_and(|it| it.spec.kind == GaitKind::Circle);
        let target = self.state.aggro.destination().map(|it| (it, cx.target_velocity));
        let center = circles.then_some((self.state.gaits.center, DVec3::ZERO));
        target.or(center).filter(|_| cx.plane == Plane::ThreeD).is_some_and(|(place, drift)| {
            let offset = ground(place - position);
            offset.perp_dot(ground(drift - velocity)).abs() > SLOW_TURN * offset.length_squared()
        })
    }

    /// Whether the fighter only walks or waits, with nothing that has to be worked out on each tick.
    fn is_steady(&self, seen: &Observation) -> bool {
        let (cx, state) = (&self.context(), &self.state);
        let (walking, pathing) = (&state.body.walking, &state.body.pathing);
        let goes_as_it_wants = state.activity.course().is_some_and(|course| {
            !matches!(course, Course::Disengage { .. } | Course::Retreat(_))
                && walking.attempt.is_some_and(|(_, wanted)| wanted == course)
                && walking.stalled == 0.0
        });
        let finds_its_way = seen.findings.route.is_some()
            || pathing.goal.is_some()
            || !pathing.failures.is_empty()
            || state.aggro.provocation.is_some()
            || state.aggro.is_searching();
        let has_aggro = state.aggro.destination().is_some();
        // Rules can wait for the next decision, unless they read what lasts for only a tick.
        let is_watchful = cx.def.reads != FactSet::default()
            || cx.def.rule_reads.has(Fact::Random)
            || Footing::is_read(self.reads())
            || !(state.summons.is_empty() && state.reactions.queue.is_empty())
            || self.has_tick_scripts()
            || cx.phase.uses_gems()
            || cx.phase.turn_speed().is_some()
            || (has_aggro && cx.gait.is_some_and(|it| it.spec.closes_in))
            || RelocationTimer::is_running(cx, has_aggro)
            || state.phases.growl.is_some()
            || state.relocation_timer.is_due;
        goes_as_it_wants
            && !(finds_its_way || is_watchful || self.is_jumping())
            && !(self.needs_world() || self.has_timelines() || self.may_hit())
            && self.sleep(seen).is_none()
    }

    /// The pixels that the fighter can go before it could have reason to stop, turn or attack.
    fn free_run(&self, seen: &Observation) -> f64 {
        let cx = &self.context();
        let most = LONGEST_COAST * cx.size();
        let target = self.state.aggro.destination();
        let to_reach = seen.target.filter(|_| target.is_some()).map_or(most, |target| {
            let reach = cx.attacks().map(|(_, it)| it.range.max).fold(0.0, f64::max);
            let rush = cx.target_velocity.length() * LOOK_INTERVAL;
            seen.offset_to(&target).length() - reach - target.extent.radius - rush - most
        });
        most.min(to_reach).min(self.state.gaits.free_run(cx, seen.position, target))
    }
}

fn feels_gravity(cx: &Context) -> bool {
    cx.plane.has_height() && !cx.flies()
}

/// How far a tick at `velocity` takes a body that meets nothing but the floor that it stands on.
fn free_step(cx: &Context, velocity: DVec3) -> DVec3 {
    cx.tick * if feels_gravity(cx) { velocity.with_y(velocity.y.max(0.0)) } else { velocity }
}
