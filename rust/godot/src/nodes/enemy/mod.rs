//! The `BosskitEnemy` and `BosskitEnemy3D` nodes: fighters with one phase, whose settings are their
//! own properties.

mod dim2;
mod dim3;

use bosskit_core::spec::{AttackSpec, PhaseSpec, Traits};

use super::fighter::Values;

/// What the properties that only an enemy has are copied into.
pub struct EnemyValues {
    phase: PhaseSpec,
    swing: AttackSpec,
}

impl EnemyValues {
    /// An enemy's defaults, in units of this many pixels.
    fn defaults(pixels_per_unit: f64) -> Values<Self> {
        let own = Self { phase: PhaseSpec::enemy(), swing: AttackSpec::built_in() };
        let factor = pixels_per_unit.recip();
        Values::new(Traits::ENEMY.scaled(factor), own.scaled(factor))
    }

    /// These values with each distance multiplied by `factor`.
    fn scaled(mut self, factor: f64) -> Self {
        self.phase.move_speed *= factor;
        self.swing.reach *= factor;
        self
    }
}

/// Declares an enemy class. The calling module imports one dimension's names.
macro_rules! enemy_class {
    (
        $(#[$($attribute:tt)*])* $class:ident: $virtuals:ident,
        motion_mode = $motion_mode:ident, pixels_per_unit = $pixels_per_unit:expr
    ) => {
        dimension_class! {
            $(#[$($attribute)*])*
            pub struct $class, mirrors Values<EnemyValues> = EnemyValues::defaults($pixels_per_unit);
            motion_mode = $motion_mode;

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

                /// How the enemy moves between attacks. If empty, it chases its target.
                gait: Option<Gd<BosskitGait>>;

                /// The attacks to pick from. If empty, the enemy uses a built-in swing with the id `swing`.
                attacks: Slots<AttackDef>;

                /// The pause between attacks.
                #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "s"))]
                attack_cooldown: f64 => own.phase.attack_cooldown;

                /// Multiplies the damage that the enemy takes in a punish window, which a rule opens.
                #[export(range = (0.0, 5.0, 0.001, or_greater))]
                punish_multiplier: f64 => own.phase.rhythm.punish_multiplier;

                /// Multiplies the enemy's colour at the end of a windup. White turns the effect off.
                #[export_group(name = "Look")]
                telegraph_color: Color => own.phase.telegraph_color;

                /// Multiplies the enemy's drawn size at the end of a windup. (1, 1) turns the effect off.
                telegraph_scale: Vector2 => own.phase.telegraph_scale;

                /// The clip for standing.
                animation_idle: StringName => own.phase.animation_idle;

                /// The clip for walking. If the rig lacks it, [member animation_idle] plays.
                animation_walk: StringName => own.phase.animation_walk;

                /// The clip for the rise of a jump or a hop. The rig need not have the default clip.
                animation_jump: StringName => own.phase.animation_jump;

                /// The clip for the fall of a jump or a hop. The rig need not have the default clip.
                animation_fall: StringName => own.phase.animation_fall;

                /// The clip that loops in a punish window. The rig need not have the default clip.
                animation_punish: StringName => own.phase.rhythm.animation_punish;
            }

            fields {
                /// The resource that represents the built-in swing in signals and hits.
                swing: OnceCell<Gd<AttackDef>>,
            }
        }
        fighter_methods!($class);
        fighter_lifecycle!($class: $virtuals, attacks, set_attacks);

        impl $class {
            fn all_properties(&self) -> Properties {
                let Values { fighter, settings, own } = self.to_spec();
                let EnemyValues { phase, swing } = own.scaled(self.view().property_unit());
                let swing = self.attacks.iter_shared().flatten().next().is_none().then(|| {
                    let mut resource = self.swing.get_or_init(AttackDef::new_gd).clone();
                    resource.bind_mut().copy_from(swing.clone());
                    (resource, swing)
                });
                let (attacks, gait) = (self.attacks.clone(), self.gait.clone());
                let moveset = $crate::scan::Moveset { phase, attacks, gait, swing };
                self.properties(fighter, settings, Phases::Single(Box::new(moveset)))
            }
        }
    };
}
use enemy_class;
