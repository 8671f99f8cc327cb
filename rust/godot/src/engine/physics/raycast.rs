//! Casts rays to find walls.

use bosskit_core::math::ground;
use bosskit_core::world::Obstacle;
use glam::{DVec2, DVec3};
use godot::classes::{
    AnimatableBody2D, AnimatableBody3D, PhysicsDirectSpaceState2D, PhysicsDirectSpaceState3D,
    PhysicsRayQueryParameters2D, PhysicsRayQueryParameters3D, PhysicsServer2D, PhysicsServer3D,
};
use godot::obj::NewGd;
use godot::prelude::*;

use rustc_hash::FxHashSet;

use super::{dim2, frame, shapes};
use crate::engine::View;
use crate::engine::convert::sname;
use crate::engine::dimension::{Body, Collider, Either, Spatial, either};
use crate::engine::node_ref::self_and_ancestors;

/// Pixels to advance into a one-way platform before casting again, and the most platforms to cross.
const PLATFORM_SKIN: f64 = 0.1;
const MAX_PLATFORMS: usize = 32;

/// Pixels within which to look for the surface of a mesh.
const MESH_SEARCH: f64 = 2000.0;

/// Casts rays at walls. Characters are not walls, so that this works in a project that keeps
/// everything on one layer.
pub struct WallFinder {
    ray: Ray,
    view: View,
    /// These nodes and their descendants are not walls either.
    ignored: [Option<InstanceId>; 2],
    hits_characters: bool,
    mask: u32,
    passed: Array<Rid>,
    /// The query, as an argument. gdext checks the class of a typed one, which costs as much as the ray.
    argument: [Variant; 1],
}

/// The shapes that have turned out to be solid walls, each as its body and its index there.
pub type SolidShapes = FxHashSet<(Rid, i32)>;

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
        Self::reusing(None, viewer, other, mask, view)
    }

    /// The same, with the query object of an `earlier` finder. Making one takes longer than a ray does.
    pub fn reusing(
        earlier: Option<Self>,
        viewer: &Body,
        other: Option<&Spatial>,
        mask: u32,
        view: View,
    ) -> Option<Self> {
        let ignored = [Some(viewer.id()), other.map(Spatial::id)];
        let space_2d = || viewer.as_2d()?.get_world_2d()?.get_direct_space_state();
        let space_3d = || viewer.as_3d()?.get_world_3d()?.get_direct_space_state();
        frame::can_query(viewer).then_some(())?;
        let Some(mut finder) = earlier.filter(|it| it.mask == mask && it.view == view) else {
            let mut ray = match viewer {
                Either::Dim2(_) => Ray::Dim2(space_2d()?, NewGd::new_gd()),
                Either::Dim3(_) => Ray::Dim3(space_3d()?, NewGd::new_gd()),
            };
            either_ray!(&mut ray, _, query => query.set_collision_mask(mask));
            let argument = [either_ray!(&ray, _, query => query.to_variant())];
            let (hits_characters, passed) = Default::default();
            return Some(Self { ray, view, ignored, hits_characters, mask, passed, argument });
        };
        match &mut finder.ray {
            Ray::Dim2(space, _) => *space = space_2d()?,
            Ray::Dim3(space, _) => *space = space_3d()?,
        }
        if !finder.passed.is_empty() {
            finder.passed.clear();
            either_ray!(&mut finder.ray, _, query => query.set_exclude(&finder.passed));
        }
        Some(Self { ignored, hits_characters: false, ..finder })
    }

    /// Also treats characters as walls, except `viewer` and `other`.
    pub fn with_characters(self) -> Self {
        Self { hits_characters: true, ..self }
    }

    /// The first wall between `from` and `to`. A one-way platform stops only a ray straight down.
    pub fn cast(&mut self, from: DVec3, to: DVec3) -> Option<DVec3> {
        let lands = to.y < from.y && ground(to - from) == DVec2::ZERO;
        Some(self.cast_past_platforms(from, to, lands)?.0)
    }

    /// The floor that is at most `depth` below `point`. A shape that is `known` to be solid is not examined again.
    pub fn floor_below(
        &mut self,
        point: DVec3,
        depth: f64,
        known: &mut SolidShapes,
    ) -> Option<Obstacle> {
        let (floor, hit) = self.cast_past_platforms(point, point - DVec3::Y * depth, true)?;
        let collider = hit.get_or_nil(sname!("collider")).try_to().ok();
        let unknown = shape_of(&hit).filter(|it| !self.view.is_3d() && !known.contains(it));
        let is_one_way = unknown.is_some() && is_one_way(&hit);
        known.extend(unknown.filter(|_| !is_one_way));
        Some(Obstacle {
            distance: point.y - floor.y,
            normal: self.view.of_script(&hit.get_or_nil(sname!("normal")))?.normalize_or_zero(),
            velocity: collider.and_then(|it| platform_velocity(it, self.view)),
            is_one_way,
        })
    }

    /// Like `cast`, but for an attack or a line of sight, which one-way platforms never stop.
    pub fn cast_attack(&mut self, from: DVec3, to: DVec3) -> Option<DVec3> {
        Some(self.cast_past_platforms(from, to, false)?.0)
    }

    /// The same point, and the wall's normal there. A shape that is `known` to be solid is not examined again.
    pub fn cast_for_surface(
        &mut self,
        from: DVec3,
        to: DVec3,
        known: &mut SolidShapes,
    ) -> Option<[DVec3; 2]> {
        let mut hit = self.first_shape(from, to)?;
        if !known.contains(&shape_of(&hit)?) {
            (_, hit) = self.cast_past_platforms(from, to, false)?;
            known.extend(shape_of(&hit));
        }
        let vector = |key| self.view.of_script(&hit.get_or_nil(key));
        Some([vector(sname!("position"))?, vector(sname!("normal"))?.normalize_or_zero()])
    }

    fn cast_past_platforms(
        &mut self,
        mut from: DVec3,
        to: DVec3,
        lands: bool,
    ) -> Option<(DVec3, VarDictionary)> {
        for _ in 0..MAX_PLATFORMS {
            let hit = self.first_wall(from, to)?;
            let point = self.view.of_script(&hit.get_or_nil(sname!("position")))?;
            if lands || self.view.is_3d() || !is_one_way(&hit) {
                return Some((point, hit));
            }
            from = point.move_towards(to, PLATFORM_SKIN * self.view.pixel());
        }
        None
    }

    fn first_shape(&mut self, from: DVec3, to: DVec3) -> Option<VarDictionary> {
        if self.view.plane().flatten(to - from).length() < PLATFORM_SKIN / 2.0 {
            return None;
        }
        either_ray!(&mut self.ray, _, query => {
            query.set_from(self.view.from_core(from));
            query.set_to(self.view.from_core(to));
        });
        let hit = either_ray!(&mut self.ray, space, _ => space.call(sname!("intersect_ray"), &self.argument));
        hit.booleanize().then(|| hit.try_to().ok())?
    }

    fn first_wall(&mut self, from: DVec3, to: DVec3) -> Option<VarDictionary> {
        loop {
            let hit = self.first_shape(from, to)?;
            match hit
                .get_or_nil(sname!("collider"))
                .try_to::<Gd<Node>>()
                .ok()
                .and_then(Collider::of)
            {
                Some(body) if !self.is_wall(&body) => {
                    self.passed.push(either!(body, it => it.get_rid()))
                }
                _ => return Some(hit),
            }
            either_ray!(&mut self.ray, _, query => query.set_exclude(&self.passed));
        }
    }

    /// Whether `point` is inside a hollow 3D mesh, such as CSG's, which shape queries miss. A ray
    /// passes out through a back face and hits it on the way back. A floor overhead does the same,
    /// so the test must pass in three directions.
    pub fn is_inside_mesh(&mut self, point: DVec3) -> bool {
        [DVec3::X, DVec3::Z, DVec3::Y].into_iter().all(|direction| {
            let far = point + direction * MESH_SEARCH;
            let end = self.cast(point, far).map_or(far, |wall| wall.move_towards(point, 1.0));
            self.cast(end, point).is_some()
        })
    }

    pub fn is_wall(&self, body: &Collider) -> bool {
        (self.hits_characters || Body::of(body.node()).is_none())
            && !self_and_ancestors(body.node())
                .any(|it| self.ignored.contains(&Some(it.instance_id())))
    }
}

