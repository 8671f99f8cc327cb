//! Takes the nodes of a wave out of the game, and brings them back.

use godot::classes::CanvasItem;
use godot::classes::node::ProcessMode;
use godot::prelude::*;

use crate::engine::dimension::Either;
use crate::engine::node_ref::{NodeRef, descendants};

/// A node that can be hidden.
pub type Visible = Either<CanvasItem, Node3D>;

/// What neither hiding nor disabling a parent reaches: a class, and the property that switches it off at 0.
const OWN_SWITCHES: [(&str, &str); 4] = [
    ("CanvasLayer", "visible"),
    ("TileMapLayer", "enabled"),
    ("GridMap", "collision_layer"),
    ("CSGShape3D", "use_collision"),
];

/// A node that is out of the game until its wave enters.
pub struct Stowed {
    pub node: NodeRef<Node>,
    /// Each property that was switched off, on it or below it, with its value from before.
    switches: Vec<(NodeRef<Node>, &'static str, Variant)>,
}

impl Stowed {
    pub fn stow(root: Gd<Node>) -> Self {
        let mut wanted = vec![(root.clone(), "process_mode", ProcessMode::DISABLED.to_variant())];
        wanted.extend(
            Visible::of(root.clone()).map(|_| (root.clone(), "visible", false.to_variant())),
        );
        for node in descendants(&root).into_iter().chain([root.clone()]) {
            // One that is off already may be switched by an outer node of the wave, which will put it back.
            let is_on = |(class, property): &&(&str, &str)| {
                node.is_class(*class) && node.get(*property).booleanize()
            };
            wanted.extend(
                OWN_SWITCHES
                    .iter()
                    .filter(is_on)
                    .map(|(_, it)| (node.clone(), *it, 0.to_variant())),
            );
        }
        let switches = Vec::from_iter(
            wanted
                .iter()
                .map(|(node, property, _)| (NodeRef::new(node), *property, node.get(*property))),
        );
        let stowed = Self { node: NodeRef::new(&root), switches };
        for (mut node, property, off) in wanted.into_iter().filter(|it| it.0.is_instance_valid()) {
            node.set(property, &off);
        }
        stowed
    }

    pub fn bring_in(self) {
        for (node, property, value) in self.switches {
            if let Some(mut node) = node.get() {
                node.set(property, &value);
            }
        }
        if let Some(mut node) = self.node.get() {
            node.reset_physics_interpolation();
        }
    }
}
