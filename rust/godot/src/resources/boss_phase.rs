//! The `BossPhase` resource.

use bosskit_core::spec::{self, AttackIndex, BehaviorScript, PhaseSpec};
use godot::classes::Script;
use godot::prelude::*;
use smol_str::SmolStr;

use self::Relocation::{Flight, Post, Submerge};
use self::Selector::{Gems, Sequence, Weighted};
use super::effects::{self, Effects};
use super::mirror::mirrored_enum;
use super::named_resource::{Layout, named_resource};
use super::properties::{Exported, Slots, properties};
use super::{AttackDef, BosskitBehavior, BosskitGait, BosskitRule};
use crate::engine::convert::text;

properties! {
    /// One phase of a boss: when the phase starts, its attacks and its pace.
    ///
    /// List the phases in [member Boss.phases] in the order in which they are fought. The change
    /// from one phase to the next is called a shift.
    pub struct BossPhase(Resource) as phase, mirrors PhaseSpec = PhaseSpec::DEFAULT;

    exports {
        /// The phase's name. An AnimationTree condition with this name is true from this phase on.
        display_name: StringName => display_name;

        /// The attacks to pick from.
        pub attacks: Slots<AttackDef>, shown if !phase.overlay;

        /// Effects that run beside the attacks, such as a standing guard or a background pattern. Their
        /// beat is the whole phase. An overlay adds its own to those of the previous phase.
        pub effects: Effects;

        /// Reactions for this phase, after those of [member Boss.rules]. An overlay adds its own to those of
        /// the previous phase.
        pub rules: Slots<BosskitRule>;

        /// How the boss picks its next attack.
        selector: Selector => rhythm.selector,
            shown if !phase.overlay;

        /// With the Gems selector, the time from the end of an attack until its gem is replaced.
        #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
        gem_refill_delay: f64 => rhythm.gem_refill_delay, shown if phase.picks_by(&[Gems]);

        /// With the Gems selector, how long both gems show before the next attack.
        #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
        gem_cast_delay: f64 => rhythm.gem_cast_delay, shown if phase.picks_by(&[Gems]);

        /// The path from the boss to this phase's form: a Node2D that holds its art, clips and
        /// hitbox, and perhaps a collision shape for its body. The forms of other phases are hidden and disabled.
        form_path: GString => form_path, shown if !phase.overlay;

        /// The phase starts when health falls to this fraction of the maximum. At 0, health never
        /// starts it. The first phase ignores this.
        #[export(range = (0.0, 1.0, 0.001))]
        enter_at_health_ratio: f64 => enter_at_health_ratio;

        /// The phase starts after this long in the previous phase. At 0, time never starts it.
        #[export(range = (0.0, 300.0, 0.001, or_greater, suffix = "s"))]
        enter_after_time: f64 => enter_after_time;

        /// A condition, such as `phase_time > 20 and distance > 300`. The phase starts when it holds
        /// in the previous phase.
        enter_if: GString => enter_if;

        /// Makes the phase an enrage. An overlay starts with no shift or pause, keeps the attacks
        /// and clips of the previous phase, and multiplies that phase's pace.
        overlay: bool => overlay;

        /// The least time from the end of one attack to the start of the next.
        #[export_group(name = "Pace")]
        #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
        attack_cooldown: f64 => attack_cooldown, shown if phase.picks_by(&[Weighted, Sequence]);

        /// Multiplies the windup time of each attack. Below 1 is faster.
        #[export(range = (0.0, 3.0, 0.001, or_greater))]
        windup_scale: f64 => windup_scale;

        /// Multiplies the recovery time of each attack. Below 1 is faster.
        #[export(range = (0.0, 3.0, 0.001, or_greater))]
        recover_scale: f64 => recover_scale;

        /// How many times in a row one attack may be picked while another is available. 0 is no
        /// limit.
        #[export(range = (0.0, 10.0, 1.0, or_greater))]
        max_repeats: u32 => max_repeats, shown if phase.picks_by(&[Weighted]);

        /// The least time for which the boss walks away after each attack. A boss that cannot walk
        /// rests instead.
        #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
        disengage_time_min: f64 => rhythm.disengage_time_min,
            shown if phase.picks_by(&[Weighted, Sequence]);

        /// The greatest time for which the boss walks away after each attack. With both times at 0,
        /// the boss does not disengage.
        #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
        disengage_time_max: f64 => rhythm.disengage_time_max,
            shown if phase.picks_by(&[Weighted, Sequence]);

        /// For an overlay: multiplies the speed of walking, charging and relocating.
        #[export(range = (0.0, 3.0, 0.001, or_greater))]
        speed_multiplier: f64 => speed_multiplier, shown if phase.overlay;

        /// For an overlay: multiplies the time between attacks and the disengage time.
        #[export(range = (0.0, 3.0, 0.001, or_greater))]
        cooldown_multiplier: f64 => cooldown_multiplier, shown if phase.overlay;

        /// The boss's walking speed.
        #[export_group(name = "Movement")]
        #[export(range = (0.0, 600.0, 0.1, or_greater, suffix = "px/s"))]
        move_speed: f64 => move_speed, shown if !phase.overlay;

        /// How the boss moves between attacks. If empty, it chases its target, or for an overlay keeps
        /// the previous phase's gait.
        pub gait: Option<Gd<BosskitGait>>;

        /// Whether the boss backs away from a target that is too close for any attack to hit.
        retreat: bool => retreat, shown if !phase.overlay;

        /// How fast the boss turns between attacks. At 0 it turns instantly.
        #[export(range = (0.0, 720.0, 0.1, or_greater, suffix = "°/s"))]
        turn_speed: f64 => rhythm.turn_speed, shown if !phase.overlay;

        /// How high above the floor the boss hovers.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        hover_height: f64 => relocation.hover_height, shown if !phase.overlay;

        /// A script that extends [BosskitBehavior] and replaces the movement between attacks.
        behavior: Option<Gd<Script>>, shown if !phase.overlay;

        /// The number of attacks after which the boss tires, which opens a punish window. At 0 it
        /// never tires.
        #[export_group(name = "Punish window")]
        #[export(range = (0.0, 16.0, 1.0, or_greater))]
        fatigue_attacks: u32 => rhythm.fatigue_attacks, shown if !phase.overlay;

        /// The damage that knocks the boss down, which opens a punish window. At 0 it is never
        /// knocked down.
        #[export(range = (0.0, 100.0, 0.01, or_greater))]
        break_damage: f64 => rhythm.break_damage, shown if !phase.overlay;

        /// How long [member animation_punish] loops in a punish window. At 0 the clip plays once.
        #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
        punish_time: f64 => rhythm.punish_time, shown if !phase.overlay;

        /// Multiplies the damage that the boss takes during a punish window.
        #[export(range = (0.0, 5.0, 0.001, or_greater))]
        punish_multiplier: f64 => rhythm.punish_multiplier, shown if !phase.overlay;

        /// How the boss moves to another part of the arena.
        #[export_group(name = "Relocation")]
        relocation: Relocation => relocation.kind,
            shown if !phase.overlay;

        /// The fighting time from the end of one relocation to the start of the next. At 0 the boss
        /// relocates only on request or, with Submerge, after it tires.
        #[export(range = (0.0, 60.0, 0.001, or_greater, suffix = "s"))]
        relocate_interval: f64 => relocation.relocate_interval, shown if phase.relocates();

        /// Whether [member relocate_interval] counts only the time spent standing and chasing.
        relocate_timer_pauses: bool => relocation.relocate_timer_pauses, shown if phase.relocates();

        /// The anchors of the [BosskitArena] that the boss may relocate to. If empty, it may use
        /// any.
        relocate_anchors: PackedStringArray => relocation.relocate_anchors,
            shown if phase.relocates();

        /// How far the boss relocates when there is no anchor.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        relocate_distance: f64 => relocation.relocate_distance, shown if phase.relocates();

        /// How fast the boss moves while flying or submerged.
        #[export(range = (0.0, 2000.0, 0.1, or_greater, suffix = "px/s"))]
        relocate_speed: f64 => relocation.relocate_speed,
            shown if phase.relocates_by(&[Flight, Submerge]);

        /// How high the boss flies, or perches on a post.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        relocate_height: f64 => relocation.relocate_height,
            shown if phase.relocates_by(&[Flight, Post]);

        /// Whether the boss ignores hits while flying or on a post.
        relocate_invulnerable: bool => relocation.relocate_invulnerable,
            shown if phase.relocates_by(&[Flight, Post]);

        /// The attack that the boss uses from the air or from a post.
        air_attack: Option<Gd<AttackDef>>, shown if phase.relocates_by(&[Flight, Post]);

        /// How many times the boss uses [member air_attack] in each relocation.
        #[export(range = (1.0, 16.0, 1.0, or_greater))]
        air_attack_count: u32 => relocation.air_attack_count,
            shown if phase.relocates_by(&[Flight, Post]);

        /// The attack that ends a relocation. The boss's descent is the attack's windup.
        landing_attack: Option<Gd<AttackDef>>, shown if phase.relocates();

        /// The attack that always comes first in this phase. It need not be in [member attacks].
        #[export_group(name = "Entrance")]
        opening_attack: Option<Gd<AttackDef>>, shown if !phase.overlay;

        /// An attack that runs during the shift into this phase, such as a shockwave. The attack's
        /// clips and range are ignored.
        shift_attack: Option<Gd<AttackDef>>, shown if !phase.overlay;

        /// How long the shift into this phase lasts if the rig has no [member animation_shift]
        /// clip.
        #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
        shift_time: f64 => shift_time, shown if !phase.overlay;

        /// Multiplies the boss's colour throughout this phase.
        #[export_group(name = "Look")]
        tint: Color => tint;

        /// Multiplies the boss's colour at the end of a windup. White turns the effect off.
        telegraph_color: Color => telegraph_color, shown if !phase.overlay;

        /// Multiplies the boss's drawn size at the end of a windup. (1, 1) turns the effect off.
        telegraph_scale: Vector2 => telegraph_scale, shown if !phase.overlay;

        /// The clip for standing.
        #[export_group(name = "Animation", prefix = "animation_")]
        animation_idle: StringName => animation_idle, shown if !phase.overlay;

        /// The clip for walking. If the rig lacks it, [member animation_idle] plays.
        animation_walk: StringName => animation_walk, shown if !phase.overlay;

        /// The clip for the rise of a jump or a hop. The rig need not have the default clip.
        animation_jump: StringName => animation_jump, shown if !phase.overlay;

        /// The clip for the fall of a jump or a hop. The rig need not have the default clip.
        animation_fall: StringName => animation_fall, shown if !phase.overlay;

        /// The clip for the shift into this phase. The shift lasts as long as the clip.
        animation_shift: StringName => animation_shift, shown if !phase.overlay;

        /// For an overlay: a clip that the boss stands and plays once, between attacks.
        animation_growl: StringName => animation_growl, shown if phase.overlay;

        /// The clip that starts a punish window.
        animation_punish_start: StringName => rhythm.animation_punish_start,
            shown if !phase.overlay;

        /// The clip that plays during a punish window. The rig need not have the default clip.
        animation_punish: StringName => rhythm.animation_punish, shown if !phase.overlay;

        /// The clip that ends a punish window.
        animation_punish_end: StringName => rhythm.animation_punish_end, shown if !phase.overlay;

        /// The clip that starts a relocation.
        animation_relocate_start: StringName => relocation.animation_relocate_start,
            shown if phase.relocates();

        /// The clip that plays while the boss travels in a relocation.
        animation_relocate: StringName => relocation.animation_relocate, shown if phase.relocates();

        /// The clip that ends a relocation.
        animation_relocate_end: StringName => relocation.animation_relocate_end,
            shown if phase.relocates();
    }

    fields {
        generated_name: GString,
        layout: Layout,
    }
}

