//! Gives a node a turn in each physics frame, during which game code may free that node.
//!
//! Godot crashes if a node is freed while it is being processed, and godot-rust aborts if one is
//! freed while it is borrowed. So the turn runs on a hidden child, which is taken out before its
//! parent goes. As the first child it keeps the parent's place in the order of turns, and it
//! inherits pausing and `process_mode`.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::node::InternalMode;
use godot::prelude::*;

use rustc_hash::FxHashMap;

use crate::engine::node_ref::NodeRef;

thread_local! {
    /// By the id of their node. Binding the node for its turn would cost a system call.
    static TURNS: RefCell<FxHashMap<InstanceId, Rc<Turn>>> = RefCell::default();
}

#[derive(GodotClass)]
#[class(tool, init, internal, base = Node)]
struct BosskitTicker;

struct Turn {
    run: Box<dyn Fn(f64)>,
    is_running: Cell<bool>,
}

#[godot_api]
impl INode for BosskitTicker {
    #[func(gd_self)]
    fn physics_process(this: Gd<Self>, delta: f64) {
        let id = this.instance_id_unchecked();
        let Some(turn) = TURNS.with_borrow(|it| it.get(&id).cloned()) else { return };
        turn.is_running.set(true);
        (turn.run)(delta);
        turn.is_running.set(false);
    }
}

pub struct Ticker {
    node: NodeRef<Node>,
    turn: Rc<Turn>,
    priority: Cell<i32>,
}

impl Drop for Ticker {
    fn drop(&mut self) {
        _ = TURNS.try_with(|it| it.borrow_mut().remove(&self.node.id()));
    }
}

impl Ticker {
    /// Calls `run` with the length of each physics frame in which `owner` may process.
    pub fn below(owner: &mut Node, run: impl Fn(f64) + 'static) -> Self {
        let turn = Rc::new(Turn { run: Box::new(run), is_running: Cell::new(false) });
        let node = Gd::from_object(BosskitTicker).upcast::<Node>();
        TURNS.with_borrow_mut(|it| it.insert(node.instance_id(), turn.clone()));
        let ticker = Self { node: NodeRef::new(&node), turn, priority: Cell::new(0) };
        ticker.set_priority(owner.get_physics_process_priority());
        owner.add_child_ex(&node).internal(InternalMode::FRONT).done();
        ticker
    }

    pub fn set_enabled(&self, is_enabled: bool) {
        if let Some(mut node) = self.node.get() {
            node.set_physics_process(is_enabled);
        }
    }

    /// Pass it the owner's `process_physics_priority`, which has no change notification.
    pub fn set_priority(&self, priority: i32) {
        if self.priority.replace(priority) != priority
            && let Some(mut node) = self.node.get()
        {
            node.set_physics_process_priority(priority);
        }
    }

    /// Call this just before `owner` is deleted, so that a running turn outlives it.
    pub fn detach(&self, owner: &mut Node) {
        if let Some(mut node) = self.node.get().filter(|_| self.turn.is_running.get()) {
            owner.remove_child(&node);
            node.queue_free();
        }
    }
}
