//! The three views of a fight, and how each maps onto core space.

use glam::{DVec2, DVec3, Vec3Swizzles};

/// The part of a position or offset that lies on the ground plane.
pub fn ground(point: DVec3) -> DVec2 {
    point.xz()
}

/// A ground vector with a height added.
pub fn lift(ground: DVec2, height: f64) -> DVec3 {
    DVec3::new(ground.x, height, ground.y)
}

/// The height of a jump, from 0 up to 1 and back, when it is `progress` of the way through.
pub fn arch(progress: f64) -> f64 {
    4.0 * progress * (1.0 - progress)
}

/// The part of core space in which a fight is seen and fought.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Plane {
    /// The ground plane, with no height.
    #[default]
    TopDown,
    /// A slice along x, with floors and ledges.
    Side,
    /// The ground plane, with floors and ledges.
    ThreeD,
}

impl Plane {
    /// Whether bodies have a height, fall and stand on floors. Otherwise height is only drawn.
    pub fn has_height(self) -> bool {
        self != Self::TopDown
    }

    /// Whether there is room to go around things.
    pub fn has_depth(self) -> bool {
        self != Self::Side
    }

    /// What the names of its host's nodes end in.
    pub fn suffix(self) -> &'static str {
        if self == Self::ThreeD { "3D" } else { "2D" }
    }

    /// `point` without the part that this plane does not have.
    pub fn flatten(self, point: DVec3) -> DVec3 {
        match self {
            Self::TopDown => point.with_y(0.0),
            Self::Side => point.with_z(0.0),
            Self::ThreeD => point,
        }
    }

    /// `direction` turned by `angle` radians within this plane. From the side, positive is down.
    pub fn turn(self, direction: DVec3, angle: f64) -> DVec3 {
        match self {
            _ if angle == 0.0 => self.flatten(direction),
            Self::TopDown | Self::ThreeD => {
                lift(DVec2::from_angle(angle).rotate(ground(direction)), self.flatten(direction).y)
            }
            Self::Side => {
                DVec2::from_angle(-angle * direction.x.signum()).rotate(direction.xy()).extend(0.0)
            }
        }
    }

    /// Place `index` of `count` around the origin, within `radius`: on a circle, or from the side
    /// evenly to both sides.
    pub fn around(self, index: u32, count: u32, radius: f64) -> DVec3 {
        match self {
            Self::TopDown | Self::ThreeD => {
                let angle = std::f64::consts::TAU * f64::from(index) / f64::from(count);
                lift(DVec2::from_angle(angle) * radius, 0.0)
            }
            Self::Side => {
                let side = if index.is_multiple_of(2) { 1.0 } else { -1.0 };
                DVec3::X * side * radius * f64::from(index / 2 + 1) / f64::from(count.div_ceil(2))
            }
        }
    }
}
