//! Turns the game's weapon areas that touch the fighter's hurtboxes into hits.

use bosskit_core::weapons::{SpentWeapons, Touch};
use godot::prelude::*;

use super::Driver;
use crate::either::{Area, Collider, Solid, Spatial, either};
use crate::node_ref::{NodeRef, lineage};
use crate::nodes::Hurtbox;
use crate::physics::{View, is_on_team, shapes};

/// What a weapon that names no `damage` deals.
const PLAIN_DAMAGE: f64 = 1.0;

#[derive(Default)]
pub struct Weapons {
    /// The hurtboxes that a weapon has entered, until it has left them.
    touched: Vec<NodeRef<Hurtbox>>,
    pub spent: SpentWeapons<NodeRef<Area>>,
}

impl Weapons {
    pub fn are_about(&self) -> bool {
        !self.touched.is_empty() || !self.spent.is_empty()
    }
}

impl Driver {
    /// Notes that a weapon has entered `hurtbox`. The hit comes on the fighter's turn in this
    /// physics frame, by when all the hurtboxes that the swing touches are known.
    pub fn watch_hurtbox(&self, hurtbox: InstanceId) {
        self.wake();
        let (touched, hurtbox) =
            (&mut self.inner.borrow_mut().weapons.touched, NodeRef::from_id(hurtbox));
        if !touched.contains(&hurtbox) {
            touched.push(hurtbox);
        }
    }

    pub(super) fn take_weapon_hits(&self, delta: f64) {
        self.pop_struck_decoys();
        let view = self.view();
        let hits = {
            let Weapons { touched, spent } = &mut self.inner.borrow_mut().weapons;
            let mut touches = Vec::new();
            touched.retain(|hurtbox| {
                let before = touches.len();
                touches.extend(hurtbox.get().map(|it| weapons_in(it, view)).into_iter().flatten());
                touches.len() > before
            });
            let locate =
                |weapon: NodeRef<Area>| weapon.get().filter(is_live).map(|it| it.position(view));
            spent.strike(touches, delta, locate)
        };
        for Touch { weapon, multiplier, .. } in hits {
            if let Some(weapon) = weapon.get().filter(|it| self.is_live() && self.is_hostile(it)) {
                self.take_weapon_hit(weapon, multiplier);
            }
        }
    }

    fn pop_struck_decoys(&self) {
        let is_decoys = |it: &mut NodeRef<Hurtbox>| it.get().is_some_and(|it| it.decoy().is_some());
        let entered: Vec<_> =
            self.inner.borrow_mut().weapons.touched.extract_if(.., is_decoys).collect();
        let is_struck = |hurtbox: &Hurtbox| {
            let weapons = weapons_in(hurtbox.clone(), self.view()).into_iter();
            self.is_live()
                && weapons.filter_map(|it| it.weapon.get()).any(|it| self.is_hostile(&it))
        };
        for hurtbox in entered.into_iter().filter_map(NodeRef::get).filter(is_struck) {
            hurtbox.decoy().inspect(|decoy| _ = decoy.pop());
        }
    }

    fn is_hostile(&self, weapon: &Area) -> bool {
        let team = &self.stage().settings.team;
        let mut holders = lineage(weapon.node()).take_while(|it| !it.is_ancestor_of(&self.node()));
        holders.all(|holder| holder != self.node() && !is_on_team(&holder, team))
    }

    fn take_weapon_hit(&self, weapon: Area, multiplier: f64) {
        let source: Spatial =
            Solid::among(lineage(weapon.node())).next().map_or(weapon.up(), |it| it.up());
        let damage = self.number_on(&weapon, "damage").unwrap_or(PLAIN_DAMAGE) * multiplier;
        let knockback = self.number_on(&weapon, "knockback").map(|it| it * self.view().unit());
        let mut hit = self.hit_from(damage, source.position(self.view()), knockback);
        hit.bind_mut().set_source(Some(source.node()));
        self.take(&format!("hit by {}", weapon.get_name()), hit);
    }

    /// The weapon's property or metadata called `key`.
    fn number_on(&self, weapon: &Node, key: &str) -> Option<f64> {
        let property = Some(weapon.get(key)).filter(|value| !value.is_nil());
        let value = property.or_else(|| weapon.has_meta(key).then(|| weapon.get_meta(key)))?;
        let is_number = matches!(value.get_type(), VariantType::INT | VariantType::FLOAT);
        if !is_number {
            let name = weapon.get_name();
            self.warn_once(format!(
                "{name}: its `{key}` is not a number, so the usual one is used."
            ));
        }
        is_number.then(|| value.try_to_relaxed().ok())?
    }
}

/// Each weapon inside `hurtbox`.
fn weapons_in(hurtbox: Hurtbox, view: View) -> Vec<Touch<NodeRef<Area>>> {
    let areas: Vec<Area> = either!(&hurtbox, it => match it.is_monitoring() {
        true => it.get_overlapping_areas().iter_shared().filter_map(Area::of).collect(),
        false => Vec::new(),
    });
    let (group, multiplier) = (hurtbox.weapon_group(), hurtbox.damage_multiplier());
    let weapons = areas.iter().filter(|it| it.is_in_group(&group) && is_live(it));
    weapons
        .map(|it| Touch { weapon: it.to_ref(), position: it.position(view), multiplier })
        .collect()
}

/// Whether the game has the weapon switched on. The overlap list follows a frame later.
fn is_live(weapon: &Area) -> bool {
    let collider: Collider = weapon.up();
    weapon.is_inside_tree()
        && weapon.can_process()
        && weapon.is_monitorable()
        && collider.layers() != 0
        && shapes::owners(&collider)
            .iter()
            .any(|(owner, _)| !shapes::is_disabled(&collider, *owner))
}
