//! The numbers that a tuning may turn, each by a factor.

use bosskit_core::spec::{FighterSpec, PhaseSpec};

use crate::rounded;
use crate::{Change, FightModel, Property, Target};

/// One property, on every fighter of the encounter or on every phase of the boss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter, strum::EnumCount)]
pub enum Knob {
    Health,
    Damage,
    Cooldown,
    Windup,
    Recovery,
}

/// The natural logarithm of each knob's factor, so that halving and doubling are changes of one size.
pub type Settings = [f64; <Knob as strum::EnumCount>::COUNT];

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

    pub fn property(self) -> Property {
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
    pub fn values(self, model: &FightModel) -> Vec<(Target, f64)> {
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

    /// The changes that multiply it by e to the power of `setting`, to three significant digits.
    pub fn changes(self, setting: f64, model: &FightModel) -> impl Iterator<Item = Change> {
        self.values(model)
            .into_iter()
            .filter(move |(_, old)| setting != 0.0 && *old > 0.0)
            .filter_map(move |(target, old)| {
                let exact = old * setting.exp();
                let unit = 10_f64.powf(exact.log10().floor() - 2.0).max(1e-4);
                let value = rounded((exact / unit).round().max(1.0) * unit);
                (value != old).then_some(Change { target, property: self.property(), value })
            })
    }
}
