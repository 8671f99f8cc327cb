//! The `BosskitEnemy` node: a fighter with one phase, whose settings are its own properties.

use bosskit_core::spec::{AttackSpec, PhaseSpec};
use godot::prelude::*;

use super::fighter::dim2::*;
use crate::scan::Moveset;

/// What the properties that only an enemy has are copied into.
pub struct EnemyValues {
    phase: PhaseSpec,
    swing: AttackSpec,
}

fn defaults() -> Values<EnemyValues> {
    let own = EnemyValues { phase: PhaseSpec::enemy(), swing: AttackSpec::built_in() };
    Values::new(Traits::ENEMY, own)
}

dimension_class! {
    /// A melee enemy that notices the player, gives chase and swings, with no script needed.
    ///
    /// Put the player in the group `player`, and give the enemy a sprite and a collision shape. The
    /// enemy is top-down by default: [member CharacterBody2D.motion_mode] is Floating. Set that to
    /// Grounded for a side view. Add a [NavigationAgent2D] child to find paths around walls, and a
    /// [BosskitHurtbox] child to take hits from the player's weapon.
    ///
    /// An enemy fights as a [Boss] does and has the same hooks, but has no phases.
    pub struct BosskitEnemy, mirrors Values<EnemyValues> = defaults();
    motion_mode = FLOATING;

    exports {
        /// How fast the enemy chases its target.
        #[export(range = (0.0, 600.0, 0.1, or_greater, suffix = "px/s"))]
        move_speed: f64 => own.phase.move_speed;

        /// The range of the built-in swing, from the enemy's origin to the target's. Any
        /// [member attacks] use their own reach instead.
        #[export(range = (1.0, 400.0, 0.1, or_greater, suffix = "px"))]
        attack_range: f64 => own.swing.reach;

        /// The damage of the built-in swing.
        #[export(range = (0.0, 100.0, 0.01, or_greater))]
        attack_damage: f64 => own.swing.damage;

        /// The attacks to pick from. If empty, the enemy uses a built-in swing with the id `swing`.
        attacks: Slots<AttackDef>;

        /// The pause between attacks.
        #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "s"))]
        attack_cooldown: f64 => own.phase.attack_cooldown;

        /// Multiplies the enemy's colour at the end of a windup. White turns the effect off.
        #[export_group(name = "Look")]
        telegraph_color: Color => own.phase.telegraph_color;

        /// Multiplies the enemy's drawn size at the end of a windup. (1, 1) turns the effect off.
        telegraph_scale: Vector2 => own.phase.telegraph_scale;

        /// The clip for standing.
        animation_idle: StringName => own.phase.animation_idle;

        /// The clip for walking. If the rig lacks it, [member animation_idle] plays.
        animation_walk: StringName => own.phase.animation_walk;
    }

    fields {
        /// The resource that represents the built-in swing in signals and hits.
        swing: OnceCell<Gd<AttackDef>>,
    }
}
fighter_methods!(BosskitEnemy);
fighter_lifecycle!(BosskitEnemy: ICharacterBody2D, attacks, set_attacks);

impl BosskitEnemy {
    fn all_properties(&self) -> Properties {
        let Values { fighter, settings, own: EnemyValues { phase, swing } } = self.to_spec();
        let swing = self.attacks.iter_shared().flatten().next().is_none().then(|| {
            let mut resource = self.swing.get_or_init(AttackDef::new_gd).clone();
            resource.bind_mut().copy_from(swing.clone());
            (resource, swing)
        });
        let moveset = Moveset { phase, attacks: self.attacks.clone(), swing };
        self.properties(fighter, settings, Phases::Single(Box::new(moveset)))
    }
}
