//! Where a hazard will hit, for its telegraph.

use glam::DVec3;
use smallvec::{SmallVec, smallvec};

use super::instance::{Instance, shape_at};
use super::path::Path;
use super::walls::Walls;
use crate::definition::Hazard;
use crate::math::{Plane, Shape};
use crate::spec::{AtWall, Flight};
use crate::world::{SPOT_HEIGHT, WALL_GAP, World};

/// The most straight pieces in a lane, and the most seconds of flight that it shows.
const MOST_PIECES: usize = 48;
const LONGEST_TIME: f64 = 60.0;
/// A piece of a lane may take this many times as long as one that is tested for walls.
const COARSENESS: f64 = 1.5;

/// All that a `hazard` on `path` will pass through, up to where an Aim may first turn it. Each piece
/// of a lane starts where the one before ends.
pub fn warning(
    hazard: &Hazard,
    path: Path,
    plane: Plane,
    world: &mut dyn World,
) -> SmallVec<[Shape; 1]> {
    let (spec, life) = (&hazard.spec, hazard.life.min(LONGEST_TIME));
    let radius = hazard.radius_at(0.0).max(hazard.radius_at(life));
    match hazard.flight {
        Flight::Arcs => {
            smallvec![Shape::disc(plane.flatten(path.at(&hazard.trajectory, hazard.life)), radius)]
        }
        Flight::Stays if spec.length == 0.0 => smallvec![Shape::disc(path.origin, radius)],
        Flight::Stays => {
            let line = shape_at(hazard, &path, path.origin, 0.0, spec.length, plane);
            let lift =
                if spec.on_floor { plane.flatten(DVec3::Y * SPOT_HEIGHT) } else { DVec3::ZERO };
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
            let points = lane(hazard, path, life, plane, world);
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
    life: f64,
    plane: Plane,
    world: &mut dyn World,
) -> SmallVec<[DVec3; 2]> {
    let (spec, trajectory) = (&hazard.spec, &hazard.trajectory);
    let first_turn = hazard.first_turn().map_or(life, |it| it.clamp(0.0, life));
    let (mut it, mut points) =
        (Instance { age: 0.0, ..Instance::new(hazard, path, None, 0.0) }, smallvec![path.origin]);
    let mut walls = Walls { hazard, plane, world, lookahead: 0.0 };
    let longest = (trajectory.straight_time * COARSENESS).max(first_turn / MOST_PIECES as f64);
    for _ in 0..MOST_PIECES {
        let (from, age) = (it.position, first_turn.min(it.age + longest));
        let end = walls.travel(&mut it, age);
        (it.age, it.position) = (end.age, end.position);
        match end.wall {
            Some(normal) if spec.at_wall == AtWall::Bounce => {
                it.position += normal * WALL_GAP / 2.0;
                it.path.bounce(trajectory, it.age, it.position, normal);
                it.clear_until = 0.0;
            }
            Some(_) => {
                (it.age, it.position) = (first_turn, it.position.move_towards(from, WALL_GAP))
            }
            None if it.age >= first_turn && !spec.sideways => {
                it.position += it.path.direction(trajectory, it.age) * spec.length
            }
            None => {}
        }
        points.push(it.position);
        if it.age >= first_turn {
            break;
        }
    }
    points
}
