//! The core's shapes as physics shapes.

mod dim2;
mod dim3;

use std::f64::consts::FRAC_PI_2;

use bosskit_core::math::{Bounds, Coverage, Shape, Span, arc_points, ground};
use glam::DVec2;

use super::shapes::{self, Placed};
use crate::engine::View;
use crate::engine::dimension::Area;

/// The straight edges along each quarter circle. They fall at most 0.3% short of the radius.
const EDGES_PER_PIECE: u32 = 12;

/// `shape` as convex pieces, in the world.
pub fn of_shape(shape: Shape, view: View) -> Vec<Placed> {
    let (pieces, facing, heights) = match shape {
        Shape::Capsule { from, to, radius } => {
            let capsule = if view.is_3d() { dim3::capsule } else { dim2::capsule };
            return vec![capsule(from, to, radius, view)];
        }
        Shape::Sector { direction, radius, half_angle, heights, .. } => {
            (sector(radius, half_angle), ground(direction), heights)
        }
        Shape::Box { facing, coverage, .. } => {
            (vec![rectangle(coverage, view)], facing, coverage.heights)
        }
    };
    match view.is_3d() {
        true => dim3::arc(pieces.into_iter(), heights, view, shape.origin(), facing),
        false => dim2::arc(pieces, view, shape.origin(), facing),
    }
}

/// The shapes of `area`, where this tick's clip has put it.
pub fn of_area(area: &Area) -> Vec<Placed> {
    if area.is_3d() {
        dim3::follow_bones(area.node());
    }
    shapes::at(&area.up(), area.place())
}

pub fn of_bounds(bounds: Bounds, view: View) -> Placed {
    if view.is_3d() { dim3::cuboid(bounds, view) } else { dim2::rectangle(bounds, view) }
}

/// The corners of a box that faces along x, as `view` shows it. From the side, down is positive.
fn rectangle(Coverage { forward, half_width, heights }: Coverage, view: View) -> Vec<DVec2> {
    let (top, bottom) =
        if view == View::Side { (-heights.max, -heights.min) } else { (-half_width, half_width) };
    [(forward.min, top), (forward.max, top), (forward.max, bottom), (forward.min, bottom)]
        .map(DVec2::from)
        .to_vec()
}

/// The corners of each convex piece of a sector that faces along x.
fn sector(radius: f64, half_angle: f64) -> Vec<Vec<DVec2>> {
    let count = (2.0 * half_angle / FRAC_PI_2).ceil();
    let width = 2.0 * half_angle / count;
    let piece = |index: u32| {
        let angles = Span::new(0.0, width).shifted(f64::from(index) * width - half_angle);
        arc_points(radius, angles, EDGES_PER_PIECE).chain([DVec2::ZERO]).collect()
    };
    (0..count as u32).map(piece).collect()
}
