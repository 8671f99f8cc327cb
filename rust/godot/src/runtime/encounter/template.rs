//! A copy of a fighter as it was authored, to replace one that the game has freed.

use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use crate::engine::node_ref::{NodeRef, add_or_free, descendants, self_and_ancestors};

pub struct Template {
    /// It is never in the tree.
    copy: Gd<Node>,
    parent: Option<NodeRef<Node>>,
    /// A unique name such as `%Boss` needs the owner.
    owner: Option<NodeRef<Node>>,
    /// Its place among its siblings, which is its place in the order of turns.
    index: i32,
    /// Godot cannot copy these from a node that is outside the tree.
    outside: Vec<Connection>,
}

/// A signal of one of the fighter's nodes, which the editor has connected to a node outside the fighter.
struct Connection {
    source: NodePath,
    signal: StringName,
    callable: Callable,
    flags: ConnectFlags,
}

impl Template {
    pub fn of(fighter: &Gd<Node>) -> Self {
        let (copy, mut outside) = (fighter.duplicate_node(), Vec::new());
        if fighter.is_node_ready()
            && (fighter.get_owner().is_some() || !fighter.get_scene_file_path().is_empty())
        {
            drop_unsaved_nodes(fighter, &copy);
        }
        for node in descendants(&copy).into_iter().chain([copy.clone()]) {
            let names = node
                .get_signal_list()
                .iter_shared()
                .filter_map(|it| it.get("name")?.try_to_relaxed::<StringName>().ok())
                .collect::<Vec<_>>();
            for signal in names.into_iter().filter(|it| node.has_connections(it)) {
                outside.extend(cut_connections(&copy, node.clone(), &signal));
            }
        }
        Self {
            copy,
            parent: fighter.get_parent().as_ref().map(NodeRef::new),
            owner: fighter.get_owner().as_ref().map(NodeRef::new),
            index: fighter.get_index(),
            outside,
        }
    }

    pub fn node(&self) -> Gd<Node> {
        self.copy.clone()
    }

    /// The first fighter's parent, unless that is gone.
    pub fn parent(&self) -> Option<Gd<Node>> {
        self.parent?
            .get()
            .filter(|it| self_and_ancestors(it.clone()).all(|it| !it.is_queued_for_deletion()))
    }

    /// Adds a new fighter to `parent`, unless that is busy. `prepare` gets it before its script does.
    pub fn spawn(&self, mut parent: Gd<Node>, prepare: impl FnOnce(&Gd<Node>)) {
        let fighter = self.copy.duplicate_node();
        for Connection { source, signal, callable, flags } in
            self.outside.iter().filter(|it| it.callable.is_valid())
        {
            fighter
                .get_node_or_null(source)
                .map(|mut it| it.connect_flags(signal, callable, *flags));
        }
        prepare(&fighter);
        let is_there = add_or_free(&mut parent, &fighter)
            && fighter.is_instance_valid()
            && fighter.get_parent().as_ref() == Some(&parent);
        if is_there {
            let index = self.index.min(parent.get_child_count() - 1);
            parent.move_child(&fighter, index);
            let owner = self.owner.and_then(NodeRef::get).filter(|it| it.is_ancestor_of(&fighter));
            owner.inspect(|it| fighter.clone().set_owner(it));
        }
    }
}

impl Drop for Template {
    fn drop(&mut self) {
        if self.copy.is_instance_valid() {
            self.copy.clone().free();
        }
    }
}

/// Frees the nodes below `copy` that are in no scene file. Scripts have added them to `original`, and will again.
fn drop_unsaved_nodes(original: &Gd<Node>, copy: &Gd<Node>) {
    let (originals, copies) = (original.get_children(), copy.get_children());
    for (original, copy) in originals.iter_shared().zip(copies.iter_shared()) {
        match original.get_owner() {
            Some(_) => drop_unsaved_nodes(&original, &copy),
            None => copy.free(),
        }
    }
}

/// Disconnects `signal` of `node` from the nodes outside `root`, and returns those connections.
fn cut_connections(root: &Gd<Node>, mut node: Gd<Node>, signal: &StringName) -> Vec<Connection> {
    let cut = |connection: VarDictionary| {
        let callable: Callable = connection.get("callable")?.try_to().ok()?;
        let flags =
            ConnectFlags::try_from_ord(connection.get("flags")?.try_to::<u32>().ok()?.into())?;
        let target = callable.object()?.try_cast::<Node>().ok()?;
        let is_outside =
            flags.is_set(ConnectFlags::PERSIST) && target != *root && !root.is_ancestor_of(&target);
        is_outside.then(|| Connection {
            source: root.get_path_to(&node),
            signal: signal.clone(),
            callable,
            flags,
        })
    };
    let connections =
        Vec::from_iter(node.get_signal_connection_list(signal).iter_shared().filter_map(cut));
    connections.iter().for_each(|it| node.disconnect(signal, &it.callable));
    connections
}
