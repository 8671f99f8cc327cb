//! Hovering, and how far above or below the floor a fighter is.

use glam::DVec3;

use super::terrain::Terrain;
use crate::math::Plane;

/// The body sizes a second at which a fighter rises or sinks to its hover height.
const SETTLING_SPEED: f64 = 12.5;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Altitude {
    /// The pixels above the floor. Below 0 the fighter is submerged.
    pub height: f64,
    /// While it hovers: the pixels a second at which it rises on this tick, in place of falling.
    pub climb: Option<f64>,
}

impl Altitude {
    /// Whether a fighter that wants to be at `hover_height` is off the ground, or about to be.
    pub fn is_in_the_air(&self, hover_height: f64) -> bool {
        self.height != 0.0 || hover_height > 0.0
    }

    /// The pixels by which the art is drawn above the body. Where there is height, the body itself rises.
    pub fn drawn(&self, plane: Plane) -> f64 {
        if plane.has_height() { self.height.min(0.0) } else { self.height }
    }

    /// Moves towards `hover_height`. A forced move on the same tick overrides this.
    pub fn hover(&mut self, hover_height: f64, terrain: &mut Terrain) {
        let (cx, rest) = (terrain.cx, hover_height);
        let feet = terrain.seen.position + DVec3::Y * cx.body.heights.min;
        let height = match cx.plane {
            Plane::TopDown => self.height.max(0.0),
            // Gravity brings the fighter down.
            _ if rest == 0.0 => 0.0,
            _ => terrain.floor_under(feet).map_or(rest, |floor| feet.y - floor.y),
        };
        let most = SETTLING_SPEED * cx.size() * cx.tick;
        let step = (rest - height).clamp(-most, most);
        self.height = if step == rest - height { rest } else { height + step };
        self.climb = (rest > 0.0).then_some(step / cx.tick);
    }
}
