//! Which way a fighter faces, and how it turns.

use glam::{DVec2, DVec3};

use crate::definition::HitVolume;
use crate::math::{Frame, Plane, ground};

/// The body sizes that a target may be on the other side before the fighter turns round, so that a
/// target straight overhead does not make it flicker.
const DEAD_ZONE: f64 = 0.25;
/// An aim with less than this along the ground points straight up or down.
const LEAST_SIDEWAYS: f64 = 1e-6;
/// The radians within which a fighter that turns slowly has to face its target to attack, and their cosine.
const ATTACK_ANGLE: f64 = 0.35;
const ATTACK_ANGLE_COS: f64 = 0.94;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Facing {
    /// A unit vector on the ground.
    pub direction: DVec2,
    /// Which way a 2D drawing faces. It lags behind `direction` by the dead zone.
    pub is_left: bool,
    /// The dead zone in pixels, and whether the fighter only ever faces left or right.
    pub dead_zone: f64,
    pub keeps_to_lanes: bool,
}

impl Facing {
    pub fn new(is_left: bool) -> Self {
        Self {
            direction: if is_left { DVec2::NEG_X } else { DVec2::X },
            is_left,
            ..Self::default()
        }
    }

    /// Suits the facing to a body of `size`.
    pub fn fit(&mut self, size: f64, keeps_to_lanes: bool) {
        (self.dead_zone, self.keeps_to_lanes) = (DEAD_ZONE * size, keeps_to_lanes);
    }

    /// The direction in `plane`. From the side, it is left or right even half-way through a turn.
    pub fn in_plane(&self, plane: Plane) -> DVec2 {
        if (plane.has_depth() && !self.keeps_to_lanes) || self.direction.y == 0.0 {
            return self.direction;
        }
        DVec2::X * if self.is_left { -1.0 } else { 1.0 }
    }

    /// The own space of a fighter at `origin`.
    pub fn frame(&self, plane: Plane, origin: DVec3) -> Frame {
        Frame::new(origin, self.in_plane(plane))
    }

    /// The space that `volume` is measured in. A top-down hitbox is mirrored with the art.
    pub fn frame_for(&self, volume: &HitVolume, plane: Plane, origin: DVec3) -> Frame {
        let is_mirrored =
            self.is_left && plane == Plane::TopDown && matches!(volume, HitVolume::Hitbox { .. });
        Frame { is_mirrored, ..self.frame(plane, origin) }
    }

    pub fn turn_around(&mut self) {
        (self.direction, self.is_left) = (-self.direction, !self.is_left);
    }

    /// Faces exactly along `offset`.
    pub fn aim(&mut self, offset: DVec2) {
        self.face(self.allowed(offset), 0.0);
    }

    /// Faces along `aim`, unless that points straight up or down.
    pub fn follow(&mut self, aim: DVec3) {
        if ground(aim).length() > LEAST_SIDEWAYS {
            self.aim(ground(aim));
        }
    }

    /// Faces along `offset`, unless that is within the dead zone.
    pub fn turn_to(&mut self, offset: DVec2) {
        self.face(self.allowed(offset), self.dead_zone);
    }

    /// Turns towards `offset` by at most `angle` radians.
    pub fn turn_by(&mut self, offset: DVec2, angle: f64) {
        let offset = self.allowed(offset);
        if offset.length() > self.dead_zone {
            let turn = self.direction.angle_to(offset).clamp(-angle, angle);
            self.face(DVec2::from_angle(turn).rotate(self.direction), 0.0);
        }
    }

    /// Aims an attack along `offset`. A follow-up or a request does not spin round a fighter that
    /// `turns_slowly`.
    pub fn aim_attack(&mut self, offset: DVec2, turns_slowly: bool) {
        match turns_slowly && !self.can_attack_along(offset) {
            true => self.turn_by(offset, ATTACK_ANGLE),
            false => self.aim(offset),
        }
    }

    /// Whether a fighter that turns slowly has turned far enough to attack along `offset`.
    pub fn can_attack_along(&self, offset: DVec2) -> bool {
        self.alignment(offset) >= ATTACK_ANGLE_COS
    }

    /// The cosine of the angle to `offset`. Within the dead zone it is 1.
    pub fn alignment(&self, offset: DVec2) -> f64 {
        let offset = self.allowed(offset);
        if offset.length() > self.dead_zone { self.direction.dot(offset.normalize()) } else { 1.0 }
    }

    fn allowed(&self, offset: DVec2) -> DVec2 {
        if self.keeps_to_lanes { offset.with_y(0.0) } else { offset }
    }

    fn face(&mut self, offset: DVec2, dead_zone: f64) {
        if offset.length() > dead_zone {
            self.direction = offset.normalize_or(self.direction);
        }
        if offset.x.abs() > dead_zone {
            self.is_left = offset.x < 0.0;
        }
    }
}
