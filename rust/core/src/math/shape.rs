//! The one shape type behind hits, telegraphs, guides, previews and the lab.

use std::f64::consts::PI;

use glam::{DVec2, DVec3};
use parry3d_f64::query::PointQuery;
use parry3d_f64::shape::{Cuboid, Segment};

use super::bounds::{Coverage, Span};
use super::plane::{Plane, ground, lift};

/// A region in world coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// Everything within `radius` of a line. With both ends the same, it is a disc or a ball.
    Capsule {
        /// The start of the line.
        from: DVec3,
        /// The end of the line.
        to: DVec3,
        /// Half of the width.
        radius: f64,
    },
    /// A slice of a disc.
    Sector {
        /// The tip.
        center: DVec3,
        /// A unit vector from the tip to the middle of the rim.
        direction: DVec3,
        /// The distance from the tip to the rim.
        radius: f64,
        /// Radians to each side of `direction`.
        half_angle: f64,
        /// The bottom and the top, measured from the tip.
        heights: Span,
    },
    /// A box that is turned about the vertical.
    Box {
        /// The point that `coverage` is measured from.
        origin: DVec3,
        /// A unit vector on the ground that points forward.
        facing: DVec2,
        /// The size.
        coverage: Coverage,
    },
}

/// A character's body, as an upright capsule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Upright {
    /// The lowest point.
    pub feet: DVec3,
    /// Half of the width.
    pub radius: f64,
    /// The distance from the feet to the head. It is ignored top-down.
    pub height: f64,
}

impl Shape {
    /// The capsule that fills a `body` at `origin`, grown by `margin`.
    pub fn upright(origin: DVec3, body: &super::Extent, margin: f64) -> Self {
        let half = DVec3::Y * (body.heights.length() / 2.0 - body.radius).max(0.0);
        let middle = origin + body.middle();
        Self::Capsule { from: middle - half, to: middle + half, radius: body.radius + margin }
    }
    /// Everything within `radius` of `center`.
    pub fn disc(center: DVec3, radius: f64) -> Self {
        Self::Capsule { from: center, to: center, radius }
    }

    /// A sector from `center` along `reach`. It is as tall as it is wide, so that it holds whatever
    /// fans out from there.
    pub fn fan(center: DVec3, reach: DVec3, half_angle: f64) -> Self {
        let (direction, radius) = (reach.normalize_or(DVec3::X), reach.length());
        Self::Sector { center, direction, radius, half_angle, heights: Span::new(-radius, radius) }
    }

    /// The point that the shape spreads from.
    pub fn origin(self) -> DVec3 {
        match self {
            Self::Capsule { from: origin, .. }
            | Self::Sector { center: origin, .. }
            | Self::Box { origin, .. } => origin,
        }
    }

    /// The far end of the shape's middle line.
    pub fn end(self) -> DVec3 {
        match self {
            Self::Capsule { to, .. } => to,
            Self::Sector { center, direction, radius, .. } => center + direction * radius,
            Self::Box { origin, facing, coverage } => {
                origin + lift(facing * coverage.forward.max, 0.0)
            }
        }
    }

    /// The round end at which a capsule starts. Other shapes stay whole.
    pub fn tail(self) -> Self {
        if let Self::Capsule { from, radius, .. } = self { Self::disc(from, radius) } else { self }
    }

    /// The same shape, moved by `offset`.
    pub fn shifted(mut self, offset: DVec3) -> Self {
        match &mut self {
            Self::Capsule { from, to, .. } => (*from, *to) = (*from + offset, *to + offset),
            Self::Sector { center: origin, .. } | Self::Box { origin, .. } => *origin += offset,
        }
        self
    }

    /// The same shape in a space whose every length is `factor` times as long.
    pub fn scaled(self, factor: f64) -> Self {
        let span = |it: Span| Span::new(it.min * factor, it.max * factor);
        match self {
            Self::Capsule { from, to, radius } => {
                Self::Capsule { from: from * factor, to: to * factor, radius: radius * factor }
            }
            Self::Sector { center, direction, radius, half_angle, heights } => {
                let (center, radius, heights) = (center * factor, radius * factor, span(heights));
                Self::Sector { center, direction, radius, half_angle, heights }
            }
            Self::Box { origin, facing, coverage: Coverage { forward, half_width, heights } } => {
                let (forward, half_width, heights) =
                    (span(forward), half_width * factor, span(heights));
                Self::Box {
                    origin: origin * factor,
                    facing,
                    coverage: Coverage { forward, half_width, heights },
                }
            }
        }
    }