fn shape_of(hit: &VarDictionary) -> Option<(Rid, i32)> {
    let [body, index] = [sname!("rid"), sname!("shape")].map(|key| hit.get_or_nil(key));
    Some((body.try_to().ok()?, index.try_to().ok()?))
}

/// The velocity of `collider`, if it is of a class that moves. A conveyor belt does not.
fn platform_velocity(collider: Gd<Node>, view: View) -> Option<DVec3> {
    match_class! { collider,
        it @ AnimatableBody2D => {
            let velocity = PhysicsServer2D::singleton().body_get_direct_state(it.get_rid())?.get_linear_velocity();
            Some(view.to_core(velocity))
        },
        it @ AnimatableBody3D => {
            let state = PhysicsServer3D::singleton().body_get_direct_state(it.get_rid())?;
            Some(view.to_core(state.get_velocity_at_local_position(Vector3::ZERO)))
        },
        _ => None,
    }
}

/// Whether a 2D ray's `hit` is on a one-way platform.
fn is_one_way(hit: &VarDictionary) -> bool {
    let [point, normal] =
        [sname!("position"), sname!("normal")].map(|key| hit.at(key).to::<Vector2>());
    let inside = Rect2::new(point - normal * PLATFORM_SKIN as real, Vector2::ZERO);
    let collider = hit.at(sname!("collider")).try_to();
    collider.is_ok_and(|it| dim2::is_one_way(&it, hit.at(sname!("shape")).to(), inside))
}

/// Whether a wall on `mask` stands between the middles of `viewer` and `other`.
pub fn is_hidden(viewer: &Body, other: &Spatial, mask: u32, view: View) -> bool {
    let middle = |it: &Spatial| it.position(view) + shapes::middle(it, view);
    let walls = WallFinder::new(viewer, Some(other), mask, view);
    walls.is_some_and(|mut it| it.cast_attack(middle(&viewer.up()), middle(other)).is_some())
}
