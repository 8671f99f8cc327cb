//! One entry of a boss's `attacks`.

use bosskit_core::compile::{MAX_LOOPS, MAX_PHASES, MAX_SPLIT};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Remark;

/// The most clips in a chain.
const MAX_CHAIN: usize = 64;

/// One attack.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(extend("required" = ["id", "clip"]))]
pub struct Attack {
    /// Its name.
    #[schemars(length(min = 1))]
    pub id: String,
    /// The clip that times it, unless it has a `chain`. One that the rig lacks lasts 0.8 s.
    pub clip: String,
    /// Clips to play in order. The last is the release, and one whose name ends in `lp` loops.
    #[schemars(length(min = 1, max = MAX_CHAIN))]
    pub chain: Option<Vec<String>>,
    /// What it does.
    pub kind: Kind,
    /// The ids of the phases that allow it. Without this, all do.
    #[schemars(length(max = MAX_PHASES))]
    pub phases: Option<Vec<String>>,
    /// The anchor at which a `fly_pass` starts. It goes on along those after it.
    pub anchor: Option<String>,
    /// Its share of the picks.
    #[schemars(range(min = 0))]
    pub weight: f64,
    /// The nearest distance at which it is picked.
    #[schemars(range(min = 0))]
    pub min_range: f64,
    /// The farthest distance at which it is picked. This is not how far it hits.
    #[schemars(range(min = 0))]
    pub max_range: f64,
    /// How far through the release the hit window opens.
    #[schemars(range(min = 0, max = 1))]
    pub windup_frac: f64,
    /// How far through the release the hit window closes.
    #[schemars(range(min = 0, max = 1))]
    pub damage_end_frac: f64,
    /// Degrees that it covers to each side. 180 is all round.
    #[schemars(extend("exclusiveMinimum" = 0))]
    pub hit_half_angle_deg: f64,
    /// The radius of its arc or blast, or how widely traps are scattered.
    #[schemars(extend("exclusiveMinimum" = 0))]
    pub hit_reach: f64,
    /// Multiplies `attack_base`. For a `heal`, the share of health that it restores.
    #[schemars(range(min = 0))]
    pub damage_mult: f64,
    /// How far a hit pushes.
    #[schemars(range(min = 0))]
    pub knockback: f64,
    /// How long a hit freezes.
    #[schemars(range(min = 0))]
    pub freeze: f64,
    /// How often each looping clip of the chain plays.
    #[schemars(range(min = 1, max = MAX_LOOPS))]
    pub lp_loops: u32,
    /// How many shots, impacts, decoys or traps. Without this: 6 decoys, 3 traps, or else 1.
    #[schemars(range(min = 1, max = MAX_SPLIT))]
    pub split: Option<u32>,
    /// Played when a hit breaks a grab or a heal.
    pub cancel_clip: String,
    /// The gem that casts it.
    pub gem: Option<Gem>,
    /// Free text.
    pub note: Remark,
}

impl Default for Attack {
    fn default() -> Self {
        Self {
            id: String::new(),
            clip: String::new(),
            chain: None,
            kind: Kind::MeleeArc,
            phases: None,
            anchor: None,
            weight: 1.0,
            min_range: 0.0,
            max_range: 999.0,
            windup_frac: 0.35,
            damage_end_frac: 0.6,
            hit_half_angle_deg: 45.0,
            hit_reach: 2.0,
            damage_mult: 1.0,
            knockback: 0.0,
            freeze: 0.0,
            lp_loops: 1,
            split: None,
            cancel_clip: String::new(),
            gem: None,
            note: Remark::Null,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    MeleeArc,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Gem {
    Purple,
    Red,
    Blue,
    Green,
}
