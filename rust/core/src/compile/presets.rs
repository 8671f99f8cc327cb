//! The kinds of attack. Each is a preset: a few effects, made from the attack's own fields.

use glam::DVec2;
use smol_str::format_smolstr;

use super::effect::MAX_SUMMON_COUNT;
use super::setting::MAX_SPLIT;
use super::validation::{Subject, check_anchors};
use crate::spec::ActionSpec::{Adjust, Emit, Move, Strike, Summon};
use crate::spec::*;

/// The seconds before a trap is armed, so that one that is laid underfoot can be walked out of.
const ARMING_TIME: f64 = 0.8;
/// Stands in for a 0 where that would turn an effect into another sort, as no height does a lob.
const NEXT_TO_NOTHING: f64 = 1e-4;

impl AttackSpec {
    /// The field that sets the size of its kind's hit, and that size.
    pub fn size(&self) -> (&'static str, f64) {
        match self.kind.name {
            KindName::Lob | KindName::Leap | KindName::FlyPass => {
                ("blast_radius", self.kind.blast_radius)
            }
            _ if self.hit_radius > 0.0 => ("hit_radius", self.hit_radius),
            // Its reach is mostly the run-up.
            KindName::Charge => ("hit_radius", self.reach.min(Self::DEFAULT.reach)),
            _ => ("hit_radius", self.reach),
        }
    }
}

