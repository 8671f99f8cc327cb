//! Turns the game's weapon areas that touch the fighter's hurtboxes into hits.

use bosskit_core::weapons::{SpentWeapons, Touch};
use glam::DVec3;
use godot::classes::{Area2D, PhysicsBody2D};
use godot::prelude::*;

use super::Driver;
use crate::node_ref::{NodeRef, lineage, only};
use crate::nodes::BosskitHurtbox;
use crate::physics::{View, is_on_team, shapes};
use crate::resources::BosskitHit;

/// What a weapon that names no `damage` deals.
const PLAIN_DAMAGE: f64 = 1.0;

#[derive(Default)]
pub struct Weapons {
    /// The hurtboxes that a weapon has entered, until it has left them.
    touched: Vec<NodeRef<BosskitHurtbox>>,
    pub spent: SpentWeapons<NodeRef<Area2D>>,
}

impl Weapons {
    pub fn are_about(&self) -> bool {
        !self.touched.is_empty() || !self.spent.is_empty()
    }
}

impl Driver {
    /// Notes that a weapon has entered `hurtbox`. The hit comes on the fighter's turn in this
    /// physics frame, by when all the hurtboxes that the swing touches are known.
    pub fn watch_hurtbox(&self, hurtbox: &Gd<BosskitHurtbox>) {
        self.wake();
        let (touched, hurtbox) =
            (&mut self.inner.borrow_mut().weapons.touched, NodeRef::new(hurtbox));
        if !touched.contains(&hurtbox) {
            touched.push(hurtbox);
        }
    }

    pub(super) fn take_weapon_hits(&self, delta: f64) {
        let hits = {
            let Weapons { touched, spent } = &mut self.inner.borrow_mut().weapons;
            let mut touches = Vec::new();
            touched.retain(|hurtbox| {
                let before = touches.len();
                touches.extend(hurtbox.get().map(weapons_in).into_iter().flatten());
                touches.len() > before
            });
            let locate =
                |weapon: NodeRef<Area2D>| weapon.get().filter(is_live).map(|it| position_of(&it));
            spent.strike(touches, delta, locate)
        };
        for Touch { weapon, multiplier, .. } in hits {
            if let Some(weapon) = weapon.get().filter(|it| self.is_live() && self.is_hostile(it)) {
                self.take_weapon_hit(weapon, multiplier);
            }
        }
    }

    fn is_hostile(&self, weapon: &Gd<Area2D>) -> bool {
        let team = &self.stage().settings.team;
        let mut holders =
            lineage(weapon.clone().upcast()).take_while(|it| !it.is_ancestor_of(&self.body));
        holders.all(|holder| holder != self.node() && !is_on_team(&holder, team))
    }

    fn take_weapon_hit(&self, weapon: Gd<Area2D>, multiplier: f64) {
        let wielder = only::<PhysicsBody2D>(lineage(weapon.clone().upcast())).next();
        let source: Gd<Node2D> = wielder.map_or(weapon.clone().upcast(), Gd::upcast);
        let (view, from) = (self.stage().view, source.get_global_position());
        let offset = view.to_core(self.body.get_global_position() - from);
        let damage = self.number_on(&weapon, "damage").unwrap_or(PLAIN_DAMAGE) * multiplier;
        let knockback = self.number_on(&weapon, "knockback");
        let blow = self.fight().blow_from(damage, offset, knockback);
        let hit = BosskitHit::filled(|hit| {
            (hit.damage, hit.position) = (damage, from);
            hit.knockback = view.to_screen(blow.knockback);
            hit.set_source(Some(source.upcast()));
        });
        self.take(&format!("hit by {}", weapon.get_name()), hit);
    }

    /// The weapon's property or metadata called `key`.
    fn number_on(&self, weapon: &Area2D, key: &str) -> Option<f64> {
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
fn weapons_in(hurtbox: Gd<BosskitHurtbox>) -> Vec<Touch<NodeRef<Area2D>>> {
    if !hurtbox.is_monitoring() {
        return Vec::new();
    }
    let (areas, hurtbox) = (hurtbox.get_overlapping_areas(), hurtbox.bind());
    let weapons =
        areas.iter_shared().filter(|it| it.is_in_group(&hurtbox.weapon_group) && is_live(it));
    let touch = |weapon: Gd<Area2D>| Touch {
        weapon: NodeRef::new(&weapon),
        position: position_of(&weapon),
        multiplier: hurtbox.damage_multiplier,
    };
    weapons.map(touch).collect()
}

/// Only distances are taken from it, so either view will do.
fn position_of(weapon: &Area2D) -> DVec3 {
    View::TopDown.to_core(weapon.get_global_position())
}

/// Whether the game has the weapon switched on. The overlap list follows a frame later.
fn is_live(weapon: &Gd<Area2D>) -> bool {
    let is_enabled = |(owner, _): &(u32, _)| !weapon.is_shape_owner_disabled(*owner);
    weapon.is_inside_tree()
        && weapon.can_process()
        && weapon.is_monitorable()
        && weapon.get_collision_layer() != 0
        && shapes::owners(&weapon.clone().upcast()).iter().any(is_enabled)
}
