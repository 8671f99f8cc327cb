//! The `BosskitHurtbox` node.

use std::rc::Rc;

use godot::classes::notify::CanvasItemNotification as Notification;
use godot::classes::{Area2D, IArea2D};
use godot::prelude::*;

use super::{BosskitDecoy, driver_of};
use crate::driver::Driver;
use crate::in_editor;
use crate::node_ref::lineage;
use crate::resources::{BosskitHit, Outcome};

const NO_FIGHTER: &str = "it is not below a Boss or a BosskitEnemy, so its hits go nowhere";

/// The part of a [Boss] or [BosskitEnemy] that weapons hit. Add it anywhere below the fighter, with a
/// collision shape. It changes sides with the fighter's art.
///
/// An Area2D in the group [member weapon_group] hits once in each swing: enable its shape for the
/// swing, and disable it after. Its `damage` and `knockback`, as properties or as metadata, say how
/// hard. A weapon with code of its own stays out of that group and calls a damage method here.
#[derive(GodotClass)]
#[class(tool, init, base = Area2D)]
pub struct BosskitHurtbox {
    /// Multiplies the damage of hits here: above 1 for a weak point, below it for armour.
    #[export(range = (0.0, 5.0, 0.001, or_greater))]
    #[init(val = 1.0)]
    pub damage_multiplier: f64,

    /// The group of the areas that hurt it by touch. They must be on its collision mask.
    #[export]
    #[init(val = "weapons".into())]
    pub weapon_group: StringName,

    base: Base<Area2D>,
}

#[godot_api]
impl IArea2D for BosskitHurtbox {
    // A notification, because a script's `_ready` would replace the one here.
    fn on_notification(&mut self, what: Notification) {
        if what == Notification::READY && !in_editor() {
            let notice = self.base().callable("_notice_area");
            if !self.base().is_connected("area_entered", &notice) {
                self.base_mut().connect("area_entered", &notice);
            }
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let warning =
            fighter_of(&self.to_gd()).is_none().then(|| format!("Move it: {NO_FIGHTER}."));
        warning.iter().map(GString::from).collect()
    }
}

#[godot_api]
impl BosskitHurtbox {
    /// As [method Boss.take_damage], times [member damage_multiplier].
    #[func(gd_self)]
    fn take_damage(this: Gd<Self>, amount: f64) -> Outcome {
        pass_on(&this, |driver, multiplier| driver.take_damage(amount * multiplier))
    }

    /// As [method Boss.apply_hit], times [member damage_multiplier].
    #[func(gd_self)]
    fn apply_hit(this: Gd<Self>, amount: f64, from_position: Vector2) -> Outcome {
        pass_on(&this, |driver, multiplier| driver.apply_hit(amount * multiplier, from_position))
    }

    /// As [method Boss.receive_hit], times [member damage_multiplier].
    #[func(gd_self)]
    fn receive_hit(this: Gd<Self>, hit: Option<Gd<BosskitHit>>) -> Outcome {
        pass_on(&this, |driver, multiplier| driver.receive_hit(hit, multiplier))
    }

    #[func(gd_self, rename = _notice_area)]
    fn notice_area(this: Gd<Self>, area: Gd<Area2D>) {
        if area.is_in_group(&this.bind().weapon_group) {
            pass_on(&this, |driver, _| {
                driver.watch_hurtbox(&this);
                Outcome::Landed
            });
        }
    }
}

fn fighter_of(hurtbox: &Gd<BosskitHurtbox>) -> Option<Rc<Driver>> {
    lineage(hurtbox.clone().upcast()).find_map(driver_of)
}

fn pass_on(hurtbox: &Gd<BosskitHurtbox>, hit: impl FnOnce(&Driver, f64) -> Outcome) -> Outcome {
    if let Some(decoy) = hurtbox.get_parent().and_then(|parent| parent.try_cast().ok()) {
        return BosskitDecoy::pop(&decoy);
    }
    let Some(driver) = fighter_of(hurtbox) else {
        godot_error!("{}: {NO_FIGHTER}.", hurtbox.get_name());
        return Outcome::Ignored;
    };
    let multiplier = hurtbox.bind().damage_multiplier;
    driver.refresh();
    hit(&driver, multiplier)
}
