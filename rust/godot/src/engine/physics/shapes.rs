//! The shapes and layers of bodies and areas, whether or not they are enabled.

use bosskit_core::math::{Bounds, Extent};
use glam::DVec3;
use godot::builtin::math::ApproxEq;
use godot::classes::{Shape2D, Shape3D};
use godot::prelude::*;

use super::dim3;
use crate::engine::dimension::{Area, Collider, Either, Solid, Spatial, either};
use crate::engine::node_ref::descendants;
use crate::engine::{Placement, View};

#[derive(Clone)]
pub enum Placed {
    Dim2(Gd<Shape2D>, Transform2D),
    Dim3(Gd<Shape3D>, Transform3D),
}

impl Placed {
    /// The same shape, transformed by `place` into the parent space.
    pub fn under(self, place: Placement) -> Self {
        match self {
            Self::Dim2(shape, within) => Self::Dim2(shape, place.as_2d() * within),
            Self::Dim3(shape, within) => Self::Dim3(shape, place.as_3d() * within),
        }
    }

    /// Whether it is a 2D circle or capsule, and is not stretched.
    pub fn is_round(&self) -> bool {
        let Self::Dim2(shape, place) = self else { return false };
        (shape.is_class("CircleShape2D") || shape.is_class("CapsuleShape2D"))
            && place.a.length().approx_eq(&place.b.length())
    }

    pub fn collides_with(&self, other: &Self) -> bool {
        let (Self::Dim2(shape, place), Self::Dim2(other, there)) = (self, other) else {
            return false;
        };
        shape.clone().collide(*place, other, *there)
    }

    pub fn bounds(&self, view: View) -> Option<Bounds> {
        match self {
            Self::Dim2(shape, place) => Some(view.bounds(*place * shape.get_rect())),
            Self::Dim3(shape, place) => {
                Bounds::around(dim3::corners(shape).into_iter().map(|it| view.to_core(*place * it)))
            }
        }
    }
}

/// Each shape of `object` in its own space. A polygon comes as its convex pieces.
pub fn of(object: &Collider) -> Vec<Placed> {
    of_owners(object, owners(object))
}

/// Like [`of`], without the disabled shapes.
pub fn enabled(object: &Collider) -> Vec<Placed> {
    of_owners(object, owners(object).into_iter().filter(|(owner, _)| !is_disabled(object, *owner)))
}

pub fn of_owners(
    object: &Collider,
    owners: impl IntoIterator<Item = (u32, Spatial)>,
) -> Vec<Placed> {
    let mut shapes = Vec::new();
    for (owner, node) in owners {
        let place = match object {
            _ if node.get_parent().is_some_and(|it| it.instance_id() == object.id()) => {
                node.local_place()
            }
            // The shape of a form is mirrored with its art, and the body is not.
            Either::Dim2(it) => Placement::Dim2(it.shape_owner_get_transform(owner)),
            Either::Dim3(it) => Placement::Dim3(it.shape_owner_get_transform(owner)),
        };
        for piece in 0..either!(object, it => it.shape_owner_get_shape_count(owner)) {
            shapes.extend(match object {
                Either::Dim2(it) => {
                    it.shape_owner_get_shape(owner, piece).map(|it| Placed::Dim2(it, place.as_2d()))
                }
                Either::Dim3(it) => {
                    it.shape_owner_get_shape(owner, piece).map(|it| Placed::Dim3(it, place.as_3d()))
                }
            });
        }
    }
    shapes
}

/// The shapes of `object` if it were at `place`. An area's disabled shapes count, as a hitbox is
/// disabled between swings. A body's disabled shapes count only if it has no others.
pub fn at(object: &Collider, place: Placement) -> Vec<Placed> {
    let solid = Solid::of(object.node()).map(|_| enabled(object)).filter(|it| !it.is_empty());
    solid.unwrap_or_else(|| of(object)).into_iter().map(|shape| shape.under(place)).collect()
}

/// The collision shape and polygon children of `object`, with their owner ids.
pub fn owners(object: &Collider) -> Vec<(u32, Spatial)> {
    owners_where(object, |_| true)
}

/// Those whose id `is_wanted`. Finding a node costs far more than asking about its id.
pub fn owners_where(object: &Collider, is_wanted: impl Fn(u32) -> bool) -> Vec<(u32, Spatial)> {
    let ids = either!(object, it => it.clone().get_shape_owners());
    let with_node = |id: u32| {
        let owner = either!(object, it => it.shape_owner_get_owner(id))?;
        Some((id, Spatial::of(owner.try_cast::<Node>().ok()?)?))
    };
    ids.as_slice()
        .iter()
        .map(|id| *id as u32)
        .filter(|id| is_wanted(*id))
        .filter_map(with_node)
        .collect()
}

pub fn is_disabled(object: &Collider, owner: u32) -> bool {
    either!(object, it => it.is_shape_owner_disabled(owner))
}

/// The box around the shapes of `object` if it were at `place`.
pub fn bounds_at(object: &Collider, place: Placement, view: View) -> Option<Bounds> {
    at(object, place).iter().filter_map(|shape| shape.bounds(view)).reduce(Bounds::union)
}

/// The box around the shapes of `object` where it is now.
pub fn global_bounds(object: &Collider, view: View) -> Option<Bounds> {
    bounds_at(object, object.place(), view)
}

/// The box around the shapes of `object`, at world scale, relative to `root` and with x forward.
/// `root` is `object` itself or an ancestor.
pub fn bounds(root: &Spatial, object: &Collider, view: View) -> Option<Bounds> {
    let place = root.place().scale_only() * Placement::within(&root.node(), object.node());
    let Bounds { min, max } = bounds_at(object, place, view)?;
    Some(Bounds::between(view.forward_along_x(min), view.forward_along_x(max)))
}

/// The colliders through which `target` can be hit, nearest first: the target itself, and the
/// bodies and monitorable areas below it that have a shape.
pub fn hittable_parts(target: &Spatial) -> impl Iterator<Item = Collider> + use<> {
    // Most callers want only the first, which is usually the target itself.
    let root = target.node();
    let nodes =
        std::iter::once(root.clone()).chain(std::iter::once(root).flat_map(|it| descendants(&it)));
    Collider::among(nodes).filter(|part| can_be_hit(part) && !of(part).is_empty())
}

/// An area opts out of hits by not being monitorable.
pub fn can_be_hit(part: &Collider) -> bool {
    Area::of(part.node()).is_none_or(|area| area.is_monitorable())
}

/// The box around the first part by which `target` can be hit.
pub fn outline(target: &Spatial, view: View) -> Option<Bounds> {
    bounds(target, &hittable_parts(target).next()?, view)
}

/// From the origin of `node` to the centre of its shapes. An origin often lies on the floor, where a ray would graze it.
pub fn middle(node: &Spatial, view: View) -> DVec3 {
    let middle = outline(node, view).map_or(DVec3::ZERO, |it| it.middle());
    // 3D bounds are in the node's own frame, which shares only the vertical with the world.
    if view.is_3d() { DVec3::Y * middle.y } else { middle }
}

pub fn extent(target: &Spatial, view: View) -> Extent {
    outline(target, view).map(|bounds| Extent::of(bounds, view.plane())).unwrap_or_default()
}

/// The layers of the first part of `target` that is on any.
pub fn main_layers(target: &Spatial) -> Option<u32> {
    hittable_parts(target).map(|part| part.layers()).find(|layers| *layers != 0)
}
