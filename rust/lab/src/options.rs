//! The lab's options: the player's abilities, and how much to test.

use bosskit_core::Definition;
use bosskit_core::math::Upright;
use glam::DVec3;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use strum::VariantNames;
use thiserror::Error;

use crate::Rule;

/// By default the player has health for this many average hits, and needs this many strikes to win.
const DEFAULT_HITS: f64 = 5.0;
const DEFAULT_STRIKES: f64 = 150.0;
/// The upper limits of any option, of an option in seconds, and of `threads`.
const MAX_VALUE: f64 = 1e9;
const MAX_SECONDS: f64 = 10.0;
const MAX_THREADS: f64 = 256.0;

/// The player. Times are seconds and distances pixels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    /// Running speed, in pixels per second.
    pub speed: f64,
    /// Half the player's width.
    pub radius: f64,
    /// From feet to head, in side view and 3D.
    pub height: f64,
    /// From seeing something to acting on it.
    pub reaction_time: f64,
    /// How far a dodge goes.
    pub dodge_distance: f64,
    /// How long a dodge and its invulnerability last. 0 means that the player cannot dodge.
    pub dodge_time: f64,
    /// From the end of one dodge until the next may begin.
    pub dodge_cooldown: f64,
    /// How long the player is invulnerable after a hit.
    pub mercy_time: f64,
    /// From the player's centre to the edge of the boss's body.
    pub attack_reach: f64,
    /// How long a strike stops the player from moving. The hit lands half-way through.
    pub attack_time: f64,
    /// The damage of one strike. With 0, the lab chooses a value.
    pub attack_damage: f64,
    /// The player's health. With 0, the lab chooses a value.
    pub health: f64,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            speed: 240.0,
            radius: 14.0,
            height: 48.0,
            reaction_time: 0.25,
            dodge_distance: 120.0,
            dodge_time: 0.22,
            dodge_cooldown: 0.33,
            mercy_time: 0.6,
            attack_reach: 80.0,
            attack_time: 0.25,
            attack_damage: 0.0,
            health: 0.0,
        }
    }
}

impl Profile {
    /// The player's body, with its feet at `feet`.
    pub(crate) fn body_at(&self, feet: DVec3) -> Upright {
        Upright { feet, radius: self.radius, height: self.height }
    }
    /// Fills in a health and a damage that suit `boss`, where they are 0. Games differ too much in
    /// scale for fixed defaults.
    pub fn against(mut self, boss: &Definition) -> Self {
        let of_phases = boss.phases().iter().flat_map(|it| &it.effects).map(|it| &**it);
        let effects = boss.attacks().map(|(_, it)| it).chain(of_phases).flat_map(|it| &it.effects);
        let hits = effects.filter_map(|it| Some(it.on_hit()?.spec.damage)).filter(|it| *it > 0.0);
        let hits: Vec<_> = hits.map(|it| it * boss.traits.damage_multiplier).collect();
        if self.health == 0.0 {
            let average = hits.iter().sum::<f64>() / hits.len() as f64;
            self.health = DEFAULT_HITS * if average > 0.0 { average } else { 1.0 };
        }
        if self.attack_damage == 0.0 {
            self.attack_damage = boss.traits.max_health / DEFAULT_STRIKES;
        }
        self
    }
}

/// Everything that can be set. In JSON, the profile's keys stand beside the others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// The player.
    #[serde(flatten)]
    pub profile: Profile,
    /// How many fights each of the three bots plays.
    pub fights: u32,
    /// Seeds the playtests.
    pub seed: u32,
    /// How many threads to use. 0 means one for each core.
    pub threads: u32,
    /// Findings to leave out, each as `rule` or `rule:subject`.
    pub ignore: Vec<String>,
    /// Above 0, the boss is from a table with this many pixels in a unit, and findings name its keys.
    pub pixels_per_unit: f64,
}

impl Default for Options {
    fn default() -> Self {
        let profile = Profile::default();
        Self { profile, fights: 200, seed: 1, threads: 0, ignore: Vec::new(), pixels_per_unit: 0.0 }
    }
}

/// An invalid option.
#[derive(Clone, Debug, PartialEq, Error)]
pub enum BadOption {
    /// An unknown key, and the list of valid keys.
    #[error("there is no option \"{0}\". The options are: {1}")]
    Unknown(String, String),
    /// A key, its value and what it should be.
    #[error("`{0}` is {1}. Set it to {2}")]
    Value(String, Value, String),
}

impl Options {
    /// The defaults, overridden by `given`.
    pub fn from_json(given: Map<String, Value>) -> Result<Self, BadOption> {
        let mut all = serde_json::json!(Self::default());
        for (key, value) in given {
            let Some(default) = all.get_mut(&key) else {
                let known = all.as_object().into_iter().flat_map(Map::keys).map(String::as_str);
                return Err(BadOption::Unknown(key, known.collect::<Vec<_>>().join(", ")));
            };
            *default =
                checked(&key, &value, default).map_err(|it| BadOption::Value(key, value, it))?;
        }
        Ok(serde_json::from_value(all).expect("each value has the type of its default"))
    }
}

/// Converts `value` to the type of `default`. The error describes the values that are allowed.
fn checked(key: &str, value: &Value, default: &Value) -> Result<Value, String> {
    if default.is_array() {
        let is_rule = |entry: &Value| {
            let rule = entry.as_str().and_then(|entry| entry.split(':').next());
            rule.is_some_and(|rule| Rule::VARIANTS.contains(&rule))
        };
        let fits = value.as_array().is_some_and(|list| list.iter().all(is_rule));
        let wanted = || {
            format!("a list of \"rule\" or \"rule:subject\", out of: {}", Rule::VARIANTS.join(", "))
        };
        return fits.then(|| value.clone()).ok_or_else(wanted);
    }
    let least =
        if ["speed", "radius", "height", "attack_time"].contains(&key) { 0.01 } else { 0.0 };
    let most = match key {
        "threads" => MAX_THREADS,
        _ if key.ends_with("_time") || key.ends_with("_cooldown") => MAX_SECONDS,
        _ => MAX_VALUE,
    };
    match value.as_f64().filter(|number| (least..=most).contains(number)) {
        Some(number) if default.is_f64() => Ok(number.into()),
        Some(number) if number.fract() == 0.0 => Ok((number as u32).into()),
        _ => Err(format!(
            "a {}number from {least} to {most}",
            if default.is_f64() { "" } else { "whole " }
        )),
    }
}
