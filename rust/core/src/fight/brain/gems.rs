//! The gem caster: two of its attacks are always on show as gems, and a coin toss picks the next.

use rand::Rng;

use crate::definition::Phase;
use crate::math::time::reached;
use crate::spec::AttackIndex;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gems {
    /// Each gem's place in the phase's attacks, with its mark's id.
    pub held: [Option<(usize, u64)>; 2],
    /// The hand whose gem is being cast.
    pub casting: Option<usize>,
    /// Whether a teleport has cancelled a cast since the last that came off.
    pub was_cancelled: bool,
    /// Seconds of being free since a gem last came or went.
    pub waited: f64,
    /// Gems made so far.
    pub serial: u64,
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

    pub fn note_end(&mut self) {
        self.casting = None;
    }

    /// Notes that a teleport would cancel the cast, and returns whether one cancelled the last as well.
    pub fn note_cancel(&mut self) -> bool {
        std::mem::replace(&mut self.was_cancelled, true)
    }

    /// Refills the hands. The delays run only while the gems `are_watched`, which is while the
    /// fighter is free and has a target.
    pub fn advance(&mut self, phase: &Phase, delta: f64, are_watched: bool, random: &mut impl Rng) {
        self.held = self.held.map(|gem| gem.filter(|(place, _)| *place < phase.attacks.len()));
        self.waited += if are_watched { delta } else { 0.0 };
        let is_due =
            self.held == [None; 2] || reached(self.waited, phase.spec.rhythm.gem_refill_delay);
        for hand in (0..2).filter(|_| is_due) {
            if self.held[hand].is_none() {
                let other = self.attack_in(1 - hand, phase);
                let fresh = || {
                    (0..phase.attacks.len()).filter(|place| Some(phase.attacks[*place]) != other)
                };
                let place = fresh().nth(random.random_range(0..fresh().count().max(1)));
                self.serial += 1;
                (self.held[hand], self.waited) = (Some((place.unwrap_or(0), self.serial)), 0.0);
            }
        }
    }

    pub fn attack_in(&self, hand: usize, phase: &Phase) -> Option<AttackIndex> {
        phase.attacks.get(self.held[hand]?.0).copied()
    }

    /// Whether both gems have been on show for the whole delay.
    pub fn are_ready(&self, phase: &Phase) -> bool {
        self.held.iter().all(Option::is_some)
            && reached(self.waited, phase.spec.rhythm.gem_cast_delay)
    }

    /// Tosses the coin between the gems that are `allowed`. If neither is, both are replaced.
    pub fn pick(
        &mut self,
        phase: &Phase,
        allowed: [bool; 2],
        random: &mut impl Rng,
    ) -> Option<AttackIndex> {
        let hand = match allowed {
            [true, true] => usize::from(random.random::<bool>()),
            [false, false] => {
                self.drop_all();
                return None;
            }
            [_, second] => usize::from(second),
        };
        let attack = self.attack_in(hand, phase)?;
        (self.casting, self.waited) = (Some(hand), 0.0);
        Some(attack)
    }
}
