//! A phase's fields, as the core takes them.

use bosskit_core::spec::{AttackIndex, BehaviorScript, PhaseSpec, RelocationSpec};
use godot::classes::Script;
use godot::prelude::*;
use smol_str::SmolStr;

use super::{BossPhase, Relocation};
use crate::engine::convert::text;
use crate::resources::mirror::{Mirror, mirrored_fields};
use crate::resources::{AttackDef, BosskitBehavior};

impl BossPhase {
    /// The phase in the core's terms. `enlist` gives an index to the attack in the named field.
    pub fn spec(&self, mut enlist: impl FnMut(Gd<AttackDef>, &str) -> AttackIndex) -> PhaseSpec {
        let attacks = self.attacks.iter_shared().enumerate();
        let relocating = |attack: &Option<Gd<AttackDef>>| {
            attack.clone().filter(|_| self.relocation != Relocation::Off)
        };
        let mut spec = PhaseSpec {
            attacks: attacks
                .map(|(slot, attack)| Some(enlist(attack?, &format!("attacks[{slot}]"))))
                .collect(),
            opening_attack: self.opening_attack.clone().map(|it| enlist(it, "opening_attack")),
            shift_attack: self.shift_attack.clone().map(|it| enlist(it, "shift_attack")),
            behavior: match (&self.behavior, self.usable_behavior()) {
                (None, _) => BehaviorScript::Unset,
                (Some(_), None) => BehaviorScript::WrongBase,
                (Some(_), Some(_)) => BehaviorScript::Usable,
            },
            form_path: self.form(),
            relocation: RelocationSpec {
                air_attack: relocating(&self.air_attack).map(|it| enlist(it, "air_attack")),
                landing_attack: relocating(&self.landing_attack)
                    .map(|it| enlist(it, "landing_attack")),
                ..RelocationSpec::DEFAULT
            },
            ..PhaseSpec::DEFAULT
        };
        self.write_fields(&mut spec);
        spec
    }

    /// Takes on `spec`, whose attack indices are places in `attacks`.
    pub fn stand_for(&mut self, spec: &PhaseSpec, attacks: &[Gd<AttackDef>]) {
        let attack = |index: Option<AttackIndex>| Some(attacks[index?.0].clone());
        self.attacks = spec.attacks.iter().copied().map(attack).collect();
        self.opening_attack = attack(spec.opening_attack);
        self.shift_attack = attack(spec.shift_attack);
        self.air_attack = attack(spec.relocation.air_attack);
        self.landing_attack = attack(spec.relocation.landing_attack);
        self.form_path = Mirror::from_core(&spec.form_path);
        self.read_fields(spec);
    }

    /// [member behavior], if it extends the right class.
    pub fn usable_behavior(&self) -> Option<Gd<Script>> {
        let base = BosskitBehavior::class_id().to_string_name();
        self.behavior.clone().filter(|script| script.get_instance_base_type() == base)
    }

    /// The path of its own form. An overlay has none.
    pub fn form(&self) -> SmolStr {
        if self.overlay { SmolStr::default() } else { text(&self.form_path) }
    }
}

mirrored_fields! {
    BossPhase = PhaseSpec: display_name, enter_at_health_ratio, enter_after_time, move_speed, retreat,
        attack_cooldown, windup_scale, recover_scale, max_repeats, shift_time, overlay,
        speed_multiplier, cooldown_multiplier, tint, telegraph_color, telegraph_scale,
        animation_idle, animation_walk, animation_shift, animation_growl;
    rhythm: selector, gem_refill_delay, gem_cast_delay, disengage_time_min, disengage_time_max,
        turn_speed, fatigue_attacks, break_damage, punish_time, punish_multiplier,
        animation_punish_start, animation_punish, animation_punish_end;
    relocation (relocation = kind): relocate_anchors, hover_height, relocate_interval,
        relocate_distance, relocate_speed, relocate_height, relocate_invulnerable, air_attack_count,
        animation_relocate_start, animation_relocate, animation_relocate_end, relocate_timer_pauses;
}
