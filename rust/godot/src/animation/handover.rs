//! Applies the fighter's look before the game receives `animation_finished`. An AnimationPlayer
//! emits that in the middle of `advance`, when the nodes still hold the clip's unmirrored keys.

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::AnimationPlayer;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use super::Writer;
use crate::engine::convert::sname;
use crate::engine::node_ref::NodeRef;

/// Prepares the fighter's nodes for the given writer.
pub type HandTo = Rc<dyn Fn(Writer)>;

pub struct Handover {
    player: NodeRef<AnimationPlayer>,
    listener: Callable,
    hand_to: HandTo,
    /// The current writer. This is `Some` only while the fighter is advancing the player.
    writer: Rc<Cell<Option<Writer>>>,
}

impl Handover {
    pub fn new(mut player: Gd<AnimationPlayer>, hand_to: HandTo) -> Self {
        let writer = Rc::new(Cell::new(None));
        let listener = Callable::from_fn("lay_look", {
            let (writer, hand_to) = (writer.clone(), hand_to.clone());
            move |_| {
                if writer.get() == Some(Writer::Clip) {
                    writer.set(Some(Writer::Script));
                    hand_to(Writer::Script);
                }
            }
        });
        // Listeners run in the order of connection, so reconnect the game's after this one.
        let signal = sname!("animation_finished");
        let earlier = player.get_signal_connection_list(signal);
        player.connect(signal, &listener);
        for connection in earlier.iter_shared() {
            let callable: Callable = connection.at("callable").to();
            let flags: u32 = connection.at("flags").to();
            if callable.is_valid() {
                player.disconnect(signal, &callable);
                player.connect_flags(signal, &callable, ConnectFlags::from_ord(flags.into()));
            }
        }
        Self { player: NodeRef::new(&player), listener, hand_to, writer }
    }

    /// Runs `advance`, in which the clip may finish.
    pub fn around(&self, advance: impl FnOnce()) {
        self.writer.set(Some(Writer::Clip));
        advance();
        if self.writer.take() == Some(Writer::Script) {
            (self.hand_to)(Writer::Clip);
        }
    }
}

impl Drop for Handover {
    fn drop(&mut self) {
        let signal = sname!("animation_finished");
        if let Some(mut player) =
            self.player.get().filter(|it| it.is_connected(signal, &self.listener))
        {
            player.disconnect(signal, &self.listener);
        }
    }
}