mirrored_enum! {
    Selector = spec::Selector, for BossPhase.selector {
        /// at random by weight, among the attacks in range.
        Weighted = 0 as SELECTOR_WEIGHTED,
        /// in the order of [member attacks].
        Sequence = 1 as SELECTOR_SEQUENCE,
        /// the boss shows two attacks as gems, and picks one of them at random.
        Gems = 2 as SELECTOR_GEMS,
    }
}

mirrored_enum! {
    Relocation = spec::RelocationKind, for BossPhase.relocation {
        /// the boss only walks.
        Off = 0 as RELOCATION_OFF,
        /// the boss flies off, attacks from the air, follows its target and lands.
        Flight = 1 as RELOCATION_FLIGHT,
        /// the boss sinks out of reach and surfaces elsewhere.
        Submerge = 2 as RELOCATION_SUBMERGE,
        /// the boss jumps onto an anchor, then drops on its target.
        Post = 3 as RELOCATION_POST,
        /// the boss vanishes and appears elsewhere.
        Teleport = 4 as RELOCATION_TELEPORT,
    }
}

named_resource!(BossPhase, slots attacks, slots effects, slots rules);

impl BossPhase {
    /// The phase in the core's terms, still without its gait and its rules. `index_of` numbers an attack, given the name of its property.
    pub fn spec(&self, mut index_of: impl FnMut(Gd<AttackDef>, &str) -> AttackIndex) -> PhaseSpec {
        let mut index =
            |attack: &Option<_>, property: &str| Some(index_of(attack.clone()?, property));
        let slots = self.attacks.iter_shared().enumerate();
        let mut spec = PhaseSpec {
            attacks: slots.map(|(slot, it)| index(&it, &format!("attacks[{slot}]"))).collect(),
            opening_attack: index(&self.opening_attack, "opening_attack"),
            shift_attack: index(&self.shift_attack, "shift_attack"),
            behavior: match (&self.behavior, self.usable_behavior()) {
                (None, _) => BehaviorScript::Unset,
                (Some(_), None) => BehaviorScript::WrongBase,
                (Some(_), Some(_)) => BehaviorScript::Usable,
            },
            form_path: self.form(),
            effects: effects::specs(&self.effects),
            ..self.to_spec()
        };
        if self.relocation != Relocation::Off {
            spec.relocation.air_attack = index(&self.air_attack, "air_attack");
            spec.relocation.landing_attack = index(&self.landing_attack, "landing_attack");
        }
        spec
    }

