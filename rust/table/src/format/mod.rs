//! The file's fields. These types are the one source of the JSON Schema, and through it of the
//! checks on each value. Their doc comments are what a text editor shows.
//!
//! Every field has a default, even one that the schema requires, so that a faulty boss can still be
//! searched for more faults.

mod attack;
mod fsm;
mod rig;

pub use attack::{Attack, Gem, Kind};
use bosskit_core::compile::{MAX_ATTACKS, MAX_PHASES};
pub use fsm::{Fsm, RelocateKind};
use indexmap::IndexMap;
pub use rig::{Form, Instance, Part};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Deserialize;
use serde_json::Value;

/// `[x, y, z]`, with y up.
pub type Point = [f64; 3];

/// A remark for people. It has no effect, so it may hold anything.
pub type Remark = Value;

/// The most anchors of one boss.
const MAX_ANCHORS: usize = 1024;

/// The JSON Schema of a table.
pub fn schema() -> Value {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<File>().to_value()
}

/// Bosses and their arenas. Times are seconds, angles degrees and distances units of about a metre.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(title = "Fight table", extend("required" = ["schema_version", "bosses"]))]
pub struct File {
    /// The version of the format.
    #[schemars(extend("const" = 2, "default" = 2))]
    pub schema_version: u32,
    /// Free text.
    pub comment: Remark,
    /// The arenas, by id.
    pub arenas: IndexMap<String, Arena>,
    /// The bosses, by id.
    pub bosses: IndexMap<String, Boss>,
}

/// A place to fight in. Its shape is up to the game.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Arena {
    /// The name of its art.
    pub area: String,
    /// Its name for people.
    pub label: String,
    /// Whether it has a sky of its own.
    pub skybox: bool,
    /// Whether no boss lives in it.
    pub unassigned: bool,
    /// Free text.
    pub note: Remark,
}

/// One boss.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Boss {
    /// The name of its rig, or of its first form's.
    pub model_id: String,
    /// Its key in `arenas`.
    pub arena: Option<String>,
    /// The quest that it belongs to.
    pub quest_source: Remark,
    /// How large to draw its rig. Ranges are not scaled.
    #[schemars(extend("exclusiveMinimum" = 0, "default" = 1))]
    pub model_scale: Option<f64>,
    /// How far up to draw its rig.
    pub model_offset_y: f64,
    /// Where in the arena it starts: [x, y, z], with y up.
    pub spawn_pos: Option<Point>,
    /// Its health and pace.
    pub stats: Stats,
    /// What it does between attacks.
    pub fsm: Fsm,
    /// The fight starts in the first.
    #[schemars(length(max = MAX_PHASES))]
    pub phases: Vec<Phase>,
    /// Its attacks.
    #[schemars(length(max = MAX_ATTACKS))]
    pub attacks: Vec<Attack>,
    /// The places that it relocates to and flies along.
    #[schemars(length(max = MAX_ANCHORS))]
    pub anchors: Vec<Anchor>,
    /// The rigs that it changes between, one for each phase.
    #[schemars(length(max = MAX_PHASES))]
    pub forms: Vec<Form>,
    /// Extra pieces of its rig.
    pub parts: Vec<Part>,
    /// What each clip shows.
    pub clip_notes: Remark,
    /// Free text.
    pub note: Remark,
}

/// A boss's health and pace.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Stats {
    /// Its health.
    #[schemars(extend("exclusiveMinimum" = 0))]
    pub hp: f64,
    /// Units a second.
    #[schemars(range(min = 0))]
    pub move_speed: f64,
    /// From the end of one attack to the earliest next.
    #[schemars(range(min = 0))]
    pub attack_cooldown: f64,
    /// The damage of an attack whose `damage_mult` is 1.
    #[schemars(range(min = 0))]
    pub attack_base: f64,
    /// Degrees a second.
    #[schemars(extend("exclusiveMinimum" = 0))]
    pub turn_speed_deg: f64,
}

impl Default for Stats {
    fn default() -> Self {
        Self {
            hp: 300.0,
            move_speed: 4.0,
            attack_cooldown: 2.5,
            attack_base: 12.0,
            turn_speed_deg: 120.0,
        }
    }
}

/// A stage of the fight.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(extend("required" = ["id"]))]
pub struct Phase {
    /// Its name in an attack's `phases`. `flight`, `high_ground` and `submerged` stand for the
    /// relocation, and `tired` and `downed` for the punish window.
    #[schemars(length(min = 1))]
    pub id: String,
    /// Its name for people.
    pub label: Option<String>,
    /// It starts at or below this share of health.
    #[schemars(extend("exclusiveMinimum" = 0, "maximum" = 1))]
    pub hp_frac: Option<f64>,
    /// Makes it an enrage, which keeps the attacks and multiplies the speed from then on.
    #[schemars(extend("exclusiveMinimum" = 0))]
    pub speed_mult: Option<f64>,
    /// Makes it an enrage, which keeps the attacks and multiplies the pauses from then on.
    #[schemars(range(min = 0))]
    pub cooldown_mult: Option<f64>,
    /// Free text.
    pub note: Remark,
}

/// A named place in the arena.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(extend("required" = ["name", "pos"]))]
pub struct Anchor {
    /// Its name.
    #[schemars(length(min = 1))]
    pub name: String,
    /// [x, y, z], with y up.
    pub pos: Point,
    /// Free text.
    pub note: Remark,
}
