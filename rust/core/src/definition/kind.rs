//! What an attack does, with just the numbers that its kind uses.

use smol_str::SmolStr;

use super::Clip;
use crate::spec::{AttackSpec, KindName, KindSpec, Scene};
use crate::validation::{Subject, check_anchors};

/// The most shots, impacts, decoys or traps from one release, and the most releases in a volley.
pub const MAX_SPLIT: u32 = 1000;
/// The most decoys in a ring.
pub const MAX_DECOYS: u32 = 32;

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

impl Kind {
    /// `size` is the attack's `hit_radius`, or what stands in for that.
    pub(super) fn compile(
        attack: &AttackSpec,
        size: f64,
        scene: &Scene,
        subject: &mut Subject,
    ) -> Self {
        const DEFAULT: KindSpec = KindSpec::DEFAULT;
        let spec = &attack.kind;
        // Only the fields that the kind uses are checked, as only those are on show.
        macro_rules! checked {
            ($check:ident $field:ident) => {
                subject.$check(stringify!($field), spec.$field, DEFAULT.$field)
            };
        }
        match spec.name {
            KindName::Melee => Self::Melee,
            KindName::Projectile => {
                let speed = checked!(positive shot_speed);
                Self::Projectile(Shots {
                    split: subject.count("split", spec.split, MAX_SPLIT),
                    volley: subject.count("volley", spec.volley, MAX_SPLIT),
                    half_angle: checked!(non_negative fan_half_angle).min(180.0).to_radians(),
                    speed,
                    radius: checked!(positive shot_radius),
                    range: speed * checked!(positive shot_life),
                })
            }
            KindName::Lob => Self::Lob {
                split: subject.count("split", spec.split, MAX_SPLIT),
                split_radius: checked!(non_negative split_radius),
                flight_time: checked!(non_negative flight_time),
                radius: checked!(positive blast_radius),
                height: checked!(non_negative jump_height),
            },
            KindName::Charge => {
                Self::Charge { speed_scale: checked!(non_negative charge_speed_scale) }
            }
            KindName::Leap => Self::Leap {
                radius: checked!(positive blast_radius),
                height: checked!(non_negative jump_height),
            },
            KindName::BeamSweep | KindName::Spout => Self::Beam {
                length: size,
                half_angle: if spec.name == KindName::Spout {
                    0.0
                } else {
                    attack.hit_half_angle.to_radians()
                },
                radius: checked!(positive beam_width) / 2.0,
                interval: checked!(positive repeat_interval),
            },
            KindName::AoeBurst => Self::Burst { radius: size },
            KindName::Grab => Self::Grab {
                hold_time: checked!(non_negative hold_time),
                interval: checked!(positive hold_interval),
            },
            KindName::FlyPass => {
                check_anchors("anchors", &spec.anchors, scene, subject);
                Self::FlyPass {
                    anchors: spec.anchors.clone(),
                    radius: checked!(positive blast_radius),
                    height: checked!(non_negative jump_height),
                }
            }
            KindName::Evade => Self::Evade { distance: checked!(non_negative evade_distance) },
            KindName::Clone => Self::Clone {
                split: subject.count("split", spec.split, MAX_DECOYS),
                radius: checked!(non_negative ring_radius),
                life: Some(checked!(non_negative ring_life)).filter(|life| *life > 0.0),
                alpha: checked!(non_negative decoy_alpha).min(1.0),
                clip: Clip::find(scene, "animation_decoy", &spec.animation_decoy, subject),
            },
            KindName::Trap => Self::Trap {
                split: subject.count("split", spec.split, MAX_SPLIT),
                scatter: checked!(non_negative scatter_radius),
                radius: checked!(positive trap_radius),
                life: checked!(positive trap_life),
                catches_owner: spec.self_trap,
            },
            KindName::Heal => Self::Heal { ratio: checked!(non_negative heal_ratio) },
        }
    }

    /// Whether it hits with a hitbox or the arc.
    pub fn is_melee(&self) -> bool {
        matches!(self, Self::Melee | Self::Charge { .. } | Self::Grab { .. })
    }

    /// Whether it can hit anyone.
    pub fn hurts(&self) -> bool {
        !matches!(self, Self::Evade { .. } | Self::Clone { .. } | Self::Heal { .. })
    }
}
