//! How far a hazard gets: the walls in its way, and the floor that it keeps to.
//!
//! A ray finds the plane of a wall, and the hazard's own path says when it crosses that. So where it
//! ends does not depend on which rays were cast, nor on the tick rate.

use glam::DVec3;

use super::instance::Instance;
use super::path::Path;
use crate::definition::{Hazard, Trajectory};
use crate::math::time::{TOLERANCE, reached};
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
const MOST_RAYS: usize = 256;
/// The pixels by which a ray is longer than its stretch at each end, so that no wall lies between two.
const OVERLAP: f64 = 0.25;
/// The body sizes of its owner that a hazard on the floor goes between two looks at it, and the highest step that it takes.
pub const STRIDE: f64 = 3.0 / 8.0;
const STEP_HEIGHT: f64 = 0.5;
/// A step of fewer pixels than this only narrows down where it is stopped.
const SHORTEST_STRIDE: f64 = 0.05;
/// The pixels by which a ray may be off.
const ROUGHNESS: f64 = 0.001;
/// How often a stretch is narrowed to find a wall.
const REFINEMENTS: usize = 16;
/// The pixels to within which that is done.
const EXACTLY: f64 = 1e-6;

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
    /// The pixels in one of the fighter's body sizes.
    pub size: f64,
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
            Flight::Flies if hazard.spec.follows_floor(self.plane) => self.along_the_floor(it, age),
            Flight::Flies if hazard.spec.at_wall != AtWall::Pass => {
                self.first_wall(it, age).unwrap_or(clear)
            }
            Flight::Flies | Flight::Arcs => {
                it.clear_until = hazard.life;
                clear
            }
        }
    }

    /// Turns `it` back from a wall with this `normal`. It is set a little clear of that wall, and of any
    /// other in a corner, because a ray does not find a wall that it starts in.
    pub fn bounce(&mut self, it: &mut Instance, normal: DVec3) {
        let (trajectory, struck) = (&self.hazard.trajectory, it.position);
        let flown = struck.distance(it.path.at(trajectory, it.path.since));
        let way = it.path.velocity(trajectory, it.age).normalize_or(-normal);
        let back = struck - way * WALL_GAP.min(flown) / 2.0;
        let room =
            self.world.surface_between(back + normal * OVERLAP / 8.0, back + normal * WALL_GAP);
        it.position = back + normal * room.map_or(WALL_GAP, |it| it.distance) / 2.0;
        it.path.bounce(trajectory, it.age, it.position - struck, normal);
        it.clear_until = 0.0;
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
                crossing(
                    &it.path,
                    trajectory,
                    [start, end],
                    it.position + way * open,
                    -way,
                    OVERLAP,
                )
                .unwrap_or(start)
            }
        };
        it.clear_until = clear_until;
        clear_until > age + TOLERANCE
    }

    /// Whether a wall, such as a door that has shut, lies across the way that `it` has taken unchecked.
    pub fn has_slipped_through(&mut self, it: &Instance) -> bool {
        let Hazard { spec, trajectory, flight, .. } = self.hazard;
        let is_on_a_floor = spec.follows_floor(self.plane);
        if self.lookahead == 0.0
            || *flight != Flight::Flies
            || spec.at_wall == AtWall::Pass
            || is_on_a_floor
        {
            return false;
        }
        let memory = if self.lookahead >= LOOKAHEAD_FROM_MEMORY { WALL_MEMORY } else { 0.0 };
        let age = (it.age - self.lookahead - memory).max(it.path.since);
        let mut before = Instance { age, clear_until: 0.0, details: None, ..*it };
        let mut exact = Walls { lookahead: 0.0, world: &mut *self.world, ..*self };
        let wall = exact.first_wall(&mut before, it.age);
        wall.is_some_and(|wall| wall.position.distance(it.path.at(trajectory, it.age)) > WALL_GAP)
    }

    fn first_wall(&mut self, it: &mut Instance, end: f64) -> Option<Arrival> {
        let (trajectory, farthest, mut start) =
            (&self.hazard.trajectory, self.farthest(it, end), it.flight_time());
        let longest = trajectory.straight_time.max((end - start) / MOST_RAYS as f64);
        for _ in 0..=MOST_RAYS {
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
        let share = 0.75 + 0.25 * (it.id % LOOKAHEAD_STEPS) as f64 / LOOKAHEAD_STEPS as f64;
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
        let age = crossing(path, trajectory, ages, from + way * open, -way, OVERLAP).unwrap_or(end);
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
        let behind = from - way * OVERLAP.min(from.distance(path.at(trajectory, path.since)));
        let wall = self.world.surface_between(behind, to + way * OVERLAP).and_then(|wall| {
            let normal = if wall.normal.dot(way) < 0.0 { wall.normal } else { -way };
            let age =
                crossing(path, trajectory, ages, behind + way * wall.distance, normal, EXACTLY)?;
            Some(Arrival { age, position: path.at(trajectory, age), wall: Some(normal) })
        });
        wall.unwrap_or(Arrival { age: end, position: to, wall: None })
    }

    /// A ledge stops a hazard on the floor as a wall does. A stride that is blocked is halved to find where.
    fn along_the_floor(&mut self, it: &Instance, end: f64) -> Arrival {
        let (trajectory, start) = (&self.hazard.trajectory, it.flight_time());
        let level = |age, here: Arrival| it.path.at(trajectory, age).with_y(here.position.y);
        let mut here = Arrival { age: start, position: it.position, wall: None };
        let strides = (level(end, here).distance(here.position) / (STRIDE * self.size)).ceil();
        let longest = (end - start) / strides.clamp(1.0, MOST_RAYS as f64);
        let mut blocked = None::<Arrival>;
        for _ in 0..2 * MOST_RAYS {
            let whole = if reached(here.age + longest, end) { end } else { here.age + longest };
            let age = blocked.map_or(whole, |it| here.age.midpoint(it.age));
            match self.stride(here.position, level(age, here)) {
                Ok(position) if age == end => return Arrival { age, position, wall: None },
                Ok(position) => {
                    // From nearer, what was in the way may be taken in a stride.
                    blocked
                        .take_if(|_| ground(position - here.position).length() > SHORTEST_STRIDE);
                    here = Arrival { age, position, wall: None };
                }
                Err(wall) => blocked = Some(Arrival { age, wall: Some(wall), ..here }),
            }
            if blocked.is_some_and(|it| level(it.age, here).distance(here.position) < ROUGHNESS) {
                break;
            }
        }
        Arrival { wall: blocked.and_then(|it| it.wall), ..here }
    }

    /// The floor at the end of a level step, or the normal of what is in the way. A step that is steep, or
    /// that ends over a gap, is taken if a whole stride could be. So the tick rate does not decide it.
    fn stride(&mut self, from: DVec3, to: DVec3) -> Result<DVec3, DVec3> {
        let (way, length) = (to - from).normalize_and_length();
        let floor = self.footing(from, to)?;
        let is_even = floor
            .is_some_and(|it| (it.y - from.y).abs() <= length * STEP_HEIGHT / STRIDE + ROUGHNESS);
        let is_taken = is_even
            || self.hazard.spec.at_wall == AtWall::Pass
            || self.footing(from, from + way * STRIDE * self.size)?.is_some();
        if is_taken { Ok(floor.unwrap_or(to)) } else { Err(-way) }
    }

    /// The floor within a step's height of `to`, or the normal of a wall on the level way there.
    fn footing(&mut self, from: DVec3, to: DVec3) -> Result<Option<DVec3>, DVec3> {
        let (way, up) = ((to - from).normalize_or_zero(), DVec3::Y * STEP_HEIGHT * self.size);
        let is_stopped = self.hazard.spec.at_wall != AtWall::Pass;
        let wall =
            is_stopped.then(|| self.world.surface_between(from + up, to + up + way * OVERLAP));
        if let Some(wall) = wall.flatten() {
            return Err(lift(ground(wall.normal), 0.0).normalize_or(-way));
        }
        let floor = self.world.floor_under(self.plane, to + up - DVec3::Y * FLOOR_SEARCH[0]);
        Ok(floor.filter(|it| from.y - it.y <= up.y))
    }
}

/// The age, between two, at which `path` goes through the plane with this `point` and `normal`, to
/// within `precision` pixels.
fn crossing(
    path: &Path,
    trajectory: &Trajectory,
    ages: [f64; 2],
    point: DVec3,
    normal: DVec3,
    precision: f64,
) -> Option<f64> {
    let at = |age: f64| (age, (path.at(trajectory, age) - point).dot(normal));
    let (mut before, mut after) = (at(ages[0]), at(ages[1]));
    if after.1 > 0.0 {
        return None;
    }
    for _ in 0..REFINEMENTS {
        if before.1 < precision {
            break;
        }
        let guess = at(before.0 + (after.0 - before.0) * before.1 / (before.1 - after.1));
        *if guess.1 > -precision { &mut before } else { &mut after } = guess;
    }
    Some(if before.1 < -after.1 { before.0 } else { after.0 })
}
