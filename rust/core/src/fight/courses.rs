//! Turns what the gait wishes into the course of a free fighter: a walk, a flight, a hop or a jump.

use glam::{DVec2, DVec3};
use rand::Rng;

use super::Fight;
use super::action::Activity;
use super::body::{Course, Jump, Scout, Steering, Terrain, Way};
use super::brain::{Awareness, Roam, Wish};
use super::context::Context;
use super::observation::Observation;
use crate::math::time::reached;
use crate::math::{ground, lift};
use crate::spec::{GaitFacing, GaitKind};
use crate::world::World;

/// The body sizes by which a fighter may be off the spot that it keeps before it moves again, and
/// within which it stops.
const SPOT_LEEWAY: [f64; 2] = [0.5, 1.0 / 32.0];

/// The body sizes by which a flyer leaves the floor.
const TAKE_OFF: f64 = 1.0 / 16.0;

impl Fight {
    /// Sets a free fighter moving or standing, and turns it.
    pub(super) fn choose_course(&mut self, seen: &Observation, world: &mut dyn World) {
        let Activity::Free { rested, course } = self.state.activity else { return };
        let cx = &self.config.context(&self.state);
        if let Course::Disengage { until, heading, drift } = course
            && !reached(rested, until)
        {
            let heading = DVec2::from_angle(drift * cx.tick).rotate(heading);
            if cx.speed() > 0.0 {
                self.state.body.facing.aim(heading);
            }
            return self.set_course(Course::Disengage { until, heading, drift });
        }
        self.state.body.walking.judge_attempt(cx, seen.position);
        let wanted = match self.state.phases.growl {
            Some(_) => Course::Still,
            None => self.wanted_course(course, seen, world),
        };
        let cx = &self.config.context(&self.state);
        let (walk, body) = (self.state.walk(cx, seen), &mut self.state.body);
        let moves =
            body.jump.is_some() || body.walking.velocity(wanted, &body.facing, walk) != DVec3::ZERO;
        if !body.knockback.is_sliding() {
            body.walking.note_attempt(seen.position, wanted);
        }
        let chosen = if moves && !body.walking.is_at_ledge { wanted } else { Course::Still };
        self.turn(if moves { wanted } else { Course::Still }, seen);
        self.set_course(chosen);
    }

    pub(super) fn set_course(&mut self, course: Course) {
        let Activity::Free { rested, .. } = self.state.activity else { return };
        let next = Activity::Free { rested, course };
        match next.state() == self.state() {
            true => self.state.activity = next,
            false => self.switch_to(next, false),
        }
    }

    fn wanted_course(&mut self, last: Course, seen: &Observation, world: &mut dyn World) -> Course {
        let wish = self.wish(seen, world);
        let cx = &self.config.context(&self.state);
        let (goal, needs_a_path, direct) = match wish {
            // A hopper keeps its path while it rests.
            Wish::Stand if cx.hops() && self.state.gaits.pause > 0.0 => return Course::Still,
            Wish::Stand => (None, false, Course::Still),
            Wish::Along(way) => {
                // A flyer that skimmed the floor would catch on the far side of a gap.
                let rise =
                    if cx.flies() && seen.on_floor { cx.size() * TAKE_OFF / cx.tick } else { 0.0 };
                (
                    None,
                    false,
                    self.steer(way * cx.gait_speed() + DVec3::Y * rise, Steering::Straight),
                )
            }
            Wish::To(goal) => (Some(goal), false, self.steer_to(goal, seen, Steering::Straight)),
            Wish::Reach(goal) => (Some(goal), true, self.steer_along_route(goal, seen)),
            Wish::Chase => self.chase_course(last, seen, world),
        };
        let is_idle = self.state.aggro.destination().is_none();
        let body = &mut self.state.body;
        let (bounds, home) = (seen.bounds, body.walking.home.unwrap_or(seen.position));
        let scout = &mut Scout { cx, world, bounds, home, may_recall: false, probes: 0 };
        let way = match goal.filter(|_| needs_a_path && cx.finds_paths()) {
            Some(goal) => body.pathing.follow(goal, &mut body.walking, seen, scout),
            None => {
                body.pathing.stop();
                Way::Straight
            }
        };
        let (course, goal) = match way {
            Way::Straight => (direct, goal),
            Way::Via(point) => (self.steer_to(point, seen, Steering::OnPath), Some(point)),
            Way::Jump(jump) => return body.take_off(jump, is_idle),
            Way::None => {
                body.walking.stalled += cx.tick;
                return Course::Still;
            }
        };
        if !cx.hops() || course == Course::Still {
            return course;
        }
        let heading = self.state.body.walking.velocity(
            course,
            &self.state.body.facing,
            self.state.walk(cx, seen),
        );
        let length = match (course, goal) {
            (Course::Advance(stop), Some(goal)) => ground(goal - seen.position).length() - stop,
            (Course::Steer { .. }, Some(goal)) => ground(goal - seen.position).length(),
            _ => f64::INFINITY,
        };
        let has_footing = seen.on_floor || !cx.plane.has_height();
        if !has_footing || self.state.body.knockback.is_sliding() || cx.hop_length() == 0.0 {
            return Course::Still;
        }
        let step = ground(heading).normalize_or_zero() * length.min(cx.hop_length());
        let is_on_a_path = matches!(way, Way::Via(_));
        match hop(step, is_on_a_path, seen.position, scout, &mut self.state.random) {
            Some(jump) => self.state.body.take_off(jump, is_idle),
            None => {
                self.state.body.walking.note_obstacle(cx.tick);
                Course::Still
            }
        }
    }

