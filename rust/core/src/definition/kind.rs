//! What an attack does, with only the numbers that its kind uses.

use std::f64::consts::PI;

use glam::DVec3;
use smol_str::SmolStr;

use super::timeline::Clip;
use crate::math::Plane;

/// Distances are pixels, times seconds and angles radians.
#[allow(missing_docs)] // The fields are documented as the properties of AttackDef.
#[derive(Clone, Debug, PartialEq, strum::IntoStaticStr)]
pub enum Kind {
    Melee,
    Projectile(Shots),
    Lob {
        split: u32,
        split_radius: f64,
        flight_time: f64,
        radius: f64,
        height: f64,
    },
    Charge {
        speed_scale: f64,
    },
    Leap {
        radius: f64,
        height: f64,
    },
    /// A spout is a beam that sweeps through no angle.
    Beam {
        length: f64,
        half_angle: f64,
        radius: f64,
        interval: f64,
    },
    Burst {
        radius: f64,
    },
    Grab {
        hold_time: f64,
        interval: f64,
    },
    FlyPass {
        anchors: Vec<SmolStr>,
        radius: f64,
        height: f64,
    },
    Evade {
        distance: f64,
    },
    Clone {
        split: u32,
        radius: f64,
        life: Option<f64>,
        alpha: f64,
        clip: Option<Clip>,
    },
    Trap {
        split: u32,
        scatter: f64,
        radius: f64,
        life: f64,
        catches_owner: bool,
    },
    Heal {
        ratio: f64,
    },
}

/// The shots of a projectile attack.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shots {
    pub split: u32,
    pub volley: u32,
    pub half_angle: f64,
    pub speed: f64,
    pub radius: f64,
    pub range: f64,
}

impl Shots {
    /// The directions of one release, evenly from edge to edge around `aim`. A full circle has no edges.
    pub(crate) fn fan(self, plane: Plane, aim: DVec3) -> impl Iterator<Item = DVec3> {
        let gaps = if self.half_angle >= PI { self.split } else { self.split - 1 };
        let step = 2.0 * self.half_angle / f64::from(gaps.max(1));
        let middle = if gaps == self.split { f64::from(gaps / 2) } else { f64::from(gaps) / 2.0 };
        (0..self.split).map(move |index| plane.turn(aim, (f64::from(index) - middle) * step))
    }
}

impl Kind {
    /// Whether the attack hits with a hitbox or the arc.
    pub fn is_melee(&self) -> bool {
        matches!(self, Self::Melee | Self::Charge { .. } | Self::Grab { .. })
    }

    /// Whether the attack can hit anyone.
    pub fn hurts(&self) -> bool {
        !matches!(self, Self::Evade { .. } | Self::Clone { .. } | Self::Heal { .. })
    }
}
