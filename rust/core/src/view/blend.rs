//! Where in an animation's blend space a fighter is.

use glam::{DVec2, FloatExt};

use crate::Fight;
use crate::math::Plane;

/// How a fighter moves.
#[derive(Clone, Copy, Debug)]
pub struct Locomotion {
    /// A unit vector. In 2D it is the facing on the screen. In 3D it is the way that the fighter goes,
    /// where x is to its right and y is ahead.
    direction: DVec2,
    /// Its speed, as a share of its walking speed.
    pace: f64,
    is_3d: bool,
}

impl Fight {
    /// How the fighter moves, if its body has this `velocity` along the ground.
    pub fn locomotion(&self, velocity: DVec2) -> Locomotion {
        let (facing, is_3d) = (self.facing(), self.definition().plane == Plane::ThreeD);
        let own = DVec2::new(velocity.dot(facing.perp()), velocity.dot(facing));
        let pace = Some(velocity.length() / self.phase().spec.move_speed).filter(|it| !it.is_nan());
        let direction = if is_3d { own.normalize_or(DVec2::Y) } else { facing };
        Locomotion { direction, pace: pace.unwrap_or(0.0).min(1.0), is_3d }
    }
}

/// How the points of a blend space lie.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BlendLayout {
    /// The corners of the rectangle around them.
    low: DVec2,
    high: DVec2,
    /// Whether the space has only an x axis.
    pub is_flat: bool,
    /// Whether it has a point in the middle, for standing still.
    has_a_center: bool,
    /// Whether its clips for going up are at positive y, unlike the screen.
    is_y_up: bool,
}

impl BlendLayout {
    /// The layout of `points`, each with the name of its clip. There is none without points.
    pub fn of(points: &[(DVec2, String)], is_flat: bool) -> Option<Self> {
        let places = || points.iter().map(|(place, _)| *place);
        Some(Self {
            low: places().reduce(DVec2::min)?,
            high: places().reduce(DVec2::max)?,
            is_flat,
            has_a_center: places().any(|it| it.abs_diff_eq(DVec2::ZERO, 1e-5)),
            is_y_up: points
                .iter()
                .any(|(at, clip)| at.y > 0.0 && clip.to_lowercase().ends_with("up")),
        })
    }

    /// Whether it has points to the left and to the right.
    pub fn has_both_sides(&self) -> bool {
        self.low.x < 0.0 && self.high.x > 0.0
    }

    /// The blend position that shows this locomotion.
    pub fn position(&self, Locomotion { direction, pace, is_3d }: Locomotion) -> DVec2 {
        let Self { low, high, .. } = *self;
        let (x, y) = match (self.is_flat, self.has_both_sides()) {
            (true, false) => return DVec2::X * low.x.lerp(high.x, pace),
            (true, true) => (if is_3d { direction.y } else { direction.x.signum() }, 0.0),
            (false, true) => (direction.x, direction.y),
            // Art for one side is mirrored for the other.
            (false, false) => (direction.x.copysign(low.x + high.x), direction.y),
        };
        let shares = DVec2::new(x, if self.is_y_up && !is_3d { -y } else { y });
        let length = if self.has_a_center { pace } else { 1.0 };
        shares * DVec2::select(shares.cmplt(DVec2::ZERO), -low, high) * length
    }
}
