//! Poise: which hits stagger a fighter out of its attack.

use crate::fight::state::State;
use crate::math::time::reached;
use crate::spec::Traits;

/// The seconds without a hit after which poise is whole again.
const RECOVERY_TIME: f64 = 2.0;
/// After this many cancelled windups in a row, the next one cannot be cancelled. So no rate of hits
/// keeps a fighter from ever striking.
const MAX_BROKEN_WINDUPS: u32 = 2;
/// The damage that rounding may leave short, so that ten hits of 0.1 break a poise of 1.
const TOLERANCE: f64 = 1e-9;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Poise {
    pub damage: Option<PoiseDamage>,
    /// The windups that hits have cancelled since the fighter last struck.
    pub broken_windups: u32,
}

/// The recent hits that count against poise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PoiseDamage {
    pub amount: f64,
    /// The seconds since the latest.
    pub age: f64,
}

impl Poise {
    /// Counts a hit, and returns whether it staggers. Only a windup or a recovery can be broken: a
    /// strike that is out lands, and one stagger cannot be chained into another.
    pub fn take(&mut self, amount: f64, state: State, traits: &Traits) -> bool {
        if traits.stagger_time == 0.0 || state == State::Stagger {
            return false;
        }
        let amount = amount + self.damage.map_or(0.0, |it| it.amount);
        let is_windup = state == State::Windup;
        let is_exposed =
            state == State::Recover || (is_windup && self.broken_windups < MAX_BROKEN_WINDUPS);
        let breaks = is_exposed && amount >= traits.poise - TOLERANCE;
        self.broken_windups += u32::from(breaks && is_windup);
        self.damage = (!breaks).then_some(PoiseDamage { amount, age: 0.0 });
        breaks
    }

    pub fn note_strike(&mut self) {
        self.broken_windups = 0;
    }

    /// `rested` is the seconds since the last attack, if the fighter is free.
    pub fn advance(&mut self, delta: f64, rested: Option<f64>) {
        let aged = self.damage.map(|it| PoiseDamage { age: it.age + delta, ..it });
        self.damage = aged.filter(|it| !reached(it.age, RECOVERY_TIME));
        if self.damage.is_none() && rested.is_some_and(|rested| reached(rested, RECOVERY_TIME)) {
            self.broken_windups = 0;
        }
    }

    pub fn is_whole(&self) -> bool {
        *self == Self::default()
    }
}
