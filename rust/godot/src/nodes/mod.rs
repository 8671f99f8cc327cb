//! The nodes that designers add to scenes.

mod arena;
mod boss;
mod decoy;
mod enemy;
mod fighter;
mod health_bar;
mod hurtbox;

use std::rc::Rc;

pub use arena::BosskitArena;
pub use boss::Boss;
pub use decoy::BosskitDecoy;
use godot::prelude::*;
pub use hurtbox::BosskitHurtbox;

use self::enemy::BosskitEnemy;
use crate::driver::Driver;

/// The driver of `node`, if that is a fighter.
pub fn driver_of(node: Gd<Node>) -> Option<Rc<Driver>> {
    match_class! { node,
        boss @ Boss => Some(boss.bind().shared_driver().clone()),
        enemy @ BosskitEnemy => Some(enemy.bind().shared_driver().clone()),
        _ => None,
    }
}
