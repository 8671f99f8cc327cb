//! Makes 3D shapes.

use bosskit_core::math::{Span, lift};
use glam::{DQuat, DVec2, DVec3};
use godot::classes::{BoneAttachment3D, CapsuleShape3D, ConvexPolygonShape3D};
use godot::prelude::*;

use super::THINNEST;
use crate::engine::View;
use crate::engine::convert::basis;
use crate::engine::node_ref::{only, self_and_ancestors};
use crate::engine::physics::shapes::Placed;

/// Convex `pieces` of ground that face along x, as tall as `heights`, at `origin` and turned along `facing`.
pub fn arc(
    pieces: impl Iterator<Item = Vec<DVec2>>,
    heights: Span,
    view: View,
    origin: DVec3,
    facing: DVec2,
) -> Vec<Placed> {
    let place = Transform3D::IDENTITY.translated(view.to_world(origin));
    let prism = |corners: Vec<DVec2>| {
        let column = |corner: &DVec2| {
            [heights.min, heights.max.max(heights.min + THINNEST)]
                .map(|y| view.to_world(lift(facing.rotate(*corner), y)))
        };
        let mut shape = ConvexPolygonShape3D::new_gd();
        shape.set_points(&corners.iter().flat_map(column).collect());
        Placed::Dim3(shape.upcast(), place)
    };
    pieces.map(prism).collect()
}

/// The hull of `points`. They are measured from the first, as far from the world's origin they would lose precision.
pub fn convex(points: &[DVec3], view: View) -> Placed {
    let (origin, mut shape) =
        (points.first().copied().unwrap_or_default(), ConvexPolygonShape3D::new_gd());
    shape.set_points(&points.iter().map(|it| view.to_world(*it - origin)).collect());
    Placed::Dim3(shape.upcast(), Transform3D::IDENTITY.translated(view.to_world(origin)))
}

pub fn capsule(from: DVec3, to: DVec3, radius: f64, view: View) -> Placed {
    let mut capsule = CapsuleShape3D::new_gd();
    let place = fit_capsule(&mut capsule, [from, to], radius, view);
    Placed::Dim3(capsule.upcast(), place)
}

/// Sizes `capsule` to reach between two points, and returns where it goes.
pub fn fit_capsule(
    capsule: &mut CapsuleShape3D,
    [from, to]: [DVec3; 2],
    radius: f64,
    view: View,
) -> Transform3D {
    let radius = radius.max(THINNEST);
    capsule.set_radius((radius / view.unit()) as real);
    capsule.set_height(((from.distance(to).max(THINNEST) + 2.0 * radius) / view.unit()) as real);
    let turn = DQuat::from_rotation_arc(DVec3::Y, (to - from).normalize_or(DVec3::Y));
    Transform3D::new(basis(turn), view.to_world(from.midpoint(to)))
}

/// Brings `part` to where this tick's clip has put its bone. The engine would only after the hit test.
pub fn follow_bones(part: Gd<Node>) {
    for mut attachment in
        only::<BoneAttachment3D>(self_and_ancestors(part)).filter(|it| it.is_inside_tree())
    {
        attachment.on_skeleton_update();
    }
}
