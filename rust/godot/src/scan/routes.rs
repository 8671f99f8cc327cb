//! Reads the path nodes that gaits follow.

use std::collections::BTreeMap;

use bosskit_core::spec::FighterSpec;
use glam::DVec3;
use godot::classes::{Path2D, Path3D};
use godot::prelude::*;
use smol_str::SmolStr;

use crate::engine::dimension::{Body, Either, Spatial};
use crate::engine::node_ref::NodeRef;
use crate::engine::{Placement, View, Watch, in_editor};

/// The points of a path node, in its own space.
#[derive(Clone)]
pub struct Route {
    node: NodeRef<Spatial>,
    points: Vec<DVec3>,
    /// For one that is below the fighter, and so moves with it: from its space to the level's, for a
    /// fighter at the origin.
    within: Option<Placement>,
}

impl Route {
    /// Stays turned as the `earlier` scan found it. A 3D fighter turns as it walks.
    pub fn keep_place_of(&mut self, earlier: &Self) {
        if self.node == earlier.node {
            self.within = self.within.map(|own| earlier.within.unwrap_or(own));
        }
    }
    /// Its points in the level. Those of a path below the fighter are measured from `home`.
    pub fn points(&self, home: DVec3, view: View) -> Vec<DVec3> {
        let place = match self.within {
            Some(within) => Some(within.with_origin(view, within.origin(view) + home)),
            None => self.node.get().map(|it| it.place()),
        };
        place.iter().flat_map(|place| self.points.iter().map(|it| place.apply(view, *it))).collect()
    }
}

/// The routes that `fighter` names, and the paths that are known to lead to none.
pub fn read(
    body: &Body,
    fighter: &FighterSpec,
    view: View,
    watch: &mut Watch,
) -> (BTreeMap<SmolStr, Route>, Vec<SmolStr>) {
    let (mut routes, mut missing) = (BTreeMap::new(), Vec::new());
    for path in fighter.route_paths() {
        // A path that leads out of a scene that is not in a level yet is no mistake.
        let is_known =
            !path.starts_with(['/', '.', '%']) || (body.is_inside_tree() && !in_editor());
        let node = (body.is_inside_tree() || !path.starts_with('/'))
            .then(|| body.get_node_or_null(path.as_str()));
        match node.flatten().and_then(|it| of(it, body, view, watch)) {
            Some(route) => _ = routes.insert(path.clone(), route),
            None => missing.extend(is_known.then(|| path.clone())),
        }
    }
    (routes, missing)
}

fn of(node: Gd<Node>, body: &Body, view: View, watch: &mut Watch) -> Option<Route> {
    let path =
        Either::<Path2D, Path3D>::of(node.clone()).filter(|it| it.is_3d() == body.is_3d())?;
    macro_rules! points {
        ($path:expr) => {{
            let curve = $path.get_curve()?;
            watch.signal(&curve, "changed");
            Vec::from_iter(curve.tessellate().as_slice().iter().map(|it| view.to_core(*it)))
        }};
    }
    let points = match &path {
        Either::Dim2(it) => points!(it),
        Either::Dim3(it) => points!(it),
    };
    let is_carried = body.is_ancestor_of(&node) && !super::parts::moves_by_itself(node.clone());
    let turned = body.place().with_origin(view, DVec3::ZERO);
    let within = is_carried.then(|| turned * Placement::within(&body.node(), node));
    (points.len() > 1).then(|| Route { node: path.up::<Node2D, Node3D>().to_ref(), points, within })
}
