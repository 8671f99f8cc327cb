//! The outline of one of the core's shapes or of a hitbox: on screen, or in 3D on the ground.

use bosskit_core::definition::HitVolume;
use bosskit_core::math::{Shape, Span, arc_points, nearest_on_segment};
use glam::{DVec2, DVec3};
use godot::builtin::real_consts::{FRAC_PI_2, PI, TAU};
use godot::classes::geometry_2d::{PolyEndType, PolyJoinType};
use godot::classes::{CapsuleShape2D, CircleShape2D, ConvexPolygonShape2D, Geometry2D, Shape2D};
use godot::prelude::*;

use crate::engine::View;
use crate::engine::convert::size;
use crate::engine::dimension::Body;
use crate::engine::physics::shapes::Placed;
use crate::engine::physics::{dim3, volume};
use crate::scan::Setup;

/// A circle gets one straight edge for each pixel of its radius, within these limits.
const EDGES: [real; 2] = [12.0, 96.0];

/// The corners of `shape`.
pub fn of_shape(shape: Shape, view: View) -> Vec<Vector2> {
    let [from, to] = [shape.origin(), shape.end()].map(|it| view.to_screen(it));
    match shape {
        Shape::Capsule { radius, .. } => capsule(from, to, view.on_screen(radius)),
        Shape::Sector { half_angle, .. } => {
            let rim = rim(from, from.distance_to(to), (to - from).angle(), half_angle as real);
            rim.chain(((half_angle as real) < PI).then_some(from)).collect()
        }
        Shape::Box { .. } => footprint(volume::of_shape(shape, view).remove(0), view),
    }
}

/// The corners of each piece of the fighter's hit `volume`, where it stands.
pub fn of_volume(
    volume: &HitVolume,
    body: &Body,
    setup: &Setup,
    facing: DVec2,
) -> Vec<Vec<Vector2>> {
    let view = setup.view;
    if let HitVolume::Arc { .. } = volume {
        return vec![of_shape(volume.shape(view.plane(), body.position(view), facing), view)];
    }
    let shapes = setup.volume_shapes(body, volume, facing).into_iter();
    shapes.map(|shape| footprint(shape, view)).filter(|it| !it.is_empty()).collect()
}

/// The capsule that stands for a polygon in its mark. It starts at the point of the polygon's edge
/// that is nearest to the `attacker`.
pub fn capsule_for(corners: &[Vector2], attacker: DVec3, view: View) -> Shape {
    let (corners, attacker) =
        (corners.iter().map(|it| view.to_core(*it)), view.to_core(view.to_screen(attacker)));
    let middle = corners.clone().sum::<DVec3>() / corners.len() as f64;
    let edges = corners.clone().zip(corners.clone().cycle().skip(1));
    let on_edges = edges.map(|(from, to)| nearest_on_segment(from, to, attacker));
    let nearest = on_edges.min_by(|a, b| a.distance(attacker).total_cmp(&b.distance(attacker)));
    let (from, radius) =
        (nearest.unwrap_or(middle), corners.map(|it| it.distance(middle)).fold(0.0, f64::max));
    Shape::Capsule { from, to: from.lerp(middle, 2.0), radius }
}

/// The corners of each part of a `lane` of capsules, in which each starts where the one before ends.
/// A lane that would enclose a hole comes in several parts.
pub fn of_lane(lane: &[Shape], view: View) -> Vec<Vec<Vector2>> {
    let Some(&Shape::Capsule { from, radius, .. }) = lane.first() else { return Vec::new() };
    let line = std::iter::once(from)
        .chain(lane.iter().map(|it| it.end()))
        .map(|it| view.to_screen(it))
        .collect();
    let mut geometry = Geometry2D::singleton();
    let offset = geometry.offset_polyline_ex(&line, view.on_screen(radius));
    let parts = offset.join_type(PolyJoinType::ROUND).end_type(PolyEndType::ROUND).done();
    match lane.split_at(lane.len() / 2) {
        (first @ [_, ..], second) if parts.len() > 1 => {
            [first, second].iter().flat_map(|it| of_lane(it, view)).collect()
        }
        _ => parts.iter_shared().map(|it| it.to_vec()).collect(),
    }
}

/// `corners` as a script expects them. In 3D they lie at the height `floor`.
pub fn for_script(corners: Vec<Vector2>, floor: f64, view: View) -> Variant {
    let on_floor = |corner: &Vector2| view.to_world(view.to_core(*corner).with_y(floor));
    match view.is_3d() {
        true => corners.iter().map(on_floor).collect::<PackedVector3Array>().to_variant(),
        false => PackedVector2Array::from(corners).to_variant(),
    }
}

pub fn frame(rect: Rect2) -> Vec<Vector2> {
    let corners = [Vector2::ZERO, Vector2::RIGHT, Vector2::ONE, Vector2::DOWN];
    corners.map(|corner| rect.position + rect.size * corner).to_vec()
}

pub fn moved(corners: Vec<Vector2>, offset: Vector2) -> Vec<Vector2> {
    corners.into_iter().map(|corner| corner + offset).collect()
}

fn rim(
    center: Vector2,
    radius: real,
    bearing: real,
    half_angle: real,
) -> impl Iterator<Item = Vector2> {
    let edges = (2.0 * half_angle / TAU * radius.clamp(EDGES[0], EDGES[1])).ceil().max(1.0);
    let angles = Span::new((bearing - half_angle).into(), (bearing + half_angle).into());
    arc_points(radius.into(), angles, edges as u32).map(move |it| center + size(it))
}

pub fn capsule(from: Vector2, to: Vector2, radius: real) -> Vec<Vector2> {
    let bearing = (to - from).angle();
    let mut corners: Vec<_> = rim(to, radius, bearing, FRAC_PI_2)
        .chain(rim(from, radius, bearing + PI, FRAC_PI_2))
        .collect();
    corners.dedup_by(|a, b| a.distance_to(*b) < 0.01);
    corners
}

fn footprint(shape: Placed, view: View) -> Vec<Vector2> {
    match shape {
        Placed::Dim2(shape, place) => corners_of(shape).into_iter().map(|it| place * it).collect(),
        Placed::Dim3(shape, place) => {
            let from_above = dim3::corners(&shape)
                .into_iter()
                .map(|it| view.to_screen(view.to_core(place * it)));
            volume::convex_outline(from_above).to_vec()
        }
    }
}

fn corners_of(shape: Gd<Shape2D>) -> Vec<Vector2> {
    let rect = shape.get_rect();
    match_class! { shape,
        circle @ CircleShape2D => capsule(Vector2::ZERO, Vector2::ZERO, circle.get_radius()),
        pill @ CapsuleShape2D => {
            let tip = Vector2::DOWN * (pill.get_height() / 2.0 - pill.get_radius());
            capsule(-tip, tip, pill.get_radius())
        },
        polygon @ ConvexPolygonShape2D => polygon.get_points().to_vec(),
        _ => frame(rect),
    }
}
