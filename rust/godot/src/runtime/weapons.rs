//! Turns the game's weapon areas that touch the fighter's hurtboxes into hits.

use bosskit_core::weapons::{SpentWeapons, Touch};
use godot::prelude::*;

use super::Driver;
use crate::components::{Hurtbox, is_on_team};
use crate::engine::View;
use crate::engine::dimension::{Area, Solid, Spatial, either};
use crate::engine::node_ref::{NodeRef, lineage};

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
        self.join_crowd();
        let crowd = self.inner.borrow().membership.as_ref().map(|it| it.crowd.clone());
        let (Some(crowd), view) = (crowd, self.view()) else { return };
        let live = |weapon: NodeRef<Area>| weapon.get().filter(|it| crowd.is_weapon_live(it));
        let locate = |weapon| live(weapon).map(|it| it.position(view));
        self.pop_struck_decoys(live);
        let hits = {
            let Weapons { touched, spent } = &mut self.inner.borrow_mut().weapons;
            let mut touches = Vec::new();
            // A weapon that is switched on while it overlaps sends no signal.
            touched.retain(|hurtbox| {
                let inside = hurtbox.get().map(|it| weapons_in(it, view)).unwrap_or_default();
                let is_own = hurtbox.get().is_some_and(|it| it.decoy().is_none());
                touches.extend(inside.iter().filter(|it| is_own && live(it.weapon).is_some()));
                !inside.is_empty()
            });
            spent.strike(touches, delta, locate)
        };
        for Touch { weapon, multiplier, .. } in hits {
            if let Some(weapon) = weapon.get().filter(|it| self.is_live() && self.is_hostile(it)) {
                self.take_weapon_hit(weapon, multiplier);
            }
        }
    }

    fn pop_struck_decoys(&self, live: impl Fn(NodeRef<Area>) -> Option<Area>) {
        let touched = self.inner.borrow().weapons.touched.clone();
        let is_struck = |hurtbox: &Hurtbox| {
            let weapons = || weapons_in(hurtbox.clone(), self.view()).into_iter();
            self.is_live()
                && hurtbox.decoy().is_some()
                && weapons().filter_map(|it| live(it.weapon)).any(|it| self.is_hostile(&it))
        };
        for hurtbox in touched.into_iter().filter_map(NodeRef::get).filter(is_struck) {
            hurtbox.decoy().inspect(|decoy| _ = decoy.pop());
        }
    }

    fn is_hostile(&self, weapon: &Area) -> bool {
        let team = &self.setup().settings.team;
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

/// Each weapon inside `hurtbox`, whether or not it is switched on.
fn weapons_in(hurtbox: Hurtbox, view: View) -> Vec<Touch<NodeRef<Area>>> {
    let areas: Vec<Area> = either!(&hurtbox, it => match it.is_monitoring() {
        true => it.get_overlapping_areas().iter_shared().filter_map(Area::of).collect(),
        false => Vec::new(),
    });
    let (group, multiplier) = (hurtbox.weapon_group(), hurtbox.damage_multiplier());
    let weapons = areas.iter().filter(|it| it.is_in_group(&group));
    weapons
        .map(|it| Touch { weapon: it.to_ref(), position: it.position(view), multiplier })
        .collect()
}
