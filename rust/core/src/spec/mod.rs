//! What a designer wrote, unchecked, under the names that the designer sees.
//!
//! The `DEFAULT` values are part of the saved format, because Godot does not store a field that
//! is at its default. Times are seconds and distances pixels.

// The fields mirror the Godot properties of the same name, and are documented there.
#![allow(missing_docs)]

mod kind;
mod rhythm;
mod scene;

use glam::DVec2;
pub use kind::{FollowUp, FollowUpCondition, KindName, KindSpec};
pub use rhythm::{RelocationKind, RelocationSpec, RhythmSpec, Selector};
pub use scene::*;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

const NONE: SmolStr = SmolStr::new_static("");

/// A position in [`FighterSpec::attacks`], and in the compiled definition's list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct AttackIndex(pub usize);

/// A colour multiplier: red, green, blue, alpha.
pub type Tint = glam::Vec4;

/// Who owns the length of an attack's beats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// The attack's numbers; clips are stretched to fit.
    Numbers,
    /// The clips; a beat without one keeps its number.
    Clips,
    /// A chain of clips, with the window a share of the last.
    Chain,
}

/// What an attack hits with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HitShape {
    /// A hitbox in the scene, or the arc if there is none.
    Hitbox,
    /// The arc, even if there is a hitbox.
    Arc,
    /// Nothing: a taunt, or an attack whose script does the work.
    Nothing,
}

/// What a hit that crosses more than one health threshold does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThresholdPolicy {
    /// Takes all the damage and plays each shift in turn. A lethal hit kills.
    PlayEach,
    /// Stops health at the first threshold, so that every phase is fought.
    StopHealth,
    /// Takes all the damage and shifts once, to the last phase crossed.
    SkipAhead,
}

/// One attack.
#[derive(Clone, Debug, PartialEq)]
pub struct AttackSpec {
    /// How messages refer to it: its file, or its slot.
    pub label: SmolStr,
    pub id: SmolStr,
    /// The form whose rig it runs on.
    pub form_path: SmolStr,
    pub kind: KindSpec,
    pub timing: Timing,
    pub chain: Vec<SmolStr>,
    pub chain_loops: u32,
    pub window_start: f64,
    pub window_end: f64,
    pub animation_cancel: SmolStr,
    /// `None` is an empty slot, or one with no attack.
    pub follow_ups: Vec<Option<FollowUp>>,
    pub recover_vulnerability: f64,
    pub parry_stagger: f64,
    pub gem_color: Tint,
    pub windup_time: f64,
    pub active_time: f64,
    pub recover_time: f64,
    pub animation_windup: SmolStr,
    pub animation_active: SmolStr,
    pub animation_recover: SmolStr,
    pub min_range: f64,
    pub reach: f64,
    pub vertical_reach: f64,
    pub weight: f64,
    pub cooldown: f64,
    pub damage: f64,
    pub knockback: f64,
    pub freeze: f64,
    pub hit_shape: HitShape,
    pub hitbox_path: SmolStr,
    pub hit_radius: f64,
    /// Degrees.
    pub hit_half_angle: f64,
    /// Whether a script may move the fighter during this attack.
    pub steered: bool,
    /// Whether it is an enemy's own swing, which no resource stands behind.
    pub built_in: bool,
}

impl AttackSpec {
    pub const DEFAULT: Self = Self {
        label: NONE,
        id: NONE,
        form_path: NONE,
        kind: KindSpec::DEFAULT,
        timing: Timing::Numbers,
        chain: Vec::new(),
        chain_loops: 1,
        window_start: 0.35,
        window_end: 0.6,
        animation_cancel: NONE,
        follow_ups: Vec::new(),
        recover_vulnerability: 1.0,
        parry_stagger: 1.0,
        gem_color: Tint::ZERO,
        windup_time: 0.55,
        active_time: 0.12,
        recover_time: 0.45,
        animation_windup: SmolStr::new_static("swipe_windup"),
        animation_active: SmolStr::new_static("swipe_active"),
        animation_recover: NONE,
        min_range: 0.0,
        reach: 96.0,
        vertical_reach: 0.0,
        weight: 1.0,
        cooldown: 0.0,
        damage: 1.0,
        knockback: 0.0,
        freeze: 0.0,
        hit_shape: HitShape::Hitbox,
        hitbox_path: NONE,
        hit_radius: 0.0,
        hit_half_angle: 45.0,
        steered: false,
        built_in: false,
    };

    /// The swing of an enemy that has no attacks.
    pub fn built_in() -> Self {
        let (windup_time, recover_time, reach) = (0.18, 0.35, 48.0);
        Self {
            id: "swing".into(),
            windup_time,
            recover_time,
            reach,
            built_in: true,
            ..Self::DEFAULT
        }
    }

    /// The names under which the designer sets its `reach` and its `damage`.
    pub(crate) fn field_names(&self) -> [&'static str; 2] {
        if self.built_in { ["attack_range", "attack_damage"] } else { ["reach", "damage"] }
    }
}

/// The script that a phase names as its `behavior`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BehaviorScript {
    Unset,
    Usable,
    /// It extends something other than the behavior class.
    WrongBase,
}

