//! The shapes of an attack's arc, facing right from the origin.

use std::f64::consts::FRAC_PI_2;

use bosskit_core::space::Span;
use godot::classes::{ConvexPolygonShape2D, Shape2D};
use godot::prelude::*;

use super::View;

/// Straight edges along each quarter circle. They fall at most 0.3% short of the radius.
const EDGES_PER_PIECE: usize = 12;

/// Convex pieces that make up the arc.
pub fn pieces(view: View, radius: f64, half_angle: f64, heights: Span) -> Vec<Gd<Shape2D>> {
    match view {
        // From the side, the sector's footprint is a stretch of ground.
        View::Side => {
            let back = (radius * half_angle.cos()).min(0.0);
            let (bottom, top) = (-heights.min, -heights.max);
            vec![convex([(back, top), (radius, top), (radius, bottom), (back, bottom)])]
        }
        View::TopDown => {
            let count = (2.0 * half_angle / FRAC_PI_2).ceil();
            let width = 2.0 * half_angle / count;
            let sector = |piece: usize| {
                let rim = (0..=EDGES_PER_PIECE).map(|edge| {
                    let along = piece as f64 + edge as f64 / EDGES_PER_PIECE as f64;
                    let angle = along * width - half_angle;
                    (radius * angle.cos(), radius * angle.sin())
                });
                convex(rim.chain([(0.0, 0.0)]))
            };
            (0..count as usize).map(sector).collect()
        }
    }
}

fn convex(corners: impl IntoIterator<Item = (f64, f64)>) -> Gd<Shape2D> {
    let corners = corners.into_iter().map(|(x, y)| Vector2::new(x as real, y as real));
    let mut shape = ConvexPolygonShape2D::new_gd();
    shape.set_points(&corners.collect());
    shape.upcast()
}
