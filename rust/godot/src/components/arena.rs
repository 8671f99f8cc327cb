//! The `BosskitArena` and `BosskitArena3D` nodes.

use bosskit_core::math::Bounds;
use bosskit_core::world::arena::{ArenaFacts, choose_arena};
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::classes::{INode2D, INode3D, Marker2D, Marker3D};
use godot::prelude::*;

use crate::engine::View;
use crate::engine::dimension::{Body, Either, Spatial};

/// The group by which fighters find arenas. It is not saved.
const GROUP: &str = "_bosskit_arenas";

pub type Arena = Either<BosskitArena, BosskitArena3D>;

/// The area that a fight stays in, and the named positions in that area.
///
/// The arena's [Marker2D] children are the anchors that relocations and fly passes go to. Unless
/// its `arena_path` is set, a fighter uses an arena among its ancestors, or else the one that it
/// stands in.
#[derive(GodotClass)]
#[class(tool, init, base = Node2D)]
pub struct BosskitArena {
    /// The rectangle that fighters stay inside, in the arena's local space. In side view only the
    /// left and right edges count. A rectangle with no area sets no limit.
    #[export]
    bounds: Rect2,

    base: Base<Node2D>,
}

/// A [BosskitArena] for a [Boss3D]. Its anchors are its [Marker3D] children.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct BosskitArena3D {
    /// The box that fighters stay inside, in the arena's local space. The height is ignored. A box
    /// with no floor area sets no limit.
    #[export]
    bounds: Aabb,

    base: Base<Node3D>,
}

#[godot_api]
impl INode2D for BosskitArena {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        if what == CanvasItemNotification::ENTER_TREE {
            self.base_mut().add_to_group(GROUP);
        }
    }
}

#[godot_api]
impl INode3D for BosskitArena3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        if what == Node3DNotification::ENTER_TREE {
            self.base_mut().add_to_group(GROUP);
        }
    }
}

impl Arena {
    /// The arena at `path`, or with no path the one that the core chooses for `body`.
    pub fn around(body: &Body, view: View, path: &NodePath, before: Option<Self>) -> Option<Self> {
        let arenas = body.is_inside_tree().then(|| body.get_tree().get_nodes_in_group(GROUP))?;
        let fits = |arena: &Self| {
            arena.is_3d() == body.is_3d()
                && (!arena.is_inside_tree() || arena.world() == body.world())
        };
        if !path.is_empty() {
            return Self::of(body.get_node_or_null(path)?).filter(fits);
        }
        let described = Self::among(arenas.iter_shared()).filter(fits).map(|arena| {
            let facts = ArenaFacts {
                origin: arena.position(view),
                bounds: arena.bounds(view),
                holds_the_fighter: arena.is_ancestor_of(&body.node()),
                is_current: before.as_ref() == Some(&arena),
            };
            (arena, facts)
        });
        choose_arena(described, body.position(view), view.plane())
    }

    /// The arena's bounds in global space, unless they are empty.
    pub fn bounds(&self, view: View) -> Option<Bounds> {
        match self {
            Self::Dim2(arena) => {
                let bounds = Some(arena.bind().bounds.abs()).filter(|it| it.has_area())?;
                Some(view.bounds(self.place().as_2d() * bounds))
            }
            Self::Dim3(arena) => {
                let bounds =
                    Some(arena.bind().bounds.abs()).filter(|it| it.size.x * it.size.z > 0.0)?;
                let bounds = self.place().as_3d() * bounds;
                Some(Bounds::between(view.to_core(bounds.position), view.to_core(bounds.end())))
            }
        }
    }

    pub fn anchors(&self) -> Vec<Spatial> {
        let children = self.get_children();
        let markers = Either::<Marker2D, Marker3D>::among(children.iter_shared());
        markers.filter(|it| it.is_3d() == self.is_3d()).map(|it| it.up()).collect()
    }
}
