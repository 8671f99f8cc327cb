//! How far a body is from the plane of a triangle. For most triangles of a mesh, that is all it takes.

use bosskit_core::math::Hull;
use glam::DVec3;

use super::rounded_box::{RoundedBox, Separation};

/// A triangle, as seen from a body that is on one side of it.
pub struct Face {
    /// From the triangle's plane. The triangle itself is no nearer.
    pub separation: Separation,
    corners: [DVec3; 3],
    /// The point of the body's core that is nearest to the plane.
    nearest: DVec3,
}

impl Face {
    /// It is `None` unless `hull` is a triangle whose plane misses the core of `body`.
    #[inline]
    pub fn of(hull: &Hull, body: RoundedBox) -> Option<Self> {
        let corners @ [a, b, c] = <[DVec3; 3]>::try_from(&hull.points[..]).ok()?;
        let across = (b - a).cross(c - a).try_normalize()?;
        let normal = across * across.dot(body.core.min - a).signum();
        let nearest = DVec3::select(normal.cmpgt(DVec3::ZERO), body.core.min, body.core.max);
        let height = normal.dot(nearest - a);
        let separation = Separation { distance: height - body.radius - hull.radius, normal };
        (height > 0.0).then_some(Self { separation, corners, nearest })
    }

    /// Whether the body is right over the triangle, and so as far from it as from its plane.
    #[inline]
    pub fn is_under_the_body(&self) -> bool {
        let [a, b, c] = self.corners;
        let side = |(from, to): (DVec3, DVec3)| {
            (to - from).cross(self.nearest - from).dot(self.separation.normal)
        };
        let sides = [(a, b), (b, c), (c, a)].map(side);
        sides.iter().all(|it| *it >= 0.0) || sides.iter().all(|it| *it <= 0.0)
    }
}
