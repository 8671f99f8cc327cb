//! The forms and parts of a boss's rig.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Point, Remark};

/// One of the rigs that a boss changes between.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(extend("required" = ["model_id"]))]
pub struct Form {
    /// The name of its rig.
    #[schemars(length(min = 1))]
    pub model_id: String,
    /// Its name for people.
    pub label: Option<String>,
    /// Its id among the game's enemies.
    pub roster_id: Remark,
}

/// An extra piece of a rig, or just its name. Parts are only for show.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Part {
    Named(String),
    Placed(PlacedPart),
}

impl Part {
    pub fn name(&self) -> &str {
        let (Self::Named(name) | Self::Placed(PlacedPart { part: name, .. })) = self;
        name
    }
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(extend("required" = ["part"]))]
pub struct PlacedPart {
    /// The name of the piece.
    pub part: String,
    /// Whether it plays the body's clips. Otherwise it holds a pose.
    #[schemars(extend("default" = true))]
    pub animated: Option<bool>,
    /// Its copies. Without any there is one, at the origin.
    pub instances: Vec<Instance>,
}

/// One copy of a part.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Instance {
    /// Its place on the boss: [x, y, z], with y up and z forward.
    pub pos: Point,
    /// Its turn about the vertical.
    pub yaw_deg: f64,
    /// Its tilt. Below 0 is nose up.
    pub pitch_deg: f64,
    /// Points that its bones are laid along, in place of `pos`, yaw and pitch.
    #[schemars(length(min = 2))]
    pub curve: Option<Vec<Point>>,
    /// Its roll about the curve.
    pub roll_deg: f64,
}
