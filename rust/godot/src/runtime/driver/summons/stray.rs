//! A summon that has lost its owner.

use bosskit_core::Fight;
use bosskit_core::summon::{Stage, Summon};
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use super::node::SummonNode;
use crate::engine::node_ref::NodeRef;
use crate::runtime::driver::driver_of;

/// A summon on its way to another owner.
pub struct Stray(pub(super) Summon, pub(super) SummonNode);

impl Stray {
    /// For a summon that nobody keeps: the scene tree's timers end its life and free its corpse.
    pub fn release(self) {
        let Self(Summon { stage, age, life, corpse_time, .. }, summon) = self;
        let (Some(mut node), handle) = (summon.get(), summon.node) else { return };
        let free = move || _ = handle.get().map(|mut it| it.queue_free());
        if stage == Stage::Dead {
            summon.driver().inspect(|it| it.command_later(Fight::dismiss));
            return after(handle, corpse_time - age, free);
        }
        if summon.driver().is_some() {
            let bury = Callable::from_fn("bury", move |_| after(handle, corpse_time, free));
            node.connect_flags("died", &bury, ConnectFlags::ONE_SHOT);
        }
        if life > 0.0 {
            after(handle, life - age, move || match handle.get().and_then(driver_of) {
                Some(driver) => driver.command(Fight::dismiss),
                None => free(),
            });
        }
    }
}

/// Calls `act` after `seconds` of the game's physics time, if `node` is in the tree now.
fn after(node: NodeRef<Node>, seconds: f64, act: impl Fn() + 'static) {
    let timer = node.get().filter(|it| it.is_inside_tree()).and_then(|it| {
        it.get_tree()
            .create_timer_ex(seconds.max(0.0))
            .process_always(false)
            .process_in_physics(true)
            .done()
    });
    timer.map(|mut it| it.connect("timeout", &Callable::from_fn("summon", move |_| act())));
}
