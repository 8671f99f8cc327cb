//! Turns the game's weapon areas that touch the fighter's hurtboxes into hits.

use std::cell::RefCell;

use bosskit_core::damage::weapons::{DEFAULT_DAMAGE, SpentWeapons, Touch};
use godot::prelude::*;
use smol_str::SmolStr;

use super::receiver::Sides;
use crate::actor::Actor;
use crate::components::{DamageCall, HazardBody, Hurtbox};
use crate::crowd::Crowd;
use crate::engine::View;
use crate::engine::dimension::{Area, Solid, Spatial, either};
use crate::engine::node_ref::{NodeRef, self_and_ancestors};
use crate::engine::physics::shapes;
use crate::resources::BosskitHit;

#[derive(Default)]
pub struct Weapons {
    /// The hurtboxes that a weapon has entered, until it has left them.
    touched: RefCell<Vec<NodeRef<Hurtbox>>>,
    /// The weapons that were on as they entered. A node whose turn comes first may have switched one off since.
    entered: RefCell<Vec<NodeRef<Area>>>,
    pub spent: RefCell<SpentWeapons<NodeRef<Area>>>,
    /// A swing also hits each hazard once.
    spent_on_hazards: RefCell<SpentWeapons<(NodeRef<Area>, NodeRef<HazardBody>)>>,
}

impl Weapons {
    pub fn are_near(&self) -> bool {
        !self.touched.borrow().is_empty()
            || !self.spent.borrow().is_empty()
            || !self.spent_on_hazards.borrow().is_empty()
    }

    /// Notes that a weapon has entered `hurtbox`. The hit comes on the fighter's turn in this
    /// physics frame, by when all the hurtboxes that the swing touches are known.
    pub fn watch(&self, hurtbox: NodeRef<Hurtbox>, live_weapon: Option<NodeRef<Area>>) {
        let mut entered = self.entered.borrow_mut();
        let weapon = live_weapon.filter(|it| !entered.contains(it));
        entered.extend(weapon);
        let mut touched = self.touched.borrow_mut();
        if !touched.contains(&hurtbox) {
            touched.push(hurtbox);
        }
    }

    /// Hits the decoys and the hazards that weapons touch, and calls `take` with each hit on the fighter,
    /// its weapon and the meter of its hurtbox.
    pub fn find_hits(
        &self,
        actor: &Actor,
        crowd: &Crowd,
        delta: f64,
        take: impl Fn(&Area, Gd<BosskitHit>, SmolStr),
    ) {
        let (view, entered) = (actor.view(), self.entered.take());
        let is_on = |weapon: &Area| crowd.is_weapon_live(weapon);
        let live = |weapon: NodeRef<Area>| {
            weapon.get().filter(|it| entered.contains(&weapon) || is_on(it))
        };
        let hurts = |weapon: &Area| {
            let settings = &actor.setup().settings;
            actor.is_live()
                && Sides { fighter: actor.body.node(), target: None, settings }.is_hostile(weapon)
        };
        // Popping a decoy runs game code.
        let touched = self.touched.borrow().clone();
        for hurtbox in touched.into_iter().filter_map(NodeRef::get) {
            let mut weapons = hurtbox.decoy().into_iter().flat_map(|_| weapons_in(&hurtbox, view));
            if weapons.any(|it| live(it.weapon).is_some_and(|it| hurts(&it))) {
                hurtbox.decoy().inspect(|decoy| _ = decoy.pop());
            }
        }
        let (mut touches, mut on_hazards, mut metered) = (Vec::new(), Vec::new(), Vec::new());
        // A weapon that is switched on while it overlaps sends no signal.
        self.touched.borrow_mut().retain(|hurtbox| {
            let Some(hurtbox) = hurtbox.get() else { return false };
            let inside = weapons_in(&hurtbox, view);
            let swinging = inside.iter().filter(|it| live(it.weapon).is_some());
            if let Some(hazard) = hurtbox.hazard() {
                let on_hazard = |it: &Touch<_>| Touch {
                    weapon: (it.weapon, hazard.to_ref()),
                    position: it.position,
                    multiplier: 1.0,
                };
                on_hazards.extend(swinging.map(on_hazard));
            } else if hurtbox.decoy().is_none() && actor.fight().is_hurtbox_open(&hurtbox.only_if())
            {
                let meter = Some(hurtbox.meter()).filter(|it| !it.is_empty());
                metered.extend(swinging.clone().filter_map(|it| Some((*it, meter.clone()?))));
                touches.extend(swinging);
            }
            !inside.is_empty()
        });
        let locate = |it| live(it).map(|it| (it.position(view), shapes::extent(&it.up(), view)));
        let hits =
            self.spent_on_hazards.borrow_mut().strike(on_hazards, delta, |(it, _)| locate(it));
        for Touch { weapon: (weapon, hazard), .. } in hits {
            if let Some((weapon, hazard)) = weapon.get().filter(hurts).zip(hazard.get()) {
                hazard.take_hit(DamageCall::ReceiveHit(Some(hit_of(actor, &weapon, 1.0))));
            }
        }
        let hits = self.spent.borrow_mut().strike(touches, delta, locate);
        let switched_off = entered.iter().filter(|it| !it.get().is_some_and(|it| is_on(&it)));
        switched_off.for_each(|it| self.spent.borrow_mut().forget(*it));
        for touch in hits {
            // Of hurtboxes that are equally weak, one with a meter takes the hit.
            let meter = metered.iter().find(|(it, _)| *it == touch).map(|(_, it)| it.clone());
            if let Some(weapon) = touch.weapon.get().filter(hurts) {
                take(&weapon, hit_of(actor, &weapon, touch.multiplier), meter.unwrap_or_default());
            }
        }
    }
}

