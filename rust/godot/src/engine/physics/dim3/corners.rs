//! Measures a 3D shape, which the engine has no method for.

use glam::DVec3;
use godot::classes::{
    BoxShape3D, CapsuleShape3D, ConcavePolygonShape3D, ConvexPolygonShape3D, CylinderShape3D,
    SeparationRayShape3D, Shape3D, SphereShape3D,
};
use godot::prelude::*;
use parry3d_f64::shape::{Ball, Capsule, Cuboid, Cylinder};

use crate::engine::View;

/// Points around each round shape. Between two points, the shape bulges by half a percent.
const RING_POINTS: u32 = 32;

/// Points whose hull is the shape. A plane and a height map have none.
pub fn corners(shape: &Gd<Shape3D>) -> Vec<Vector3> {
    let metres = View::METRES;
    let points =
        |(points, _): (Vec<DVec3>, _)| points.into_iter().map(|it| metres.to_world(it)).collect();
    match_class! { shape.clone(),
        it @ BoxShape3D => points(Cuboid::new(metres.to_core(it.get_size() / 2.0)).to_outline()),
        it @ SphereShape3D => points(Ball::new(it.get_radius().into()).to_outline(RING_POINTS)),
        it @ CapsuleShape3D => {
            let tip = it.get_height() / 2.0 - it.get_radius();
            points(Capsule::new_y(tip.into(), it.get_radius().into()).to_outline(RING_POINTS))
        },
        it @ CylinderShape3D => {
            let top = it.get_height() / 2.0;
            points(Cylinder::new(top.into(), it.get_radius().into()).to_outline(RING_POINTS))
        },
        it @ SeparationRayShape3D => vec![Vector3::ZERO, Vector3::BACK * it.get_length()],
        it @ ConvexPolygonShape3D => it.get_points().to_vec(),
        it @ ConcavePolygonShape3D => it.get_faces().to_vec(),
        _ => Vec::new(),
    }
}
