//! Notices edits to the resources and the rig speeds that a scan read.

use std::cell::Cell;
use std::rc::Rc;

use godot::builtin::AnyArray;
use godot::prelude::*;

use crate::engine::Speed;

/// A speed that a script keeps changing is followed once in this many looks. A tick takes two or three.
const LOOKS_BETWEEN_CHANGES: u32 = 60;
/// So many changes in quick succession are still followed at once.
const BURST: u32 = 3;
/// Looks after which a speed that has stayed the same has settled, and is followed in any case.
const LOOKS_TO_SETTLE: u32 = 8;

/// Receives `changed` signals. Freeing it disconnects them all.
#[derive(GodotClass)]
#[class(tool, init, internal, base = RefCounted)]
struct BosskitEditListener {
    /// Shared, because binding the listener on each tick would cost more than the rest of the check.
    heard: Rc<Cell<bool>>,
}

#[godot_api]
impl BosskitEditListener {
    #[func]
    fn hear(&self) {
        self.heard.set(true);
    }
}

pub struct Watch {
    listener: Gd<BosskitEditListener>,
    heard: Rc<Cell<bool>>,
    /// Arrays change in place and in silence, so each is kept with the hash that it had.
    arrays: Vec<(AnyArray, u32)>,
    /// So do speeds.
    speeds: Vec<(Speed, f64)>,
    /// The looks that have yet to pass to make up for the changes of speed that were followed.
    debt: Cell<u32>,
    /// The sum of the speeds at the last look that found them changed, and how many in a row found that.
    unsettled: Cell<(f64, u32)>,
}

impl Default for Watch {
    fn default() -> Self {
        let heard = Rc::new(Cell::new(false));
        let listener = Gd::from_object(BosskitEditListener { heard: heard.clone() });
        Self {
            listener,
            heard,
            arrays: Vec::new(),
            speeds: Vec::new(),
            debt: Cell::default(),
            unsettled: Cell::default(),
        }
    }
}

impl Watch {
    pub fn signal(&mut self, object: &Gd<impl Inherits<Object>>, signal: &str) {
        let (mut object, hear) = (object.clone().upcast(), self.listener.callable("hear"));
        if !object.is_connected(signal, &hear) {
            object.connect(signal, &hear);
        }
    }

    pub fn array(&mut self, array: &AnyArray) {
        self.arrays.push((array.clone(), array.hash_u32()));
    }

    /// Returns the value by which to time clips.
    pub fn speed(&mut self, speed: Speed) -> f64 {
        let value = speed.for_timing();
        if !speed.is_fixed() && !self.speeds.iter().any(|(known, _)| *known == speed) {
            self.speeds.push((speed, value));
        }
        value
    }

    /// For a fighter whose clips time nothing.
    pub fn ignore_speeds(&mut self) {
        self.speeds.clear();
    }

    /// Takes the place of `earlier`.
    pub fn succeeding(self, earlier: &Self) -> Self {
        Self { debt: earlier.debt.clone(), ..self }
    }

    pub fn heard_an_edit(&self) -> bool {
        self.heard.get()
    }

    /// Also whether the speed of a rig has changed.
    pub fn finds_an_array_edited(&self) -> bool {
        self.arrays.iter().any(|(array, hash)| array.hash_u32() != *hash)
            || self.finds_a_speed_changed()
    }

    fn finds_a_speed_changed(&self) -> bool {
        let debt = self.debt.get().saturating_sub(1);
        self.debt.set(debt);
        if self.speeds.iter().all(|(speed, value)| speed.for_timing() == *value) {
            return false;
        }
        let sum = self.speeds.iter().map(|(speed, _)| speed.for_timing()).sum();
        let (before, looks) = self.unsettled.get();
        let looks = if sum == before { looks + 1 } else { 0 };
        self.unsettled.set((sum, looks));
        let is_affordable = debt <= (BURST - 1) * LOOKS_BETWEEN_CHANGES;
        if is_affordable {
            self.debt.set(debt + LOOKS_BETWEEN_CHANGES);
        }
        is_affordable || looks >= LOOKS_TO_SETTLE
    }
}
