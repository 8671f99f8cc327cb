//! The scale of a boss's rig, and where its extra parts go.

use bosskit_core::math::curve::{Knot, catmull_rom};
use glam::{DQuat, DVec3, EulerRot};
use smol_str::SmolStr;

use super::Builder;
use crate::format::{Instance, Part};

/// What affects only a boss's looks. Positions are pixels from its origin, with y up and z forward.
#[derive(Clone, Debug, PartialEq)]
pub struct Visuals {
    /// Multiplies the size of each rig and part, but not their positions.
    pub scale: f64,
    /// How far up the boss's own rigs are drawn. The parts' positions already include this.
    pub rise: f64,
    /// One for each copy of each part.
    pub parts: Vec<PartInstance>,
}

/// One copy of a part.
#[derive(Clone, Debug, PartialEq)]
pub struct PartInstance {
    /// The name of the part's rig.
    pub part: SmolStr,
    /// Whether the part plays the body's clips.
    pub animated: bool,
    /// The position of the part's origin.
    pub position: DVec3,
    /// The part's rotation.
    pub rotation: DQuat,
    /// The curve that the part's bones follow, relative to its origin. It may be empty.
    pub curve: Vec<Knot>,
    /// Degrees about the curve.
    pub roll: f64,
}

impl Builder<'_> {
    pub(super) fn visuals(&self) -> Visuals {
        let (rise, lone) = (self.pixels(self.boss.model_offset_y), [Instance::default()]);
        let mut parts = Vec::new();
        for part in &self.boss.parts {
            let (animated, copies) = match part {
                Part::Named(_) => (true, &[][..]),
                Part::Placed(it) => (it.animated.unwrap_or(true), &it.instances[..]),
            };
            for copy in if copies.is_empty() { &lone } else { copies } {
                let part = self.instance(part.name(), animated, copy);
                parts.push(PartInstance { position: part.position + DVec3::Y * rise, ..part });
            }
        }
        Visuals { scale: self.boss.model_scale.unwrap_or(1.0), rise, parts }
    }

    fn instance(&self, part: &str, animated: bool, copy: &Instance) -> PartInstance {
        let pixels = |point: &[f64; 3]| DVec3::from(*point) * self.host.pixels_per_unit;
        let points: Vec<_> = copy.curve.iter().flatten().map(pixels).collect();
        let [yaw, pitch] = [copy.yaw_deg, copy.pitch_deg].map(f64::to_radians);
        let (position, rotation) = match points.is_empty() {
            true => (pixels(&copy.pos), DQuat::from_euler(EulerRot::YXZ, yaw, pitch, 0.0)),
            false => (DVec3::ZERO, DQuat::IDENTITY),
        };
        let (curve, roll) = (catmull_rom(&points), copy.roll_deg);
        PartInstance { part: part.into(), animated, position, rotation, curve, roll }
    }
}
