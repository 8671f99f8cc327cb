//! Has the look laid over a clip's last keys before the game hears that the clip has finished. An
//! AnimationPlayer says so in the middle of `advance`, when those keys are still as drawn.

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::AnimationPlayer;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use super::Writer;
use crate::engine::convert::sname;
use crate::engine::node_ref::NodeRef;

/// Readies the fighter's nodes for whoever writes to them next.
pub type HandTo = Rc<dyn Fn(Writer)>;

pub struct Handover {
    player: NodeRef<AnimationPlayer>,
    listener: Callable,
    hand_to: HandTo,
    /// Who has the nodes, while the fighter is advancing the player.
    holder: Rc<Cell<Option<Writer>>>,
}

impl Handover {
    pub fn new(mut player: Gd<AnimationPlayer>, hand_to: HandTo) -> Self {
        let holder = Rc::new(Cell::new(None));
        let listener = Callable::from_fn("lay_look", {
            let (holder, hand_to) = (holder.clone(), hand_to.clone());
            move |_| {
                if holder.get() == Some(Writer::Clip) {
                    holder.set(Some(Writer::Script));
                    hand_to(Writer::Script);
                }
            }
        });
        // Listeners are called in the order of their connection, so the game's go to the back.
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
        Self { player: NodeRef::new(&player), listener, hand_to, holder }
    }

    /// Runs `advance`, in which the clip may finish.
    pub fn around(&self, advance: impl FnOnce()) {
        self.holder.set(Some(Writer::Clip));
        advance();
        if self.holder.take() == Some(Writer::Script) {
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
