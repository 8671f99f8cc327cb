//! The kinds of attack that carry the fighter: charge, evade, leap and fly pass.

use glam::{DVec2, DVec3};
use smallvec::smallvec;
use smol_str::SmolStr;

use super::movement::Carry;
use super::state::Activity;
use super::swing::Plan;
use super::{Fight, Observation, State};
use crate::definition::Kind;
use crate::math::{Plane, Zone, arch, ground, lift};
use crate::world::World;

/// The share of its volume's length within which a charge has its target, and stops.
const CHARGE_CLOSES_TO: f64 = 0.7;
/// The share of its radius within which a leap's blast has the target that it lands beside.
const BLAST_CLOSES_TO: f64 = 0.8;

/// Pixels by which a fly pass with no anchors overshoots its target.
const OVERSHOOT: f64 = 160.0;

impl Fight {
    /// Moves the fighter as its attack does. In a shift or a relocation, the attack does not move it.
    pub(super) fn travel(&mut self, plan: &mut Plan, seen: &Observation, world: &mut impl World) {
        // A landing attack becomes an ordinary one on the tick of its relocation's last step.
        let moves = matches!(self.state.activity, Activity::Attack(_))
            && self.state.movement.carry.is_none();
        let Some(swing) = self.state.activity.swing() else { return };
        let (attack, beat) = (swing.attack.clone(), swing.state());
        let (done, windup) = (swing.progress_through(swing.beat(), swing.beat()), swing.end_of(0));
        let (facing, plane, tick) = (self.facing(), self.def.plane, self.state.tick);
        let carry = match (&attack.kind, beat) {
            (&Kind::Charge { speed_scale }, State::Windup) => {
                let length = attack
                    .volume
                    .as_ref()
                    .and_then(|it| it.coverage())
                    .map_or(0.0, |it| it.forward.max);
                // It stops for a target in its path, and runs past one that has stepped aside.
                let room = seen.target.map(|target| seen.offset_to(&target)).and_then(|offset| {
                    let (ahead, stop) = (offset.dot(facing), length * CHARGE_CLOSES_TO);
                    (ahead >= 0.0 && offset.perp_dot(facing).abs() <= stop)
                        .then_some((ahead - stop).max(0.0))
                });
                Carry::Along(
                    facing
                        * (self.speed() * speed_scale).min(room.map_or(f64::MAX, |it| it / tick)),
                )
            }
            (&Kind::Evade { distance }, State::Windup | State::Active) if plan.swept < 1.0 => {
                let done = if beat == State::Windup && windup > 0.0 { done } else { 1.0 };
                Carry::Along(
                    -facing * distance * (done - std::mem::replace(&mut plan.swept, done)) / tick,
                )
            }
            (&Kind::Leap { radius, height }, State::Windup | State::Active) => {
                if plan.way.len() == 1 {
                    let goal = if moves {
                        self.leap_goal(attack.band.max, seen, world)
                    } else {
                        self.stance(seen.position)
                    };
                    plan.zones = smallvec![self.landing_blast(goal, radius, seen)];
                    // It follows its target through the windup, and commits as it leaves the floor.
                    if beat == State::Active {
                        plan.way = smallvec![seen.position, goal];
                    }
                }
                let (&[from, goal], true) = (&plan.way[..], moves) else { return };
                self.state.movement.altitude =
                    self.phase().relocation.hover_height + arch(done) * height;
                Carry::To(from.lerp(goal, done) + DVec3::Y * arch(done) * height)
            }
            (Kind::FlyPass { anchors, radius, height }, State::Windup | State::Active) if moves => {
                if plan.way.len() == 1 {
                    plan.way[0] = seen.position;
                    plan.way.extend(self.flight_path(anchors, seen, world));
                    let legs = plan.way[1..].windows(2);
                    plan.zones =
                        legs.map(|leg| self.strafed_strip(leg[0], leg[1], *radius)).collect();
                }
                let climbed = if beat == State::Windup { done } else { 1.0 };
                let to = match beat {
                    State::Windup => plan.way[0].lerp(plan.way[1], done),
                    _ => self.strafe(plan, done, *radius),
                };
                // From the side it flies through its anchors, and elsewhere over them.
                let mut altitude = 0.0;
                if plane.has_depth() {
                    altitude = self.flying_altitude(to, height * climbed, seen, world);
                    self.state.movement.altitude = altitude;
                }
                let ends = [plan.way[0], plan.way[plan.way.len() - 1]];
                return self.pass_through_walls(
                    plane.flatten(to + DVec3::Y * altitude),
                    ends,
                    world,
                );
            }
            (Kind::FlyPass { .. }, State::Recover) if moves => {
                self.state.movement.refuge = None;
                return;
            }
            _ => return,
        };
        if moves {
            self.state.movement.carry = Some(carry);
        }
    }

