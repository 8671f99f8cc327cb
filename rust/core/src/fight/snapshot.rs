//! Saving a fight on any tick, and carrying on from there.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use smol_str::SmolStr;
use thiserror::Error;

use super::relocation::on_the_spot;
use super::state::{Activity, FightState};
use super::{Event, Fight};
use crate::definition::{Attack, Definition, Kind};
use crate::math::Plane;
use crate::world::Rename;

const FORMAT: &str = "bosskit-snapshot";
const VERSION: u64 = 1;

/// Everything that changes during a fight, and enough to tell whose it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    fighter: Likeness,
    state: FightState,
}

/// What a definition is known by, even after it has been retuned.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Likeness {
    plane: Plane,
    max_health: f64,
    /// Their names, by slot.
    phases: BTreeMap<usize, SmolStr>,
    /// Each id, with its kind.
    attacks: BTreeSet<(SmolStr, SmolStr)>,
}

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
    #[error("the text is cut short, so it is no whole snapshot")]
    Truncated,
    /// It is some other text.
    #[error("the text is not a Bosskit snapshot")]
    NotASnapshot,
    /// It is in a format that this release does not know.
    #[error("the snapshot is of version {0}, and this Bosskit reads version {VERSION}")]
    Version(u64),
    /// It is not as it was written.
    #[error(
        "the snapshot has changed since it was saved. Store it as a string, and do not parse it"
    )]
    Damaged,
    /// It is of a fighter in the other view.
    #[error("the snapshot is of a fighter with another `motion_mode`, or of the other dimension")]
    OtherView,
    /// It is of an enemy and not a boss, or the other way round.
    #[error("the snapshot is of a fighter of another class")]
    OtherClass,
    /// It is of an unrelated fighter.
    #[error("the snapshot is of another fighter, whose attacks are: {0}")]
    OtherFighter(String),
}

impl Likeness {
    fn of(def: &Definition) -> Self {
        Self {
            plane: def.plane,
            max_health: def.traits.max_health,
            phases: def.phases().iter().map(|phase| (phase.slot, phase.name.clone())).collect(),
            attacks: def.attacks().map(|(_, attack)| id_and_kind(attack)).collect(),
        }
    }

    /// Two are the same fighter if they share half of all their named attacks, or else agree in two of:
    /// health, phases and some attack. Many fighters have a `swipe`, and many have not named their
    /// phases, so those two together count only if the attack is known by its slot.
    fn check(&self, now: &Self) -> Result<(), LoadError> {
        let is_named = |id: &&&str| !id.starts_with("phases[") && !id.starts_with("attacks[");
        let [old, new] = &[self.ids(), now.ids()];
        let shared = old.intersection(new).filter(is_named).count();
        let named = old.union(new).filter(is_named).count();
        let (health, phases) = (self.max_health == now.max_health, self.phases == now.phases);
        let phases_tell = phases && (shared == 0 || self.phases.values().any(|it| !it.is_empty()));
        let is_same = (shared > 0 && 2 * shared >= named)
            || (health && phases)
            || (!old.is_disjoint(new) && (health || phases_tell));
        match () {
            _ if self.plane != now.plane => Err(LoadError::OtherView),
            _ if !is_same => Err(LoadError::OtherFighter(Vec::from_iter(self.ids()).join(", "))),
            _ => Ok(()),
        }
    }

    fn ids(&self) -> BTreeSet<&str> {
        self.attacks.iter().map(|(id, _)| id.as_str()).collect()
    }

    /// A phase with a name is followed to wherever it is `now`.
    fn new_slot(&self, slot: usize, now: &Self) -> usize {
        let name =
            self.phases.get(&slot).filter(|it| !it.is_empty() && now.phases.get(&slot) != Some(it));
        now.phases.iter().find(|(_, other)| Some(*other) == name).map_or(slot, |(slot, _)| *slot)
    }
}

impl Snapshot {
    /// As versioned JSON, together with what the `host` has to remember.
    pub fn to_text(&self, host: &impl Serialize) -> String {
        let body = serde_json::json!(Body { fight: self, host });
        let checksum = checksum(&body);
        serde_json::json!(Envelope { format: FORMAT.to_owned(), version: VERSION, checksum, body })
            .to_string()
    }

