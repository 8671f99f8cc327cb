//! The node of one summon.

use std::rc::{Rc, Weak};

use godot::prelude::*;

use crate::engine::node_ref::NodeRef;
use crate::runtime::driver::Driver;

#[derive(Clone)]
pub(super) struct SummonNode {
    pub id: u64,
    pub node: NodeRef<Node>,
    /// Its driver, if it is a fighter.
    pub driver: Option<Weak<Driver>>,
    /// Its scene stays loaded for a snapshot to name, and it counts towards its family.
    pub _scene: Gd<PackedScene>,
    pub _membership: Rc<()>,
}

impl SummonNode {
    pub fn get(&self) -> Option<Gd<Node>> {
        self.node.get().filter(|it| !it.is_queued_for_deletion())
    }

    pub fn driver(&self) -> Option<Rc<Driver>> {
        self.driver.as_ref()?.upgrade().filter(|it| it.actor.body.is_instance_valid())
    }

    pub fn is_alive(&self) -> bool {
        self.get().is_some() && self.driver().is_none_or(|it| !it.fight().has_died())
    }
}
