//! Coasting: in a crowd, a fighter decides once in one to three [`LOOK_INTERVAL`]s, and keeps its velocity in
//! between. It never coasts past its goal, a ledge, the end of its rest or the start of an effect.

use glam::{DVec2, DVec3};

use super::action::{Activity, Swing};
use super::body::{Course, Ledges, Motion, Terrain};
use super::brain::RelocationTimer;
use super::context::Context;
use super::observation::Observation;
use super::senses::Footing;
use super::{Fight, FightState};
use crate::crowd::{LOOK_INTERVAL, Neighbour};
use crate::definition::{Fact, FactSet};
use crate::math::time::TOLERANCE;
use crate::math::{Plane, ground, lift};
use crate::spec::{GaitKind, Traits};
use crate::world::World;

/// The body sizes that a fighter coasts at most in one interval, and that it keeps from the reach of its attacks.
const LONGEST_COAST: f64 = 1.0;
/// The pixels by which a body may be off its line. That leaves room for the host's rounding.
const DRIFT: f64 = 0.05;
/// The most ticks in a [`LOOK_INTERVAL`], which keeps slow motion from stretching the delay.
const MOST_TICKS: f64 = 6.0;
/// For each so many pixels to its target a fighter goes one [`LOOK_INTERVAL`] between decisions, up to so many.
const FAR: f64 = 500.0;
const MOST_INTERVALS: f64 = 3.0;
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
    /// Whether others are near, so that on each tick it bends that velocity around them.
    pub gives_way: bool,
}

impl Fight {
    /// Whether a tick of `delta` seconds would only repeat the last move, if the body is at `position`.
    pub fn coasts(&self, position: DVec3, delta: f64) -> bool {
        let coast = &self.state.coast;
        delta == coast.tick
            && delta < coast.time_left - TOLERANCE
            && coast.position.abs_diff_eq(position, DRIFT)
    }

