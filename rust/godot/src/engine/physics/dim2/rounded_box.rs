//! A box with round corners, which fits both a rectangle and a circle exactly.

use bosskit_core::math::Bounds;
use glam::DVec3;

use crate::engine::View;
use crate::engine::dimension::Body;
use crate::engine::physics::shapes;

/// All that is within `radius` of `core`.
#[derive(Clone, Copy)]
pub struct RoundedBox {
    pub core: Bounds,
    pub radius: f64,
}

impl RoundedBox {
    pub fn sharp(core: Bounds) -> Self {
        Self { core, radius: 0.0 }
    }

    /// The one around the enabled shapes of `body`, measured from its origin.
    pub fn around(body: &Body, view: View) -> Option<Self> {
        let place = body.place().with_origin(view, DVec3::ZERO);
        let shapes =
            Vec::from_iter(shapes::enabled(&body.up()).into_iter().map(|it| it.under(place)));
        let bounds = shapes.iter().filter_map(|it| it.bounds(view)).reduce(Bounds::union)?;
        Some(match &shapes[..] {
            [only] if only.is_round() => {
                let hull = only.hull(view);
                Self { core: Bounds::around(hull.points)?, radius: hull.radius }
            }
            _ => Self::sharp(bounds),
        })
    }

    pub fn bounds(self) -> Bounds {
        self.core.grown(self.radius)
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { radius: self.radius + margin, ..self }
    }

    /// One that holds all that this passes through, as it moves from `position` by `step`.
    pub fn swept(self, position: DVec3, step: DVec3) -> Self {
        let core = self.core.shifted(position);
        Self { core: core.union(core.shifted(step)), ..self }
    }

    pub fn meets(self, other: Self) -> bool {
        let gap = (self.core.min - other.core.max).max(other.core.min - self.core.max);
        gap.max(DVec3::ZERO).length_squared() <= (self.radius + other.radius).powi(2)
    }
}
