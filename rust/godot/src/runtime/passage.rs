//! A fighter's way into the scene tree and out of it.

use bosskit_core::Fight;

use super::Driver;
use crate::engine::ticker::Ticker;

/// The last that the node has heard from the tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Passage {
    Entering,
    Arrived,
    Left,
}

impl Driver {
    /// Starts the fighter's ticks, once its node is ready.
    pub fn begin(&self) {
        crate::debugger::start();
        self.ticker.get_or_init(|| {
            let this = self.this.clone();
            Ticker::below(&mut self.node(), move |delta| {
                this.upgrade().inspect(|this| this.physics_frame(delta));
            })
        });
        self.settle(0.0);
    }

    /// Lets a tick that is running outlive the node, which is about to be deleted.
    pub fn detach_ticker(&self) {
        self.ticker.get().inspect(|ticker| ticker.detach(&mut self.node()));
    }

    pub(super) fn set_ticking(&self, is_ticking: bool) {
        if let Some(ticker) = self.ticker.get() {
            ticker.follow_priority(&self.body);
            ticker.set_enabled(is_ticking);
        }
    }

    /// It is in the tree, and its children are on their way.
    pub fn enter_tree(&self) {
        self.passage.set(Passage::Entering);
        self.mark_stale();
    }

    /// Its children have followed it into the tree.
    pub fn arrive(&self) {
        self.passage.set(Passage::Arrived);
    }

    /// Whether the node is in the tree, and its children have left that. Godot lets one be added
    /// even now, leaves it behind in the tree, and crashes on it later.
    pub fn is_leaving(&self) -> bool {
        let has_lost_children = || {
            self.body.get_child_count() > 0
                && self.body.get_child(0).is_some_and(|child| !child.is_inside_tree())
        };
        self.body.is_inside_tree()
            && match self.passage.get() {
                Passage::Entering => false,
                Passage::Arrived => has_lost_children(),
                Passage::Left => true,
            }
    }

    /// Whether a script may have the fighter act on the world. If not, that is logged under `method`.
    pub(super) fn ensure_in_tree(&self, method: &str) -> bool {
        let is_in_tree = self.body.is_inside_tree() && !self.is_leaving();
        if !is_in_tree {
            self.refuse(method, "the fighter is not in the scene tree, or is leaving it");
        }
        is_in_tree
    }

    /// Whether the node is still part of the game.
    pub(super) fn is_live(&self) -> bool {
        !self.disabled.get()
            && self.passage.get() != Passage::Left
            && self.body.is_instance_valid()
            && self.body.is_inside_tree()
            && !self.body.is_queued_for_deletion()
    }

    /// Cancels the attack, and leaves the world.
    pub fn leave_tree(&self) {
        self.passage.set(Passage::Left);
        self.disabled.set(false);
        self.withdraw();
        self.command(Fight::withdraw);
    }

    /// Leaves the world until its `process_mode` lets it run again, as a pool would have it.
    pub fn disable(&self) {
        self.disabled.set(true);
        // Whoever they were for may be far away by the time that it runs again.
        self.change(Fight::recall_hits);
        self.withdraw();
        self.quietly(Self::send_notices);
    }

    pub fn enable(&self) {
        self.disabled.set(false);
    }

    /// Gives up its token, its room in the crowd and all else that it has outside its own nodes.
    fn withdraw(&self) {
        self.wake();
        self.inner.borrow_mut().membership = None;
        self.overlay.take();
        self.show_marks();
        if let Ok(mut mover) = self.mover.try_borrow_mut() {
            mover.leave();
        }
    }
}
