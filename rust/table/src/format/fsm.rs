//! A boss's `fsm` object.

use bosskit_core::compile::MAX_AIR_ATTACKS;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a boss does between attacks.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Fsm {
    /// Played as the fight opens, and on an enrage. Empty is none.
    pub intro_clip: String,
    /// The loop for walking.
    pub walk_clip: String,
    /// The loop for standing.
    pub idle_clip: String,
    /// Whether it never walks. It still turns and relocates.
    pub stationary: bool,
    /// The least time for which it walks away or rests after an attack.
    #[schemars(range(min = 0))]
    pub loaf_duration_min: f64,
    /// The most time for which it does.
    #[schemars(range(min = 0))]
    pub loaf_duration_max: f64,
    /// The attacks after which a punish window opens. 0 is never.
    pub fatigue_attacks: u32,
    /// The damage that opens a punish window. 0 is never.
    #[schemars(range(min = 0))]
    pub punish_break_damage: f64,
    /// How long `punish_clip` loops. 0 plays it once.
    #[schemars(range(min = 0))]
    pub punish_duration: f64,
    /// Multiplies the damage that it takes in a punish window.
    #[schemars(range(min = 0))]
    pub punish_vulnerable_mult: f64,
    /// The middle of a punish window.
    pub punish_clip: String,
    /// Played before `punish_clip`.
    pub punish_start_clip: String,
    /// Played after `punish_clip`.
    pub punish_end_clip: String,
    /// How it relocates.
    pub relocate_kind: RelocateKind,
    /// The time spent standing or chasing between relocations of any kind. 0 is no timer.
    #[schemars(range(min = 0))]
    pub flight_interval: f64,
    /// The speed of a relocation, as a multiple of `move_speed`.
    #[schemars(extend("exclusiveMinimum" = 0))]
    pub fly_speed_mult: f64,
    /// Whether it takes no damage in flight or on a post. Submerged, it never does.
    pub relocate_untargetable: bool,
    /// The loop while it is submerged.
    pub relocate_loop_clip: String,
    /// How far it sinks. It has no effect in 2D.
    #[schemars(range(min = 0))]
    pub submerge_depth: f64,
    /// How high it flies.
    #[schemars(range(min = 0))]
    pub hover_height: f64,
    /// The air attacks in one flight.
    #[schemars(range(max = MAX_AIR_ATTACKS))]
    pub flight_attacks: u32,
    /// How high it perches.
    #[schemars(range(min = 0))]
    pub post_height: f64,
    /// How high it stays throughout the fight.
    #[schemars(range(min = 0))]
    pub hover_hold: f64,
    /// Whether two gems, and a coin, pick its attacks.
    pub gem_caster: bool,
    /// From the end of a cast until its gem is replaced.
    #[schemars(range(min = 0))]
    pub gem_respawn_delay: f64,
    /// From then until the next cast.
    #[schemars(range(min = 0))]
    pub gem_cast_delay: f64,
    /// The time between teleports. 0 is never.
    #[schemars(range(min = 0))]
    pub teleport_interval: f64,
    /// How far from the arena's origin it teleports when it has no anchors.
    #[schemars(range(min = 0))]
    pub teleport_radius: f64,
    /// How far from the player the decoys stand.
    #[schemars(range(min = 0))]
    pub clone_ring_radius: f64,
    /// How solid the decoys look.
    #[schemars(range(min = 0, max = 1))]
    pub clone_alpha: f64,
    /// How long the decoys last. 0 is until it hits or is hit.
    #[schemars(range(min = 0))]
    pub clone_life: f64,
    /// The size of a trap.
    #[schemars(extend("exclusiveMinimum" = 0))]
    pub trap_radius: f64,
    /// How long a trap stays armed.
    #[schemars(extend("exclusiveMinimum" = 0))]
    pub trap_life: f64,
    /// Whether it sets off its own traps.
    pub self_trap: bool,
    /// Played when its own trap catches it.
    pub frozen_clip: String,
}

impl Default for Fsm {
    fn default() -> Self {
        Self {
            intro_clip: "tht".into(),
            walk_clip: "wlk1".into(),
            idle_clip: "wat".into(),
            stationary: false,
            loaf_duration_min: 2.5,
            loaf_duration_max: 4.0,
            fatigue_attacks: 0,
            punish_break_damage: 60.0,
            punish_duration: 0.0,
            punish_vulnerable_mult: 2.0,
            punish_clip: "dmg1".into(),
            punish_start_clip: String::new(),
            punish_end_clip: String::new(),
            relocate_kind: RelocateKind::Flight,
            flight_interval: 0.0,
            fly_speed_mult: 2.5,
            relocate_untargetable: false,
            relocate_loop_clip: "float".into(),
            submerge_depth: 3.0,
            hover_height: 8.0,
            flight_attacks: 1,
            post_height: 6.0,
            hover_hold: 0.0,
            gem_caster: false,
            gem_respawn_delay: 2.5,
            gem_cast_delay: 1.5,
            teleport_interval: 0.0,
            teleport_radius: 10.0,
            clone_ring_radius: 8.0,
            clone_alpha: 0.9,
            clone_life: 0.0,
            trap_radius: 1.5,
            trap_life: 10.0,
            self_trap: false,
            frozen_clip: "dmg".into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RelocateKind {
    Flight,
    Submerge,
    Post,
}
