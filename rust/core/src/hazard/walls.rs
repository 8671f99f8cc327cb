//! How far a hazard gets: the walls in its way, and the floor that it keeps to.
//!
//! A ray finds the plane of a wall, and the hazard's own path says when it crosses that. So where it
//! ends does not depend on which rays were cast, nor on the tick rate.

use glam::DVec3;

use super::instance::Instance;
use super::path::Path;
use crate::definition::{Hazard, Trajectory};
use crate::math::time::TOLERANCE;
use crate::math::{Plane, ground, lift};
use crate::spec::{AtWall, Flight};
use crate::world::{FLOOR_SEARCH, WALL_GAP, WALL_MEMORY, World};

/// The seconds of flight that a hazard looks ahead for walls, at most.
const LOOKAHEAD: f64 = 0.5;
/// Up to this many hazards look for walls on every tick. More look further ahead, and less often.
const RAYS_PER_TICK: usize = 16;
/// From this lookahead on, the host's memory of the walls is good enough.
const LOOKAHEAD_FROM_MEMORY: f64 = 0.1;
/// A stretch that is only checked against that memory may last this many times as long as a straight one.
const LONGEST_SAG: f64 = 4.0;
/// Hazards that leave together look ahead by this many different times, to spread the work.
const LOOKAHEAD_STEPS: u64 = 16;
/// The most straight stretches, or strides along the floor, in one tick of one hazard.
const MOST_STRETCHES: usize = 256;
/// The pixels by which a ray is longer than its stretch at each end, so that no wall lies between two.
const OVERLAP: f64 = 0.25;
/// The pixels that a hazard on the floor goes between two looks at it, and the highest step that it takes.
const STRIDE: f64 = 12.0;
const STEP_HEIGHT: f64 = 16.0;
/// How often a stretch is halved to find a ledge, or narrowed to find a wall.
const REFINEMENTS: usize = 16;

/// Where a stretch of flight ends.
#[derive(Clone, Copy)]
pub struct Arrival {
    pub age: f64,
    pub position: DVec3,
    /// The normal of the wall that has stopped it.
    pub wall: Option<DVec3>,
}

/// The walls, as one resource's hazards meet them.
pub struct Walls<'a> {
    pub hazard: &'a Hazard,
    pub plane: Plane,
    pub world: &'a mut dyn World,
    /// The seconds beyond a stretch's end that may be looked at too.
    pub lookahead: f64,
}

/// The seconds that each of `count` hazards looks ahead by, in ticks of `delta` seconds.
pub fn lookahead(count: usize, delta: f64) -> f64 {
    (delta * (2 * (count / RAYS_PER_TICK)) as f64).min(LOOKAHEAD)
}

