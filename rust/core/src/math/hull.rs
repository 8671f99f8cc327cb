//! Convex hulls: the pieces of a hitbox, and the space that they sweep through.

use glam::DVec3;
use parry3d_f64::math::Pose;
use parry3d_f64::query::details::distance_support_map_support_map;
use parry3d_f64::shape::{Segment, SupportMap};
use parry3d_f64::utils::point_cloud_support_point;
use smallvec::SmallVec;

use super::bounds::Bounds;
use super::plane::Plane;
use super::shape::Upright;

/// Everything within `radius` of the convex hull of `points`. One point makes a ball, and two a capsule.
#[derive(Clone, Debug, PartialEq)]
pub struct Hull {
    /// The points, in any order.
    pub points: SmallVec<[DVec3; 8]>,
    /// The thickness around them.
    pub radius: f64,
}

impl Hull {
    /// The box that fills `bounds`.
    pub fn of_box(Bounds { min, max }: Bounds) -> Self {
        let corner =
            |index: u8| DVec3::select([1, 2, 4].map(|bit| index & bit != 0).into(), max, min);
        Self { points: (0..8).map(corner).collect(), radius: 0.0 }
    }

    /// The same hull, with each point where `place` puts it.
    pub fn map(&self, place: impl Fn(DVec3) -> DVec3) -> Self {
        Self { points: self.points.iter().copied().map(place).collect(), radius: self.radius }
    }

    /// The hull that is `share` of the way to `other`, a later pose of the same piece.
    pub fn lerp(&self, other: &Self, share: f64) -> Self {
        let points = self.points.iter().zip(&other.points).map(|(from, to)| from.lerp(*to, share));
        Self {
            points: points.collect(),
            radius: self.radius + (other.radius - self.radius) * share,
        }
    }

    /// The space that the hull passes through on a straight way to `other`.
    pub fn swept_to(&self, other: &Self) -> Self {
        let points = self.points.iter().chain(&other.points).copied().collect();
        Self { points, radius: self.radius.min(other.radius) }
    }

    /// The box around the hull, unless it has no points.
    pub fn bounds(&self) -> Option<Bounds> {
        Some(Bounds::around(self.points.iter().copied())?.grown(self.radius))
    }

    /// Whether the hull touches `body`.
    pub fn touches(&self, body: Upright, plane: Plane) -> bool {
        let height = if plane.has_height() { body.height } else { 0.0 };
        let inset = body.radius.min(height / 2.0);
        let [low, high] = [inset, height - inset].map(|y| plane.flatten(body.feet + DVec3::Y * y));
        let flat = self.map(|point| plane.flatten(point));
        let distance =
            || distance_support_map_support_map(&Pose::IDENTITY, &flat, &Segment::new(low, high));
        !flat.points.is_empty() && distance() <= self.radius + body.radius
    }
}

/// The hull without its radius.
impl SupportMap for Hull {
    fn local_support_point(&self, direction: DVec3) -> DVec3 {
        point_cloud_support_point(direction, &self.points)
    }
}
