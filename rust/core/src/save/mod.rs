//! Snapshots: saving a fight on any tick, and carrying on from there, even after an edit.
//!
//! What is stored has its own types, in `format`, so the running state can change freely.

mod format;
mod identity;
mod receivers;
mod stored;
mod text;
mod v1;

use std::sync::Arc;

pub use format::SpentWeapon;
use serde::{Deserialize, Serialize};
pub use text::LoadError;

use self::identity::{Identity, id_and_kind};
use self::stored::Stored;
use crate::definition::{Attack, Kind};
use crate::fight::action::{Activity, landed_attack};
use crate::fight::{Event, Fight, FightState};

/// Everything that changes during a fight, and enough to tell whose it is.
///
/// ```
/// # use bosskit_core::damage::Damage;
/// # use bosskit_core::save::Snapshot;
/// # use bosskit_core::spec::{FighterSpec, Scene};
/// # use bosskit_core::{Definition, Fight};
/// let def = std::sync::Arc::new(Definition::compile(&FighterSpec::DEFAULT, &Scene::default()).0);
/// let mut fight = Fight::new(def.clone(), 1);
/// fight.take_hit(Damage::of(15.0))?;
/// let text = fight.save().to_text(&"whatever the host has to remember");
///
/// let (snapshot, _): (_, String) = Snapshot::from_text(&text)?;
/// let mut resumed = Fight::new(def, 2);
/// resumed.load(snapshot)?;
/// assert_eq!(resumed.health(), 25.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    fighter: Identity,
    state: format::FightState,
}

impl Fight {
    /// The fight as it is now.
    pub fn save(&self) -> Snapshot {
        Snapshot { fighter: Identity::of(self.definition()), state: Stored::store(&self.state) }
    }

    /// Carries on from `snapshot`, with as much of it as fits this definition. It replays no event,
    /// but an attack that was under way here and is not there is reported as cancelled.
    pub fn load(&mut self, Snapshot { fighter: then, state }: Snapshot) -> Result<(), LoadError> {
        let def = self.definition().clone();
        let now = Identity::of(&def);
        then.check(&now)?;
        let mut loaded = Self::new(def.clone(), 0);
        loaded.rules = self.rules.clone();
        loaded.state = Some(state.restore()).filter(is_sound).ok_or(LoadError::Damaged)?;
        loaded.state.health.rescale(then.max_health, now.max_health);
        loaded.renumber_phases(|slot| then.new_slot(slot, &now));
        let cx = loaded.rules.context(&loaded.state);
        if let Activity::Pause(pause) = &mut loaded.state.activity {
            pause.refit(&cx);
        }
        loaded.refit_swing(&then);
        if let Some((ended, _)) = &mut loaded.state.rhythm.ended {
            *ended = ended.as_ref().and_then(|attack| self.rules.def.counterpart(attack)).cloned();
        }
        loaded.state.hazards.refit(&def);
        if self.is_swinging() && self.swing_identity() != loaded.swing_identity() {
            self.events.push_back(Event::AttackFinished { cancelled: true });
        }
        self.events.extend(loaded.events.into_iter().filter(|it| matches!(it, Event::Placed(_))));
        self.state = loaded.state;
        Ok(())
    }

    /// A swing keeps the times that it began with. One whose attack has gone, or has changed its
    /// kind, is cut short.
    fn refit_swing(&mut self, then: &Identity) {
        let Some(swing) = self.state.activity.swing_mut() else { return };
        let counterpart = self.rules.def.counterpart(&swing.attack);
        // Two attacks of different kinds may have shared the id.
        let fits = |attack: &&Arc<Attack>| {
            then.attacks.contains(&id_and_kind(attack))
                && (swing.grab.is_none() || matches!(attack.kind, Kind::Grab { .. }))
        };
        match counterpart.filter(fits) {
            Some(attack) if swing.is_landing => swing.attack = landed_attack(attack),
            Some(attack) => swing.attack = attack.clone(),
            None if matches!(self.state.activity, Activity::Attack(_)) => self.interrupt(),
            None => self.end_inner_swing(true),
        }
    }

    fn swing_identity(&self) -> Option<(u64, &str)> {
        Some((self.state.counts.started, &self.current_attack()?.id))
    }
}

/// Whether `state` holds what the rules take for granted. Only a forged snapshot does not.
fn is_sound(state: &FightState) -> bool {
    let plan = state.activity.swing().and_then(|swing| swing.plan.as_ref());
    state.gems.casting.is_none_or(|hand| hand < state.gems.held.len())
        && plan.is_none_or(|plan| !plan.path.is_empty())
}
