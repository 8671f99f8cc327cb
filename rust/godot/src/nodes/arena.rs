//! The `BosskitArena` node.

use godot::classes::notify::CanvasItemNotification as Notification;
use godot::classes::{INode2D, Marker2D};
use godot::prelude::*;

use crate::node_ref::only;

/// The group by which fighters find arenas. It is not saved.
const GROUP: &str = "_bosskit_arenas";
/// Pixels outside its bounds at which a fighter still belongs to its arena.
const LOYALTY: real = 256.0;

/// The place in which a fight stays, and the named spots in it.
///
/// Its [Marker2D] children are the anchors that relocations and fly passes go to. A fighter uses the
/// arena that it is below or that it stands in, unless its `arena_path` names one.
#[derive(GodotClass)]
#[class(tool, init, base = Node2D)]
pub struct BosskitArena {
    /// What a fighter's body stays inside, in this node's own space. In side view only its left and
    /// right count. With no area there is no limit.
    #[export]
    bounds: Rect2,

    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for BosskitArena {
    fn on_notification(&mut self, what: Notification) {
        if what == Notification::ENTER_TREE {
            self.base_mut().add_to_group(GROUP);
        }
    }
}

impl BosskitArena {
    /// The arena at `path`. With no path, the one that holds `body`; else one whose bounds it stands
    /// in; else one with no bounds. The one that it had `before` counts from a little way outside.
    pub fn of(body: &Gd<Node2D>, path: &NodePath, before: Option<Gd<Self>>) -> Option<Gd<Self>> {
        let arenas = body.is_inside_tree().then(|| body.get_tree().get_nodes_in_group(GROUP))?;
        if !path.is_empty() {
            return body.get_node_or_null(path)?.try_cast().ok();
        }
        let position = body.get_global_position();
        let ranked = only::<Self>(arenas.iter_shared()).filter_map(|arena| {
            let rank = match arena.bind().global_bounds() {
                _ if arena.is_ancestor_of(body) => 0,
                Some(bounds) if bounds.grow(1.0).contains_point(position) => 1,
                Some(bounds) if before.as_ref() == Some(&arena) => {
                    bounds.grow(LOYALTY).contains_point(position).then_some(2)?
                }
                Some(_) => return None,
                None => 3,
            };
            Some((rank, arena))
        });
        ranked.min_by_key(|(rank, _)| *rank).map(|(_, arena)| arena)
    }

    pub fn global_bounds(&self) -> Option<Rect2> {
        let bounds = self.bounds.abs();
        bounds.has_area().then(|| self.base().get_global_transform() * bounds)
    }

    pub fn anchors(&self) -> Vec<Gd<Marker2D>> {
        only(self.base().get_children().iter_shared()).collect()
    }
}
