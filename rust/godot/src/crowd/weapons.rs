//! Watches how the game switches its weapon areas. The engine's overlap signals tell only of shapes.

use std::collections::HashMap;

use bosskit_core::damage::weapons::{Switches, WeaponHistory};
use godot::prelude::*;

use super::Crowd;
use crate::engine::View;
use crate::engine::dimension::{Area, Collider, Solid, Spatial, either};
use crate::engine::node_ref::self_and_ancestors;
use crate::engine::physics::shapes;

/// Physics frames within which a weapon that is freed was made for one swing.
const SHORT_LIFE: u64 = 120;

const NEVER_LIVE: &str = "A weapon area was added and freed with its `monitoring` off, so it counted as \
    switched off and hit nothing. Turn `monitoring` on, or clear its `collision_mask`.";

#[derive(Default)]
pub struct KnownWeapons {
    groups: Vec<StringName>,
    /// Those that have been seen with `monitoring` or `monitorable` off, and the frame in which they first were.
    known: HashMap<InstanceId, (WeaponHistory, u64)>,
}

impl Crowd {
    /// Starts watching the weapons in `groups` from now on.
    pub fn watch_weapons(&self, groups: &[StringName]) {
        let watched = &mut self.weapons.borrow_mut().groups;
        for group in groups {
            watched.extend((!watched.contains(group)).then(|| group.clone()));
        }
    }

    /// Whether the game has `weapon` switched on. The overlap list follows a frame later.
    pub fn is_weapon_live(&self, weapon: &Area) -> bool {
        let history = self.weapons.borrow().known.get(&weapon.id()).copied().unwrap_or_default();
        history.0.is_live(&switches(weapon))
    }

    pub(super) fn look_at_weapons(&self) {
        let KnownWeapons { groups, known } = &mut *self.weapons.borrow_mut();
        let now = self.frame.get();
        for (_, (history, born)) in known.extract_if(|id, _| !id.lookup_validity()) {
            if history.was_never_live() && now < born + SHORT_LIFE && self.is_news(NEVER_LIVE) {
                godot_warn!("{NEVER_LIVE}");
            }
        }
        for group in groups {
            for weapon in Area::among(self.tree.get_nodes_in_group(&*group).iter_shared()) {
                let flags = either!(&weapon, it => [it.is_monitoring(), it.is_monitorable()]);
                let history = known.get(&weapon.id()).map(|(history, _)| history);
                if history.map_or(flags == [true; 2], |it| it.has_nothing_to_learn(flags)) {
                    continue;
                }
                let (history, _) = known.entry(weapon.id()).or_insert((Default::default(), now));
                if history.note(&switches(&weapon)) {
                    renew_overlaps(&weapon);
                }
            }
        }
    }
}

fn switches(weapon: &Area) -> Switches {
    let collider: Collider = weapon.up();
    let has_shape =
        shapes::owners(&collider).iter().any(|(owner, _)| !shapes::is_disabled(&collider, *owner));
    let is_attached = |node: &Spatial| !either!(node, it => it.is_set_as_top_level());
    let mut holders = Spatial::among(self_and_ancestors(weapon.node())).take_while(is_attached);
    Switches {
        is_enabled: weapon.is_inside_tree()
            && weapon.can_process()
            && collider.layers() != 0
            && has_shape,
        monitorable: weapon.is_monitorable(),
        monitoring: either!(weapon, it => it.is_monitoring()),
        has_mask: collider.mask() != 0,
        free_position: holders
            .all(|it| Solid::of(it.node()).is_none())
            .then(|| weapon.position(View::METRES)),
    }
}

/// The engine decides whether two areas notice each other as they first come near, and does not
/// think again when one turns `monitorable`. Taking its shapes out and back in makes it.
fn renew_overlaps(weapon: &Area) {
    let collider: Collider = weapon.up();
    let owners = shapes::owners(&collider).into_iter().map(|(owner, _)| owner);
    for owner in owners.filter(|owner| !shapes::is_disabled(&collider, *owner)) {
        for is_disabled in [true, false] {
            either!(collider.clone(), mut it => it.shape_owner_set_disabled(owner, is_disabled));
        }
    }
}
