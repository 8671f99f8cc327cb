//! The messages between the live debugger's two ends: `debugger` in the game, and `editor::debugger`.
//!
//! The game only ever answers, so it does nothing while the editor's tab is closed.

use godot::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The prefix of every message.
pub const CAPTURE: &str = "bosskit";
/// The one message, in both directions. It carries JSON.
pub const MESSAGE: &str = "bosskit:message";

/// From the editor.
#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Asks for the [`Reply::Roster`].
    List,
    /// Watches this fighter in place of any other, and asks for its [`Reply::Report`].
    Look(i64),
    /// These go to the fighter that is being watched.
    Attack(String),
    Phase(usize),
    Pause(bool),
    Step,
    /// Stops watching, and lets the fighter run.
    Close,
}

/// From the game.
#[derive(Serialize, Deserialize)]
pub enum Reply {
    /// It has a fighter, and now listens.
    Hello,
    Roster(Vec<Listing>),
    Report(Box<Report>),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub id: i64,
    pub path: String,
}

/// One fighter, now.
#[derive(Serialize, Deserialize)]
pub struct Report {
    pub id: i64,
    pub state: String,
    pub attack: Option<String>,
    pub health: [f64; 2],
    /// Each meter's id, value and maximum.
    pub meters: Vec<(String, [f64; 2])>,
    /// The target's name, and its distance.
    pub target: Option<(String, f64)>,
    pub is_paused: bool,
    /// Each phase's slot and name.
    pub phases: Vec<(usize, String)>,
    pub phase: usize,
    /// Why it picks no attack.
    pub hold: Option<String>,
    pub verdicts: Vec<Verdict>,
    /// What has happened since the last report.
    pub entries: Vec<Entry>,
}

/// How one attack stands in a pick.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub attack: String,
    /// Its chance, or why it has none.
    pub chance: Result<f64, String>,
}

/// One line of a fighter's history.
#[derive(Serialize, Deserialize)]
pub struct Entry {
    /// Seconds since the game began.
    pub time: f64,
    pub text: String,
    /// For an attack that was picked: its id, and how all of them stood.
    pub pick: Option<(String, Vec<Verdict>)>,
    /// For a rule that fired: each name in its condition, with the value that it had.
    pub values: Vec<(String, f64)>,
}

pub fn encode(message: &impl Serialize) -> VarArray {
    varray![serde_json::json!(message).to_string()]
}

pub fn decode<T: DeserializeOwned>(data: &VarArray) -> Option<T> {
    serde_json::from_str(&data.get(0)?.try_to::<String>().ok()?).ok()
}
