//! Walls in the way of a line.

use glam::DVec3;
use godot::classes::{
    PhysicsDirectSpaceState2D, PhysicsDirectSpaceState3D, PhysicsRayQueryParameters2D,
    PhysicsRayQueryParameters3D,
};
use godot::obj::NewGd;
use godot::prelude::*;

use super::{View, frame, shapes};
use crate::either::{Body, Collider, Either, Spatial, either};
use crate::node_ref::lineage;

/// Casts rays at walls. Characters are not walls, so that this works in a project that keeps
/// everything on one layer.
pub struct WallFinder {
    ray: Ray,
    view: View,
    /// Nor are these, or their parts.
    bystanders: Vec<Gd<Node>>,
    passed: Array<Rid>,
}

enum Ray {
    Flat(Gd<PhysicsDirectSpaceState2D>, Gd<PhysicsRayQueryParameters2D>),
    Deep(Gd<PhysicsDirectSpaceState3D>, Gd<PhysicsRayQueryParameters3D>),
}

macro_rules! either_ray {
    ($ray:expr, $space:pat, $query:pat => $result:expr) => {
        match $ray {
            Ray::Flat($space, $query) => $result,
            Ray::Deep($space, $query) => $result,
        }
    };
}

impl WallFinder {
    pub fn new(viewer: &Body, other: Option<&Spatial>, mask: u32, view: View) -> Option<Self> {
        let mut ray = match viewer {
            _ if !frame::can_query(viewer) => return None,
            Either::Flat(it) => {
                Ray::Flat(it.get_world_2d()?.get_direct_space_state()?, NewGd::new_gd())
            }
            Either::Deep(it) => {
                Ray::Deep(it.get_world_3d()?.get_direct_space_state()?, NewGd::new_gd())
            }
        };
        either_ray!(&mut ray, _, query => query.set_collision_mask(mask));
        let bystanders = std::iter::once(viewer.node()).chain(other.map(Spatial::node)).collect();
        Some(Self { ray, view, bystanders, passed: Array::new() })
    }

    /// Where the first wall on the way from `from` to `to` is met.
    pub fn cast(&mut self, from: DVec3, to: DVec3) -> Option<DVec3> {
        either_ray!(&mut self.ray, _, query => {
            query.set_from(self.view.from_core(from));
            query.set_to(self.view.from_core(to));
        });
        loop {
            let met = either_ray!(&mut self.ray, space, query => space.intersect_ray(&*query));
            match met.get("collider")?.try_to::<Gd<Node>>().ok().and_then(Collider::of) {
                Some(body) if !self.is_wall(&body) => {
                    self.passed.push(either!(body, it => it.get_rid()))
                }
                _ => return self.view.of_script(&met.get("position")?),
            }
            either_ray!(&mut self.ray, _, query => query.set_exclude(&self.passed));
        }
    }

    pub fn is_wall(&self, body: &Collider) -> bool {
        Body::of(body.node()).is_none()
            && !lineage(body.node()).any(|node| self.bystanders.contains(&node))
    }
}

/// Whether a wall on `mask` stands between the middles of `viewer` and `other`.
pub fn is_hidden(viewer: &Body, other: &Spatial, mask: u32, view: View) -> bool {
    let walls = WallFinder::new(viewer, Some(other), mask, view);
    walls.is_some_and(|mut walls| {
        walls.cast(middle(&viewer.up(), view), middle(other, view)).is_some()
    })
}

/// An origin often lies on the floor, where a ray would graze it.
fn middle(node: &Spatial, view: View) -> DVec3 {
    let middle = shapes::outline(node, view).map_or(DVec3::ZERO, |it| it.min.midpoint(it.max));
    // A 3D outline is in the node's own frame, of which only the vertical is the world's.
    node.position(view) + if view.is_deep() { DVec3::Y * middle.y } else { middle }
}
