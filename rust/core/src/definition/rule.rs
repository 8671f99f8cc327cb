//! Compiled meters and rules.

use std::fmt;
use std::sync::Arc;

use smol_str::SmolStr;

use super::attack::Attack;
use super::condition::{Condition, FactSet};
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

/// Where a rule is listed, and what it waits for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleId {
    /// The slot of its phase. One of the fighter's own rules has none.
    pub phase: Option<usize>,
    /// Its slot in that list. One that a field of the phase compiles to has none.
    pub slot: Option<usize>,
    /// Its trigger and its condition, or else the name of that field.
    pub text: SmolStr,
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

impl RuleId {
    /// The position among `others` of the same rule, after an edit that has moved or reworded it.
    pub(crate) fn position_in<'a>(
        &self,
        others: impl Iterator<Item = &'a Self> + Clone,
        own_list: &[Self],
    ) -> Option<usize> {
        let find = |is_it: &dyn Fn(&Self) -> bool| {
            others.clone().position(|it| it.phase == self.phase && is_it(it))
        };
        // A rule that has kept its words is not the one that now has this slot.
        let is_reworded = |other: &Self| {
            other.slot.is_some()
                && other.slot == self.slot
                && own_list.iter().all(|it| it.phase != other.phase || it.text != other.text)
        };
        find(&|it| it == self)
            .or_else(|| find(&|it| it.text == self.text))
            .or_else(|| find(&is_reworded))
    }
}

impl fmt::Display for RuleId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.phase.map_or(Ok(()), |it| write!(f, "phases[{it}]."))?;
        match self.slot {
            Some(slot) => write!(f, "rules[{slot}]"),
            None => f.write_str(&self.text),
        }
    }
}
