//! The shape of a body: a box whose edges may be round.

use bosskit_core::math::{Bounds, Extent, Hull, Plane};
use glam::DVec3;
use parry3d_f64::math::Pose;
use parry3d_f64::query::details::contact_support_map_support_map;
use parry3d_f64::shape::Cuboid;

/// Everything within `radius` of a box along the axes. Balls and upright capsules are such shapes too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoundedBox {
    /// The box inside.
    pub core: Bounds,
    /// The thickness around it.
    pub radius: f64,
}

/// How far apart two shapes are.
#[derive(Clone, Copy, Debug)]
pub struct Separation {
    /// The pixels between them. Below 0 they overlap by that much.
    pub distance: f64,
    /// The unit vector that points from the other shape towards the body.
    pub normal: DVec3,
}

impl RoundedBox {
    /// A shape with no size.
    pub(crate) fn point(at: DVec3) -> Self {
        Self { core: Bounds { min: at, max: at }, radius: 0.0 }
    }

    /// The shape that fills `bounds` in `plane`, with edges as round as `radius` or as fits.
    pub fn filling(bounds: Bounds, radius: f64, plane: Plane) -> Self {
        let radius = radius.min(match plane {
            Plane::ThreeD => bounds.size().min_element() / 2.0,
            _ => plane.to_screen(bounds.size()).abs().min_element() / 2.0,
        });
        let Bounds { min, max } = bounds.grown(-radius);
        Self { core: Bounds { min: plane.flatten(min), max: plane.flatten(max) }, radius }
    }

    /// The shape of a body of which only the `extent` is known. It is round unless it is seen from the side.
    pub(crate) fn of_extent(extent: Extent, plane: Plane) -> Self {
        let half = DVec3::new(extent.radius, extent.heights.length() / 2.0, extent.radius);
        let bounds = Bounds::between(extent.middle() - half, extent.middle() + half);
        Self::filling(bounds, if plane.has_depth() { extent.radius } else { 0.0 }, plane)
    }

    #[inline]
    pub(crate) fn shifted(self, offset: DVec3) -> Self {
        Self { core: self.core.shifted(offset), ..self }
    }

    pub(crate) fn scaled(self, factor: f64) -> Self {
        Self { core: self.core.scaled(factor), radius: self.radius * factor }
    }

    pub(crate) fn grown(self, margin: f64) -> Self {
        Self { radius: self.radius + margin, ..self }
    }

    /// The box around it. In 2D that has a thickness, which nothing depends on.
    #[inline]
    pub(crate) fn bounds(self) -> Bounds {
        self.core.grown(self.radius)
    }

    pub(crate) fn hull(self) -> Hull {
        Hull { radius: self.radius, ..Hull::of_box(self.core) }
    }

    #[inline]
    pub(crate) fn separation_from(self, other: Self) -> Separation {
        let (own, core) = (self.core, other.core);
        let (above, below) = (own.min - core.max, core.min - own.max);
        let (gaps, signs) = (above.max(below), (above - below).signum());
        let (normal, distance) = match gaps.max_element() {
            widest if widest > 0.0 => (gaps.max(DVec3::ZERO) * signs).normalize_and_length(),
            shallowest => (DVec3::AXES[gaps.max_position()] * signs, shallowest),
        };
        Separation { distance: distance - self.radius - other.radius, normal }
    }

    /// This is `None` if the two touch in a way that has no direction.
    pub(crate) fn separation_from_hull(self, hull: &Hull) -> Option<Separation> {
        let (place, core) =
            (Pose::from_translation(self.core.middle()), Cuboid::new(self.core.size() / 2.0));
        let contact = contact_support_map_support_map(&place, hull, &core, f64::MAX)?;
        let distance = contact.dist - self.radius - hull.radius;
        Some(Separation { distance, normal: contact.normal1 })
    }
}
