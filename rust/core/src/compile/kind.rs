//! Compiles an attack's kind, and checks the fields that the kind uses.

use super::validation::{Subject, check_anchors};
use crate::definition::{Clip, Kind, Shots};
use crate::spec::{AttackSpec, KindName, KindSpec, Scene};

/// The most shots, impacts, decoys or traps from one release, and the most releases in a volley.
pub const MAX_SPLIT: u32 = 1000;
/// The most decoys in a ring.
pub const MAX_DECOYS: u32 = 32;

impl Kind {
    /// `size` is the attack's `hit_radius`, or what stands in for that.
    pub(super) fn compile(
        attack: &AttackSpec,
        size: f64,
        scene: &Scene,
        subject: &mut Subject,
    ) -> Self {
        const DEFAULT: KindSpec = KindSpec::DEFAULT;
        let (spec, sweep) = (&attack.kind, attack.hit_half_angle.to_radians());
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
                half_angle: if spec.name == KindName::Spout { 0.0 } else { sweep },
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
}