    /// Whether it [coasts](Self::coasts) on such a tick, unless something has moved or stopped the body.
    pub fn expects_to_coast(&self, delta: f64) -> bool {
        self.coasts(self.state.coast.position, delta)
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

    /// Fits the coast to traits that have replaced those from `before`. Only a new speed or damage lets it go on.
    pub(super) fn adapt_coast(&mut self, before: &Traits) {
        let (now, falls) = (self.config.traits, self.feels_gravity());
        let [old, new] = [before, &now].map(|it| it.speed_multiplier);
        let (coast, factor) = (&mut self.state.coast, if old == new { 1.0 } else { new / old });
        let goes_on = now.differs_only_in_multipliers(before)
            && now.cooldown_multiplier == before.cooldown_multiplier
            && factor.is_normal();
        if goes_on {
            coast.velocity *= DVec3::new(factor, if falls { 1.0 } else { factor }, factor);
            coast.time_left /= factor.max(1.0);
        } else {
            self.stop_coasting();
        }
    }

    /// Runs the timers that a decision would have run, and returns the tick's motion.
    pub(super) fn coast(&mut self, position: DVec3, neighbours: &[Neighbour]) -> Motion {
        let cx = &self.config.context(&self.state);
        let FightState { coast, gaits, body, .. } = &mut self.state;
        gaits.run_pause(coast.tick);
        body.pathing.run_timers(coast.tick);
        body.walking.repeat_attempt(cx, position);
        let steps = body.walking.give_way(cx, ground(coast.velocity), neighbours);
        let velocity = cx.plane.flatten(lift(steps, coast.velocity.y));
        (coast.time_left, coast.elapsed) =
            (coast.time_left - coast.tick, coast.elapsed + coast.tick);
        coast.position = position + free_step(cx, velocity);
        Motion { velocity, ..Motion::default() }
    }

    /// How many times a [`LOOK_INTERVAL`] the fighter may go between decisions. Far from its target, and
    /// in an attack, little that it could see would change what it does.
    pub(super) fn intervals(&self, seen: &Observation) -> f64 {
        let (cx, unnoticed) =
            (&self.context(), if self.is_aware() { 0.0 } else { self.notice_radius() });
        let gap = seen.target.map_or(0.0, |it| it.position.distance(seen.position) - unnoticed);
        match () {
            _ if self.is_swinging() => MOST_INTERVALS,
            // It cannot coast on a 3D floor while it gives way, and a long coast comes near more neighbours.
            _ if feels_gravity(cx) && cx.plane.has_depth() => 1.0,
            _ => (gap / FAR).floor().clamp(1.0, MOST_INTERVALS),
        }
    }

    /// Whether the fighter could coast after a tick whose `motion` has taken its body to `position`.
    pub(super) fn could_coast(&self, seen: &Observation, motion: Motion, position: DVec3) -> bool {
        let (cx, velocity) = (&self.context(), motion.velocity);
        let is_supported = match feels_gravity(cx) {
            true => seen.on_floor && seen.standing_on.is_none() && velocity.y <= 0.0,
            false => !seen.on_floor,
        };
        is_supported
            && motion == Motion { velocity, ..Motion::default() }
            && position.abs_diff_eq(seen.position + free_step(cx, velocity), DRIFT)
            && self.is_steady(seen)
            && (self.is_swinging() || !self.is_seen_to_turn(position, velocity))
    }

    /// The coast from `position` of a fighter that [could coast](Self::could_coast) at `velocity`.
    pub(super) fn plan_coast(
        &self,
        seen: &Observation,
        mut velocity: DVec3,
        position: DVec3,
        gives_way: bool,
    ) -> Option<Coast> {
        let (cx, body) = (&self.context(), &self.state.body);
        if let Some(course) = self.state.activity.course().filter(|_| gives_way) {
            let wanted = body.walking.velocity(course, &body.facing, self.state.walk(cx, seen));
            velocity = lift(ground(wanted), velocity.y);
        }
        let mut coast =
            Coast { time_left: 0.0, elapsed: 0.0, tick: cx.tick, velocity, position, gives_way };
        let (interval, home) =
            (LOOK_INTERVAL.min(MOST_TICKS * cx.tick) * self.intervals(seen), body.walking.home?);
        let clock = self.state.clock.time / interval + (home.abs() + 1.0).dot(STAGGER);
        let pause = Some(self.state.gaits.pause).filter(|it| *it > 0.0);
        coast.time_left = ((1.0 - clock % 1.0) * interval)
            .min(self.free_time(seen, &coast))
            .min(pause.unwrap_or(interval));
        // One that gives way may be pushed in any direction.
        let (end, leeway) = match gives_way {
            true => (position, coast.speed(cx) * coast.time_left),
            false => (position + free_step(cx, velocity) * coast.time_left / cx.tick, 0.0),
        };
        let leash = cx.traits.leash_radius;
        let is_allowed = seen.confine(end, cx.body.radius + leeway) == end
            && (leash == 0.0 || ground(end - home).length() + leeway < leash);
        (is_allowed && coast.time_left > cx.tick).then_some(coast)
    }

    /// Whether `coast` could take the fighter to a ledge at which it has to stop.
    pub(super) fn may_coast_to_a_ledge(&self, coast: &Coast) -> bool {
        self.feels_gravity()
            && !self.traits().walks_off_ledges
            && (coast.gives_way || ground(coast.velocity) != DVec2::ZERO)
    }

    /// Whether the floor is level wherever `coast` may lead.
    pub(super) fn has_floor_for(
        &self,
        coast: &Coast,
        seen: &Observation,
        world: &mut dyn World,
    ) -> bool {
        let (cx, seen) = (&self.context(), &Observation { position: coast.position, ..*seen });
        let terrain = Terrain { cx, seen, world };
        let mut ledges = Ledges { terrain, wants_to_get_down: false, may_step_down: false };
        let length = coast.speed(cx) * coast.time_left;
        let mut is_level = |way: DVec2| ledges.is_level_along(way, length);
        match coast.gives_way {
            true => !cx.plane.has_depth() && is_level(DVec2::X) && is_level(DVec2::NEG_X),
            false => is_level(ground(coast.velocity).normalize()),
        }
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

    /// Whether the fighter only walks, waits or winds up, with nothing that has to be worked out on each tick.
    fn is_steady(&self, seen: &Observation) -> bool {
        let (cx, state) = (&self.context(), &self.state);
        let (walking, pathing) = (&state.body.walking, &state.body.pathing);
        let goes_as_it_wants = match &state.activity {
            Activity::Free { course: Course::Disengage { .. } | Course::Retreat(_), .. } => false,
            Activity::Free { course, .. } => {
                walking.attempt.is_some_and(|(_, wanted)| wanted == *course)
                    && (walking.stalled == 0.0 || walking.is_queuing)
                    && !walking.is_at_ledge
            }
            Activity::Attack(swing) => swing.is_between_effects(),
            _ => false,
        };
        if !goes_as_it_wants {
            return false;
        }
        let finds_its_way =
            seen.findings.route.is_some_and(|it| it.link.is_some() || it.falls_short)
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
        !(finds_its_way || is_watchful || self.is_jumping() || self.needs_world() || self.may_hit())
            && state.background.is_empty()
            && self.sleep(seen).is_none()
    }

    /// The seconds for which `coast` can last before the fighter could have reason to stop, turn or attack.
    fn free_time(&self, seen: &Observation, coast: &Coast) -> f64 {
        let cx = &self.context();
        let stands = free_step(cx, coast.velocity) == DVec3::ZERO;
        let waits = |kind| matches!(kind, GaitKind::Chase | GaitKind::Stand | GaitKind::Fly);
        let wait = match &self.state.activity {
            _ if !stands => 0.0,
            Activity::Free { rested, .. } if cx.gait.is_some_and(|it| waits(it.spec.kind)) => {
                if cx.traits.auto_attack { cx.attack_cooldown() - rested } else { f64::INFINITY }
            }
            other => other.swing().map_or(0.0, Swing::time_to_next_change),
        };
        if self.is_swinging() {
            return wait;
        }
        let (near, intervals) = (LONGEST_COAST * cx.size(), self.intervals(seen));
        let most = near * intervals;
        let target = self.state.aggro.destination();
        let to_reach = seen.target.filter(|_| target.is_some()).map_or(most, |target| {
            let reach = cx.attacks().map(|(_, it)| it.range.max).fold(0.0, f64::max);
            let rush = cx.target_velocity.length() * LOOK_INTERVAL * intervals;
            seen.offset_to(&target).length() - reach - target.extent.radius - rush - near
        });
        let to_corner = seen
            .findings
            .route
            .map_or(most, |it| ground(it.next - seen.position).length() - 2.0 * near);
        let run = most.min(to_reach).min(to_corner).min(self.state.gaits.free_run(
            cx,
            seen.position,
            target,
        ));
        wait.max(run / coast.speed(cx).max(TOLERANCE) - cx.tick)
    }
}

impl Coast {
    /// The most pixels a second at which it moves.
    fn speed(&self, cx: &Context) -> f64 {
        let own = free_step(cx, self.velocity).length() / cx.tick;
        if self.gives_way { own.max(cx.speed()) } else { own }
    }
}

fn feels_gravity(cx: &Context) -> bool {
    cx.plane.has_height() && !cx.flies()
}

/// How far a tick at `velocity` takes a body that meets nothing but the floor that it stands on.
fn free_step(cx: &Context, velocity: DVec3) -> DVec3 {
    cx.tick * if feels_gravity(cx) { velocity.with_y(velocity.y.max(0.0)) } else { velocity }
}
