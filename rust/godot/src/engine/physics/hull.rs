//! A physics shape as one of the core's hulls.

use bosskit_core::math::Hull;
use godot::classes::{
    BoxShape3D, CapsuleShape2D, CapsuleShape3D, CircleShape2D, ConvexPolygonShape2D,
    CylinderShape3D, SegmentShape2D, SphereShape3D,
};
use godot::prelude::*;

use super::dim3;
use super::shapes::Placed;
use crate::engine::View;

/// The pixels of thickness that a shape gets if it may have none. An engine refuses a flat hull.
const LEAST_RADIUS: f64 = 0.25;

impl Placed {
    /// The hull around the shape. A stretched ball or capsule gets its smallest radius.
    pub fn hull(&self, view: View) -> Hull {
        match self {
            Self::Dim2(shape, place) => {
                let rect = shape.get_rect();
                let (points, radius) = match_class! { shape.clone(),
                    it @ CircleShape2D => (vec![Vector2::ZERO], it.get_radius()),
                    it @ CapsuleShape2D => {
                        let tip = Vector2::DOWN * (it.get_height() / 2.0 - it.get_radius());
                        (vec![-tip, tip], it.get_radius())
                    },
                    it @ SegmentShape2D => (vec![it.get_a(), it.get_b()], LEAST_RADIUS as real),
                    it @ ConvexPolygonShape2D => (it.get_points().to_vec(), 0.0),
                    _ => {
                        let corners = [Vector2::ZERO, Vector2::RIGHT, Vector2::ONE, Vector2::DOWN];
                        (corners.map(|it| rect.position + rect.size * it).to_vec(), 0.0)
                    },
                };
                let points = points.into_iter().map(|it| view.to_core(*place * it)).collect();
                let radius = radius * place.a.length().min(place.b.length());
                Hull { points, radius: f64::from(radius) * view.unit() }
            }
            Self::Dim3(shape, place) => {
                let scale = f64::from(
                    place.basis.get_scale().abs().to_array().into_iter().fold(real::MAX, real::min),
                );
                let scaled = |radius: real| f64::from(radius) * scale * view.unit();
                let (points, radius) = match_class! { shape.clone(),
                    it @ SphereShape3D => (vec![Vector3::ZERO], scaled(it.get_radius())),
                    it @ CapsuleShape3D => {
                        let tip = Vector3::UP * (it.get_height() / 2.0 - it.get_radius());
                        (vec![-tip, tip], scaled(it.get_radius()))
                    },
                    _ @ BoxShape3D => (dim3::corners(shape), 0.0),
                    _ @ CylinderShape3D => (dim3::corners(shape), 0.0),
                    _ => (dim3::corners(shape), LEAST_RADIUS),
                };
                Hull {
                    points: points.into_iter().map(|it| view.to_core(*place * it)).collect(),
                    radius,
                }
            }
        }
    }
}
