//! The shapes and layers of bodies and areas, whether or not they are enabled.

use godot::classes::{Area2D, CollisionObject2D, Shape2D};
use godot::prelude::*;

use crate::node_ref::{descendants, only, transform_within};

/// A shape, and where it is.
pub type Placed = (Gd<Shape2D>, Transform2D);

/// Each shape of `object` in its own space. A polygon comes as its convex pieces.
pub fn of(object: &Gd<CollisionObject2D>) -> Vec<Placed> {
    let mut shapes = Vec::new();
    for (owner, node) in owners(object) {
        let pieces = 0..object.shape_owner_get_shape_count(owner);
        let pieces = pieces.filter_map(|piece| object.shape_owner_get_shape(owner, piece));
        shapes.extend(pieces.map(|shape| (shape, node.get_transform())));
    }
    shapes
}

/// The CollisionShape2D and CollisionPolygon2D children of `object`, with their owner ids.
pub fn owners(object: &Gd<CollisionObject2D>) -> Vec<(u32, Gd<Node2D>)> {
    let ids = object.clone().get_shape_owners();
    let with_node = |id: u32| Some((id, object.shape_owner_get_owner(id)?.try_cast().ok()?));
    ids.as_slice().iter().filter_map(|id| with_node(*id as u32)).collect()
}

/// The box around the shapes of `object`, in world pixels from the origin of `root`, which is
/// `object` itself or an ancestor.
pub fn bounds(root: &Gd<Node2D>, object: &Gd<CollisionObject2D>) -> Option<Rect2> {
    let size = Transform2D::IDENTITY.scaled(root.get_global_scale().abs());
    let place = size * transform_within(&root.clone().upcast(), object.clone().upcast());
    let boxes = of(object).into_iter().map(|(shape, within)| place * within * shape.get_rect());
    boxes.reduce(Rect2::merge)
}

/// The parts by which `target` can be hit, nearest first: itself, and the bodies and monitorable
/// areas below it, as far as they have a shape.
pub fn hittable_parts(target: &Gd<Node2D>) -> impl Iterator<Item = Gd<CollisionObject2D>> {
    let nodes = std::iter::once(target.clone().upcast()).chain(descendants(target));
    only::<CollisionObject2D>(nodes).filter(|part| can_be_hit(part) && !of(part).is_empty())
}

/// An area opts out of hits by not being monitorable.
pub fn can_be_hit(part: &Gd<CollisionObject2D>) -> bool {
    part.clone().try_cast::<Area2D>().ok().is_none_or(|area| area.is_monitorable())
}

/// The box around the first part by which `target` can be hit.
pub fn outline(target: &Gd<Node2D>) -> Option<Rect2> {
    bounds(target, &hittable_parts(target).next()?)
}

/// The layers of the first part of `target` that is on any.
pub fn main_layers(target: &Gd<Node2D>) -> Option<u32> {
    hittable_parts(target).map(|part| part.get_collision_layer()).find(|layers| *layers != 0)
}
