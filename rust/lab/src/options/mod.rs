//! The lab's options: the player, how much to test, and what to tune for.

mod profile;

use bosskit_core::math::Plane;
use indexmap::IndexMap;
pub use profile::{DEFAULT_HITS, Profile, ProfileName};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use smol_str::SmolStr;
use strum::VariantNames;
use thiserror::Error;

use crate::TIME_LIMIT;
use crate::{Rule, Skill};

/// The upper limits of any option, of the player's times, and of `threads`.
const MAX_VALUE: f64 = 1e9;
const MAX_SECONDS: f64 = 10.0;
const MAX_THREADS: f64 = 256.0;

/// Everything that can be set. In JSON, the profile's keys stand beside the others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Options {
    /// The player.
    #[serde(flatten)]
    pub profile: Profile,
    /// The ready profile that the player's other numbers come from.
    #[serde(rename = "profile")]
    pub profile_name: ProfileName,
    /// The tags of the player's hits.
    pub attack_tags: Vec<SmolStr>,
    /// How many fights each of the three bots plays.
    pub fights: u32,
    /// Seeds the playtests.
    pub seed: u32,
    /// How many threads to use. 0 means one for each core.
    pub threads: u32,
    /// The findings to leave out, each as `rule` or `rule:subject`, with the reason if one is given.
    pub ignore: IndexMap<String, String>,
    /// Above 0, the boss is from a table with this many pixels in a unit, and findings name its keys.
    pub pixels_per_unit: f64,
    /// The bot to tune for.
    pub skill: Skill,
    /// The share of its fights that this bot should win.
    pub win_rate: Option<f64>,
    /// How long its average fight should take.
    pub seconds: Option<f64>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            profile: Profile::default(),
            profile_name: ProfileName::Auto,
            attack_tags: Vec::new(),
            fights: 200,
            seed: 1,
            threads: 0,
            ignore: IndexMap::new(),
            pixels_per_unit: 0.0,
            skill: Skill::Regular,
            win_rate: None,
            seconds: None,
        }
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
    /// The defaults for a fight in `plane`, overridden by each of `given` in turn. The entries of
    /// `ignore` add up.
    pub fn from_json(
        given: impl IntoIterator<Item = (String, Value)>,
        plane: Plane,
    ) -> Result<Self, BadOption> {
        let Value::Object(defaults) = json!(Self::default()) else {
            unreachable!("it is a struct")
        };
        let mut chosen = Map::new();
        for (key, value) in given {
            let Some(default) = defaults.get(&key) else {
                let known = Vec::from_iter(defaults.keys().map(String::as_str));
                return Err(BadOption::Unknown(key, known.join(", ")));
            };
            let value = checked(&key, &value, default)
                .map_err(|it| BadOption::Value(key.clone(), value, it))?;
            match (chosen.get_mut(&key), value) {
                (Some(Value::Object(entries)), Value::Object(more)) => entries.extend(more),
                (_, value) => _ = chosen.insert(key, value),
            }
        }
        let name = chosen.get("profile").and_then(|it| ProfileName::deserialize(it).ok());
        let mut all =
            json!(Self { profile: name.unwrap_or_default().profile(plane), ..Self::default() });
        chosen.into_iter().for_each(|(key, value)| all[key] = value);
        Ok(serde_json::from_value(all).expect("each value has the type of its default"))
    }

    /// The pixels in a unit of the boss's table, if it comes from one.
    pub(crate) fn table_unit(&self) -> Option<f64> {
        Some(self.pixels_per_unit).filter(|it| *it > 0.0)
    }

    /// The reason for which a finding is ignored, which may be empty, if it is.
    pub(crate) fn reason_to_ignore(&self, rule: Rule, subject: &str) -> Option<&str> {
        let entry = self.ignore.get(&format!("{rule}:{subject}"));
        entry.or_else(|| self.ignore.get(&rule.to_string())).map(String::as_str)
    }
}

/// Converts `value` to the type of `default`. The error describes the values that are allowed.
fn checked(key: &str, value: &Value, default: &Value) -> Result<Value, String> {
    let one_of = |names: &[&str]| {
        let is_known = value.as_str().is_some_and(|it| names.contains(&it));
        is_known.then(|| value.clone()).ok_or_else(|| format!("one of: {}", names.join(", ")))
    };
    match key {
        "profile" => one_of(ProfileName::VARIANTS),
        "skill" => one_of(Skill::VARIANTS),
        "ignore" => ignored(value).ok_or_else(|| {
            format!("a list of \"rule\" or \"rule:subject\", out of: {}", Rule::VARIANTS.join(", "))
        }),
        "attack_tags" => {
            Vec::<String>::deserialize(value).map(Value::from).or(Err("a list of strings".into()))
        }
        "can_block" => match (value.as_bool(), value.as_f64()) {
            (Some(flag), _) => Ok(flag.into()),
            (_, Some(number @ (0.0 | 1.0))) => Ok((number == 1.0).into()),
            _ => Err("true or false".into()),
        },
        _ => number(key, value, default.is_u64()),
    }
}

/// A list of findings, or a dictionary that gives the reason for each, as the dictionary.
fn ignored(value: &Value) -> Option<Value> {
    let listed = || {
        Vec::<String>::deserialize(value)
            .map(|it| it.into_iter().map(|it| (it, String::new())).collect())
    };
    let entries = IndexMap::<String, String>::deserialize(value).or_else(|_| listed()).ok()?;
    let is_a_rule =
        |entry: &String| entry.split(':').next().is_some_and(|it| Rule::VARIANTS.contains(&it));
    entries.keys().all(is_a_rule).then(|| json!(entries))
}

fn number(key: &str, value: &Value, is_whole: bool) -> Result<Value, String> {
    let (least, most) = match key {
        "speed" | "radius" | "height" | "gravity" => (0.01, MAX_VALUE),
        "attack_time" => (0.01, MAX_SECONDS),
        "threads" => (0.0, MAX_THREADS),
        "win_rate" => (0.0, 1.0),
        "seconds" => (1.0, TIME_LIMIT),
        _ if key.ends_with("_time") || key.ends_with("_cooldown") => (0.0, MAX_SECONDS),
        _ => (0.0, MAX_VALUE),
    };
    match value.as_f64().filter(|number| (least..=most).contains(number)) {
        Some(number) if !is_whole => Ok(number.into()),
        Some(number) if number.fract() == 0.0 => Ok((number as u32).into()),
        _ => {
            Err(format!("a {}number from {least} to {most}", if is_whole { "whole " } else { "" }))
        }
    }
}
