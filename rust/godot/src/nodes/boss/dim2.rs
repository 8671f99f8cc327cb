//! The `Boss` node.

use godot::prelude::*;

use super::{ThresholdPolicy, boss_class};
use crate::nodes::fighter::dim2::*;
use crate::resources::BossPhase;

const DEFAULT: Traits = Traits::DEFAULT;

boss_class! {
    /// A boss that fights through a list of phases, with no script needed.
    ///
    /// Give it a collision shape and some [member phases], and put the player in the group `player`.
    /// It finds a sprite, an AnimationPlayer or AnimationTree and an Area2D named `Hitbox` among its
    /// children; each is optional. [member CharacterBody2D.motion_mode] picks the view: Grounded is
    /// side view and Floating is top-down.
    ///
    /// A script that extends it may define `_ready` and `_physics_process` as usual, and these hooks:
    ///
    /// - `_choose_target() -> Node2D`: null leaves the choice to [method find_default_target].
    /// - `_choose_attack(candidates: Array) -> AttackDef`: null leaves the choice to the weights.
    /// - `_steer(velocity: Vector2, delta: float) -> Vector2`: the last word on each tick's movement.
    /// - `_modify_damage(hit: BosskitHit)`: armour. Change the hit, or return the damage to take.
    /// - `_deliver_hit(receiver: Node, hit: BosskitHit)`: replaces [method deliver_hit].
    ///
    /// Any handler may call back in. It may also free the boss or its scene.
    Boss: ICharacterBody2D
}
