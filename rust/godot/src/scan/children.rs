//! Tells the children that matter to a fighter from those that do not, such as damage numbers.

use std::collections::HashMap;

use bosskit_core::spec::FighterSpec;
use godot::prelude::*;

use super::parts::{is_default_visual, moves_by_itself};
use super::properties::Settings;
use crate::animation::ClipSource;
use crate::components::Part;
use crate::engine::dimension::{Body, Collider};
use crate::engine::node_ref::descendants;

/// The start of the names of the classes that matter, besides colliders, parts and animators.
const CLASSES: [&str; 3] = ["CollisionShape", "CollisionPolygon", "NavigationAgent"];

/// What adding or removing a child changes, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Unused,
    /// The list of visuals, which are mirrored and tinted.
    Visual,
    /// What a scan would find.
    Scanned,
}

/// The fighter's children in order, as they were last seen.
#[derive(Default)]
pub struct Children(Vec<(InstanceId, Role)>);

impl Children {
    /// Looks at the children again after a scan, which an edit may have given other paths to follow.
    pub fn refresh(&mut self, body: &Body, spec: &FighterSpec, settings: &Settings) {
        // A fighter's first children are those of its own scene, and rarely go.
        let is_first = self.0.is_empty();
        self.0.retain(|(_, role)| *role == Role::Scanned);
        self.list(body, |child| {
            if is_first { Role::Scanned } else { role_of(child, body, spec, settings) }
        });
    }

    /// Looks at the children that are new, and returns the most that has changed.
    pub fn update(&mut self, body: &Body, spec: &FighterSpec, settings: &Settings) -> Role {
        let before = self.list(body, |child| role_of(child, body, spec, settings));
        let has_changed = |role: &Role| {
            let matters = |(_, it): &&(InstanceId, Role)| it >= role;
            !before.iter().filter(matters).eq(self.0.iter().filter(matters))
        };
        [Role::Scanned, Role::Visual].into_iter().find(has_changed).unwrap_or(Role::Unused)
    }

    /// Lists the children, with `role_of` for the new ones, and returns the list from before.
    fn list(
        &mut self,
        body: &Body,
        role_of: impl Fn(&Gd<Node>) -> Role,
    ) -> Vec<(InstanceId, Role)> {
        let known: HashMap<_, _> = self.0.iter().copied().collect();
        let entry = |child: Gd<Node>| {
            let id = child.instance_id();
            (id, known.get(&id).copied().unwrap_or_else(|| role_of(&child)))
        };
        std::mem::replace(&mut self.0, body.get_children().iter_shared().map(entry).collect())
    }
}

fn role_of(child: &Gd<Node>, body: &Body, spec: &FighterSpec, settings: &Settings) -> Role {
    let forms = spec.phases.iter().flatten().map(|it| &it.form_path);
    let in_resources = forms.chain(spec.hitbox_paths()).filter(|it| !it.is_empty());
    let on_node = [&settings.visual_path, &settings.animator_path, &settings.hitbox_path];
    let paths =
        in_resources.map(|it| NodePath::from(it.as_str())).chain(on_node.into_iter().cloned());
    let reachable =
        paths.filter(|it| !it.is_empty() && (!it.is_absolute() || body.is_inside_tree()));
    let mut named = reachable.filter_map(|it| body.get_node_or_null(&it));
    let has_parts = || {
        let mut nodes = descendants(child);
        nodes.push(child.clone());
        let matters = |node: &Gd<Node>| {
            Collider::of(node.clone()).is_some()
                || Part::of(node.clone()).is_some()
                || CLASSES.iter().any(|class| node.get_class().begins_with(*class))
        };
        nodes.iter().any(matters) || ClipSource::best(&nodes, spec).is_some()
    };
    if named.any(|it| it == *child || child.is_ancestor_of(&it))
        || (!moves_by_itself(child.clone()) && has_parts())
    {
        Role::Scanned
    } else if settings.visual_path.is_empty() && is_default_visual(child, body) {
        Role::Visual
    } else {
        Role::Unused
    }
}