    fn wish(&mut self, seen: &Observation, world: &mut dyn World) -> Wish {
        let (cx, target) = (&self.config.context(&self.state), self.state.aggro.destination());
        let Some(gait) = cx.gait else {
            self.state.gaits.is_idle = None;
            return Wish::Stand;
        };
        let is_walled_off = || seen.target.is_some_and(|it| seen.is_walled_off(&it, cx.body));
        let seeks = gait.spec.kind == GaitKind::Circle
            && (self.state.aggro.is_searching() || is_walled_off());
        let closes_in = target.is_some() && self.closes_in(seen);
        let must_chase = closes_in || (target.is_some() && seeks);
        let suits_its_attacks = gait.spec.kind == GaitKind::Circle && gait.spec.distance == 0.0;
        let attack_distance = match self.chase(seen).filter(|_| suits_its_attacks) {
            Some(chase) if target.is_some() => chase.stop_distance(&self.state.body.walking),
            _ => 4.0 * cx.size(),
        };
        let (terrain, state) = (&mut Terrain { cx, seen, world }, &mut self.state);
        let (spec, body, random) = (&gait.spec, &mut state.body, &mut state.random);
        let wish = state.gaits.wish(&mut Roam {
            spec,
            body,
            terrain,
            random,
            target,
            attack_distance,
            must_chase,
        });
        state.gaits.closing_time = if closes_in { state.gaits.closing_time + cx.tick } else { 0.0 };
        wish
    }

    /// Whether the fighter leaves its gait to walk into range, because an attack is ready.
    fn closes_in(&self, seen: &Observation) -> bool {
        self.context().gait.is_some_and(|it| it.spec.closes_in)
            && !seen.findings.must_wait
            && self.is_ready_to_attack()
            && self.picker().has_a_ready_attack()
    }

    /// Where a chase leads, whether it may need a path, and its course while the way is straight.
    fn chase_course(
        &self,
        last: Course,
        seen: &Observation,
        world: &mut dyn World,
    ) -> (Option<DVec3>, bool, Course) {
        let (cx, walking) = (&self.context(), &self.state.body.walking);
        let chase = match (self.state.aggro.awareness, self.chase(seen)) {
            (Awareness::Tracking(_), Some(chase)) => chase,
            (Awareness::Searching { place, .. }, _) if cx.flies() => {
                return (Some(place), true, self.steer_along_route(place, seen));
            }
            (Awareness::Searching { place, .. }, _) => {
                return (Some(place), true, Course::Advance(0.0));
            }
            _ => return (None, false, Course::Still),
        };
        // The gait's own distance and height hold unless the fighter is closing in.
        let own = cx.gait.filter(|it| it.spec.kind != GaitKind::Flee && !self.closes_in(seen));
        let kept = own.map(|it| it.kept_distance()).filter(|it| *it > 0.0);
        let chase = chase.keeping(kept.or(self.only_touches().then_some(0.0)));
        let (course, target) = (chase.next_course(last, walking), chase.target);
        let feet = target.position + DVec3::Y * (target.extent.heights.min - cx.body.heights.min);
        // To walk on against a solid target would shove it.
        let is_pressing = last == Course::Still || walking.stalled > 0.0;
        if chase.kept == Some(0.0) && target.solid && self.state.contact.is_touching && is_pressing
        {
            return (None, false, Course::Still);
        }
        let is_walled_off = seen.is_walled_off(target, cx.body);
        if !cx.flies() && (!cx.has_lanes() || is_walled_off) {
            return (Some(feet), course != Course::Still || chase.is_out_of_level(), course);
        }
        let offset = seen.offset_to(target);
        let stop = if is_walled_off { 0.0 } else { chase.stop_distance(walking) };
        let mut spot = match cx.has_lanes() {
            true if offset.y.abs() > cx.traits.lane_depth / 2.0 => {
                let touching = cx.body.radius + target.extent.radius;
                let beside = touching.max(1.5 * cx.size()) + cx.size() / 2.0;
                feet - DVec3::X * stop.max(beside).copysign(offset.x)
            }
            true => feet - DVec3::X * stop.copysign(offset.x),
            false => feet - lift(offset.clamp_length_max(stop), 0.0),
        };
        if cx.flies() {
            let level = target.middle().y - cx.body.heights.middle();
            spot.y = (feet.y + own.map_or(0.0, |it| it.spec.height)).max(level).max(feet.y + 1.0);
            // The ceiling matters only to one that flies higher than its target.
            let wanted = spot.y - feet.y;
            let is_high =
                wanted + cx.body.heights.max > target.extent.heights.max + cx.size() / 4.0;
            let room =
                if is_high { Terrain { cx, seen, world }.headroom(feet, wanted) } else { wanted };
            spot = cx.plane.flatten(spot.with_y(feet.y + room));
        }
        let gap =
            if cx.flies() { spot - seen.position } else { (spot - seen.position).with_y(0.0) };
        let leeway = SPOT_LEEWAY[usize::from(last != Course::Still)] * cx.size();
        let is_off_lane = cx.has_lanes() && gap.z.abs() > cx.traits.lane_depth / 2.0;
        match gap.length() > leeway || is_off_lane {
            true if is_walled_off || (cx.flies() && offset.length() > stop + 2.0 * cx.size()) => {
                (Some(spot), true, self.steer_along_route(spot, seen))
            }
            true => (Some(spot), true, self.steer_to(spot, seen, Steering::Free)),
            false => (None, false, Course::Still),
        }
    }

