//! Where a hazard will hit, for its telegraph.

use glam::DVec3;
use smallvec::{SmallVec, smallvec};

use super::instance::{Instance, shape_at};
use super::path::Path;
use super::walls::{STRIDE, Walls};
use crate::definition::{Hazard, LONGEST_WARNING};
use crate::math::{Plane, Shape, nearest_on_segment};
use crate::spec::{AtWall, Flight};
use crate::world::{SPOT_HEIGHT, WALL_GAP, World};

/// The most straight pieces in a lane, and the most steps in which one along the floor is found.
const MOST_PIECES: usize = 48;
const MOST_STEPS: usize = 256;
/// A piece of a lane takes between these many times as long as one that is tested for walls.
const COARSENESS: [f64; 2] = [1.5, 3.0];
/// A corner of a lane that is within these pixels of the line between its neighbours is left out.
const FLAT_ENOUGH: f64 = 0.1;

/// All that a `hazard` on `path` will pass through, up to where an Aim may first turn it. Each piece
/// of a lane starts where the one before ends.
pub fn warning(
    hazard: &Hazard,
    path: Path,
    plane: Plane,
    size: f64,
    world: &mut dyn World,
) -> SmallVec<[Shape; 1]> {
    let (spec, life) = (&hazard.spec, hazard.life.min(LONGEST_WARNING));
    let radius = hazard.largest_radius(0.0, life);
    match hazard.flight {
        Flight::Arcs => {
            smallvec![Shape::disc(plane.flatten(path.at(&hazard.trajectory, hazard.life)), radius)]
        }
        Flight::Stays if spec.length == 0.0 => smallvec![Shape::disc(path.origin, radius)],
        Flight::Stays => {
            let line = shape_at(hazard, &path, path.origin, 0.0, spec.length, plane);
            let lift = if spec.on_floor {
                plane.flatten(DVec3::Y * SPOT_HEIGHT * size)
            } else {
                DVec3::ZERO
            };
            let (from, is_cut) = (line.origin(), !spec.sideways && spec.at_wall != AtWall::Pass);
            let to = if is_cut {
                world.line_of_fire(from + lift, line.end() + lift) - lift
            } else {
                line.end()
            };
            let turn = (spec.turn_rate * life)
                .to_radians()
                .clamp(-std::f64::consts::TAU, std::f64::consts::TAU);
            let middle = path.forward * (turn / 2.0).cos() + path.side * (turn / 2.0).sin();
            let swept = match spec.sideways {
                true => Shape::disc(path.origin, spec.length / 2.0 + radius),
                false => Shape::fan(from, middle * (spec.length + radius), turn.abs() / 2.0),
            };
            [Shape::Capsule { from, to, radius }]
                .into_iter()
                .chain((turn != 0.0).then_some(swept))
                .collect()
        }
        Flight::Flies => {
            let width = if spec.sideways { spec.length / 2.0 } else { 0.0 };
            let lift =
                if spec.on_floor && !plane.has_depth() { DVec3::Y * width } else { DVec3::ZERO };
            let points = lane(hazard, path, plane, size, world);
            let piece = |it: &[DVec3]| Shape::Capsule {
                from: it[0] + lift,
                to: it[1] + lift,
                radius: radius + width,
            };
            points.windows(2).map(piece).collect()
        }
    }
}

/// The corners of the line that its middle follows.
fn lane(
    hazard: &Hazard,
    path: Path,
    plane: Plane,
    size: f64,
    world: &mut dyn World,
) -> SmallVec<[DVec3; 2]> {
    let (spec, trajectory) = (&hazard.spec, &hazard.trajectory);
    let (last, is_on_a_floor) = (hazard.foreseen_time(), spec.follows_floor(plane));
    let (mut it, mut points) = (
        Instance { age: 0.0, ..Instance::new(hazard, path, None, 0.0) },
        SmallVec::from_slice(&[path.origin]),
    );
    let mut walls = Walls { hazard, plane, size, world, lookahead: 0.0 };
    let [fine, coarse] = COARSENESS.map(|it| it * trajectory.straight_time);
    let longest = (last / MOST_PIECES as f64).clamp(fine, coarse);
    for _ in 0..MOST_STEPS {
        let speed = || it.path.velocity(trajectory, it.age).length().max(STRIDE * size);
        let seconds = if is_on_a_floor { longest.min(STRIDE * size / speed()) } else { longest };
        let (from, age) = (it.position, last.min(it.age + seconds));
        let end = walls.travel(&mut it, age);
        (it.age, it.position) = (end.age, end.position);
        match end.wall {
            Some(normal) if spec.at_wall == AtWall::Bounce => walls.bounce(&mut it, normal),
            Some(_) => (it.age, it.position) = (last, it.position.move_towards(from, WALL_GAP)),
            None if it.age >= last && !spec.sideways => {
                it.position += it.path.direction(trajectory, it.age) * spec.length
            }
            None => {}
        }
        if matches!(points[..], [.., a, b] if nearest_on_segment(a, it.position, b).distance(b) < FLAT_ENOUGH)
        {
            points.pop();
        }
        points.push(it.position);
        if it.age >= last || points.len() > MOST_PIECES {
            break;
        }
    }
    points
}
