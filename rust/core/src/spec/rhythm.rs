//! What a phase does between its attacks.

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::{AttackIndex, NONE};

/// How a phase picks its next attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selector {
    /// By weight, among those in band.
    Weighted,
    /// In the order of the list.
    Sequence,
    /// One of the two that its gems show.
    Gems,
}

/// Picking, breathing room and punish windows.
#[derive(Clone, Debug, PartialEq)]
pub struct RhythmSpec {
    pub selector: Selector,
    pub gem_refill_delay: f64,
    pub gem_cast_delay: f64,
    /// Degrees a second.
    pub turn_speed: f64,
    pub disengage_time_min: f64,
    pub disengage_time_max: f64,
    pub fatigue_attacks: u32,
    pub break_damage: f64,
    pub punish_time: f64,
    pub punish_multiplier: f64,
    pub animation_punish_start: SmolStr,
    pub animation_punish: SmolStr,
    pub animation_punish_end: SmolStr,
}

impl RhythmSpec {
    pub const DEFAULT: Self = Self {
        selector: Selector::Weighted,
        gem_refill_delay: 2.5,
        gem_cast_delay: 1.5,
        turn_speed: 0.0,
        disengage_time_min: 0.0,
        disengage_time_max: 0.0,
        fatigue_attacks: 0,
        break_damage: 0.0,
        punish_time: 3.0,
        punish_multiplier: 2.0,
        animation_punish_start: NONE,
        animation_punish: SmolStr::new_static("punish"),
        animation_punish_end: NONE,
    };
}

/// How a fighter gets to another part of its arena.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumIter)]
pub enum RelocationKind {
    Off,
    Flight,
    Submerge,
    Post,
    Teleport,
}

/// Relocating, and hovering.
#[derive(Clone, Debug, PartialEq)]
pub struct RelocationSpec {
    pub kind: RelocationKind,
    pub relocate_interval: f64,
    pub relocate_timer_pauses: bool,
    pub relocate_anchors: Vec<SmolStr>,
    pub relocate_distance: f64,
    pub relocate_speed: f64,
    pub relocate_height: f64,
    pub relocate_invulnerable: bool,
    pub air_attack: Option<AttackIndex>,
    pub air_attack_count: u32,
    pub landing_attack: Option<AttackIndex>,
    pub hover_height: f64,
    pub animation_relocate_start: SmolStr,
    pub animation_relocate: SmolStr,
    pub animation_relocate_end: SmolStr,
}

impl RelocationSpec {
    pub const DEFAULT: Self = Self {
        kind: RelocationKind::Off,
        relocate_interval: 12.0,
        relocate_timer_pauses: false,
        relocate_anchors: Vec::new(),
        relocate_distance: 320.0,
        relocate_speed: 320.0,
        relocate_height: 192.0,
        relocate_invulnerable: false,
        air_attack: None,
        air_attack_count: 1,
        landing_attack: None,
        hover_height: 0.0,
        animation_relocate_start: NONE,
        animation_relocate: NONE,
        animation_relocate_end: NONE,
    };
}
