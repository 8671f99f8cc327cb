//! Makes 2D shapes.

use glam::{DVec2, DVec3};
use godot::classes::{CapsuleShape2D, ConvexPolygonShape2D};
use godot::prelude::*;

use crate::engine::View;
use crate::engine::convert::size;
use crate::engine::physics::shapes::Placed;

/// Convex `pieces` that face right, at `origin` and turned along `facing`.
pub fn arc(
    pieces: impl IntoIterator<Item = Vec<DVec2>>,
    view: View,
    origin: DVec3,
    facing: DVec2,
) -> Vec<Placed> {
    let forward = view.direction(facing);
    // Facing left mirrors the arc; turning it instead would put its top at the bottom.
    let down = -forward.orthogonal() * forward.x.signum();
    let place = Transform2D::from_cols(forward, down, view.to_screen(origin));
    let convex = |corners: Vec<DVec2>| {
        let mut shape = ConvexPolygonShape2D::new_gd();
        shape.set_points(&corners.into_iter().map(|it| size(it / view.unit())).collect());
        Placed::Dim2(shape.upcast(), place)
    };
    pieces.into_iter().map(convex).collect()
}

pub fn convex(corners: &PackedVector2Array) -> Placed {
    let mut shape = ConvexPolygonShape2D::new_gd();
    shape.set_points(corners);
    Placed::Dim2(shape.upcast(), Transform2D::IDENTITY)
}

pub fn capsule(from: DVec3, to: DVec3, radius: f64, view: View) -> Placed {
    let mut capsule = CapsuleShape2D::new_gd();
    let place = fit_capsule(&mut capsule, [from, to], radius, view);
    Placed::Dim2(capsule.upcast(), place)
}

/// Sizes `capsule` to reach between two points, and returns where it goes.
pub fn fit_capsule(
    capsule: &mut CapsuleShape2D,
    ends: [DVec3; 2],
    radius: f64,
    view: View,
) -> Transform2D {
    let ([from, to], radius) =
        (ends.map(|it| view.to_screen(it)), view.on_screen(radius.max(super::THINNEST)));
    capsule.set_radius(radius);
    capsule.set_height(from.distance_to(to) + 2.0 * radius);
    Transform2D::from_angle_origin((to - from).orthogonal().angle(), from.lerp(to, 0.5))
}
