//! Handles to nodes that the game may free at any time, and ways to walk the scene tree.

use std::marker::PhantomData;

use godot::prelude::*;

/// Refers to a node without assuming that it lives. A dead `Gd` panics even when cloned.
pub struct NodeRef<T> {
    id: InstanceId,
    class: PhantomData<T>,
}

impl<T: GodotClass> NodeRef<T> {
    pub fn new(node: &Gd<T>) -> Self {
        Self { id: node.instance_id(), class: PhantomData }
    }

    pub fn get(self) -> Option<Gd<T>> {
        Gd::try_from_instance_id(self.id).ok()
    }
}

impl<T> Clone for NodeRef<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for NodeRef<T> {}

impl<T> PartialEq for NodeRef<T> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

/// `node`, then its parent, and so on.
pub fn lineage(node: Gd<Node>) -> impl Iterator<Item = Gd<Node>> {
    std::iter::successors(Some(node), |node| node.get_parent())
}

/// Everything below `node`, nearest first.
pub fn descendants(node: &Node) -> Vec<Gd<Node>> {
    let mut found: Vec<Gd<Node>> = node.get_children().iter_shared().collect();
    let mut next = 0;
    while let Some(children) = found.get(next).map(|node| node.get_children()) {
        found.extend(children.iter_shared());
        next += 1;
    }
    found
}

/// Those of `nodes` that are a `T`.
pub fn only<T: Inherits<Node>>(
    nodes: impl IntoIterator<Item = Gd<Node>>,
) -> impl Iterator<Item = Gd<T>> {
    nodes.into_iter().filter_map(|node| node.try_cast().ok())
}

/// The transform of `node` in the space of its ancestor `root`. It works outside the tree too.
pub fn transform_within(root: &Gd<Node>, node: Gd<Node>) -> Transform2D {
    let below_root = lineage(node).take_while(|node| node != root);
    only::<Node2D>(below_root)
        .fold(Transform2D::IDENTITY, |inner, node| node.get_transform() * inner)
}
