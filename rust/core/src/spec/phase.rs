//! A `BossPhase`.

use glam::DVec2;
use smol_str::SmolStr;

use super::effect::EffectSpec;
use super::gait::GaitSpec;
use super::rule::RuleSpec;
use super::{AttackIndex, NONE, Tint, spec};

spec! {
    /// One phase. The rules read its checked copy, [`Phase::spec`](crate::definition::Phase::spec).
    PhaseSpec {
        /// What messages call the phase: its file, or its slot.
        label: SmolStr = NONE,
        /// An earlier slot that holds the same resource.
        same_as: Option<usize> = None,
        display_name: SmolStr = NONE,
        /// `None` is an empty slot.
        attacks: Vec<Option<AttackIndex>> = Vec::new(),
        effects: Vec<Option<EffectSpec>> = Vec::new(),
        rules: Vec<Option<RuleSpec>> = Vec::new(),
        form_path: SmolStr = NONE,
        rhythm: RhythmSpec = RhythmSpec::DEFAULT,
        relocation: RelocationSpec = RelocationSpec::DEFAULT,
        enter_at_health_ratio: f64 = 1.0,
        enter_after_time: f64 = 0.0 => NonNegative,
        enter_if: SmolStr = NONE,
        move_speed: f64 = 90.0 => NonNegative,
        gait: Option<GaitSpec> = None,
        retreat: bool = true,
        behavior: BehaviorScript = BehaviorScript::Unset,
        attack_cooldown: f64 = 0.9 => NonNegative,
        windup_scale: f64 = 1.0 => NonNegative,
        recover_scale: f64 = 1.0 => NonNegative,
        max_repeats: u32 = 0,
        opening_attack: Option<AttackIndex> = None,
        shift_attack: Option<AttackIndex> = None,
        shift_time: f64 = 1.0 => NonNegative,
        overlay: bool = false,
        speed_multiplier: f64 = 1.0 => NonNegative,
        cooldown_multiplier: f64 = 1.0 => NonNegative,
        tint: Tint = Tint::ONE,
        telegraph_color: Tint = Tint::new(1.4, 0.8, 0.8, 1.0),
        telegraph_scale: DVec2 = DVec2::new(1.08, 0.94),
        animation_idle: SmolStr = SmolStr::new_static("idle"),
        animation_walk: SmolStr = SmolStr::new_static("walk"),
        animation_jump: SmolStr = SmolStr::new_static("jump"),
        animation_fall: SmolStr = SmolStr::new_static("fall"),
        animation_shift: SmolStr = SmolStr::new_static("phase_shift"),
        animation_growl: SmolStr = NONE,
    }
}

impl PhaseSpec {
    /// The one phase of an enemy.
    pub fn enemy() -> Self {
        Self { move_speed: 120.0, attack_cooldown: 0.0, ..Self::DEFAULT }
    }
}

spec! {
    /// How a phase picks its attacks, what it does between them, and its punish window.
    RhythmSpec {
        selector: Selector = Selector::Weighted,
        gem_refill_delay: f64 = 2.5 => NonNegative,
        gem_cast_delay: f64 = 1.5 => NonNegative,
        /// Degrees a second.
        turn_speed: f64 = 0.0 => NonNegative,
        disengage_time_min: f64 = 0.0 => NonNegative,
        disengage_time_max: f64 = 0.0 => NonNegative,
        fatigue_attacks: u32 = 0,
        break_damage: f64 = 0.0 => NonNegative,
        punish_time: f64 = 3.0 => NonNegative,
        punish_multiplier: f64 = 2.0 => NonNegative,
        animation_punish_start: SmolStr = NONE,
        animation_punish: SmolStr = SmolStr::new_static("punish"),
        animation_punish_end: SmolStr = NONE,
    }
}

spec! {
    /// How a phase relocates and hovers.
    RelocationSpec {
        kind: RelocationKind = RelocationKind::Off,
        relocate_interval: f64 = 12.0 => NonNegative,
        relocate_timer_pauses: bool = false,
        relocate_anchors: Vec<SmolStr> = Vec::new(),
        relocate_distance: f64 = 320.0 => NonNegative,
        relocate_speed: f64 = 320.0 => Positive,
        relocate_height: f64 = 192.0 => NonNegative,
        relocate_invulnerable: bool = false,
        air_attack: Option<AttackIndex> = None,
        air_attack_count: u32 = 1,
        landing_attack: Option<AttackIndex> = None,
        hover_height: f64 = 0.0 => NonNegative,
        animation_relocate_start: SmolStr = NONE,
        animation_relocate: SmolStr = NONE,
        animation_relocate_end: SmolStr = NONE,
    }
}

/// How a phase picks its next attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selector {
    /// By weight, among the attacks that are in range.
    Weighted,
    /// In the order of the list.
    Sequence,
    /// One of the two attacks that the fighter's gems show.
    Gems,
}

/// How a fighter gets to another part of its arena.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter)]
pub enum RelocationKind {
    Off,
    Flight,
    Submerge,
    Post,
    Teleport,
}

/// The script that a phase names as its `behavior`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BehaviorScript {
    Unset,
    Usable,
    /// It extends something other than the behavior class.
    WrongBase,
}
