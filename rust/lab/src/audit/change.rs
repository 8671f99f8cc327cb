//! A suggested change to one property, and the sentence that describes it to the designer.

use bosskit_core::spec::{AttackSpec, FighterSpec, PhaseSpec};
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::phase_name;
use super::test_arena::TestArena;

/// The resource to change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    /// Each attack with this id.
    Attack(SmolStr),
    /// The phase in this slot.
    Phase(usize),
}

/// Sets one property of one resource.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Change {
    /// The resource.
    #[serde(flatten)]
    pub target: Target,
    /// The property to set.
    pub property: Property,
    /// The new value. Distances are pixels.
    pub value: f64,
}

/// The properties that a fix may set.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Property {
    WindupTime,
    RecoverTime,
    WindowStart,
    WindowEnd,
    Reach,
    MinRange,
    VerticalReach,
    HitRadius,
    BlastRadius,
    ShotLife,
    Split,
    RepeatInterval,
    Weight,
    Freeze,
    Cooldown,
    WindupScale,
    AttackCooldown,
    GemCastDelay,
    FatigueAttacks,
    PunishTime,
    RelocateInterval,
    HoverHeight,
    EnterAtHealthRatio,
}

impl Property {
    /// The table key that sets this property, if there is one.
    pub(super) fn table_key(self) -> Option<&'static str> {
        Some(match self {
            Self::WindowStart => "windup_frac",
            Self::WindowEnd => "damage_end_frac",
            Self::Reach => "max_range",
            Self::MinRange => "min_range",
            Self::HitRadius | Self::BlastRadius => "hit_reach",
            Self::Split => "split",
            Self::Weight => "weight",
            Self::Freeze => "freeze",
            Self::AttackCooldown => "stats.attack_cooldown",
            Self::GemCastDelay => "fsm.gem_cast_delay",
            Self::FatigueAttacks => "fsm.fatigue_attacks",
            Self::PunishTime => "fsm.punish_duration",
            Self::RelocateInterval => "fsm.flight_interval",
            Self::EnterAtHealthRatio => "hp_frac",
            _ => return None,
        })
    }

    pub(super) fn is_distance(self) -> bool {
        matches!(
            self,
            Self::Reach
                | Self::MinRange
                | Self::VerticalReach
                | Self::HitRadius
                | Self::BlastRadius
        )
    }
}

impl Change {
    /// Applies the change to `spec`.
    pub fn apply(&self, spec: &mut FighterSpec) {
        match &self.target {
            Target::Attack(id) => {
                for attack in spec.attacks.iter_mut().filter(|it| it.id == *id) {
                    self.apply_to_attack(attack);
                }
            }
            Target::Phase(slot) => {
                if let Some(Some(phase)) = spec.phases.get_mut(*slot) {
                    self.apply_to_phase(phase);
                }
            }
        }
    }

    fn apply_to_attack(&self, attack: &mut AttackSpec) {
        *match self.property {
            Property::Split => return attack.kind.split = self.value as u32,
            Property::WindupTime => &mut attack.windup_time,
            Property::RecoverTime => &mut attack.recover_time,
            Property::WindowStart => &mut attack.window_start,
            Property::WindowEnd => &mut attack.window_end,
            Property::Reach => &mut attack.reach,
            Property::MinRange => &mut attack.min_range,
            Property::VerticalReach => &mut attack.vertical_reach,
            Property::HitRadius => &mut attack.hit_radius,
            Property::BlastRadius => &mut attack.kind.blast_radius,
            Property::ShotLife => &mut attack.kind.shot_life,
            Property::RepeatInterval => &mut attack.kind.repeat_interval,
            Property::Weight => &mut attack.weight,
            Property::Freeze => &mut attack.freeze,
            Property::Cooldown => &mut attack.cooldown,
            _ => return,
        } = self.value;
    }

    fn apply_to_phase(&self, phase: &mut PhaseSpec) {
        *match self.property {
            Property::FatigueAttacks => return phase.rhythm.fatigue_attacks = self.value as u32,
            Property::WindupScale => &mut phase.windup_scale,
            Property::AttackCooldown => &mut phase.attack_cooldown,
            Property::GemCastDelay => &mut phase.rhythm.gem_cast_delay,
            Property::PunishTime => &mut phase.rhythm.punish_time,
            Property::RelocateInterval => &mut phase.relocation.relocate_interval,
            Property::HoverHeight => &mut phase.relocation.hover_height,
            Property::EnterAtHealthRatio => &mut phase.enter_at_health_ratio,
            _ => return,
        } = self.value;
    }

    fn describe(&self, arena: &TestArena) -> String {
        let (field, value) = match arena.unit.zip(self.property.table_key()) {
            Some((unit, key)) if self.property.is_distance() => {
                (key.to_owned(), rounded(self.value / unit))
            }
            Some((_, key)) => (key.to_owned(), self.value),
            None => (self.property.to_string(), self.value),
        };
        match &self.target {
            // A dotted key belongs to the whole boss, not to one attack or phase.
            _ if field.contains('.') => format!("`{field}` to {value}"),
            Target::Attack(id) => format!("`{field}` of {id} to {value}"),
            Target::Phase(slot) => {
                format!("`{field}` of {} to {value}", phase_name(arena.def.phase(*slot)))
            }
        }
    }
}

/// Rounds `number` to four decimals, to hide floating-point noise.
pub fn rounded(number: f64) -> f64 {
    (number * 1e4).round() / 1e4
}

/// The last sentence of a finding, which says what to change.
pub fn advice(changes: &[Change], arena: &TestArena) -> String {
    let mut each: Vec<_> = changes.iter().map(|change| change.describe(arena)).collect();
    each.dedup();
    match each.is_empty() {
        true => "No one number clears this, so it needs another design.".to_owned(),
        false => format!("Set {}.", each.join(" and ")),
    }
}
