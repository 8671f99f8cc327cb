//! Which of the nodes below a fighter are its own, and which of those are its art.

use godot::classes::{
    AnimatedSprite2D, CanvasGroup, CanvasItem, GeometryInstance3D, Polygon2D, Skeleton2D, Sprite2D,
};
use godot::prelude::*;

use crate::components::Part;
use crate::engine::dimension::{Body, Collider, Solid, Spatial, either};
use crate::engine::node_ref::{descendants, lineage};

/// What is below the fighter, without the minions or projectiles that it may hold.
pub fn parts(body: &Body) -> Vec<Gd<Node>> {
    let moves_by_itself = |node: Gd<Node>| {
        let is_adrift = match_class! { node.clone(),
            item @ CanvasItem => item.is_set_as_top_level() || !item.get_parent().is_some_and(is::<CanvasItem>),
            item @ Node3D => item.is_set_as_top_level() || !item.get_parent().is_some_and(is::<Node3D>),
            _ => false,
        };
        is_adrift || Solid::of(node).is_some()
    };
    let root = body.node();
    let is_own = |node: &Gd<Node>| {
        !lineage(node.clone()).take_while(|above| *above != root).any(moves_by_itself)
    };
    descendants(body).into_iter().filter(is_own).collect()
}

/// The children that are drawings or meshes, or plain pivots that hold some.
pub fn default_visuals(body: &Body) -> Vec<Spatial> {
    let is_drawing = |node: &Gd<Node>| {
        let kinds: [fn(_) -> _; 4] =
            [is::<Sprite2D>, is::<AnimatedSprite2D>, is::<Polygon2D>, is::<GeometryInstance3D>];
        kinds.iter().any(|is| is(node.clone()))
    };
    let is_pivot = |node: &Gd<Node>| match body.is_3d() {
        true => Collider::of(node.clone()).is_none() && Part::of(node.clone()).is_none(),
        false => {
            node.get_class() == "Node2D"
                || is::<Skeleton2D>(node.clone())
                || is::<CanvasGroup>(node.clone())
        }
    };
    let children = body.get_children();
    let drawn = children.iter_shared().filter(|child| {
        is_drawing(child) || (is_pivot(child) && descendants(child).iter().any(is_drawing))
    });
    let stays =
        |it: &Spatial| it.is_3d() == body.is_3d() && !either!(it, it => it.is_set_as_top_level());
    Spatial::among(drawn).filter(stays).collect()
}

fn is<T: Inherits<Node>>(node: Gd<Node>) -> bool {
    node.try_cast::<T>().is_ok()
}
