//! Walls in the way of a line.

use bosskit_core::math::ground;
use glam::{DVec2, DVec3};
use godot::classes::{
    PhysicsDirectSpaceState2D, PhysicsDirectSpaceState3D, PhysicsRayQueryParameters2D,
    PhysicsRayQueryParameters3D,
};
use godot::obj::NewGd;
use godot::prelude::*;

use super::{dim2, frame, shapes};
use crate::engine::View;
use crate::engine::convert::sname;
use crate::engine::dimension::{Body, Collider, Either, Spatial, either};
use crate::engine::node_ref::lineage;

/// Pixels by which a ray goes into a one-way platform before it carries on, and the most that it crosses.
const PLATFORM_SKIN: f64 = 0.1;
const MOST_PLATFORMS: usize = 32;

/// Pixels within which the skin of a mesh is looked for.
const MESH_SEARCH: f64 = 2000.0;

/// Casts rays at walls. Characters are not walls, so that this works in a project that keeps
/// everything on one layer.
pub struct WallFinder {
    ray: Ray,
    view: View,
    /// Nor are these, or their parts.
    bystanders: Vec<Gd<Node>>,
    meets_characters: bool,
    passed: Array<Rid>,
}

enum Ray {
    Dim2(Gd<PhysicsDirectSpaceState2D>, Gd<PhysicsRayQueryParameters2D>),
    Dim3(Gd<PhysicsDirectSpaceState3D>, Gd<PhysicsRayQueryParameters3D>),
}

macro_rules! either_ray {
    ($ray:expr, $space:pat, $query:pat => $result:expr) => {
        match $ray {
            Ray::Dim2($space, $query) => $result,
            Ray::Dim3($space, $query) => $result,
        }
    };
}

impl WallFinder {
    pub fn new(viewer: &Body, other: Option<&Spatial>, mask: u32, view: View) -> Option<Self> {
        let mut ray = match viewer {
            _ if !frame::can_query(viewer) => return None,
            Either::Dim2(it) => {
                Ray::Dim2(it.get_world_2d()?.get_direct_space_state()?, NewGd::new_gd())
            }
            Either::Dim3(it) => {
                Ray::Dim3(it.get_world_3d()?.get_direct_space_state()?, NewGd::new_gd())
            }
        };
        either_ray!(&mut ray, _, query => query.set_collision_mask(mask));
        let bystanders = std::iter::once(viewer.node()).chain(other.map(Spatial::node)).collect();
        Some(Self { ray, view, bystanders, meets_characters: false, passed: Array::new() })
    }

    /// The same, with every character but the viewer and the other as a wall.
    pub fn with_characters(self) -> Self {
        Self { meets_characters: true, ..self }
    }

    /// Where the first wall on the way from `from` to `to` is met. A one-way platform counts on the way down.
    pub fn cast(&mut self, from: DVec3, to: DVec3) -> Option<DVec3> {
        self.cast_past_platforms(from, to, to.y < from.y && ground(to - from) == DVec2::ZERO)
    }

    /// The same for an attack or a look, which goes through one-way platforms.
    pub fn cast_attack(&mut self, from: DVec3, to: DVec3) -> Option<DVec3> {
        self.cast_past_platforms(from, to, false)
    }

    fn cast_past_platforms(&mut self, mut from: DVec3, to: DVec3, lands: bool) -> Option<DVec3> {
        for _ in 0..MOST_PLATFORMS {
            let met = self.first_wall(from, to)?;
            let point = self.view.of_script(&met.get(sname!("position"))?)?;
            if lands || self.view.is_3d() || !is_one_way(&met) {
                return Some(point);
            }
            from = point.move_towards(to, PLATFORM_SKIN);
        }
        None
    }

    fn first_wall(&mut self, from: DVec3, to: DVec3) -> Option<VarDictionary> {
        if self.view.plane().flatten(to - from).length() < PLATFORM_SKIN / 2.0 {
            return None;
        }
        either_ray!(&mut self.ray, _, query => {
            query.set_from(self.view.from_core(from));
            query.set_to(self.view.from_core(to));
        });
        loop {
            let met = either_ray!(&mut self.ray, space, query => space.intersect_ray(&*query));
            match met.get(sname!("collider"))?.try_to::<Gd<Node>>().ok().and_then(Collider::of) {
                Some(body) if !self.is_wall(&body) => {
                    self.passed.push(either!(body, it => it.get_rid()))
                }
                _ => return Some(met),
            }
            either_ray!(&mut self.ray, _, query => query.set_exclude(&self.passed));
        }
    }

    /// Whether `point` is inside a 3D mesh, such as CSG's, which is only a skin to shape queries. Rays
    /// leave one unseen, and meet it on their way back. One floor overhead does that too, so it has
    /// to hold in three directions.
    pub fn is_inside_mesh(&mut self, point: DVec3) -> bool {
        [DVec3::X, DVec3::Z, DVec3::Y].into_iter().all(|direction| {
            let far = point + direction * MESH_SEARCH;
            let end = self.cast(point, far).map_or(far, |wall| wall.move_towards(point, 1.0));
            self.cast(end, point).is_some()
        })
    }

    pub fn is_wall(&self, body: &Collider) -> bool {
        (self.meets_characters || Body::of(body.node()).is_none())
            && !lineage(body.node()).any(|node| self.bystanders.contains(&node))
    }
}

/// Whether what a 2D ray has `met` is a one-way platform.
fn is_one_way(met: &VarDictionary) -> bool {
    let is_one_way = || {
        let [point, normal] =
            [sname!("position"), sname!("normal")].map(|key| met.at(key).to::<Vector2>());
        let inside = Rect2::new(point - normal * PLATFORM_SKIN as real, Vector2::ZERO);
        let collider = met.get(sname!("collider"))?.try_to().ok()?;
        Some(dim2::is_one_way(&collider, met.at(sname!("shape")).to(), inside))
    };
    is_one_way() == Some(true)
}

/// Whether a wall on `mask` stands between the middles of `viewer` and `other`.
pub fn is_hidden(viewer: &Body, other: &Spatial, mask: u32, view: View) -> bool {
    let walls = WallFinder::new(viewer, Some(other), mask, view);
    walls.is_some_and(|mut walls| {
        walls.cast_attack(middle(&viewer.up(), view), middle(other, view)).is_some()
    })
}

/// An origin often lies on the floor, where a ray would graze it.
fn middle(node: &Spatial, view: View) -> DVec3 {
    let middle = shapes::outline(node, view).map_or(DVec3::ZERO, |it| it.middle());
    // A 3D outline is in the node's own frame, of which only the vertical is the world's.
    node.position(view) + if view.is_3d() { DVec3::Y * middle.y } else { middle }
}
