//! Whether a snapshot belongs to a fighter, even after the designer has edited the fighter.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::format::Plane;
use super::stored::Stored;
use super::text::LoadError;
use crate::definition::Definition;

/// What a definition is known by. This is part of the stored format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    plane: Plane,
    pub max_health: f64,
    /// The name of each phase, by slot.
    phases: BTreeMap<usize, SmolStr>,
    /// Each attack's id.
    attacks: BTreeSet<SmolStr>,
}

impl Identity {
    pub fn of(def: &Definition) -> Self {
        Self {
            plane: Stored::store(&def.plane),
            max_health: def.traits.max_health,
            phases: def
                .phases()
                .iter()
                .map(|phase| (phase.slot, phase.spec.display_name.clone()))
                .collect(),
            attacks: def.attacks().map(|(_, attack)| attack.id.clone()).collect(),
        }
    }

    /// Two are the same fighter if they share half of all their named attacks, or else agree in two of:
    /// health, phases and some attack. Many fighters have a `swipe`, and many have not named their
    /// phases, so those two together count only if the attack is known by its slot.
    pub fn check(&self, now: &Self) -> Result<(), LoadError> {
        let is_named =
            |id: &&&str| ["phases[", "attacks[", "rules["].iter().all(|it| !id.starts_with(it));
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
        self.attacks.iter().map(SmolStr::as_str).collect()
    }

    /// A phase with a name is followed to wherever it is `now`.
    pub fn new_slot(&self, slot: usize, now: &Self) -> usize {
        let name =
            self.phases.get(&slot).filter(|it| !it.is_empty() && now.phases.get(&slot) != Some(it));
        now.phases.iter().find(|(_, other)| Some(*other) == name).map_or(slot, |(slot, _)| *slot)
    }
}
