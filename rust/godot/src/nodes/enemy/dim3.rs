//! The `BosskitEnemy3D` node.

use godot::prelude::*;

use super::{EnemyValues, enemy_class};
use crate::nodes::fighter::dim3::*;

enemy_class! {
    /// A [BosskitEnemy] for a 3D game, with the same attacks, gaits, signals and hooks.
    ///
    /// Give the enemy a collision shape and a model that faces +Z. Stand it on a floor, and put the
    /// player in the group `player`. Add a [NavigationAgent3D] child to find paths around walls, and a
    /// [BosskitHurtbox3D] child to take hits from the player's weapon.
    ///
    /// The enemy's own properties are in metres. Its resources are in pixels, which
    /// [member pixels_per_unit] converts.
    BosskitEnemy3D: ICharacterBody3D,
    motion_mode = GROUNDED, pixels_per_unit = bosskit_table::PIXELS_PER_UNIT
}
