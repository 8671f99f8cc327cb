//! The `Boss3D` node.

use godot::prelude::*;

use super::boss_class;
use crate::nodes::fighter::dim3::*;
use crate::resources::BossPhase;

const DEFAULT: Traits = Traits::DEFAULT.scaled(1.0 / bosskit_table::PIXELS_PER_UNIT);

boss_class! {
    /// A [Boss] for a 3D game, with the same phases, attacks, signals and hooks.
    ///
    /// Give the boss a collision shape, a model that faces +Z and some [member phases]. Stand it on
    /// a floor, and put the player in the group `player`. The boss finds an AnimationPlayer or
    /// AnimationTree and an Area3D named `Hitbox` among its descendants. Each is optional. The
    /// whole body turns to face the target.
    ///
    /// The boss's own properties are in metres. Its resources are in pixels, which
    /// [member pixels_per_unit] converts. Wherever a [Boss] has a Vector2 or a Node2D, this class
    /// has a Vector3 or a Node3D.
    Boss3D: ICharacterBody3D
}
