//! Which of the nodes below a fighter are its own, and which of those are its art.

use godot::classes::{
    AnimatedSprite2D, CanvasGroup, CanvasItem, GeometryInstance3D, PhysicsBody2D, PhysicsBody3D,
    Polygon2D, Skeleton2D, Sprite2D,
};
use godot::prelude::*;

use crate::components::Part;
use crate::engine::dimension::{Body, Collider, Spatial, either};
use crate::engine::node_ref::{descendants, descendants_where, is};

/// What is below the fighter, without the minions or projectiles that it may hold.
pub fn parts(body: &Body) -> Vec<Gd<Node>> {
    descendants_where(body, |node| !moves_by_itself(node.clone()))
}

/// Whether `node` is a body of its own, or does not follow its parent.
pub fn moves_by_itself(node: Gd<Node>) -> bool {
    let parent = node.get_parent();
    match_class! { node.clone(),
        item @ CanvasItem => {
            item.is_set_as_top_level() || !parent.iter().any(is::<CanvasItem>) || is::<PhysicsBody2D>(&node)
        },
        item @ Node3D => {
            item.is_set_as_top_level() || !parent.iter().any(is::<Node3D>) || is::<PhysicsBody3D>(&node)
        },
        _ => false,
    }
}

/// The visuals of a fighter that has no `visual_path`.
pub fn default_visuals(body: &Body) -> Vec<Spatial> {
    Spatial::among(body.get_children().iter_shared().filter(|it| is_default_visual(it, body)))
        .collect()
}

/// Whether `child` is a drawing or a mesh, or a plain pivot that holds some.
pub fn is_default_visual(child: &Gd<Node>, body: &Body) -> bool {
    let is_drawing = |node: &Gd<Node>| {
        let classes = [is::<Sprite2D>, is::<AnimatedSprite2D>, is::<Polygon2D>];
        classes.iter().any(|is| is(node)) || is::<GeometryInstance3D>(node)
    };
    let is_pivot = |node: &Gd<Node>| match body.is_3d() {
        true => Collider::of(node.clone()).is_none() && Part::of(node.clone()).is_none(),
        false => node.get_class() == "Node2D" || is::<Skeleton2D>(node) || is::<CanvasGroup>(node),
    };
    let follows =
        |it: Spatial| it.is_3d() == body.is_3d() && !either!(it, it => it.is_set_as_top_level());
    Spatial::of(child.clone()).is_some_and(follows)
        && (is_drawing(child) || (is_pivot(child) && descendants(child).iter().any(is_drawing)))
}
