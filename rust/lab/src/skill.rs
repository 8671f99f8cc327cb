//! How well a bot plays.

use serde::{Deserialize, Serialize};

/// How well a bot plays.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumIter,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Skill {
    /// Slow, often mistimes a dodge, and often ignores an attack.
    Novice,
    /// Between a novice and an expert.
    Regular,
    /// As quick as the profile allows.
    Expert,
}

pub struct SkillTraits {
    /// Multiplies the profile's reaction time.
    pub reaction_scale: f64,
    /// The most seconds by which a dodge is early or late.
    pub max_timing_error: f64,
    /// The share of attacks that the bot ignores.
    pub ignore_chance: f64,
}

impl Skill {
    pub(super) fn traits(self) -> SkillTraits {
        let (reaction_scale, max_timing_error, ignore_chance) = match self {
            Self::Novice => (1.6, 0.25, 0.35),
            Self::Regular => (1.25, 0.16, 0.15),
            Self::Expert => (1.0, 0.06, 0.03),
        };
        SkillTraits { reaction_scale, max_timing_error, ignore_chance }
    }
}
