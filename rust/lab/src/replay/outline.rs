//! Draws the core's shapes as SVG paths, from the side or from above.

use std::f64::consts::TAU;
use std::fmt::Write;

use bosskit_core::math::{Frame, Hull, Plane, Shape, Span, arc_points, ground};
use glam::{DVec2, DVec3};
use parry3d_f64::shape::SupportMap;

/// The directions in which the outline of a hull is found.
const DIRECTIONS: u32 = 24;

/// The data of one SVG path, in whole pixels. All its parts wind the same way, so they add up.
#[derive(Clone, Debug)]
pub struct Outline {
    plane: Plane,
    pub data: String,
}

/// Where `point` is drawn.
pub fn on_screen(point: DVec3, plane: Plane) -> DVec2 {
    if plane == Plane::Side { DVec2::new(point.x, -point.y) } else { ground(point) }
}

impl Outline {
    pub fn new(plane: Plane) -> Self {
        Self { plane, data: String::new() }
    }

    pub fn add_polygon(&mut self, corners: impl IntoIterator<Item = DVec2>) {
        let mut corners = Vec::from_iter(corners.into_iter().map(|it| it.round().as_ivec2()));
        corners.dedup();
        for (index, corner) in corners.iter().enumerate() {
            _ = write!(
                self.data,
                "{}{} {}",
                if index == 0 { 'M' } else { ' ' },
                corner.x,
                corner.y
            );
        }
        self.data.push('Z');
    }

    pub fn add_hull(&mut self, hull: &Hull) {
        let flat = hull.map(|it| on_screen(it, self.plane).extend(0.0));
        // Half a step off the axes, no direction is square to the side of a box.
        let ways = (0..DIRECTIONS)
            .map(|it| DVec2::from_angle(TAU * (f64::from(it) + 0.5) / f64::from(DIRECTIONS)));
        if !flat.points.is_empty() {
            self.add_polygon(ways.map(|way| {
                flat.local_support_point(way.extend(0.0)).truncate() + way * hull.radius
            }));
        }
    }

    /// A disc, or with a `thickness` the ring inside its edge.
    pub fn add_disc(&mut self, center: DVec3, radius: f64, thickness: f64) {
        let center = on_screen(center, self.plane).round();
        let inner = (thickness > 0.0 && thickness < radius).then_some((radius - thickness, 0));
        for (radius, sweep) in [(radius, 1)].into_iter().chain(inner) {
            let (radius, y) = (radius.round().max(1.0), center.y + 0.0);
            _ = write!(
                self.data,
                "M{} {y}a{radius} {radius} 0 1 {sweep} 0 {}Z",
                center.x - radius,
                if sweep == 1 { ".1" } else { "-.1" }
            );
        }
    }

    pub fn add_shape(&mut self, shape: Shape) {
        match shape {
            Shape::Capsule { from, to, radius } if from.distance(to) < 1.0 => {
                self.add_disc(from, radius, 0.0)
            }
            Shape::Capsule { from, to, radius } => {
                self.add_hull(&Hull { points: [from, to][..].into(), radius })
            }
            Shape::Box { origin, facing, coverage } => {
                self.add_hull(
                    &Hull::of_box(coverage.bounds())
                        .map(|it| Frame::new(origin, facing).to_world(it)),
                );
            }
            Shape::Sector { center, direction, radius, half_angle, .. } => {
                let [tip, ahead] = [center, direction].map(|it| on_screen(it, self.plane));
                let rim = arc_points(
                    radius,
                    Span::new(-half_angle, half_angle).shifted(ahead.to_angle()),
                    DIRECTIONS,
                );
                self.add_polygon(rim.map(|it| tip + it).chain([tip]));
            }
        }
    }
}