fn hit_of(actor: &Actor, weapon: &Area, multiplier: f64) -> Gd<BosskitHit> {
    let view = actor.view();
    let source: Spatial =
        Solid::among(self_and_ancestors(weapon.node())).next().map_or(weapon.up(), |it| it.up());
    let amount = number_on(actor, weapon, "damage").unwrap_or(DEFAULT_DAMAGE);
    let knockback = number_on(actor, weapon, "knockback").map(|it| it * view.unit());
    let mut hit = actor.incoming_hit(amount, multiplier, Some(source.position(view)), knockback);
    hit.bind_mut().set_source(Some(source.node()));
    hit.bind_mut().tags = tags_on(actor, weapon);
    hit.bind_mut().point = view.to_script(weapon.position(view));
    hit
}

/// The weapon's property or metadata called `key`.
fn value_on(weapon: &Node, key: &str) -> Option<Variant> {
    let property = Some(weapon.get(key)).filter(|value| !value.is_nil());
    property.or_else(|| weapon.has_meta(key).then(|| weapon.get_meta(key)))
}

fn tags_on(actor: &Actor, weapon: &Node) -> PackedStringArray {
    let Some(value) = value_on(weapon, "tags") else { return PackedStringArray::new() };
    match value.get_type() {
        VariantType::STRING | VariantType::STRING_NAME => [value.stringify()].into(),
        _ => value.try_to_relaxed().unwrap_or_else(|_| {
            actor.warn_once(format!(
                "{}: its `tags` is not a list of strings, so its hits have none.",
                weapon.get_name()
            ));
            PackedStringArray::new()
        }),
    }
}

fn number_on(actor: &Actor, weapon: &Node, key: &str) -> Option<f64> {
    let value = value_on(weapon, key)?;
    let is_number = matches!(value.get_type(), VariantType::INT | VariantType::FLOAT);
    if !is_number {
        let name = weapon.get_name();
        actor.warn_once(format!("{name}: its `{key}` is not a number, so the usual one is used."));
    }
    is_number.then(|| value.try_to_relaxed().ok())?
}

/// Each weapon inside `hurtbox`, whether or not it is switched on.
fn weapons_in(hurtbox: &Hurtbox, view: View) -> Vec<Touch<NodeRef<Area>>> {
    let areas: Vec<Area> = either!(hurtbox, it => match it.is_monitoring() {
        true => it.get_overlapping_areas().iter_shared().filter_map(Area::of).collect(),
        false => Vec::new(),
    });
    let (group, multiplier) = (hurtbox.weapon_group(), hurtbox.zone().multiplier);
    let weapons = areas.iter().filter(|it| it.is_in_group(&group));
    weapons
        .map(|it| Touch { weapon: it.to_ref(), position: it.position(view), multiplier })
        .collect()
}
