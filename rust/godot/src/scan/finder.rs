//! Follows the node references of a fighter and its resources.

use std::collections::BTreeSet;

use bosskit_core::spec::{BrokenLink, FighterSpec};
use godot::prelude::*;
use smol_str::SmolStr;

use crate::engine::convert::text;
use crate::engine::dimension::{Area, Body, Spatial};

/// Looks up nodes below the fighter, and remembers the references that lead nowhere.
pub struct Finder {
    pub root: Body,
    pub parts: Vec<Gd<Node>>,
    pub broken: Vec<BrokenLink>,
}

impl Finder {
    pub fn below(&self, path: &NodePath) -> Option<Gd<Node>> {
        // Outside the tree, the engine reports an absolute path as an error.
        let reachable = !path.is_absolute() || self.root.is_inside_tree();
        let node = reachable.then(|| self.root.get_node_or_null(path))??;
        let fits = Spatial::of(node.clone()).is_none_or(|it| it.is_3d() == self.root.is_3d());
        (fits && self.root.is_ancestor_of(&node)).then_some(node)
    }

    /// In `expected`, `#D` stands for the fighter's dimension.
    pub fn follow<T>(
        &mut self,
        field: &'static str,
        path: &NodePath,
        expected: &str,
        accept: impl FnOnce(Gd<Node>) -> Option<T>,
    ) -> Option<T> {
        let found = self.below(path).and_then(accept);
        if found.is_none() && !path.is_empty() {
            let expected =
                expected.replace("#D", if self.root.is_3d() { "3D" } else { "2D" }).into();
            self.broken.push(BrokenLink { field, path: text(path), expected });
        }
        found
    }

    /// Each form that a phase names, with its parts: its root, and then all below that.
    pub fn forms(&self, fighter: &FighterSpec) -> Vec<(SmolStr, Vec<Gd<Node>>)> {
        let paths: BTreeSet<_> =
            fighter.phases.iter().flatten().map(|phase| &phase.form_path).collect();
        let with_parts = |path: &SmolStr| {
            let form = Spatial::of(self.below(&path.as_str().into())?)?.node();
            let below = self.parts.iter().filter(|part| form.is_ancestor_of(*part));
            Some((path.clone(), std::iter::once(&form).chain(below).cloned().collect()))
        };
        paths.into_iter().filter_map(with_parts).collect()
    }

    /// The default hitbox of `parts`, under the empty path, and each one at `paths`.
    pub fn hitboxes(
        &mut self,
        default: &NodePath,
        parts: &[Gd<Node>],
        paths: BTreeSet<&SmolStr>,
    ) -> Vec<(SmolStr, Area)> {
        let default = self
            .follow("hitbox_path", default, "an Area#D below it", Area::of)
            .or_else(|| default_hitbox(parts));
        let named = paths
            .into_iter()
            .filter_map(|path| Some((path.clone(), Area::of(self.below(&path.as_str().into())?)?)));
        default.map(|hitbox| (SmolStr::default(), hitbox)).into_iter().chain(named).collect()
    }
}

pub fn default_hitbox(parts: &[Gd<Node>]) -> Option<Area> {
    Area::among(parts.iter().cloned()).find(|area| area.get_name() == "Hitbox")
}
