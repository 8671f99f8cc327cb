//! The `BosskitEnemy` node.

use godot::prelude::*;

use super::{EnemyValues, enemy_class};
use crate::nodes::fighter::dim2::*;

enemy_class! {
    /// A melee enemy that notices the player, gives chase and swings, with no script needed.
    ///
    /// Put the player in the group `player`, and give the enemy a sprite and a collision shape. The
    /// enemy is top-down by default: [member CharacterBody2D.motion_mode] is Floating. Set that to
    /// Grounded for a side view. Add a [NavigationAgent2D] child to find paths around walls, and a
    /// [BosskitHurtbox] child to take hits from the player's weapon.
    ///
    /// An enemy fights as a [Boss] does and has the same hooks, but has no phases.
    BosskitEnemy: ICharacterBody2D, motion_mode = FLOATING, pixels_per_unit = 1.0
}
