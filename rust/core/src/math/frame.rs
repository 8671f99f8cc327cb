//! A character's own space, in which x is ahead, y is up and z is to its right.

use glam::{DVec2, DVec3};

use super::plane::{Plane, ground, lift};

/// Where a character stands and how it is turned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// The position of its origin.
    pub origin: DVec3,
    /// A unit vector on the ground.
    pub facing: DVec2,
    /// Whether left and right are swapped, as they are in top-down art that faces left.
    pub is_mirrored: bool,
}

impl Frame {
    /// The frame of a character that is never mirrored.
    pub fn new(origin: DVec3, facing: DVec2) -> Self {
        Self { origin, facing, is_mirrored: false }
    }

    /// The same frame at `origin`.
    pub fn at(self, origin: DVec3) -> Self {
        Self { origin, ..self }
    }

    /// The character's own `offset` as an offset in the world.
    pub fn rotate(self, offset: DVec3) -> DVec3 {
        lift(self.facing * offset.x + self.right() * offset.z, offset.y)
    }

    /// The character's own `point` as a point of the world.
    pub fn to_world(self, point: DVec3) -> DVec3 {
        self.origin + self.rotate(point)
    }

    /// The reverse of [`to_world`](Self::to_world).
    pub fn to_local(self, point: DVec3) -> DVec3 {
        let offset = point - self.origin;
        DVec3::new(ground(offset).dot(self.facing), offset.y, ground(offset).dot(self.right()))
    }

    /// `frames` as seen from the first of them, and that one, which is not mirrored.
    pub fn relative(frames: &[Self]) -> Option<(Self, Vec<Self>)> {
        let base = Self { is_mirrored: false, ..*frames.first()? };
        let back = DVec2::new(base.facing.x, -base.facing.y);
        let within = |it: &Self| Self {
            origin: base.to_local(it.origin),
            facing: back.rotate(it.facing),
            ..*it
        };
        Some((base, frames.iter().map(within).collect()))
    }

    /// The frame that is `share` of the way to `other`.
    pub fn lerp(self, other: Self, share: f64) -> Self {
        let turn = DVec2::from_angle(self.facing.angle_to(other.facing) * share);
        Self {
            origin: self.origin.lerp(other.origin, share),
            facing: turn.rotate(self.facing),
            ..other
        }
    }

    fn right(self) -> DVec2 {
        if self.is_mirrored { -self.facing.perp() } else { self.facing.perp() }
    }
}

impl Plane {
    /// An offset as a designer sees it, with y down the screen. A 3D view is seen from above.
    pub fn from_screen(self, offset: DVec2) -> DVec3 {
        if self.has_depth() { lift(offset, 0.0) } else { DVec3::new(offset.x, 0.0 - offset.y, 0.0) }
    }

    /// The radians from the screen's x to `direction`.
    pub fn bearing(self, direction: DVec3) -> f64 {
        self.to_screen(direction).to_angle()
    }

    /// The reverse of [`from_screen`](Self::from_screen).
    pub fn to_screen(self, offset: DVec3) -> DVec2 {
        if self.has_depth() { ground(offset) } else { DVec2::new(offset.x, 0.0 - offset.y) }
    }
}