    /// The point of the shape's middle line that is nearest to `point`.
    pub fn nearest_on_axis(self, point: DVec3) -> DVec3 {
        nearest_on_segment(self.origin(), self.end(), point)
    }

    /// The pixels between the shape and `body`. Below 0 they overlap, by about that much.
    pub fn distance_to(self, body: Upright, plane: Plane) -> f64 {
        let feet = body.feet;
        let head = feet.y + if plane.has_height() { body.height } else { 0.0 };
        // The feet as seen from the shape: x is ahead, and z to either side.
        let local = |facing: DVec2| {
            let offset = ground(feet - self.origin());
            DVec3::new(offset.dot(facing), 0.0, offset.perp_dot(facing).abs())
        };
        let (to_middle, heights) = match self {
            Self::Capsule { from, to, radius } => {
                let inset = body.radius.min((head - feet.y) / 2.0);
                let [low, high] = [feet.y + inset, head - inset].map(|y| feet.with_y(y));
                // The point of the body's axis that is level with the nearest part of the capsule.
                // For a steep capsule this overestimates the distance by a pixel or two.
                let level =
                    nearest_on_segment(low, high, nearest_on_segment(from, to, low.midpoint(high)));
                return nearest_on_segment(from, to, level).distance(level) - radius - body.radius;
            }
            Self::Sector { direction, radius, half_angle, heights, .. } => {
                let (is_level, ahead) = (direction.y == 0.0, ground(direction));
                let point = local(if is_level { ahead } else { ahead.normalize_or(DVec2::X) });
                let edge = DVec2::from_angle(half_angle);
                // parry has no sector.
                let to_edge =
                    ground(point).distance(edge * ground(point).dot(edge).clamp(0.0, radius));
                let to_rim = point.length() - radius;
                let distance = match edge.perp_dot(ground(point)) > 0.0 {
                    _ if half_angle >= PI => to_rim,
                    true => to_edge,
                    false => to_rim.max(-to_edge),
                };
                (distance, heights)
            }
            Self::Box { facing, coverage: Coverage { forward, half_width, heights }, .. } => {
                let half_width = if plane.has_depth() { half_width } else { f64::MAX };
                let column = Cuboid::new(DVec3::new(forward.length() / 2.0, f64::MAX, half_width));
                let point = local(facing) - DVec3::X * forward.middle();
                (column.distance_to_local_point(point, false), heights)
            }
        };
        let heights = heights.shifted(self.origin().y);
        let clearance = (heights.min - head).max(feet.y - heights.max);
        let is_clear = plane.has_height() && clearance > 0.0;
        (to_middle - body.radius).max(if is_clear { clearance } else { f64::MIN })
    }

    /// A capsule as capsules of at most `length`, or as `most` longer ones. Other shapes stay whole.
    pub fn pieces(self, length: f64, most: u32) -> impl Iterator<Item = Self> {
        let axis = if let Self::Capsule { from, to, .. } = self { from.distance(to) } else { 0.0 };
        let count = ((axis / length).ceil() as u32).clamp(1, most);
        (0..count).map(move |index| {
            let Self::Capsule { from, to, radius } = self else { return self };
            let [from, to] =
                [index, index + 1].map(|it| from.lerp(to, f64::from(it) / f64::from(count)));
            Self::Capsule { from, to, radius }
        })
    }
}

/// The point between `from` and `to` that is nearest to `point`.
pub fn nearest_on_segment(from: DVec3, to: DVec3, point: DVec3) -> DVec3 {
    // parry panics on a segment of no length if the point is not finite.
    let segment =
        Some(Segment::new(from, to)).filter(|it| it.scaled_direction().length_squared() > 0.0);
    segment.map_or(from, |it| it.project_local_point(point, true).point)
}

/// The corners of `edges` straight edges along a circle of `radius`, between two angles in radians.
pub fn arc_points(radius: f64, angles: Span, edges: u32) -> impl Iterator<Item = DVec2> {
    let angle = move |edge| angles.min + angles.length() * f64::from(edge) / f64::from(edges);
    (0..=edges).map(move |edge| DVec2::from_angle(angle(edge)) * radius)
}
