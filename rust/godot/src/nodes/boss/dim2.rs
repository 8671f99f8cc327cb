//! The `Boss` node.

use godot::prelude::*;

use super::boss_class;
use crate::nodes::fighter::dim2::*;
use crate::resources::BossPhase;

const DEFAULT: Traits = Traits::DEFAULT;

boss_class! {
    /// A boss that fights through a list of phases, with no script needed.
    ///
    /// Give the boss a collision shape and some [member phases], and put the player in the group
    /// `player`. The boss finds its rig among its children: a sprite, an AnimationPlayer or
    /// AnimationTree, and an Area2D named `Hitbox`. Each is optional.
    /// [member CharacterBody2D.motion_mode] picks the view: Grounded is side view and Floating is
    /// top-down.
    ///
    /// A script that extends Boss may define `_ready` and `_physics_process` as any script does,
    /// and these hooks:
    ///
    /// - `_choose_target() -> Node2D`: return null to use [method find_default_target].
    /// - `_choose_attack(candidates: Array) -> AttackDef`: return null to pick by weight.
    /// - `_steer(velocity: Vector2, delta: float) -> Vector2`: return each tick's final velocity.
    /// - `_modify_damage(hit: BosskitHit)`: for armour. Change the hit, or return the damage to
    ///   take.
    /// - `_deliver_hit(receiver: Node, hit: BosskitHit)`: replaces [method deliver_hit].
    ///
    /// Any hook or signal handler may call the boss's methods, or free the boss or its scene.
    Boss: ICharacterBody2D
}
