//! The numbers that a tuning may turn, each by a factor.

use std::ops::{Index, IndexMut};

use bosskit_core::spec::{FighterSpec, PhaseSpec};
use strum::{EnumCount, IntoEnumIterator};

use crate::rounded;
use crate::{Change, FightModel, Options, Property, Target};

/// One property, on every fighter of the encounter or on every phase of the boss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter, EnumCount)]
pub enum Knob {
    Health,
    Damage,
    Cooldown,
    Windup,
    Recovery,
}

/// The natural logarithm of each knob's factor, so that halving and doubling are changes of one size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Settings([f64; Knob::COUNT]);

impl Knob {
    /// The largest factor either way. Timing that changes much makes another fight.
    pub fn limit(self) -> f64 {
        match self {
            Self::Health | Self::Damage => 20.0,
            Self::Cooldown => 4.0,
            Self::Windup | Self::Recovery => 2.0,
        }
    }

    /// Whether a larger value makes the player win more often.
    pub fn helps_the_player(self) -> bool {
        !matches!(self, Self::Health | Self::Damage)
    }

    /// A player whose numbers scale with the boss undoes a change to them, and a table has few of the keys.
    pub fn can_turn(self, model: &FightModel, options: &Options) -> bool {
        let is_undone = match self {
            Self::Health => options.profile.attack_damage == 0.0,
            Self::Damage => options.profile.health == 0.0,
            _ => false,
        };
        let is_stored = options.table_unit().is_none() || self.property().table_key().is_some();
        is_stored && !is_undone && self.changes(1.0, model).next().is_some()
    }

    fn property(self) -> Property {
        match self {
            Self::Health => Property::MaxHealth,
            Self::Damage => Property::DamageMultiplier,
            Self::Cooldown => Property::CooldownMultiplier,
            Self::Windup => Property::WindupScale,
            Self::Recovery => Property::RecoverScale,
        }
    }

    /// Where it is stored, with the value there. Phases are turned only for a boss that fights alone,
    /// as others may share them.
    fn values(self, model: &FightModel) -> Vec<(Target, f64)> {
        let of_fighters = |value: fn(&FighterSpec) -> f64| {
            model.members().map(|it| (Target::Fighter(it.path.clone()), value(&it.spec))).collect()
        };
        let of_phases = |value: fn(&PhaseSpec) -> f64| {
            let phases = model
                .boss
                .spec
                .phases
                .iter()
                .enumerate()
                .filter(|_| model.boss.has_phases && model.members().count() == 1);
            let own =
                phases.filter_map(|(slot, it)| Some((slot, it.as_ref().filter(|it| !it.overlay)?)));
            own.map(|(slot, it)| (Target::Phase(slot), value(it))).collect()
        };
        match self {
            Self::Health => of_fighters(|it| it.traits.max_health),
            Self::Damage => of_fighters(|it| it.traits.damage_multiplier),
            Self::Cooldown => of_fighters(|it| it.traits.cooldown_multiplier),
            Self::Windup => of_phases(|it| it.windup_scale),
            Self::Recovery => of_phases(|it| it.recover_scale),
        }
    }

    /// The factor that `setting` comes to for the boss, once its number is rounded.
    pub fn factor(self, setting: f64, model: &FightModel) -> f64 {
        let first = self.values(model).into_iter().find(|(_, old)| *old > 0.0);
        first.map_or(1.0, |(_, old)| turned(old, setting) / old)
    }

    fn changes(self, setting: f64, model: &FightModel) -> impl Iterator<Item = Change> {
        self.values(model).into_iter().filter_map(move |(target, old)| {
            let value = turned(old, setting);
            (value != old).then_some(Change { target, property: self.property(), value })
        })
    }
}

/// `old` times e to the power of `setting`, to three significant digits.
fn turned(old: f64, setting: f64) -> f64 {
    if setting == 0.0 || old == 0.0 {
        return old;
    }
    let exact = old * setting.exp();
    let unit = 10_f64.powf(exact.log10().floor() - 2.0).max(1e-4);
    rounded((exact / unit).round().max(1.0) * unit)
}

impl Settings {
    pub fn with(mut self, knob: Knob, setting: f64) -> Self {
        self[knob] = setting;
        self
    }

    pub fn changes(&self, model: &FightModel) -> Vec<Change> {
        Knob::iter().flat_map(|it| it.changes(self[it], model)).collect()
    }

    pub fn applied_to(&self, model: &FightModel) -> FightModel {
        let mut changed = model.clone();
        self.changes(model).iter().for_each(|it| it.apply(&mut changed));
        changed
    }

    /// How large a change they are: the sum of the turns of all the numbers that change.
    pub fn size(&self, model: &FightModel) -> f64 {
        Knob::iter().map(|it| self[it].abs() * it.values(model).len() as f64).sum()
    }
}

impl Index<Knob> for Settings {
    type Output = f64;

    fn index(&self, knob: Knob) -> &f64 {
        &self.0[knob as usize]
    }
}

impl IndexMut<Knob> for Settings {
    fn index_mut(&mut self, knob: Knob) -> &mut f64 {
        &mut self.0[knob as usize]
    }
}
