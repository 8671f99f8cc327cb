//! Walls in the way of a line.

use godot::classes::{
    CharacterBody2D, CollisionObject2D, PhysicsDirectSpaceState2D, PhysicsRayQueryParameters2D,
};
use godot::prelude::*;

use super::shapes;
use crate::node_ref::lineage;

/// Casts rays at walls. Characters are not walls, so that this works in a project that keeps
/// everything on one layer.
pub struct WallFinder {
    space: Gd<PhysicsDirectSpaceState2D>,
    ray: Gd<PhysicsRayQueryParameters2D>,
    /// Nor are these, or their parts.
    bystanders: Vec<Gd<Node>>,
    passed: Array<Rid>,
}

impl WallFinder {
    pub fn new(viewer: &Gd<Node2D>, other: Option<&Gd<Node2D>>, mask: u32) -> Option<Self> {
        let space = viewer.get_world_2d()?.get_direct_space_state()?;
        let mut ray = PhysicsRayQueryParameters2D::new_gd();
        ray.set_collision_mask(mask);
        let bystanders = [viewer].into_iter().chain(other).map(|it| it.clone().upcast()).collect();
        Some(Self { space, ray, bystanders, passed: Array::new() })
    }

    /// Where the first wall on the way from `from` to `to` is met.
    pub fn cast(&mut self, from: Vector2, to: Vector2) -> Option<Vector2> {
        self.ray.set_from(from);
        self.ray.set_to(to);
        loop {
            let met = Some(self.space.intersect_ray(&self.ray)).filter(|met| !met.is_empty())?;
            match met.get("collider")?.try_to::<Gd<CollisionObject2D>>() {
                Ok(body) if !self.is_wall(&body) => self.passed.push(body.get_rid()),
                _ => return met.get("position")?.try_to().ok(),
            }
            self.ray.set_exclude(&self.passed);
        }
    }

    pub fn is_wall(&self, body: &Gd<CollisionObject2D>) -> bool {
        body.clone().try_cast::<CharacterBody2D>().is_err()
            && !lineage(body.clone().upcast()).any(|node| self.bystanders.contains(&node))
    }
}

/// Whether a wall on `mask` stands between the middles of `viewer` and `other`.
pub fn is_hidden(viewer: &Gd<Node2D>, other: &Gd<Node2D>, mask: u32) -> bool {
    let walls = WallFinder::new(viewer, Some(other), mask);
    walls.is_some_and(|mut walls| walls.cast(middle(viewer), middle(other)).is_some())
}

/// An origin often lies on the floor, where a ray would graze it.
fn middle(node: &Gd<Node2D>) -> Vector2 {
    node.get_global_position() + shapes::outline(node).map_or(Vector2::ZERO, Rect2::center)
}
