//! The kind of an attack, and the attacks that may follow it.

use smol_str::SmolStr;

use super::AttackIndex;

/// What an attack does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter)]
pub enum KindName {
    Melee,
    Projectile,
    Lob,
    Charge,
    Leap,
    BeamSweep,
    Spout,
    AoeBurst,
    Grab,
    FlyPass,
    Evade,
    Clone,
    Trap,
    Heal,
}

/// A kind, with the fields of every kind, as the inspector keeps them.
#[derive(Clone, Debug, PartialEq)]
pub struct KindSpec {
    pub name: KindName,
    pub split: u32,
    pub volley: u32,
    /// Degrees.
    pub fan_half_angle: f64,
    pub shot_speed: f64,
    pub shot_radius: f64,
    pub shot_life: f64,
    pub flight_time: f64,
    pub split_radius: f64,
    pub blast_radius: f64,
    pub jump_height: f64,
    pub charge_speed_scale: f64,
    pub evade_distance: f64,
    pub beam_width: f64,
    pub repeat_interval: f64,
    pub hold_time: f64,
    pub hold_interval: f64,
    pub anchors: Vec<SmolStr>,
    pub ring_radius: f64,
    pub ring_life: f64,
    pub decoy_alpha: f64,
    pub animation_decoy: SmolStr,
    pub scatter_radius: f64,
    pub trap_radius: f64,
    pub trap_life: f64,
    pub self_trap: bool,
    pub heal_ratio: f64,
}

impl KindSpec {
    pub const DEFAULT: Self = Self {
        name: KindName::Melee,
        split: 1,
        volley: 1,
        fan_half_angle: 25.0,
        shot_speed: 384.0,
        shot_radius: 16.0,
        shot_life: 4.0,
        flight_time: 1.2,
        split_radius: 96.0,
        blast_radius: 64.0,
        jump_height: 96.0,
        charge_speed_scale: 2.0,
        evade_distance: 128.0,
        beam_width: 24.0,
        repeat_interval: 0.4,
        hold_time: 1.8,
        hold_interval: 0.6,
        anchors: Vec::new(),
        ring_radius: 256.0,
        ring_life: 0.0,
        decoy_alpha: 0.9,
        animation_decoy: super::NONE,
        scatter_radius: 128.0,
        trap_radius: 48.0,
        trap_life: 10.0,
        self_trap: false,
        heal_ratio: 0.15,
    };
}

/// What the attack before a follow-up has to have done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FollowUpCondition {
    Always,
    Hit,
    Missed,
}

/// One branch of a combo.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FollowUp {
    pub attack: AttackIndex,
    pub condition: FollowUpCondition,
    pub min_range: f64,
    /// 0 is no limit.
    pub max_range: f64,
}