/// The effects of the attack's kind. A kind may also add to the attack's `cancel_if`.
pub(super) fn apply(
    attack: &mut AttackSpec,
    scene: &Scene,
    subject: &mut Subject,
) -> Vec<EffectSpec> {
    let kind = &attack.kind;
    // Only the fields that the kind uses are checked, as only those are on show.
    macro_rules! checked {
        ($check:ident $field:ident) => {
            subject.$check(stringify!($field), kind.$field, KindSpec::DEFAULT.$field)
        };
    }
    let (damage, knockback, freeze) = (attack.damage, attack.knockback, attack.freeze);
    let hit = HitSpec { damage, knockback, freeze, tags: Vec::new() };
    let swing = StrikeSpec {
        shape: match attack.hit_shape {
            HitShape::Hitbox => StrikeShape::Hitbox,
            HitShape::Arc => StrikeShape::Arc,
            HitShape::Nothing => StrikeShape::Nothing,
        },
        hitbox_path: attack.hitbox_path.clone(),
        radius: attack.size().1,
        half_angle: attack.hit_half_angle,
        hit: hit.clone(),
        ..StrikeSpec::DEFAULT
    };
    let circle = |radius| {
        Strike(StrikeSpec {
            shape: StrikeShape::Circle,
            radius,
            hit: hit.clone(),
            ..StrikeSpec::DEFAULT
        })
    };
    let hazard = HazardSpec { hit: hit.clone(), ..HazardSpec::DEFAULT };
    let emit = |hazard, count| EmitSpec { hazard: Some(hazard), count, ..EmitSpec::DEFAULT };
    let once = ScheduleSpec { beat: EffectBeat::Active, ..ScheduleSpec::DEFAULT };
    let active = ScheduleSpec { duration: AUTO, ..once.clone() };
    let windup = ScheduleSpec { beat: EffectBeat::Windup, ..active.clone() };

    let effects = match kind.name {
        KindName::Timeline => vec![],
        KindName::Melee => vec![(active, Strike(swing))],
        KindName::Projectile => {
            let (speed, count) =
                (checked!(positive shot_speed), subject.count("split", kind.split, MAX_SPLIT));
            let repeat = subject.count("volley", kind.volley, MAX_SPLIT) as i32;
            let spread = 2.0 * checked!(non_negative fan_half_angle).min(180.0);
            let (radius, life) = (checked!(positive shot_radius), checked!(positive shot_life));
            // A chain's looping part fires one shot for each pass. A fan waits for the release.
            let when = match count == 1 && super::chain::has_loop(attack) {
                true => ScheduleSpec { beat: EffectBeat::EachLoop, from_end: true, ..once },
                false => ScheduleSpec { repeat, repeat_every: AUTO, ..once },
            };
            let shots = emit(HazardSpec { speed, radius, life, ..hazard }, count);
            vec![(when, Emit(EmitSpec { spread, aim: AimAt::Facing, ..shots }))]
        }
        KindName::Lob => {
            let count = subject.count("split", kind.split, MAX_SPLIT);
            let (ring_radius, life) =
                (checked!(non_negative split_radius), checked!(non_negative flight_time));
            let radius = checked!(positive blast_radius);
            let arc_height = checked!(non_negative jump_height).max(NEXT_TO_NOTHING);
            let lob = emit(HazardSpec { speed: 0.0, arc_height, radius, life, ..hazard }, count);
            let ring_radius = if count > 1 { ring_radius } else { 0.0 };
            vec![(once, Emit(EmitSpec { ring_radius, hits_once: true, ..lob }))]
        }
        KindName::Charge => {
            let speed_scale = checked!(non_negative charge_speed_scale);
            let run =
                MoveSpec { distance: 0.0, speed_scale, stop_short: AUTO, ..MoveSpec::DEFAULT };
            vec![(windup, Move(run)), (active, Strike(swing))]
        }
        KindName::Leap => {
            let radius = checked!(positive blast_radius);
            let height = checked!(non_negative jump_height).max(NEXT_TO_NOTHING);
            let jump = MoveSpec { goal: Goal::Target, height, ..MoveSpec::DEFAULT };
            vec![(active, Move(jump)), (ScheduleSpec { from_end: true, ..once }, circle(radius))]
        }
        KindName::BeamSweep | KindName::Spout => {
            let sweep =
                if kind.name == KindName::Spout { 0.0 } else { 2.0 * attack.hit_half_angle };
            let (width, rehit_interval) =
                (checked!(positive beam_width), checked!(positive repeat_interval));
            let beam =
                StrikeSpec { shape: StrikeShape::Beam, sweep, width, rehit_interval, ..swing };
            vec![(active, Strike(beam))]
        }
        KindName::AoeBurst => vec![(once, circle(swing.radius))],
        KindName::Grab => {
            let (hold_time, hold_interval) =
                (checked!(non_negative hold_time), checked!(positive hold_interval));
            vec![(active, Strike(StrikeSpec { hold_time, hold_interval, ..swing }))]
        }
        KindName::FlyPass => {
            check_anchors("anchors", &kind.anchors, scene, subject);
            let (radius, height) =
                (checked!(positive blast_radius), checked!(non_negative jump_height));
            let place = PlaceSpec { anchors: kind.anchors.clone(), ..PlaceSpec::DEFAULT };
            let flight = MoveSpec { goal: Goal::Path, height, place, ..MoveSpec::DEFAULT };
            vec![(active.clone(), Move(flight)), (active, circle(radius))]
        }
        KindName::Evade => {
            let distance = checked!(non_negative evade_distance);
            vec![(windup, Move(MoveSpec { goal: Goal::Back, distance, ..MoveSpec::DEFAULT }))]
        }
        KindName::Clone => {
            let ring = SummonSpec {
                count: subject.count("split", kind.split, MAX_SUMMON_COUNT),
                origin: Origin::Target,
                ring_radius: checked!(non_negative ring_radius),
                life: checked!(non_negative ring_life),
                decoy_alpha: checked!(non_negative decoy_alpha),
                animation_decoy: kind.animation_decoy.clone(),
                ..SummonSpec::DEFAULT
            };
            vec![(once, Summon(ring))]
        }
        KindName::Trap => {
            let count = subject.count("split", kind.split, MAX_SPLIT);
            let scatter = checked!(non_negative scatter_radius);
            let place = PlaceSpec { scatter, offset: DVec2::ZERO, ..PlaceSpec::DEFAULT };
            let (radius, life) = (checked!(positive trap_radius), checked!(positive trap_life));
            let (warn_time, hurts_owner) = (ARMING_TIME, kind.self_trap);
            let traps = emit(
                HazardSpec {
                    speed: 0.0,
                    on_floor: true,
                    radius,
                    warn_time,
                    life,
                    hurts_owner,
                    ..hazard
                },
                count,
            );
            vec![(once, Emit(EmitSpec { origin: Origin::Target, place, ..traps }))]
        }
        KindName::Heal => {
            let amount = checked!(non_negative heal_ratio).max(f64::MIN_POSITIVE);
            let or = if attack.cancel_if.trim().is_empty() { "" } else { " or " };
            attack.cancel_if =
                format_smolstr!("{}{or}winding_up and damage_taken > 0", attack.cancel_if);
            vec![(once, Adjust(AdjustSpec { amount, ..AdjustSpec::DEFAULT }))]
        }
    };
    effects.into_iter().map(|(when, action)| EffectSpec { when, action }).collect()
}