    /// Whether all that the fighter does to its target is to touch it.
    fn only_touches(&self) -> bool {
        let traits = self.traits();
        traits.contact_damage > 0.0 && (!traits.auto_attack || self.phase().attacks.is_empty())
    }

    /// Towards `goal`, by the level's navigation if it has any.
    fn steer_along_route(&self, goal: DVec3, seen: &Observation) -> Course {
        let cx = self.context();
        match seen.findings.route.filter(|_| cx.plane.has_depth() || cx.flies()) {
            Some(route) if cx.plane.has_depth() => {
                self.steer_to(route.next.with_y(goal.y), seen, Steering::Free)
            }
            Some(route) => self.steer_to(route.next, seen, Steering::Free),
            None => self.steer_to(goal, seen, Steering::Free),
        }
    }

    fn steer_to(&self, point: DVec3, seen: &Observation, steering: Steering) -> Course {
        let (cx, offset) = (self.context(), point - seen.position);
        let offset = if cx.flies() { offset } else { offset.with_y(0.0) };
        self.steer((offset / cx.tick).clamp_length_max(cx.gait_speed()), steering)
    }

    fn steer(&self, velocity: DVec3, steering: Steering) -> Course {
        Course::Steer { velocity, steering, is_idle: self.state.aggro.destination().is_none() }
    }

    /// Turns a fighter that is on `course` to its target, or to where it is going.
    pub(super) fn turn(&mut self, course: Course, seen: &Observation) {
        let (cx, target) = (&self.config.context(&self.state), self.state.aggro.destination());
        let to_target = target.map(|it| ground(it - seen.position));
        let (ahead, is_on_a_path) = match (course, seen.findings.route) {
            (Course::Steer { velocity, steering, .. }, _) => {
                let ahead = ground(velocity).try_normalize().map(|it| it * 2.0 * cx.size());
                (ahead, steering == Steering::OnPath)
            }
            (Course::Advance(_), Some(route)) if cx.plane.has_depth() => {
                (Some(ground(route.next - seen.position)), true)
            }
            _ => (None, false),
        };
        let Some(spec) = cx.gait.map(|it| &it.spec) else { return };
        let offset = match (spec.facing, spec.kind) {
            (GaitFacing::Locked, _) => None,
            (GaitFacing::Target, _) => to_target.or(ahead),
            (GaitFacing::Movement, _) if matches!(course, Course::Steer { .. } | Course::Still) => {
                ahead
            }
            (_, GaitKind::Patrol | GaitKind::Bounce) if !matches!(course, Course::Advance(_)) => {
                ahead
            }
            (_, GaitKind::Flee | GaitKind::Wander) => ahead.or(to_target),
            _ if is_on_a_path || spec.has_route() => ahead.or(to_target),
            _ => to_target.or(ahead),
        };
        let facing = &mut self.state.body.facing;
        match (offset, cx.phase.turn_speed()) {
            (Some(offset), Some(speed)) => facing.turn_by(offset, speed * cx.tick),
            (Some(offset), None) => facing.turn_to(offset),
            (None, _) => {}
        }
    }
}

/// The next hop of the gait in force, of up to `step`.
fn hop(
    step: DVec2,
    is_on_a_path: bool,
    from: DVec3,
    scout: &mut Scout,
    random: &mut impl Rng,
) -> Option<Jump> {
    let Context { gait, .. } = scout.cx;
    let spec = &gait.filter(|_| step != DVec2::ZERO)?.spec;
    // Only a path needs it to creep up to an edge.
    let least = if is_on_a_path { 0.0 } else { scout.cx.body.radius.min(step.length()) / 2.0 };
    let height =
        if spec.second_height > 0.0 && random.random() { spec.second_height } else { spec.height };
    let is_worth_it = |it: &Jump| it.rebound.is_some() || it.from.distance(it.to) >= least;
    match spec.kind {
        // Shorter bounces stop before a pit, and lower ones pass under a ceiling.
        GaitKind::Bounce => [(1.0, 1.0), (0.5, 1.0), (0.25, 1.0), (0.25, 1.0 / 16.0)]
            .into_iter()
            .find_map(|(share, lower)| {
                scout.bounce(from, step * share, height * lower).filter(is_worth_it)
            }),
        _ => scout.hop(from, step, height, is_on_a_path).filter(is_worth_it),
    }
}
