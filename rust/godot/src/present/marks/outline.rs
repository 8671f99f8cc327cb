//! The outline of one of the core's shapes or of a hitbox: on screen, or in 3D on the ground.

use bosskit_core::definition::HitVolume;
use bosskit_core::math::{Shape, Span, arc_points};
use glam::{DVec2, DVec3};
use godot::builtin::real_consts::{FRAC_PI_2, PI, TAU};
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

/// In global coordinates.
#[derive(Clone)]
pub struct Outline {
    /// The point that a telegraph fills from. Every corner is visible from it.
    pub origin: Vector2,
    /// From `origin` to the far end.
    pub reach: Vector2,
    pub radius: real,
    form: Form,
}

#[derive(Clone)]
enum Form {
    Capsule,
    Sector { half_angle: real },
    Polygon(Vec<Vector2>),
}

impl Outline {
    pub fn of_shape(shape: Shape, view: View) -> Self {
        let (origin, reach) =
            (view.to_screen(shape.origin()), view.to_screen(shape.end() - shape.origin()));
        match shape {
            Shape::Capsule { radius, .. } => {
                Self { origin, reach, radius: radius as real, form: Form::Capsule }
            }
            Shape::Sector { half_angle, .. } => {
                let form = Form::Sector { half_angle: half_angle as real };
                Self { origin, reach, radius: reach.length(), form }
            }
            Shape::Box { .. } => {
                Self::of_polygon(footprint(volume::of_shape(shape, view).remove(0), view), origin)
            }
        }
    }

    /// The outlines of the fighter's hit `volume`, as if it stood at `position`.
    pub fn of_volume(
        volume: &HitVolume,
        body: &Body,
        setup: &Setup,
        facing: DVec2,
        position: DVec3,
    ) -> Vec<Self> {
        let view = setup.view;
        if let HitVolume::Arc { .. } = volume {
            return vec![Self::of_shape(volume.shape(view.plane(), position, facing), view)];
        }
        let [origin, shift] =
            [position, position - body.position(view)].map(|it| view.to_screen(it));
        let shapes = setup.volume_shapes(body, volume, facing).into_iter();
        let polygons = shapes
            .map(|shape| Vec::from_iter(footprint(shape, view).into_iter().map(|it| it + shift)));
        polygons.filter(|it| !it.is_empty()).map(|it| Self::of_polygon(it, origin)).collect()
    }

    /// The corners of each piece of the fighter's hit `volume`, where it stands.
    pub fn corners_of_volume(
        volume: &HitVolume,
        body: &Body,
        setup: &Setup,
        facing: DVec2,
    ) -> Vec<Vec<Vector2>> {
        let pieces = Self::of_volume(volume, body, setup, facing, body.position(setup.view));
        pieces.iter().map(Self::outline).collect()
    }

    pub fn outline(&self) -> Vec<Vector2> {
        match &self.form {
            Form::Capsule => capsule(self.origin, self.origin + self.reach, self.radius),
            Form::Sector { half_angle } => {
                let rim = rim(self.origin, self.reach.length(), self.reach.angle(), *half_angle);
                rim.chain((*half_angle < PI).then_some(self.origin)).collect()
            }
            Form::Polygon(corners) => corners.clone(),
        }
    }

    /// The outline of the part that has filled up at `progress`.
    pub fn filled(&self, progress: real) -> Vec<Vector2> {
        match self.form {
            Form::Capsule if self.reach.length() > self.radius => {
                capsule(self.origin, self.origin + self.reach * progress, self.radius)
            }
            _ => self.outline().into_iter().map(|it| self.origin.lerp(it, progress)).collect(),
        }
    }

    /// Clips a sector to the walls, which `first_wall` finds along each ray from the sector's tip.
    pub fn cut_by(self, mut first_wall: impl FnMut(Vector2, Vector2) -> Option<Vector2>) -> Self {
        let Form::Sector { .. } = self.form else { return self };
        let cut = |corner: Vector2| match corner == self.origin {
            true => corner,
            false => first_wall(self.origin, corner).unwrap_or(corner),
        };
        Self { form: Form::Polygon(self.outline().into_iter().map(cut).collect()), ..self }
    }

    pub fn translate(&mut self, offset: Vector2) {
        self.origin += offset;
        if let Form::Polygon(corners) = &mut self.form {
            corners.iter_mut().for_each(|corner| *corner += offset);
        }
    }

    /// A copy whose radius is multiplied by `share`.
    pub fn narrowed(&self, share: real) -> Self {
        Self { radius: self.radius * share, ..self.clone() }
    }

    /// A polygon's origin is the point of its edge that is nearest to the `attacker`.
    fn of_polygon(corners: Vec<Vector2>, attacker: Vector2) -> Self {
        let middle = corners.iter().sum::<Vector2>() / corners.len() as real;
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        let on_edges = edges.map(|(from, to)| {
            Geometry2D::singleton().get_closest_point_to_segment(attacker, *from, *to)
        });
        let origin = on_edges
            .min_by(|a, b| a.distance_to(attacker).total_cmp(&b.distance_to(attacker)))
            .unwrap_or(middle);
        let radius = corners.iter().map(|it| it.distance_to(middle)).fold(0.0, real::max);
        Self { origin, reach: (middle - origin) * 2.0, radius, form: Form::Polygon(corners) }
    }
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

fn capsule(from: Vector2, to: Vector2, radius: real) -> Vec<Vector2> {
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
            let mut hull = Geometry2D::singleton().convex_hull(&from_above.collect()).to_vec();
            // The engine repeats the first corner at the end.
            hull.pop();
            hull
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
        _ => super::ranges::frame(rect),
    }
}