    /// Where it will stand on the target's spot, as far as the walls and the arena let it.
    fn leap_goal(&self, distance: f64, seen: &Observation, world: &mut impl World) -> DVec3 {
        let body = self.def.body;
        let Some(goal) = self.stand_by_target(distance, seen, world) else { return seen.position };
        // At the height of its head, a step or a ledge is not in the way.
        let head = self
            .def
            .plane
            .flatten(DVec3::Y * (body.heights.max + (goal.y - seen.position.y).max(0.0)));
        let reached =
            world.towards(seen.position + head, goal.with_y(seen.position.y) + head, body.radius);
        match ground(reached) == ground(goal) {
            true => goal,
            false => world
                .floor_under(self.def.plane, reached)
                .map_or(seen.position, |floor| floor - DVec3::Y * body.heights.min),
        }
    }

    /// A wide fighter lands so far from a solid target that its blast has to be moved towards that.
    fn landing_blast(&self, goal: DVec3, radius: f64, seen: &Observation) -> Zone {
        let to_target = seen.target.map_or(DVec2::ZERO, |it| ground(it.middle() - goal));
        let is_beside = to_target.length() <= self.elbow_room(seen) + self.def.body.radius;
        let shift = if is_beside {
            to_target - to_target.clamp_length_max(radius * BLAST_CLOSES_TO)
        } else {
            DVec2::ZERO
        };
        Zone::disc(goal + lift(shift, 0.0) + self.blast_offset(radius), radius)
    }

    /// Two points or more, of which the last has room to land.
    fn flight_path(
        &self,
        names: &[SmolStr],
        seen: &Observation,
        world: &mut impl World,
    ) -> Vec<DVec3> {
        let (anchors, radius) = (self.anchors(seen, world), self.def.body.radius);
        let named =
            names.iter().filter_map(|name| anchors.iter().find(|anchor| anchor.name == *name));
        let mut path: Vec<DVec3> =
            named.map(|anchor| seen.confine(anchor.position, radius)).collect();
        // From the side, an anchor that lies on the floor means just above it. In 3D each means that.
        for point in &mut path {
            let floor = world.floor_under(self.def.plane, *point);
            let standing = floor.map_or(point.y, |floor| floor.y - self.def.body.heights.min);
            point.y =
                if self.def.plane == Plane::ThreeD { standing } else { point.y.max(standing) };
        }
        if path.is_empty() {
            let distance = seen.target.map_or(0.0, |target| seen.offset_to(&target).length());
            let beyond = seen.position + lift(self.facing(), 0.0) * (distance + OVERSHOOT);
            path.push(self.walkable_towards(seen.confine(beyond, radius), seen, world));
        }
        if path.len() == 1 {
            path.insert(0, seen.position);
        }
        if !self.could_stand_at(path[path.len() - 1], world) {
            path.push(seen.position);
        }
        path
    }

    /// What a fly pass hits while its origin goes from `from` to `to`.
    fn strafed_strip(&self, from: DVec3, to: DVec3, radius: f64) -> Zone {
        let offset = self.blast_offset(radius);
        Zone::Strip { from: from + offset, to: to + offset, radius }
    }

    /// Tests the part of the path that it has flown since the last tick, and returns where that ends.
    fn strafe(&mut self, plan: &mut Plan, done: f64, radius: f64) -> DVec3 {
        let path = &plan.way[1..];
        let length: f64 = path.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        let (mut start, mut end) =
            (std::mem::replace(&mut plan.swept, done) * length, done * length);
        let mut position = path[0];
        for leg in path.windows(2) {
            let leg_length = leg[0].distance(leg[1]);
            if end >= 0.0 && start <= leg_length {
                let [from, to] =
                    [start.max(0.0), end].map(|along| leg[0].move_towards(leg[1], along));
                self.strike_zone(self.strafed_strip(from, to, radius));
                position = to;
            }
            (start, end) = (start - leg_length, end - leg_length);
        }
        if done < 1.0 { position } else { path[path.len() - 1] }
    }
}
