//! What a fighter remembers between picks: cooldowns, repeats, a request and its place in a sequence.

use std::collections::BTreeMap;

use smol_str::SmolStr;

use crate::definition::Attack;
use crate::math::time::reached;

/// The seconds for which a fighter passes up other attacks while it tries to get into the range of
/// the one that is due. After that it attacks from where it stands, so that it cannot be stalled.
const PATIENCE: f64 = 2.0;

/// Attacks are remembered by id, which survives edits to the definition.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    /// The clock time at which each attack with a cooldown of its own is ready again.
    pub ready_at: BTreeMap<SmolStr, f64>,
    /// The latest attack, and how often it has come in a row.
    pub streak: Option<(SmolStr, u32)>,
    pub requested: Option<SmolStr>,
    /// Whether this moveset has attacked.
    pub has_opened: bool,
    /// The seconds spent holding out for the attack that is due.
    pub waited: f64,
    /// Where a sequence goes on from.
    pub cursor: usize,
}

impl Selection {
    pub fn request(&mut self, id: &str) {
        self.requested = Some(id.into());
    }

    pub fn take_request(&mut self) -> Option<SmolStr> {
        self.requested.take()
    }

    pub fn start_moveset(&mut self) {
        (self.has_opened, self.waited, self.cursor) = (false, 0.0, 0);
    }

    pub fn note_start(&mut self, attack: &Attack) {
        self.streak = Some((attack.id.clone(), self.repeats_of(attack).saturating_add(1)));
        (self.has_opened, self.waited) = (true, 0.0);
    }

    /// Starts the cooldown of an attack that ended at clock time `ended_at`.
    pub fn start_cooldown(&mut self, attack: &Attack, ended_at: f64, multiplier: f64) {
        if attack.spec.cooldown > 0.0 {
            self.ready_at.insert(attack.id.clone(), ended_at + attack.spec.cooldown * multiplier);
        }
    }

    pub fn cooldown_left(&self, attack: &Attack, time: f64) -> Option<f64> {
        let ready_at = *self.ready_at.get(&attack.id)?;
        (!reached(time, ready_at)).then_some(ready_at - time)
    }

    /// Whether no request is waiting and every attack's cooldown is over.
    pub fn is_idle(&self, time: f64) -> bool {
        self.requested.is_none() && self.ready_at.values().all(|ready_at| reached(time, *ready_at))
    }

    /// Adds `seconds` to the wait for the attack that is due.
    pub fn hold_out(&mut self, seconds: f64) {
        self.waited += seconds;
    }

    /// Moves the sequence past `place`, if the due attack had one.
    pub fn pass(&mut self, place: Option<usize>) {
        self.cursor = place.map_or(self.cursor, |place| place + 1);
    }

    pub fn is_out_of_patience(&self) -> bool {
        reached(self.waited, PATIENCE)
    }

    pub fn repeats_of(&self, attack: &Attack) -> u32 {
        self.streak.as_ref().filter(|(id, _)| *id == attack.id).map_or(0, |(_, count)| *count)
    }
}
