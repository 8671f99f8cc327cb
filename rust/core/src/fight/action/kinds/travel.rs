//! The kinds of attack that move the fighter: charge, evade, leap and fly pass.

use glam::{DVec2, DVec3};
use smallvec::smallvec;
use smol_str::SmolStr;

use super::KindRunner;
use crate::definition::Kind;
use crate::fight::action::swing::Plan;
use crate::fight::body::{ForcedMove, Terrain};
use crate::fight::state::State;
use crate::math::{Plane, Shape, arch, ground, lift};

/// The share of its volume's length within which a charge has its target, and stops.
const CHARGE_CLOSES_TO: f64 = 0.7;
/// The share of its radius within which a leap's blast has the target that it lands beside.
const BLAST_CLOSES_TO: f64 = 0.8;

/// Pixels by which a fly pass with no anchors overshoots its target.
const OVERSHOOT: f64 = 160.0;

impl KindRunner<'_> {
    /// Moves the fighter as its attack does.
    pub(super) fn travel(&mut self, plan: &mut Plan) {
        // A landing attack becomes an ordinary one on the tick of its relocation's last step.
        let moves = self.may_move && self.body.forced.is_none();
        let (attack, beat) = (self.swing.attack.clone(), self.swing.state());
        let done = self.swing.progress_through(self.swing.beat(), self.swing.beat());
        let forced = match (&attack.kind, beat) {
            (&Kind::Charge { speed_scale }, State::Windup) => Some(self.charge(speed_scale)),
            (&Kind::Evade { distance }, State::Windup | State::Active) if plan.swept < 1.0 => {
                let done =
                    if beat == State::Windup && self.swing.end_of(0) > 0.0 { done } else { 1.0 };
                let share = done - std::mem::replace(&mut plan.swept, done);
                Some(ForcedMove::Along(-self.facing() * distance * share / self.terrain.cx.tick))
            }
            (&Kind::Leap { radius, height }, State::Windup | State::Active) => {
                self.plan_leap(plan, radius, moves);
                let (&[from, goal], true) = (&plan.path[..], moves) else { return };
                self.body.altitude.height = self.terrain.cx.hover_height() + arch(done) * height;
                Some(ForcedMove::To(from.lerp(goal, done) + DVec3::Y * arch(done) * height))
            }
            (Kind::FlyPass { anchors, radius, height }, State::Windup | State::Active) if moves => {
                return self.fly_pass(plan, anchors, [*radius, *height], done);
            }
            (Kind::FlyPass { .. }, State::Recover) if moves => {
                self.body.end_forced_move(false).and(None)
            }
            _ => None,
        };
        if moves {
            self.body.forced = forced;
        }
    }

    /// A charge stops for a target in its path, and runs past one that has stepped aside.
    fn charge(&self, speed_scale: f64) -> ForcedMove {
        let (Terrain { cx, seen, .. }, facing) = (&self.terrain, self.facing());
        let coverage = self.swing.attack.volume.as_ref().and_then(|it| it.coverage());
        let stop = coverage.map_or(0.0, |it| it.forward.max) * CHARGE_CLOSES_TO;
        let room = seen.target.map(|target| seen.offset_to(&target)).and_then(|offset| {
            let ahead = offset.dot(facing);
            (ahead >= 0.0 && offset.perp_dot(facing).abs() <= stop)
                .then_some((ahead - stop).max(0.0))
        });
        let most = room.map_or(f64::MAX, |it| it / cx.tick);
        ForcedMove::Along(facing * (cx.speed() * speed_scale).min(most))
    }

    /// A leap follows its target through the windup, and commits to a goal as it leaves the floor.
    fn plan_leap(&mut self, plan: &mut Plan, radius: f64, moves: bool) {
        if plan.path.len() == 1 {
            let goal = if moves { self.leap_goal() } else { self.stance };
            plan.shapes = smallvec![self.landing_blast(goal, radius)];
            if self.swing.state() == State::Active {
                plan.path = smallvec![self.terrain.seen.position, goal];
            }
        }
    }

    /// Where the fighter will stand on the target's spot, as far as the walls and the arena allow.
    fn leap_goal(&mut self) -> DVec3 {
        let (Terrain { cx, seen, .. }, facing) = (&self.terrain, self.facing());
        let (plane, body, from) = (cx.plane, cx.body, seen.position);
        let Some(goal) = self.terrain.landing_by_target(facing, self.swing.attack.range.max) else {
            return from;
        };
        // At the height of the fighter's head, a step or a ledge is not in the way.
        let head = plane.flatten(DVec3::Y * (body.heights.max + (goal.y - from.y).max(0.0)));
        let reached =
            self.terrain.world.towards(from + head, goal.with_y(from.y) + head, body.radius);
        if ground(reached) == ground(goal) {
            return goal;
        }
        self.terrain.floor_under(reached).map_or(from, |floor| floor - DVec3::Y * body.heights.min)
    }

    /// A wide fighter lands so far from a solid target that its blast has to move towards the target.
    fn landing_blast(&self, goal: DVec3, radius: f64) -> Shape {
        let Terrain { cx, seen, .. } = self.terrain;
        let to_target = seen.target.map_or(DVec2::ZERO, |it| ground(it.middle() - goal));
        let is_beside = to_target.length() <= self.terrain.target_clearance() + cx.body.radius;
        let beyond_blast = to_target - to_target.clamp_length_max(radius * BLAST_CLOSES_TO);
        let shift = if is_beside { beyond_blast } else { DVec2::ZERO };
        Shape::disc(goal + lift(shift, 0.0) + cx.blast_offset(radius), radius)
    }

    /// The windup flies to the start of the path, and the active beat along it.
    fn fly_pass(
        &mut self,
        plan: &mut Plan,
        anchors: &[SmolStr],
        [radius, height]: [f64; 2],
        done: f64,
    ) {
        let plane = self.terrain.cx.plane;
        if plan.path.len() == 1 {
            plan.path[0] = self.terrain.seen.position;
            plan.path.extend(self.flight_path(anchors));
            plan.shapes =
                plan.path[1..].windows(2).map(|leg| self.strafed(leg[0], leg[1], radius)).collect();
        }
        let (to, climbed) = match self.swing.state() {
            State::Windup => (plan.path[0].lerp(plan.path[1], done), done),
            _ => (self.strafe(plan, done, radius), 1.0),
        };
        // From the side the fighter flies through its anchors, and elsewhere over them.
        let mut altitude = 0.0;
        if plane.has_depth() {
            altitude = self.terrain.flying_altitude(to, height * climbed);
            self.body.altitude.height = altitude;
        }
        let ends = [plan.path[0], plan.path[plan.path.len() - 1]];
        let raised = plane.flatten(to + DVec3::Y * altitude);
        self.body.pass_through_walls(raised, ends, &mut self.terrain);
    }

    /// Two points or more, of which the last has room to land.
    fn flight_path(&mut self, names: &[SmolStr]) -> Vec<DVec3> {
        let Terrain { cx, seen, .. } = self.terrain;
        let anchors = self.terrain.world.anchors(self.body.walking.home.unwrap_or(seen.position));
        let named =
            names.iter().filter_map(|name| anchors.iter().find(|anchor| anchor.name == *name));
        let mut path: Vec<DVec3> =
            named.map(|anchor| seen.confine(anchor.position, cx.body.radius)).collect();
        // From the side, an anchor on the floor means just above the floor. In 3D every anchor does.
        for point in &mut path {
            let floor = self.terrain.floor_under(*point);
            let standing = floor.map_or(point.y, |floor| floor.y - cx.body.heights.min);
            point.y = if cx.plane == Plane::ThreeD { standing } else { point.y.max(standing) };
        }
        if path.is_empty() {
            let distance = seen.target.map_or(0.0, |target| seen.offset_to(&target).length());
            let beyond = seen.position + lift(self.facing(), 0.0) * (distance + OVERSHOOT);
            path.push(self.terrain.walkable_towards(seen.confine(beyond, cx.body.radius)));
        }
        if path.len() == 1 {
            path.insert(0, seen.position);
        }
        if !self.terrain.has_standing_room(path[path.len() - 1]) {
            path.push(seen.position);
        }
        path
    }

    /// What a fly pass hits while the fighter's origin goes from `from` to `to`.
    fn strafed(&self, from: DVec3, to: DVec3, radius: f64) -> Shape {
        let offset = self.terrain.cx.blast_offset(radius);
        Shape::Capsule { from: from + offset, to: to + offset, radius }
    }

    /// Tests the part of the path that it has flown since the last tick, and returns where that ends.
    fn strafe(&mut self, plan: &mut Plan, done: f64, radius: f64) -> DVec3 {
        let path = &plan.path[1..];
        let length: f64 = path.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        let (mut start, mut end) =
            (std::mem::replace(&mut plan.swept, done) * length, done * length);
        let mut position = path[0];
        for leg in path.windows(2) {
            let leg_length = leg[0].distance(leg[1]);
            if end >= 0.0 && start <= leg_length {
                let [from, to] =
                    [start.max(0.0), end].map(|along| leg[0].move_towards(leg[1], along));
                self.swing.strike(self.strafed(from, to, radius));
                position = to;
            }
            (start, end) = (start - leg_length, end - leg_length);
        }
        if done < 1.0 { position } else { path[path.len() - 1] }
    }
}
