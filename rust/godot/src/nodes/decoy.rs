//! The `BosskitDecoy` node.

use std::rc::Weak;

use godot::prelude::*;

use crate::driver::Driver;
use crate::resources::{BosskitHit, Outcome};

/// One of the false copies that a Clone attack makes. Fighters make and remove these themselves.
///
/// It has the fighter's shapes and collision layer, and any call of a damage method pops it.
#[derive(GodotClass)]
#[class(tool, init, base = CharacterBody2D)]
pub struct BosskitDecoy {
    /// The fighter, and the id of the mark that this stands for.
    pub origin: (Weak<Driver>, u64),
}

#[godot_api]
impl BosskitDecoy {
    /// Pops it.
    #[func(gd_self)]
    fn take_damage(this: Gd<Self>, _amount: f64) -> Outcome {
        Self::pop(&this)
    }

    /// Pops it.
    #[func(gd_self)]
    fn apply_hit(this: Gd<Self>, _amount: f64, _from_position: Vector2) -> Outcome {
        Self::pop(&this)
    }

    /// Pops it.
    #[func(gd_self)]
    fn receive_hit(this: Gd<Self>, _hit: Option<Gd<BosskitHit>>) -> Outcome {
        Self::pop(&this)
    }

    pub(super) fn pop(this: &Gd<Self>) -> Outcome {
        let (driver, id) = this.bind().origin.clone();
        let popped =
            driver.upgrade().is_some_and(|driver| driver.command(|fight| fight.pop_decoy(id)));
        if popped { Outcome::Landed } else { Outcome::Ignored }
    }
}
