//! Notices edits to the resources that a survey read.

use std::cell::Cell;
use std::rc::Rc;

use godot::builtin::AnyArray;
use godot::prelude::*;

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
}

impl Default for Watch {
    fn default() -> Self {
        let heard = Rc::new(Cell::new(false));
        let listener = Gd::from_object(BosskitEditListener { heard: heard.clone() });
        Self { listener, heard, arrays: Vec::new() }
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

    pub fn heard_an_edit(&self) -> bool {
        self.heard.get()
    }

    pub fn finds_an_array_edited(&self) -> bool {
        self.arrays.iter().any(|(array, hash)| array.hash_u32() != *hash)
    }
}
