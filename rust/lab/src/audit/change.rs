//! A suggested change to one property, and the sentence that describes it to the designer.

use std::any::Any;

use bosskit_core::Definition;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::phase_name;
use crate::FightModel;
use crate::rounded;

/// The resource or the node to change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    /// Each attack with this id.
    Attack(SmolStr),
    /// The phase in this slot.
    Phase(#[serde(deserialize_with = "crate::whole_number")] usize),
    /// The fighter's node at this path from the boss's, which is itself at `.`.
    Fighter(SmolStr),
}

/// Sets one property of one resource.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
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
    MaxHealth,
    DamageMultiplier,
    CooldownMultiplier,
    RecoverScale,
}

impl Property {
    /// The table key that sets this property, if there is one.
    pub(crate) fn table_key(self) -> Option<&'static str> {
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
            Self::MaxHealth => "stats.hp",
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
    /// Applies the change to `model`.
    pub fn apply(&self, model: &mut FightModel) {
        let (name, spec) = (&self.property.to_string(), &mut model.boss.spec);
        match &self.target {
            Target::Fighter(path) => {
                let fighters = model.members_mut().filter(|it| it.path == *path);
                fighters.for_each(|it| self.set(it.spec.traits.field_mut(name)));
            }
            Target::Attack(id) => {
                for attack in spec.attacks.iter_mut().filter(|it| it.id == *id) {
                    self.set(attack.field_mut(name));
                    self.set(attack.kind.field_mut(name));
                }
            }
            Target::Phase(slot) => {
                let Some(Some(phase)) = spec.phases.get_mut(*slot) else { return };
                self.set(phase.field_mut(name));
                self.set(phase.rhythm.field_mut(name));
                self.set(phase.relocation.field_mut(name));
            }
        }
    }

    fn set(&self, field: Option<&mut dyn Any>) {
        let Some(field) = field else { return };
        if let Some(count) = field.downcast_mut::<u32>() {
            *count = self.value as u32;
        } else if let Some(number) = field.downcast_mut() {
            *number = self.value;
        }
    }

    fn describe(&self, def: &Definition, unit: Option<f64>) -> String {
        let (field, value) = match unit.zip(self.property.table_key()) {
            Some((unit, key)) if self.property.is_distance() => {
                (key.to_owned(), rounded(self.value / unit))
            }
            Some((_, key)) => (key.to_owned(), self.value),
            None => (self.property.to_string(), self.value),
        };
        match &self.target {
            // A dotted key belongs to the whole boss, not to one attack or phase.
            _ if field.contains('.') => format!("`{field}` to {value}"),
            Target::Fighter(path) if path == "." => format!("`{field}` to {value}"),
            Target::Fighter(path) => {
                format!("`{field}` of {} to {value}", path.rsplit('/').next().unwrap_or(path))
            }
            Target::Attack(id) => format!("`{field}` of {id} to {value}"),
            Target::Phase(slot) => {
                format!("`{field}` of {} to {value}", phase_name(def.phase(*slot)))
            }
        }
    }
}

/// The last sentence of a finding, which says what to change.
pub fn advice(changes: &[Change], def: &Definition, unit: Option<f64>) -> String {
    let mut each: Vec<_> = changes.iter().map(|change| change.describe(def, unit)).collect();
    each.dedup();
    format!("Set {}.", each.join(" and "))
}
