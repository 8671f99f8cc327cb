//! A `BosskitMeter` and a `BosskitRule`.

use smol_str::SmolStr;

use super::effect::EffectSpec;
use super::{AttackIndex, NONE, spec};

spec! {
    /// A number that a fighter keeps, and that conditions read by its id.
    MeterSpec {
        id: SmolStr = NONE,
        max_value: f64 = 100.0 => Positive,
        start_value: f64 = 0.0 => NonNegative,
        per_damage: f64 = 0.0 => Finite,
        tags: Vec<SmolStr> = Vec::new(),
        only_if: SmolStr = NONE,
        per_second: f64 = 0.0 => Finite,
        per_second_factor: SmolStr = NONE,
        rest_time: f64 = 0.0 => NonNegative,
    }
}

spec! {
    /// When something happens, and what the fighter then does.
    RuleSpec {
        /// What the debugger calls it.
        name: SmolStr = NONE,
        on: Trigger = Trigger::True,
        only_if: SmolStr = NONE,
        tags: Vec<SmolStr> = Vec::new(),
        hold_time: f64 = 0.0 => NonNegative,
        chance: f64 = 1.0 => NonNegative,
        cooldown: f64 = 0.0 => NonNegative,
        once: bool = false,
        effects: Vec<Option<EffectSpec>> = Vec::new(),
        /// Its attack, as it was read for each form that the rule holds in.
        attack: Vec<AttackIndex> = Vec::new(),
        interrupts: bool = false,
        punish_time: f64 = 0.0 => NonNegative,
        animation_punish: SmolStr = NONE,
    }
}

/// What sets a rule off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter, strum::Display)]
#[strum(serialize_all = "title_case")]
pub enum Trigger {
    /// Its condition turns true.
    True,
    /// A hit lands on the fighter, and does not kill it.
    Damaged,
    /// One of its guards blocks or parries a hit.
    Guarded,
    /// Its health runs out.
    Death,
    /// One of its own hits lands.
    HitLanded,
    /// One of its own hits is dodged, blocked or parried.
    HitAvoided,
    /// One of its own hits is parried.
    HitParried,
    /// An attack has ended, and no follow-up comes after it.
    AttackEnded,
}

impl Trigger {
    /// Whether a hit sets it off, whose tags a rule may ask for.
    pub fn has_a_hit(self) -> bool {
        !matches!(self, Self::True | Self::Death | Self::AttackEnded)
    }
}

/// Whether a hit with these `tags` passes a filter of `wanted` ones. An empty filter passes all.
pub(crate) fn has_any_tag(wanted: &[SmolStr], tags: &[SmolStr]) -> bool {
    wanted.is_empty() || wanted.iter().any(|it| tags.contains(it))
}
