//! What a snapshot keeps of a summon's node.

use godot::prelude::*;
use serde::{Deserialize, Serialize};

use super::spawner::Spawner;
use crate::engine::Placement;
use crate::engine::dimension::{Either, Spatial};
use crate::engine::node_ref::path_between;

/// Part of the format of snapshots.
#[derive(Clone, Serialize, Deserialize)]
pub struct SavedSummon {
    pub(super) id: u64,
    name: String,
    /// The path from the owner to its parent, and its position there.
    parent: Option<String>,
    position: [real; 3],
    /// Its own snapshot, if it is a fighter.
    pub(super) fight: Option<String>,
}

impl SavedSummon {
    pub(super) fn new(id: u64, node: &Gd<Node>, owner: &Gd<Node>, fight: Option<String>) -> Self {
        let position = match Spatial::of(node.clone()).map(|it| it.local_place()) {
            Some(Placement::Dim2(it)) => [it.origin.x, it.origin.y, 0.0],
            Some(Placement::Dim3(it)) => it.origin.to_array(),
            None => [0.0; 3],
        };
        let parent = node.get_parent().and_then(|it| path_between(owner, &it));
        Self { id, name: node.get_name().to_string(), parent, position, fight }
    }

    /// Names and places `node`, and returns its parent.
    pub(super) fn place(&self, node: &mut Gd<Node>, spawner: &Spawner) -> Gd<Node> {
        node.set_name(&self.name);
        match Spatial::of(node.clone()) {
            Some(Either::Dim2(mut it)) => {
                it.set_position(Vector2::new(self.position[0], self.position[1]))
            }
            Some(Either::Dim3(mut it)) => it.set_position(Vector3::from_array(self.position)),
            None => {}
        }
        let parent =
            self.parent.as_ref().and_then(|it| spawner.owner.get_node_or_null(it.as_str()));
        parent.filter(|it| it.is_node_ready()).unwrap_or_else(|| spawner.parent.clone())
    }
}
