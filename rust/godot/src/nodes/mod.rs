//! The nodes that designers add to scenes.

mod boss;
mod enemy;
mod fighter;
mod health_bar;

use std::rc::Rc;

pub use boss::{AnyBoss, Boss, Boss3D};
use godot::meta::ClassId;
use godot::prelude::*;

use self::enemy::BosskitEnemy;
use crate::runtime::Driver;

/// The driver of `node`, if that is a fighter.
pub fn driver_of(node: Gd<Node>) -> Option<Rc<Driver>> {
    match_class! { node,
        boss @ Boss => Some(boss.bind().shared_driver().clone()),
        boss @ Boss3D => Some(boss.bind().shared_driver().clone()),
        enemy @ BosskitEnemy => Some(enemy.bind().shared_driver().clone()),
        _ => None,
    }
}

/// The fighters below `root`: the bosses, and then the enemies.
pub fn fighters_below(root: &Node) -> Vec<Gd<Node>> {
    let of_class = |class: ClassId| {
        root.find_children_ex("*")
            .type_(&class.to_gstring())
            .owned(false)
            .done()
            .iter_shared()
            .collect()
    };
    let found: [Vec<_>; 3] =
        [Boss::class_id(), Boss3D::class_id(), BosskitEnemy::class_id()].map(of_class);
    found.concat()
}
