//! How a boss's rig is sized, and where its extra pieces go.

use bosskit_core::math::curve::{Knot, catmull_rom};
use glam::{DQuat, DVec3, EulerRot};
use smol_str::SmolStr;

use super::Draft;
use crate::format::{Instance, Part};

/// What is only for show. Places are pixels from the boss's origin, with y up and z forward.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// Multiplies the size of each rig and piece, and no place.
    pub scale: f64,
    /// How far up its own rigs are drawn. The places of the pieces include this.
    pub rise: f64,
    /// One for each copy of each part.
    pub pieces: Vec<Piece>,
}

/// One copy of a part.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    /// The name of its rig.
    pub part: SmolStr,
    /// Whether it plays the body's clips.
    pub animated: bool,
    /// Where its origin is.
    pub position: DVec3,
    /// How it is turned.
    pub rotation: DQuat,
    /// What its bones are laid along, from its origin. It may be empty.
    pub curve: Vec<Knot>,
    /// Degrees about the curve.
    pub roll: f64,
}

impl Draft<'_> {
    pub(super) fn figure(&self) -> Figure {
        let (rise, lone) = (self.pixels(self.boss.model_offset_y), [Instance::default()]);
        let mut pieces = Vec::new();
        for part in &self.boss.parts {
            let (animated, copies) = match part {
                Part::Named(_) => (true, &[][..]),
                Part::Placed(piece) => (piece.animated.unwrap_or(true), &piece.instances[..]),
            };
            for copy in if copies.is_empty() { &lone } else { copies } {
                let piece = self.piece(part.name(), animated, copy);
                pieces.push(Piece { position: piece.position + DVec3::Y * rise, ..piece });
            }
        }
        Figure { scale: self.boss.model_scale.unwrap_or(1.0), rise, pieces }
    }

    fn piece(&self, part: &str, animated: bool, copy: &Instance) -> Piece {
        let pixels = |point: &[f64; 3]| DVec3::from(*point) * self.host.pixels_per_unit;
        let points: Vec<_> = copy.curve.iter().flatten().map(pixels).collect();
        let [yaw, pitch] = [copy.yaw_deg, copy.pitch_deg].map(f64::to_radians);
        let (position, rotation) = match points.is_empty() {
            true => (pixels(&copy.pos), DQuat::from_euler(EulerRot::YXZ, yaw, pitch, 0.0)),
            false => (DVec3::ZERO, DQuat::IDENTITY),
        };
        let (curve, roll) = (catmull_rom(&points), copy.roll_deg);
        Piece { part: part.into(), animated, position, rotation, curve, roll }
    }
}