    /// The reverse of [`to_text`](Self::to_text).
    pub fn from_text<H: DeserializeOwned>(text: &str) -> Result<(Self, H), LoadError> {
        let envelope: Envelope =
            serde_json::from_str(text).map_err(|error| match error.is_eof() {
                true => LoadError::Truncated,
                false => LoadError::NotASnapshot,
            })?;
        match envelope {
            Envelope { format, .. } if format != FORMAT => Err(LoadError::NotASnapshot),
            Envelope { version, .. } if version != VERSION => Err(LoadError::Version(version)),
            _ if envelope.checksum != checksum(&envelope.body) => Err(LoadError::Damaged),
            Envelope { body, .. } => {
                let Body { fight, host } =
                    serde_json::from_value(body).or(Err(LoadError::Damaged))?;
                Ok((fight, host))
            }
        }
    }

    /// A host's names for receivers last only as long as its process, so it swaps them for others
    /// before it saves, and back before it loads. One that is given no name is forgotten.
    pub fn rename_receivers(&mut self, rename: &mut Rename) {
        let FightState { activity, hazards, remainders, .. } = &mut self.state;
        if let Some(swing) = activity.swing_mut() {
            swing.rename_receivers(rename);
        }
        hazards.rename_receivers(rename);
        let owed = std::mem::take(remainders).into_iter();
        *remainders = owed.filter_map(|(receiver, owed)| Some((rename(receiver)?, owed))).collect();
    }
}

fn id_and_kind(attack: &Attack) -> (SmolStr, SmolStr) {
    (attack.id.clone(), SmolStr::new_static((&attack.kind).into()))
}

fn checksum(body: &Value) -> u32 {
    crc32fast::hash(body.to_string().as_bytes())
}

impl Fight {
    /// The fight as it is now.
    pub fn save(&self) -> Snapshot {
        Snapshot { fighter: Likeness::of(&self.def), state: self.state.clone() }
    }

    /// Carries on from `snapshot`, with as much of it as fits this definition. It replays no event,
    /// but an attack that was under way here and is not there is reported as cancelled.
    pub fn load(&mut self, Snapshot { fighter: then, state }: Snapshot) -> Result<(), LoadError> {
        let now = Likeness::of(&self.def);
        then.check(&now)?;
        if !state.is_sound() {
            return Err(LoadError::Damaged);
        }
        let mut loaded = Self { state, ..Self::new(self.def.clone(), 0) };
        if then.max_health != now.max_health {
            loaded.state.health = loaded.state.health / then.max_health * now.max_health;
        }
        loaded.refit_phases(|slot| then.new_slot(slot, &now));
        loaded.refit_pause();
        loaded.refit_swing(&then);
        if let Some((ended, _)) = &mut loaded.state.rhythm.ended {
            *ended = ended.as_ref().and_then(|attack| self.def.counterpart(attack)).cloned();
        }
        loaded.state.hazards.refit(&self.def);
        if self.is_swinging() && self.swing_identity() != loaded.swing_identity() {
            self.events.push_back(Event::AttackFinished { cancelled: true });
        }
        self.events.extend(loaded.events.into_iter().filter(|it| matches!(it, Event::Placed(_))));
        self.state = loaded.state;
        Ok(())
    }

    /// A swing keeps the times that it began with. One whose attack has gone, or has changed its
    /// kind, is cut short.
    fn refit_swing(&mut self, then: &Likeness) {
        let Some(swing) = self.state.activity.swing_mut() else { return };
        let counterpart = self.def.counterpart(&swing.attack);
        // Two attacks of different kinds may have shared the id.
        let fits = |attack: &&Arc<Attack>| {
            then.attacks.contains(&id_and_kind(attack))
                && (swing.grip.is_none() || matches!(attack.kind, Kind::Grab { .. }))
        };
        match counterpart.filter(fits) {
            Some(attack) if swing.tires => swing.attack = attack.clone(),
            Some(landing) => swing.attack = on_the_spot(landing),
            None if matches!(self.state.activity, Activity::Attack(_)) => self.interrupt(),
            None => self.end_inner_swing(true),
        }
    }

    fn swing_identity(&self) -> Option<(u64, &str)> {
        Some((self.state.takes, &self.current_attack()?.id))
    }
}