impl Walls<'_> {
    /// How far `it` gets on its way to `age`.
    pub fn travel(&mut self, it: &mut Instance, age: f64) -> Arrival {
        let (hazard, path) = (self.hazard, it.path);
        let clear = Arrival { age, position: path.at(&hazard.trajectory, age), wall: None };
        match hazard.flight {
            Flight::Stays => Arrival { position: it.position, ..clear },
            Flight::Flies if hazard.spec.on_floor && self.plane.has_height() => {
                self.along_the_floor(it, age)
            }
            Flight::Flies if hazard.spec.at_wall != AtWall::Pass => {
                self.first_wall(it, age).unwrap_or(clear)
            }
            Flight::Flies | Flight::Arcs => {
                it.clear_until = hazard.life;
                clear
            }
        }
    }

    /// Looks at the host's memory of the walls, and returns whether the way of `it` is clear beyond `age`.
    pub fn is_surely_clear(&mut self, it: &mut Instance, age: f64) -> bool {
        let (trajectory, start) = (&self.hazard.trajectory, it.age);
        let end = self.farthest(it, age).min(start + LONGEST_SAG * trajectory.straight_time);
        let (to, sag) = (it.path.at(trajectory, end), trajectory.sag(end - start) * it.path.scale);
        let open = if end > age { self.open_distance(it.position, to, sag) } else { 0.0 };
        let clear_until = match open {
            0.0 => return false,
            f64::INFINITY => end,
            _ => {
                let way = (to - it.position).normalize_or_zero();
                crossing(&it.path, trajectory, [start, end], it.position + way * open, -way)
                    .unwrap_or(start)
            }
        };
        it.clear_until = clear_until;
        clear_until > age + TOLERANCE
    }

    /// Whether a wall, such as a door that has shut, lies across the way that `it` has taken unchecked.
    pub fn has_slipped_through(&mut self, it: &Instance) -> bool {
        let Hazard { spec, trajectory, flight, .. } = self.hazard;
        let is_on_a_floor = spec.on_floor && self.plane.has_height();
        if self.lookahead == 0.0
            || *flight != Flight::Flies
            || spec.at_wall == AtWall::Pass
            || is_on_a_floor
        {
            return false;
        }
        let age = (it.age - self.lookahead - WALL_MEMORY).max(it.path.since);
        let mut before = Instance { age, clear_until: 0.0, details: None, ..*it };
        let mut exact = Walls { lookahead: 0.0, world: &mut *self.world, ..*self };
        let wall = exact.first_wall(&mut before, it.age);
        wall.is_some_and(|wall| wall.position.distance(it.path.at(trajectory, it.age)) > WALL_GAP)
    }

    fn first_wall(&mut self, it: &mut Instance, end: f64) -> Option<Arrival> {
        let (trajectory, farthest, mut start) =
            (&self.hazard.trajectory, self.farthest(it, end), it.flight_time());
        let longest = trajectory.straight_time.max((end - start) / MOST_STRETCHES as f64);
        for _ in 0..=MOST_STRETCHES {
            if it.clear_until >= end {
                break;
            }
            let horizon = farthest.min(start + longest);
            match self.look(&it.path, [start, horizon], end) {
                Arrival { age, wall: Some(_), .. } if age > end => {
                    it.clear_until = end.max(age - TOLERANCE)
                }
                wall @ Arrival { wall: Some(_), .. } => return Some(wall),
                Arrival { age, .. } => it.clear_until = age,
            }
            start = horizon;
        }
        None
    }

    /// The age up to which `it` may look for walls, on its way to `age`.
    fn farthest(&self, it: &Instance, age: f64) -> f64 {
        let share = 0.5 + 0.5 * (it.id % LOOKAHEAD_STEPS) as f64 / LOOKAHEAD_STEPS as f64;
        (age + self.lookahead * share).min(self.hazard.life.max(age))
    }

    fn open_distance(&mut self, from: DVec3, to: DVec3, margin: f64) -> f64 {
        if self.lookahead >= LOOKAHEAD_FROM_MEMORY {
            self.world.open_distance(from, to, margin + WALL_GAP)
        } else {
            0.0
        }
    }

    /// How far the straight stretch between two `ages` is clear. No ray is cast if it surely is until `needed`.
    fn look(&mut self, path: &Path, ages @ [start, end]: [f64; 2], needed: f64) -> Arrival {
        let trajectory = &self.hazard.trajectory;
        let (from, to) = (path.at(trajectory, start), path.at(trajectory, end));
        let clear = Arrival { age: end, position: to, wall: None };
        let (way, length) = (to - from).normalize_and_length();
        if length == 0.0 {
            return clear;
        }
        let open = self.open_distance(from, to, 0.0);
        if open >= length {
            return clear;
        }
        let age = crossing(path, trajectory, ages, from + way * open, -way).unwrap_or(end);
        if age >= needed {
            return Arrival { age, ..clear };
        }
        if self.hazard.spec.at_wall != AtWall::Bounce || trajectory.straight_time.is_infinite() {
            return self.cast(path, ages);
        }
        // A curve strays from its ray, and must not bounce off one wall while it is inside another. So
        // its rays are short, and the last one ends where it does.
        let first = self.cast(path, [start, end.min(needed)]);
        let nearer = first.wall.map(|_| self.cast(path, [start, first.age]));
        nearer.filter(|it| it.wall.is_some()).unwrap_or(first)
    }

    /// Casts a ray between where `path` is at two `ages`.
    fn cast(&mut self, path: &Path, ages @ [start, end]: [f64; 2]) -> Arrival {
        let trajectory = &self.hazard.trajectory;
        let (from, to) = (path.at(trajectory, start), path.at(trajectory, end));
        let way = (to - from).normalize_or_zero();
        let behind = if start > path.since { from - way * OVERLAP } else { from };
        let wall = self.world.surface_between(behind, to + way * OVERLAP).and_then(|wall| {
            let normal = if wall.normal.dot(way) < 0.0 { wall.normal } else { -way };
            let age = crossing(path, trajectory, ages, behind + way * wall.distance, normal)?;
            Some(Arrival { age, position: path.at(trajectory, age), wall: Some(normal) })
        });
        wall.unwrap_or(Arrival { age: end, position: to, wall: None })
    }

    /// A ledge stops a hazard on the floor as a wall does.
    fn along_the_floor(&mut self, it: &Instance, end: f64) -> Arrival {
        let (trajectory, start) = (&self.hazard.trajectory, it.flight_time());
        let level = (it.path.at(trajectory, end) - it.position).with_y(0.0);
        let strides = (level.length() / STRIDE).ceil().clamp(1.0, MOST_STRETCHES as f64);
        let mut here = Arrival { age: start, position: it.position, wall: None };
        for stride in 1..=strides as u32 {
            let mut blocked = start + (end - start) * f64::from(stride) / strides;
            let next = self.stride(&it.path, here.position, blocked);
            if next.wall.is_none() {
                here = next;
                continue;
            }
            for _ in 0..REFINEMENTS {
                match self.stride(&it.path, here.position, here.age.midpoint(blocked)) {
                    Arrival { age, wall: Some(_), .. } => blocked = age,
                    nearer => here = nearer,
                }
            }
            return Arrival { wall: next.wall, ..here };
        }
        here
    }

    /// One step along the floor, from `from` to where `path` is at `age`.
    fn stride(&mut self, path: &Path, from: DVec3, age: f64) -> Arrival {
        let level = path.at(&self.hazard.trajectory, age).with_y(from.y);
        let (way, up) = ((level - from).normalize_or_zero(), DVec3::Y * STEP_HEIGHT);
        let floor = self.world.floor_under(self.plane, level + up - DVec3::Y * FLOOR_SEARCH[0]);
        let floor = floor.filter(|it| from.y - it.y <= STEP_HEIGHT);
        let mut wall = || {
            let wall = self.world.surface_between(from + up, level + up + way * OVERLAP);
            let facing = wall.map(|it| lift(ground(it.normal), 0.0).normalize_or(-way));
            facing.or(floor.is_none().then_some(-way))
        };
        let wall = if self.hazard.spec.at_wall == AtWall::Pass { None } else { wall() };
        Arrival { age, position: floor.unwrap_or(level), wall }
    }
}

/// The age, between two, at which `path` goes through the plane with this `point` and `normal`.
fn crossing(
    path: &Path,
    trajectory: &Trajectory,
    ages: [f64; 2],
    point: DVec3,
    normal: DVec3,
) -> Option<f64> {
    const CLOSE_ENOUGH: f64 = 1e-6;
    let at = |age: f64| (age, (path.at(trajectory, age) - point).dot(normal));
    let (mut before, mut after) = (at(ages[0]), at(ages[1]));
    if after.1 > 0.0 {
        return None;
    }
    for _ in 0..REFINEMENTS {
        if before.1 < CLOSE_ENOUGH {
            break;
        }
        let guess = at(before.0 + (after.0 - before.0) * before.1 / (before.1 - after.1));
        *if guess.1 > -CLOSE_ENOUGH { &mut before } else { &mut after } = guess;
    }
    Some(if before.1 < -after.1 { before.0 } else { after.0 })
}