/// One phase.
#[derive(Clone, Debug, PartialEq)]
pub struct PhaseSpec {
    /// How messages refer to it: its file, or its slot.
    pub label: SmolStr,
    /// An earlier slot that holds the very same resource.
    pub same_as: Option<usize>,
    pub display_name: SmolStr,
    /// `None` is an empty slot.
    pub attacks: Vec<Option<AttackIndex>>,
    pub form_path: SmolStr,
    pub rhythm: RhythmSpec,
    pub relocation: RelocationSpec,
    pub enter_at_health_ratio: f64,
    pub enter_after_time: f64,
    pub move_speed: f64,
    pub retreat: bool,
    pub behavior: BehaviorScript,
    pub attack_cooldown: f64,
    pub windup_scale: f64,
    pub recover_scale: f64,
    pub max_repeats: u32,
    pub opening_attack: Option<AttackIndex>,
    pub shift_attack: Option<AttackIndex>,
    pub shift_time: f64,
    pub overlay: bool,
    pub speed_multiplier: f64,
    pub cooldown_multiplier: f64,
    pub tint: Tint,
    pub telegraph_color: Tint,
    pub telegraph_scale: DVec2,
    pub animation_idle: SmolStr,
    pub animation_walk: SmolStr,
    pub animation_shift: SmolStr,
    pub animation_growl: SmolStr,
}

impl PhaseSpec {
    pub const DEFAULT: Self = Self {
        label: NONE,
        same_as: None,
        display_name: NONE,
        attacks: Vec::new(),
        form_path: NONE,
        rhythm: RhythmSpec::DEFAULT,
        relocation: RelocationSpec::DEFAULT,
        enter_at_health_ratio: 1.0,
        enter_after_time: 0.0,
        move_speed: 90.0,
        retreat: true,
        behavior: BehaviorScript::Unset,
        attack_cooldown: 0.9,
        windup_scale: 1.0,
        recover_scale: 1.0,
        max_repeats: 0,
        opening_attack: None,
        shift_attack: None,
        shift_time: 1.0,
        overlay: false,
        speed_multiplier: 1.0,
        cooldown_multiplier: 1.0,
        tint: Tint::ONE,
        telegraph_color: Tint::new(1.4, 0.8, 0.8, 1.0),
        telegraph_scale: DVec2::new(1.08, 0.94),
        animation_idle: SmolStr::new_static("idle"),
        animation_walk: SmolStr::new_static("walk"),
        animation_shift: SmolStr::new_static("phase_shift"),
        animation_growl: NONE,
    };

    /// The one phase of an enemy.
    pub fn enemy() -> Self {
        Self { move_speed: 120.0, attack_cooldown: 0.0, ..Self::DEFAULT }
    }
}

/// The settings of one fighter that hold in every phase.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Traits {
    pub max_health: f64,
    pub threshold_policy: ThresholdPolicy,
    pub finish_swing_before_shift: bool,
    pub intro_time: f64,
    pub intro_vulnerable: bool,
    pub auto_attack: bool,
    pub friendly_fire: bool,
    pub line_of_sight: bool,
    pub hits_through_walls: bool,
    pub walks_off_ledges: bool,
    pub aggro_on_hit: bool,
    pub drawn_facing_left: bool,
    pub gravity: f64,
    pub leash_radius: f64,
    pub aggro_radius: f64,
    pub spacing: f64,
    pub max_attackers: u32,
    pub stagger_time: f64,
    pub poise: f64,
    pub invulnerable_time: f64,
    pub apply_hit_knockback: f64,
    pub knockback_taken: f64,
    pub damage_multiplier: f64,
    pub speed_multiplier: f64,
    pub cooldown_multiplier: f64,
}

impl Traits {
    /// An enemy's.
    pub const ENEMY: Self = Self {
        max_health: 3.0,
        aggro_radius: 220.0,
        spacing: 32.0,
        max_attackers: 2,
        stagger_time: 0.4,
        invulnerable_time: 0.1,
        ..Self::DEFAULT
    };

    /// A boss's.
    pub const DEFAULT: Self = Self {
        max_health: 40.0,
        threshold_policy: ThresholdPolicy::PlayEach,
        finish_swing_before_shift: false,
        intro_time: 0.0,
        intro_vulnerable: false,
        auto_attack: true,
        friendly_fire: false,
        line_of_sight: false,
        hits_through_walls: false,
        walks_off_ledges: false,
        aggro_on_hit: true,
        drawn_facing_left: false,
        gravity: 1200.0,
        leash_radius: 0.0,
        aggro_radius: 0.0,
        spacing: 0.0,
        max_attackers: 0,
        stagger_time: 0.0,
        poise: 0.0,
        invulnerable_time: 0.0,
        apply_hit_knockback: 16.0,
        knockback_taken: 1.0,
        damage_multiplier: 1.0,
        speed_multiplier: 1.0,
        cooldown_multiplier: 1.0,
    };
}

/// A whole fighter.
#[derive(Clone, Debug, PartialEq)]
pub struct FighterSpec {
    /// How messages refer to it.
    pub label: SmolStr,
    pub traits: Traits,
    pub animation_intro: SmolStr,
    pub animation_stagger: SmolStr,
    pub animation_death: SmolStr,
    /// `None` is an empty slot. It keeps its number, so phase indices are the designer's.
    pub phases: Vec<Option<PhaseSpec>>,
    /// Every attack that a phase refers to, once.
    pub attacks: Vec<AttackSpec>,
}

impl FighterSpec {
    pub const DEFAULT: Self = Self {
        label: NONE,
        traits: Traits::DEFAULT,
        animation_intro: NONE,
        animation_stagger: SmolStr::new_static("stagger"),
        animation_death: SmolStr::new_static("death"),
        phases: Vec::new(),
        attacks: Vec::new(),
    };
}
