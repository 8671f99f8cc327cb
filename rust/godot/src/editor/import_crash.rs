//! Keeps a headless Godot from aborting when it imports or exports a fresh checkout.
//!
//! On finding a new extension, the editor rebuilds its help on a thread, which ends with a deferred
//! call. An editor that quits at once frees the help first, and that call crashes.

use godot::classes::{DisplayServer, Node};
use godot::prelude::*;

use super::widgets::editor;

/// Makes the inspector look up some help in this frame, which blocks until that thread ends.
pub fn wait_for_help() {
    if DisplayServer::singleton().get_name() != "headless" {
        return;
    }
    let inspect = Callable::from_fn("wait_for_help", |_| {
        let Some(mut inspector) = editor().get_inspector() else { return };
        let (before, anything) = (inspector.get_edited_object(), Node::new_alloc());
        inspector.edit(&anything);
        inspector.edit(before.as_ref());
        anything.free();
    });
    inspect.call_deferred(&[]);
}
