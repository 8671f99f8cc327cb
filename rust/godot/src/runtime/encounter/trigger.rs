//! The area that starts an encounter.

use std::cell::Cell;
use std::rc::Rc;

use godot::prelude::*;

use crate::engine::dimension::{Area, Collider, either};
use crate::engine::node_ref::self_and_ancestors;
use crate::engine::physics::shapes;
use crate::runtime::driver::Driver;
use crate::runtime::target::{default_target, named_target};

/// The ticks after a reset or a load for which the area may still list a player who has been moved away.
const STALE_OVERLAP_TICKS: u32 = 3;

#[derive(Default)]
pub struct Trigger {
    ticks_to_ignore: Cell<u32>,
}

impl Trigger {
    /// The mistake in the area at `path` from `encounter`, which has these `fighters`.
    pub fn problem(
        encounter: &Gd<Node>,
        path: &NodePath,
        fighters: &[Rc<Driver>],
    ) -> Option<String> {
        let Some(area) = area_at(encounter, path) else {
            return (!path.is_empty()).then(|| format!(
                "`trigger_path` is \"{path}\", but no Area2D or Area3D is there, so only `start()` starts the encounter."
            ));
        };
        let target = default_target(&fighters.first()?.actor)?;
        let is_blind =
            shapes::hittable_parts(&target).all(|it| it.layers() & Collider::mask(&area.up()) == 0);
        is_blind.then(|| format!(
            "the `collision_mask` of {} has none of the layers of {}, so it never starts the encounter. Tick one of those layers.",
            area.get_name(),
            target.get_name()
        ))
    }

    pub fn ignore_stale_overlaps(&self) {
        self.ticks_to_ignore.set(STALE_OVERLAP_TICKS);
    }

    /// Whether a target of one of `fighters` is in the area at `path`. Call it once a tick.
    pub fn is_entered(
        &self,
        encounter: &Gd<Node>,
        path: &NodePath,
        fighters: &[Rc<Driver>],
    ) -> bool {
        let is_stale =
            self.ticks_to_ignore.replace(self.ticks_to_ignore.get().saturating_sub(1)) > 0;
        let area = area_at(encounter, path)
            .filter(|it| !is_stale && either!(it, it => it.is_monitoring()));
        let Some(area) = area else { return false };
        let inside: Vec<Gd<Node>> = either!(&area, it => {
            let (bodies, areas) = (it.get_overlapping_bodies(), it.get_overlapping_areas());
            bodies.iter_shared().map(Gd::upcast).chain(areas.iter_shared().map(Gd::upcast)).collect()
        });
        // A player's body counts, but not the sword or the shot that is below it.
        inside.into_iter().any(|node| {
            let depth = if Area::of(node.clone()).is_some() { 1 } else { usize::MAX };
            self_and_ancestors(node)
                .take(depth)
                .any(|node| fighters.iter().any(|it| is_target_of(&node, it)))
        })
    }
}

fn area_at(encounter: &Gd<Node>, path: &NodePath) -> Option<Area> {
    Area::of(encounter.get_node_or_null(path)?)
}

fn is_target_of(node: &Gd<Node>, fighter: &Driver) -> bool {
    let group = fighter.actor.setup().settings.target_group.clone();
    (!group.is_empty() && node.is_in_group(&group))
        || named_target(&fighter.actor).is_some_and(|it| it.node() == *node)
}
