//! A snapshot as versioned JSON with a checksum.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use thiserror::Error;

use super::stored::Stored;
use super::{Snapshot, format, v1};
use crate::encounter::Encounter;

const FORMAT: &str = "bosskit-snapshot";
const ENCOUNTER_FORMAT: &str = "bosskit-encounter";
const VERSION: u64 = 2;

/// The text of a snapshot. Few of a state's numbers can be checked, so the checksum is what keeps
/// damage from turning into a wrong fight.
#[derive(Serialize, Deserialize)]
struct Envelope {
    format: String,
    version: u64,
    #[serde(default)]
    checksum: u32,
    #[serde(default)]
    body: Value,
}

#[derive(Serialize, Deserialize)]
struct Body<S, H> {
    fight: S,
    host: H,
}

/// Why a snapshot was turned down.
#[derive(Clone, Debug, PartialEq, Error)]
pub enum LoadError {
    /// It ends too soon.
    #[error("the snapshot's text is cut short")]
    Truncated,
    /// It is some other text.
    #[error("the text is not a Bosskit snapshot")]
    NotASnapshot,
    /// It is in a format that this release does not know.
    #[error("the snapshot is of version {0}, and this Bosskit reads versions 1 to {VERSION}")]
    Version(u64),
    /// It is not as it was written.
    #[error(
        "the snapshot has changed since it was saved. Store it as a string, and do not parse it"
    )]
    Damaged,
    /// It is of a fighter in another view.
    #[error("the snapshot is of a fighter with another `motion_mode`, or of the other dimension")]
    OtherView,
    /// It is of an enemy and not a boss, or the other way round.
    #[error("the snapshot is of a fighter of another class")]
    OtherClass,
    /// It is of an encounter and not a fighter, or the other way round.
    #[error("the snapshot is of {0}; load it there")]
    OtherNode(&'static str),
    /// It is of an unrelated encounter.
    #[error("the snapshot is of another encounter, whose fighters are: {0}")]
    OtherEncounter(String),
    /// It is of an unrelated fighter.
    #[error("the snapshot is of another fighter, whose attacks are: {0}")]
    OtherFighter(String),
}

impl Snapshot {
    /// As versioned JSON, together with what the `host` has to remember.
    pub fn to_text(&self, host: &impl Serialize) -> String {
        write(FORMAT, self, host)
    }

    /// The reverse of [`to_text`](Self::to_text).
    pub fn from_text<H: DeserializeOwned>(text: &str) -> Result<(Self, H), LoadError> {
        read(FORMAT, text)
    }
}

impl Encounter {
    /// As versioned JSON, together with what the `host` has to remember, such as the fighters' snapshots.
    pub fn to_text(&self, host: &impl Serialize) -> String {
        write(ENCOUNTER_FORMAT, &format::Encounter::store(self), host)
    }

    /// The reverse of [`to_text`](Self::to_text).
    pub fn from_text<H: DeserializeOwned>(text: &str) -> Result<(Self, H), LoadError> {
        let (stored, host): (format::Encounter, _) = read(ENCOUNTER_FORMAT, text)?;
        let encounter: Self = stored.restore();
        encounter.strays.is_sound().then_some((encounter, host)).ok_or(LoadError::Damaged)
    }
}

fn write(format: &str, fight: &impl Serialize, host: &impl Serialize) -> String {
    let body = serde_json::json!(Body { fight, host });
    let checksum = checksum(&body);
    serde_json::json!(Envelope { format: format.to_owned(), version: VERSION, checksum, body })
        .to_string()
}

fn read<S: DeserializeOwned, H: DeserializeOwned>(
    wanted: &str,
    text: &str,
) -> Result<(S, H), LoadError> {
    let envelope: Envelope = serde_json::from_str(text).map_err(|error| match error.is_eof() {
        true => LoadError::Truncated,
        false => LoadError::NotASnapshot,
    })?;
    let Envelope { format, version, checksum: expected, mut body } = envelope;
    match format.as_str() {
        same if same == wanted => {}
        FORMAT => return Err(LoadError::OtherNode("one fighter")),
        ENCOUNTER_FORMAT => return Err(LoadError::OtherNode("a BosskitEncounter")),
        _ => return Err(LoadError::NotASnapshot),
    }
    match version {
        1..=VERSION if checksum(&body) != expected => return Err(LoadError::Damaged),
        1 => v1::migrate(&mut body).ok_or(LoadError::Damaged)?,
        VERSION => {}
        _ => return Err(LoadError::Version(version)),
    }
    let Body { fight, host } = serde_json::from_value(body).or(Err(LoadError::Damaged))?;
    Ok((fight, host))
}

fn checksum(body: &Value) -> u32 {
    crc32fast::hash(body.to_string().as_bytes())
}
