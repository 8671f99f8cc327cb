//! Reads the collision shapes around a boss from the nodes of its scene.
//!
//! It asks no physics server, so it works in the editor, in a paused tree and outside a physics frame.

mod dim2;
mod dim3;

use bosskit_core::math::{Bounds, Hull};
use bosskit_lab::Solid;
use glam::DVec3;
use godot::classes::node::ProcessMode;
use godot::classes::{
    AnimatableBody2D, AnimatableBody3D, Engine, SceneTree, StaticBody2D, StaticBody3D,
};
use godot::prelude::*;

use super::fighter_model::Origin;
use crate::engine::View;
use crate::engine::dimension::{self, Body, Either, Spatial};
use crate::engine::node_ref::self_and_ancestors;
use crate::engine::physics::shapes::{self, Placed};

/// The pixels around the boss and its arena within which the level is read.
const REACH: f64 = 4000.0;

/// What has been found in a boss's scene.
pub struct LevelScan {
    /// Their places are measured from the boss.
    pub colliders: Vec<bosskit_lab::Collider>,
    pub has_moving_walls: bool,
    pub encounters: Vec<Gd<Node>>,
    view: View,
    origin: DVec3,
    /// What to read, in the level's own space.
    region: Bounds,
}

/// The layers that a collider is on, and whether it is one-way.
type Kind = (u32, bool);

impl LevelScan {
    pub fn around(boss: &Body, origin: &Origin, arena: Option<Bounds>) -> Self {
        let place = Bounds::between(origin.position, origin.position);
        let mut scan = Self {
            colliders: Vec::new(),
            has_moving_walls: false,
            encounters: Vec::new(),
            view: origin.view,
            origin: origin.position,
            region: arena.map_or(place, |it| it.union(place)).grown(REACH),
        };
        if boss.is_inside_tree() {
            scan.read(scene_root(boss), (&boss.up(), origin), true);
        }
        scan
    }

    fn read(&mut self, node: Gd<Node>, (boss, origin): (&Spatial, &Origin), is_enabled: bool) {
        let is_the_player = origin.player.as_ref().is_some_and(|it| it.id() == node.instance_id());
        // Characters are never walls.
        if Body::of(node.clone()).is_some() || is_the_player || node.is_queued_for_deletion() {
            return;
        } else if node.is_class("BosskitEncounter") {
            self.encounters.push(node.clone());
        }
        let is_enabled = match node.get_process_mode() {
            ProcessMode::INHERIT => is_enabled,
            mode => mode != ProcessMode::DISABLED,
        };
        let is_in_its_world =
            |it: &Spatial| it.is_3d() == boss.is_3d() && it.world() == boss.world();
        match (
            Spatial::of(node.clone()).filter(is_in_its_world),
            dimension::Solid::of(node.clone()),
        ) {
            (None, _) => {}
            (Some(_), Some(body)) => _ = is_enabled.then(|| self.add_body(&body)),
            (Some(Either::Dim2(it)), None) => self.add_tiles(it),
            (Some(Either::Dim3(it)), None) => self.add_grid_or_csg(it),
        }
        for child in node.get_children_ex().include_internal(true).done().iter_shared() {
            self.read(child, (boss, origin), is_enabled);
        }
    }

    fn add_body(&mut self, body: &dimension::Solid) {
        let (collider, count): (dimension::Collider, _) = (body.up(), self.colliders.len());
        for owner in shapes::owners(&collider)
            .into_iter()
            .filter(|(id, _)| !shapes::is_disabled(&collider, *id))
        {
            let is_one_way = collider
                .as_2d()
                .is_some_and(|it| it.is_shape_owner_one_way_collision_enabled(owner.0));
            for shape in shapes::of_owners(&collider, [owner]) {
                self.add_shape(shape.under(collider.place()), (collider.layers(), is_one_way));
            }
        }
        let is_fixed = Either::<StaticBody2D, StaticBody3D>::of(body.node()).is_some()
            && Either::<AnimatableBody2D, AnimatableBody3D>::of(body.node()).is_none();
        self.has_moving_walls |= !is_fixed && self.colliders.len() > count;
    }

    fn add_shape(&mut self, shape: Placed, kind: Kind) {
        let is_added = match &shape {
            Placed::Dim2(shape, place) => self.add_concave_2d(shape, *place, kind),
            Placed::Dim3(shape, place) => self.add_concave_3d(shape, *place, kind),
        };
        if !is_added {
            self.add_hull(shape.hull(self.view), kind);
        }
    }

    fn add_points(&mut self, points: impl IntoIterator<Item = DVec3>, kind: Kind) {
        self.add_hull(Hull { points: points.into_iter().collect(), radius: 0.0 }, kind);
    }

    fn add_hull(&mut self, hull: Hull, (layers, is_one_way): Kind) {
        let is_near = hull.bounds().is_some_and(|it| it.meets(self.region))
            && hull.points.iter().all(|it| it.is_finite());
        let solid =
            is_near.then(|| Solid::of_hull(hull.map(|it| it - self.origin), self.view.plane()));
        self.colliders.extend(solid.flatten().map(|solid| bosskit_lab::Collider {
            solid,
            layers,
            is_one_way,
        }));
    }

    /// Adds all that is behind the plane through `point`.
    fn add_half_space(&mut self, point: DVec3, normal: DVec3, (layers, is_one_way): Kind) {
        let solid = normal
            .try_normalize()
            .map(|normal| Solid::HalfSpace { normal, distance: normal.dot(point - self.origin) });
        self.colliders.extend(solid.map(|solid| bosskit_lab::Collider {
            solid,
            layers,
            is_one_way,
        }));
    }
}

/// The root of the scene that is being edited, or else of the whole tree.
fn scene_root(boss: &Body) -> Gd<Node> {
    let tree: Gd<SceneTree> = boss.get_tree();
    let edited =
        Engine::singleton().is_editor_hint().then(|| tree.get_edited_scene_root()).flatten();
    let holds_it = |root: &Gd<Node>| self_and_ancestors(boss.node()).any(|it| it == *root);
    edited
        .filter(holds_it)
        .or_else(|| self_and_ancestors(boss.node()).last())
        .unwrap_or(boss.node())
}
