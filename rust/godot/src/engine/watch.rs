//! Notices edits to the resources and the rig speeds that a scan read.

use std::cell::Cell;
use std::rc::Rc;

use godot::prelude::*;

use crate::engine::Speed;

/// A speed that keeps changing is reported once in this many checks (two or three a tick).
const CHECKS_BETWEEN_CHANGES: u32 = 60;
/// This many changes in quick succession are still reported at once.
const BURST: u32 = 3;
/// A changed speed that then stays the same for this many checks is always reported.
const CHECKS_TO_SETTLE: u32 = 8;

/// Receives `changed` signals. Freeing it disconnects them all.
#[derive(GodotClass)]
#[class(tool, init, internal, base = RefCounted)]
struct BosskitEditListener {
    /// Shared, because binding the listener on each tick would cost more than the rest of the check.
    was_edited: Rc<Cell<bool>>,
}

#[godot_api]
impl BosskitEditListener {
    #[func]
    fn hear(&self) {
        self.was_edited.set(true);
    }
}

pub struct Watch {
    listener: Gd<BosskitEditListener>,
    was_edited: Rc<Cell<bool>>,
    /// Arrays and dictionaries change in place with no signal. One array holds them all, so that a
    /// single call hashes them.
    containers: VarArray,
    hash: u32,
    /// Speeds change with no signal too, so each is kept with its value.
    speeds: Vec<(Speed, f64)>,
    /// A rate limit: each reported speed change adds to this, and each check takes 1 off.
    debt: Cell<u32>,
    /// The sum of the speeds when last found changed, and how many checks in a row found that sum.
    unsettled: Cell<(f64, u32)>,
}

impl Default for Watch {
    fn default() -> Self {
        let was_edited = Rc::new(Cell::new(false));
        let listener = Gd::from_object(BosskitEditListener { was_edited: was_edited.clone() });
        Self {
            listener,
            was_edited,
            containers: VarArray::new(),
            hash: VarArray::new().hash_u32(),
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

    /// The same for a signal that has one argument, and is not yet watched.
    pub fn signal_with_argument(&mut self, object: &mut Object, signal: &str) {
        object.connect(signal, &self.listener.callable("hear").unbind(1));
    }

    /// Watches an array or a dictionary, from the next call to [`take_stock`](Self::take_stock).
    pub fn container(&mut self, container: &impl ToGodot) {
        self.containers.push(&container.to_variant());
    }

    /// Notes what the containers hold now.
    pub fn take_stock(&mut self) {
        self.hash = self.containers.hash_u32();
    }

    /// Watches `speed`, and returns the value by which to time clips.
    pub fn speed(&mut self, speed: Speed) -> f64 {
        let value = speed.for_timing();
        if !speed.is_fixed() && !self.speeds.iter().any(|(known, _)| *known == speed) {
            self.speeds.push((speed, value));
        }
        value
    }

    /// Stops watching speeds, for a fighter whose clips do not time anything.
    pub fn ignore_speeds(&mut self) {
        self.speeds.clear();
    }

    /// Inherits the rate limit of the watch that this one replaces.
    pub fn replacing(self, earlier: &Self) -> Self {
        Self { debt: earlier.debt.clone(), ..self }
    }

    pub fn was_edited(&self) -> bool {
        self.was_edited.get()
    }

    /// The same, and forgets it.
    pub fn take_edit(&self) -> bool {
        self.was_edited.take()
    }

    /// Whether a watched container or speed has changed.
    pub fn has_silent_change(&self) -> bool {
        self.containers.hash_u32() != self.hash || self.has_speed_changed()
    }

    fn has_speed_changed(&self) -> bool {
        let debt = self.debt.get().saturating_sub(1);
        self.debt.set(debt);
        if self.speeds.iter().all(|(speed, value)| speed.for_timing() == *value) {
            return false;
        }
        let sum = self.speeds.iter().map(|(speed, _)| speed.for_timing()).sum();
        let (before, checks) = self.unsettled.get();
        let checks = if sum == before { checks + 1 } else { 0 };
        self.unsettled.set((sum, checks));
        let is_affordable = debt <= (BURST - 1) * CHECKS_BETWEEN_CHANGES;
        if is_affordable {
            self.debt.set(debt + CHECKS_BETWEEN_CHANGES);
        }
        is_affordable || checks >= CHECKS_TO_SETTLE
    }
}
