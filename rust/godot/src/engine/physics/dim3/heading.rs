//! Reads and changes the heading of a 3D body.

use std::f64::consts::{PI, TAU};

use bosskit_core::math::ground;
use glam::{DVec2, DVec3};
use godot::prelude::*;

use crate::engine::View;

/// The direction on the ground in which the +Z axis of `place` points.
pub fn heading(place: Transform3D) -> DVec2 {
    ground(View::METRES.to_core(place.basis.col_c())).normalize_or(DVec2::Y)
}

/// Turns `node` about the vertical towards `wanted`, by no more than `most` radians.
pub fn turn(node: &mut Node3D, wanted: DVec2, most: f64) {
    // Angles on the ground plane run opposite to a rotation about Y.
    let angle = wanted.angle_to(heading(node.get_global_transform())).clamp(-most, most);
    if angle.abs() > 1e-5 {
        // Set the Euler angles, because repeatedly rotating the basis makes the scale drift.
        let mut rotation = node.get_rotation();
        rotation.y = ((f64::from(rotation.y) + angle + PI).rem_euclid(TAU) - PI) as real;
        node.set_rotation(rotation);
    }
}

/// The Euler angles that point +Z along `way`.
pub fn rotation_along(way: DVec3) -> Vector3 {
    Vector3::new(-way.y.atan2(ground(way).length()) as real, way.x.atan2(way.z) as real, 0.0)
}
