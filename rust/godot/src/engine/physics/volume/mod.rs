//! The core's shapes as physics shapes.

pub(super) mod dim2;
pub(super) mod dim3;

use std::f64::consts::{FRAC_PI_2, TAU};

use bosskit_core::math::{Coverage, Hull, Shape, Span, arc_points, ground};
use glam::{DVec2, DVec3};
use godot::classes::Geometry2D;
use godot::prelude::*;

pub use self::dim3::follow_bones;
use super::shapes::{self, Placed};
use crate::engine::View;
use crate::engine::dimension::Area;

/// Pixels that each shape measures at least. Jolt refuses one with no thickness.
pub(super) const THINNEST: f64 = 0.1;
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
    let place = area.place();
    shapes::of(&area.up()).into_iter().map(|it| it.under(place)).collect()
}

/// `hull` as one convex shape, unless it has no area or no volume.
pub fn of_hull(hull: &Hull, view: View) -> Option<Placed> {
    match view.is_3d() {
        true => Some(dim3::convex(&rounded(hull, view), view)),
        false => Some(outline_of(hull, view)).filter(|it| it.len() > 2).map(|it| dim2::convex(&it)),
    }
}

/// The corners of `hull` in order: on screen, or in 3D on the ground.
pub fn outline_of(hull: &Hull, view: View) -> PackedVector2Array {
    convex_outline(rounded(hull, view).into_iter().map(|it| view.to_screen(it)))
}

/// The corners of the convex polygon around `points`, in order.
pub fn convex_outline(points: impl Iterator<Item = Vector2>) -> PackedVector2Array {
    let mut corners = Geometry2D::singleton().convex_hull(&points.collect());
    // The engine repeats the first corner at the end.
    corners.resize(corners.len().saturating_sub(1));
    corners
}

/// Points whose hull has the radius of `hull` too, or at most 8% less.
fn rounded(hull: &Hull, view: View) -> Vec<DVec3> {
    let (plane, steps) = (view.plane(), [-1.0, 0.0, 1.0]);
    let ways: Vec<DVec3> = match view.is_3d() {
        _ if hull.radius == 0.0 => vec![DVec3::ZERO],
        true => (0..27)
            .map(|it| {
                DVec3::new(steps[it % 3], steps[it / 3 % 3], steps[it / 9]).normalize_or_zero()
            })
            .collect(),
        false => arc_points(1.0, Span::new(0.0, TAU), 16).map(|it| plane.from_screen(it)).collect(),
    };
    hull.points
        .iter()
        .flat_map(|point| ways.iter().map(move |way| *point + *way * hull.radius))
        .collect()
}

/// The corners of a box that faces along x, as `view` shows it. From the side, down is positive.
fn rectangle(Coverage { forward, half_width, heights }: Coverage, view: View) -> Vec<DVec2> {
    let (top, bottom) =
        if view.is_side() { (-heights.max, -heights.min) } else { (-half_width, half_width) };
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
