//! Sleep: a fighter with nothing to do skips its ticks, and the host watches for what wakes it.

use glam::DVec3;

use super::Places;
use crate::math::Bounds;

/// The seconds between two checks on one sleeping fighter.
pub const LOOK_INTERVAL: f64 = 0.1;
/// The radii from a sleeping fighter's origin within which a wall that moves wakes it.
const WALL_MARGIN: f64 = 5.0;

/// What wakes a sleeping fighter. [`Fight::sleep`](crate::Fight::sleep) says when it may sleep.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sleep {
    pub(crate) position: DVec3,
    pub(crate) notice_radius: f64,
    pub(crate) body_radius: f64,
}

impl Sleep {
    /// Whether a possible target at `position` wakes the fighter.
    pub fn is_woken_by_target(&self, position: DVec3) -> bool {
        position.distance(self.position) <= self.notice_radius
    }

    /// Whether any of these possible targets wakes the fighter.
    pub fn is_woken_by_any(&self, targets: &Places) -> bool {
        targets.nearest(self.position, self.notice_radius, |_| true).is_some()
    }

    /// Whether a wall that has moved to `bounds` wakes the fighter.
    pub fn is_woken_by_wall(&self, bounds: Bounds) -> bool {
        let reach = bounds.grown(WALL_MARGIN * self.body_radius);
        reach.meets(Bounds::between(self.position, self.position))
    }
}

/// The ticks between two checks on a sleeping fighter: [`LOOK_INTERVAL`] in game time or in real
/// time, whichever is shorter.
pub fn look_period(ticks_per_second: f64, time_scale: f64) -> usize {
    ((LOOK_INTERVAL * (ticks_per_second / time_scale.max(1.0))) as usize).max(1)
}
