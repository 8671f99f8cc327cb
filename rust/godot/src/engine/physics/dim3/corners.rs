//! Measures a 3D shape, which the engine has no method for.

use godot::builtin::real_consts::TAU;
use godot::classes::{
    BoxShape3D, CapsuleShape3D, ConcavePolygonShape3D, ConvexPolygonShape3D, CylinderShape3D,
    SeparationRayShape3D, Shape3D, SphereShape3D,
};
use godot::prelude::*;

/// Points around each round shape. Between two points, the shape bulges by half a percent.
const RING_POINTS: u8 = 32;

/// Points whose hull is the shape. A plane and a height map have none.
pub fn corners(shape: &Gd<Shape3D>) -> Vec<Vector3> {
    let ring = |radius: real| {
        (0..RING_POINTS).map(move |at| {
            Vector2::from_angle(real::from(at) / real::from(RING_POINTS) * TAU) * radius
        })
    };
    let ball = |radius: real, y: real| {
        let rings = |Vector2 { x: a, y: b }| [(a, b, 0.0), (a, 0.0, b), (0.0, a, b)];
        ring(radius).flat_map(rings).map(move |it| Vector3::from_tuple(it) + Vector3::UP * y)
    };
    match_class! { shape.clone(),
        cuboid @ BoxShape3D => {
            let whole = Aabb::new(-cuboid.get_size() / 2.0, cuboid.get_size());
            (0..8).map(|corner| whole.get_corner(corner)).collect()
        },
        sphere @ SphereShape3D => ball(sphere.get_radius(), 0.0).collect(),
        capsule @ CapsuleShape3D => {
            let tip = capsule.get_height() / 2.0 - capsule.get_radius();
            [-tip, tip].into_iter().flat_map(|y| ball(capsule.get_radius(), y)).collect()
        },
        cylinder @ CylinderShape3D => {
            let top = cylinder.get_height() / 2.0;
            ring(cylinder.get_radius()).flat_map(|it| [-top, top].map(|y| Vector3::new(it.x, y, it.y))).collect()
        },
        ray @ SeparationRayShape3D => vec![Vector3::ZERO, Vector3::BACK * ray.get_length()],
        convex @ ConvexPolygonShape3D => convex.get_points().to_vec(),
        concave @ ConcavePolygonShape3D => concave.get_faces().to_vec(),
        _ => Vec::new(),
    }
}
