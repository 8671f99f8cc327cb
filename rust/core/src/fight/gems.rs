//! The two-gem caster: two of its attacks are always on show, and a coin picks which comes next.

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::state::Activity;
use super::{Fight, State};
use crate::math::time::reached;
use crate::spec::{AttackIndex, Selector};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Gems {
    /// Each gem's place in the phase's attacks, with its mark's id.
    pub held: [Option<(usize, u64)>; 2],
    /// The hand whose gem is being cast.
    pub casting: Option<usize>,
    /// Whether a teleport has cancelled a cast since the last that came off.
    pub was_cancelled: bool,
    /// Seconds of being free since a gem last came or went.
    waited: f64,
    /// Gems made so far.
    serial: u64,
}

impl Gems {
    /// Empties both hands. They fill at once if the next moveset casts.
    pub fn drop_all(&mut self) {
        *self = Self { serial: self.serial, ..Self::default() };
    }

    /// The window has opened, so the gem that is being cast is spent.
    pub fn spend(&mut self) {
        if let Some(hand) = self.casting.take() {
            (self.held[hand], self.was_cancelled) = (None, false);
        }
    }
}

impl Fight {
    pub(super) fn casts_gems(&self) -> bool {
        let phase = self.phase();
        phase.rhythm.selector == Selector::Gems
            && !phase.attacks.is_empty()
            && self.state() != State::Dead
    }

    /// The delays run only while it is free and has a target, which is when the gems are watched.
    pub(super) fn advance_gems(&mut self, delta: f64) {
        if !self.casts_gems() {
            return;
        }
        let phase = self.def.phase(self.state.phases.current);
        let is_free = matches!(self.state.activity, Activity::Roam { .. }) && self.has_quarry();
        let gems = &mut self.state.gems;
        gems.held = gems.held.map(|gem| gem.filter(|(place, _)| *place < phase.attacks.len()));
        gems.waited += if is_free { delta } else { 0.0 };
        let is_due = gems.held == [None; 2] || reached(gems.waited, phase.rhythm.gem_refill_delay);
        for hand in (0..2).filter(|_| is_due) {
            if gems.held[hand].is_none() {
                let other = gems.held[1 - hand].map(|(place, _)| phase.attacks[place]);
                let fresh = || {
                    (0..phase.attacks.len()).filter(|place| Some(phase.attacks[*place]) != other)
                };
                let place = fresh().nth(self.state.random.random_range(0..fresh().count().max(1)));
                gems.serial += 1;
                (gems.held[hand], gems.waited) = (Some((place.unwrap_or(0), gems.serial)), 0.0);
            }
        }
    }

    /// Whether both gems have been on show for the whole delay.
    pub(super) fn are_gems_ready(&self) -> bool {
        let gems = &self.state.gems;
        gems.held.iter().all(Option::is_some)
            && reached(gems.waited, self.phase().rhythm.gem_cast_delay)
    }

    /// Tosses the coin.
    pub(super) fn pick_gem(&mut self) -> Option<AttackIndex> {
        let hand = usize::from(self.state.random.random::<bool>());
        let (place, _) = self.state.gems.held[hand]?;
        let attack = *self.phase().attacks.get(place)?;
        (self.state.gems.casting, self.state.gems.waited) = (Some(hand), 0.0);
        Some(attack)
    }
}