    /// Copies `spec` with its attacks, whose indices point into `attacks`.
    pub fn copy_with_attacks(&mut self, spec: &PhaseSpec, attacks: &[Gd<AttackDef>]) {
        let attack = |index: Option<AttackIndex>| Some(attacks[index?.0].clone());
        self.attacks = spec.attacks.iter().copied().map(attack).collect();
        self.opening_attack = attack(spec.opening_attack);
        self.shift_attack = attack(spec.shift_attack);
        self.air_attack = attack(spec.relocation.air_attack);
        self.landing_attack = attack(spec.relocation.landing_attack);
        self.copy_from(spec.clone());
    }

    /// The behavior script, if it extends the right class.
    pub fn usable_behavior(&self) -> Option<Gd<Script>> {
        let base = BosskitBehavior::class_id().to_string_name();
        self.behavior.clone().filter(|script| script.get_instance_base_type() == base)
    }

    /// The path of the phase's own form. An overlay has none.
    pub fn form(&self) -> SmolStr {
        if self.overlay { SmolStr::default() } else { text(&self.form_path) }
    }

    fn picks_by(&self, selectors: &[Selector]) -> bool {
        !self.overlay && selectors.contains(&self.selector)
    }

    fn relocates(&self) -> bool {
        !self.overlay && self.relocation != Relocation::Off
    }

    fn relocates_by(&self, kinds: &[Relocation]) -> bool {
        !self.overlay && kinds.contains(&self.relocation)
    }

    fn caption(&self) -> String {
        self.display_name.to_string()
    }
}
