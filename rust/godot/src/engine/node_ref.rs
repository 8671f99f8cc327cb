//! Handles to nodes that the game may free at any time, and ways to walk the scene tree.

use std::marker::PhantomData;

use godot::prelude::*;

/// A weak handle to a node. A `Gd` of a freed node panics even when it is cloned.
pub struct NodeRef<T> {
    id: InstanceId,
    class: PhantomData<T>,
}

pub trait Findable {
    type Found: Clone;

    fn find(id: InstanceId) -> Option<Self::Found>;

    fn is_alive(found: &Self::Found) -> bool;
}

impl<T: GodotClass> Findable for T {
    type Found = Gd<T>;

    fn find(id: InstanceId) -> Option<Gd<T>> {
        Gd::try_from_instance_id(id).ok()
    }

    fn is_alive(found: &Gd<T>) -> bool {
        found.is_instance_valid()
    }
}

impl<T: GodotClass> NodeRef<T> {
    pub fn new(node: &Gd<T>) -> Self {
        Self::from_id(node.instance_id())
    }
}

impl<T: Findable> NodeRef<T> {
    pub fn from_id(id: InstanceId) -> Self {
        Self { id, class: PhantomData }
    }

    pub fn id(self) -> InstanceId {
        self.id
    }

    pub fn get(self) -> Option<T::Found> {
        T::find(self.id)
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

/// A weak handle for a node that is used on every tick. It saves the cast that [`NodeRef::get`] makes.
pub struct KeptNode<T: Findable>(Option<T::Found>);

impl<T: Findable> KeptNode<T> {
    pub fn new(node: NodeRef<T>) -> Self {
        Self(node.get())
    }

    pub fn of(node: &T::Found) -> Self {
        Self(Some(node.clone()))
    }

    pub fn borrow(&self) -> Option<&T::Found> {
        self.0.as_ref().filter(|it| T::is_alive(it))
    }

    pub fn borrow_mut(&mut self) -> Option<&mut T::Found> {
        self.0.as_mut().filter(|it| T::is_alive(it))
    }

    pub fn get(&self) -> Option<T::Found> {
        self.borrow().cloned()
    }
}

impl<T: Findable> Default for KeptNode<T> {
    fn default() -> Self {
        Self(None)
    }
}

/// `node`, then its parent, and so on.
pub fn self_and_ancestors(node: Gd<Node>) -> impl Iterator<Item = Gd<Node>> {
    std::iter::successors(Some(node), |node| node.get_parent())
}

/// The path from one node to another, if they are in one tree.
pub fn path_between(from: &Gd<Node>, to: &Gd<Node>) -> Option<String> {
    let root_of = |node: &Gd<Node>| self_and_ancestors(node.clone()).last();
    (root_of(from) == root_of(to)).then(|| from.get_path_to(to).to_string())
}

/// Everything below `node`, nearest first.
pub fn descendants(node: &Node) -> Vec<Gd<Node>> {
    descendants_where(node, |_| true)
}

/// The same, without each node that is not `is_wanted`, and all that is below such a node.
pub fn descendants_where(node: &Node, is_wanted: impl Fn(&Gd<Node>) -> bool) -> Vec<Gd<Node>> {
    let children_of = |node: &Node| {
        Vec::from_iter(
            (0..node.get_child_count()).filter_map(|it| node.get_child(it)).filter(&is_wanted),
        )
    };
    let (mut found, mut next) = (children_of(node), 0);
    while let Some(children) = found.get(next).map(|node| children_of(node)) {
        found.extend(children);
        next += 1;
    }
    found
}

/// Frees `node` at the end of the frame, and gives up its name now, for a new node to take.
pub fn retire(mut node: Gd<Node>) {
    let name = format!("Freed{}", node.instance_id());
    node.set_name(&name);
    node.queue_free();
}

/// Adds `node` to `parent` under a readable name. A parent that is adding or removing children takes
/// none, and `node` is then freed. Returns false only in that case.
pub fn add_or_free(parent: &mut Gd<Node>, node: &Gd<Node>) -> bool {
    parent.add_child_ex(node).force_readable_name(true).done();
    let is_refused =
        node.is_instance_valid() && node.get_parent().is_none() && !node.is_node_ready();
    if is_refused {
        node.clone().free();
    }
    !is_refused
}

pub fn is<T: Inherits<Node>>(node: &Gd<Node>) -> bool {
    node.clone().try_cast::<T>().is_ok()
}

/// Those of `nodes` that are a `T`.
pub fn only<T: Inherits<Node>>(
    nodes: impl IntoIterator<Item = Gd<Node>>,
) -> impl Iterator<Item = Gd<T>> {
    nodes.into_iter().filter_map(|node| node.try_cast().ok())
}
