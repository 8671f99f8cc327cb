//! Compiled meters and rules.

use std::sync::Arc;

use super::attack::Attack;
use super::condition::{Condition, FactSet};
use super::rule_id::RuleId;
use super::timeline::Clip;
use crate::spec::{AttackIndex, MeterSpec, RuleSpec};

/// A number that a fighter keeps.
#[derive(Clone, Debug, PartialEq)]
pub struct Meter {
    /// What the designer authored, with each bad number replaced.
    pub spec: MeterSpec,
    /// What fills or drains it, apart from time and effects.
    pub counts: Counted,
    /// It counts only while this holds.
    pub only_if: Condition,
    /// What its `per_second` is multiplied by.
    pub per_second_factor: Condition,
}

/// What a meter counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counted {
    /// The damage of hits anywhere on the fighter, before its guards.
    Damage,
    /// The same, but only on the hurtboxes that name the meter.
    HurtboxDamage,
    /// The health that hits have taken since the last punish window or shift.
    HealthLost,
    /// The attacks made since then.
    Attacks,
}

/// A rule that is ready to run, in one form.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    /// Its place among all the fighter's rules.
    pub index: usize,
    /// What it is known by after an edit.
    pub id: RuleId,
    /// What the designer authored, without the effects, and with each bad number replaced.
    pub spec: RuleSpec,
    /// It fires only while this holds.
    pub only_if: Condition,
    /// Its effects.
    pub timeline: Arc<Attack>,
    /// The indices of those that act at the very moment at which it fires.
    pub instant: Vec<usize>,
    /// The attack that it asks for.
    pub attack: Option<AttackIndex>,
    /// Whether it opens a punish window. With no `punish_time`, that is as long as the phase's own.
    pub punishes: bool,
    /// The clip of that window, in place of the phase's.
    pub punish_clip: Option<Clip>,
    /// Whether it makes a relocation due, as tiring does for a boss that submerges.
    pub relocates: bool,
}

impl Rule {
    /// Whether it heals as it fires, which makes a Death rule a revival.
    pub fn revives(&self) -> bool {
        self.instant.iter().any(|it| self.timeline.effects[*it].heals())
    }

    /// The facts that its own conditions and those of its effects read.
    pub fn reads(&self) -> FactSet {
        self.only_if.reads().union(self.timeline.summary.reads)
    }
}
