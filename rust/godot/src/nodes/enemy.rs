//! The `BosskitEnemy` node: a fighter with one phase, whose settings are its own properties.

use bosskit_core::spec::{AttackSpec, PhaseSpec};
use godot::prelude::*;

use super::fighter::dim2::*;
use crate::engine::convert::{color, factors, size, tint};
use crate::scan::Moveset;

const DEFAULT: Traits = Traits::ENEMY;

dimension_class! {
    /// A melee enemy that notices the player, gives chase and swings, with no script needed.
    ///
    /// Put the player in the group `player`, and give the enemy a sprite and a collision shape. It is
    /// top-down by default; set [member CharacterBody2D.motion_mode] to Grounded for a side view.
    /// With a [NavigationAgent2D] child it paths around walls, and with a [BosskitHurtbox] child it
    /// takes hits from the player's weapon.
    ///
    /// It runs the same fight as a [Boss], without phases, and has the same hooks.
    BosskitEnemy from DEFAULT, FLOATING {
        /// How fast it chases.
        #[export(range = (0.0, 600.0, 0.1, or_greater, suffix = "px/s"))]
        #[var(set)]
        #[init(val = PhaseSpec::enemy().move_speed)]
        move_speed: f64,

        /// The distance, from origin to origin, within which it starts its own swing and which the
        /// swing covers. Any [member attacks] use their own reach instead.
        #[export(range = (1.0, 400.0, 0.1, or_greater, suffix = "px"))]
        #[var(set)]
        #[init(val = AttackSpec::built_in().reach)]
        attack_range: f64,

        /// The damage of its own swing.
        #[export(range = (0.0, 100.0, 0.01, or_greater))]
        #[var(set)]
        #[init(val = AttackSpec::built_in().damage)]
        attack_damage: f64,

        /// The attacks to pick from. With none it has one swing of its own, with the id `swing`.
        #[export]
        #[var(set)]
        attacks: Slots<AttackDef>,

        /// The pause between attacks.
        #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "s"))]
        #[var(set)]
        #[init(val = PhaseSpec::enemy().attack_cooldown)]
        attack_cooldown: f64,

        /// Multiplies its colour as a windup ends. White turns it off.
        #[export_group(name = "Look")]
        #[export]
        #[var(set)]
        #[init(val = color(PhaseSpec::enemy().telegraph_color))]
        telegraph_color: Color,

        /// Multiplies its drawn size as a windup ends. (1, 1) turns it off.
        #[export]
        #[var(set)]
        #[init(val = size(PhaseSpec::enemy().telegraph_scale))]
        telegraph_scale: Vector2,

        /// The clip played while it stands.
        #[export]
        #[var(set)]
        #[init(val = name(&PhaseSpec::enemy().animation_idle))]
        animation_idle: StringName,

        /// The clip played while it walks. Without one it plays the idle clip.
        #[export]
        #[var(set)]
        #[init(val = name(&PhaseSpec::enemy().animation_walk))]
        animation_walk: StringName,

        /// Stands for its own swing in signals and hits.
        swing: OnceCell<Gd<AttackDef>>,
    }
    setters {
        set_move_speed => move_speed: f64,
        set_attack_range => attack_range: f64,
        set_attack_damage => attack_damage: f64,
        set_attacks => attacks: Slots<AttackDef>,
        set_attack_cooldown => attack_cooldown: f64,
        set_telegraph_color => telegraph_color: Color,
        set_telegraph_scale => telegraph_scale: Vector2,
        set_animation_idle => animation_idle: StringName,
        set_animation_walk => animation_walk: StringName,
    }
}
fighter_methods!(BosskitEnemy);
fighter_lifecycle!(BosskitEnemy: ICharacterBody2D, attacks, set_attacks);

impl BosskitEnemy {
    fn authored(&self) -> Properties {
        let phase = PhaseSpec {
            move_speed: self.move_speed,
            attack_cooldown: self.attack_cooldown,
            telegraph_color: tint(self.telegraph_color),
            telegraph_scale: factors(self.telegraph_scale),
            animation_idle: text(&self.animation_idle),
            animation_walk: text(&self.animation_walk),
            ..PhaseSpec::enemy()
        };
        let swing = self.attacks.iter_shared().flatten().next().is_none().then(|| {
            let (reach, damage) = (self.attack_range, self.attack_damage);
            let spec = AttackSpec { reach, damage, ..AttackSpec::built_in() };
            let mut resource = self.swing.get_or_init(AttackDef::new_gd).clone();
            resource.bind_mut().stand_for(&spec);
            (resource, spec)
        });
        self.authored_with(Moves::Single(Box::new(Moveset {
            phase,
            attacks: self.attacks.clone(),
            swing,
        })))
    }
}
