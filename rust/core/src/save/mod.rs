//! Snapshots: saving a fight on any tick, and carrying on from there, even after an edit.
//!
//! What is stored has its own types, in `format`, so the running state can change freely.

mod format;
mod identity;
mod receivers;
mod stored;
mod text;
mod v1;
mod weapons;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
pub use text::LoadError;
pub use weapons::SpentWeapon;

use self::identity::Identity;
use self::stored::Stored;
use crate::definition::{Attack, Definition, Owner, RuleId};
use crate::fight::action::{Activity, Swing, landed_attack};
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
        loaded.config = self.config.clone();
        loaded.state = Some(state.restore()).filter(is_sound).ok_or(LoadError::Damaged)?;
        loaded.state.health.rescale(then.max_health, now.max_health);
        loaded.renumber_phases(|slot| then.new_slot(slot, &now));
        let slot = loaded.state.phases.current;
        let mut compiled: Vec<Arc<Attack>> = Vec::new();
        let mut counterpart = |attack: &Attack| match &attack.owner {
            Owner::Moveset => def.counterpart(attack).cloned(),
            Owner::Phase(own) => phase_timeline(&def, then.new_slot(*own, &now)),
            Owner::Rule(id) => {
                let phase = id.phase.map(|it| then.new_slot(it, &now));
                rule_timeline(&def, slot, &RuleId { phase, ..id.clone() })
            }
            Owner::Script(effect) => {
                compiled.iter().find(|it| it.owner == attack.owner).cloned().or_else(|| {
                    compiled.push(Arc::new(def.compile_effect(effect.as_ref().clone(), slot).0));
                    compiled.last().cloned()
                })
            }
        };
        let cx = loaded.config.context(&loaded.state);
        if let Activity::Pause(pause) = &mut loaded.state.activity {
            pause.refit(&cx);
        }
        loaded.state.background.retain_mut(|it| refit(it, &mut counterpart));
        loaded.follow_rules();
        loaded.refit_swing();
        loaded.follow_phase_effects();
        if let Some((ended, _)) = &mut loaded.state.rhythm.ended {
            *ended = ended.as_ref().and_then(|attack| self.config.def.counterpart(attack)).cloned();
        }
        loaded.state.summons.refit(&mut counterpart);
        loaded.state.hazards.refit(counterpart);
        if self.is_swinging() && self.swing_identity() != loaded.swing_identity() {
            self.events.push_back(Event::AttackFinished { cancelled: true });
        }
        self.events.extend(loaded.events.into_iter().filter(|it| matches!(it, Event::Placed(_))));
        self.state = loaded.state;
        self.follow_role();
        self.skip_meter_news();
        self.fit_facing();
        self.hazard_revision += 1;
        self.apply_adjustments();
        Ok(())
    }

    /// Cuts short an attack that no longer fits.
    fn refit_swing(&mut self) {
        let Some(swing) = self.state.activity.swing_mut() else { return };
        if refit(swing, &mut |it| self.config.def.counterpart(it).cloned()) {
            return;
        }
        // It has no effects now, so it must have no tracks while it is ended.
        swing.tracks.clear();
        match self.state.activity {
            Activity::Attack(_) => self.interrupt(),
            _ => self.end_inner_swing(true),
        }
    }

    fn swing_identity(&self) -> Option<(u64, &str)> {
        Some((self.state.counts.started, &self.current_attack()?.id))
    }
}

/// Gives `swing` the `counterpart` of its attack, and returns whether it has one with the same sorts
/// of effects. The swing keeps the times that it began with.
fn refit(swing: &mut Swing, counterpart: &mut dyn FnMut(&Attack) -> Option<Arc<Attack>>) -> bool {
    let fits = |it: &Arc<Attack>| {
        it.summary.signature == swing.attack.summary.signature
            && it.effects.len() == swing.tracks.len()
    };
    let Some(attack) = counterpart(&swing.attack).filter(fits) else { return false };
    swing.attack = if swing.is_landing { landed_attack(&attack) } else { attack };
    if swing.grab.as_ref().is_some_and(|it| it.first.damage.hold == 0.0) {
        swing.let_go(0.0);
    }
    true
}

/// The timeline of the effects that the phase in `slot` itself has.
fn phase_timeline(def: &Definition, slot: usize) -> Option<Arc<Attack>> {
    def.phase(slot).effects.last().filter(|it| it.owner == Owner::Phase(slot)).cloned()
}

/// The timeline of the rule `id`, in the form of the phase in `slot` if it is in force there.
fn rule_timeline(def: &Definition, slot: usize, id: &RuleId) -> Option<Arc<Attack>> {
    let phases = [def.phase(slot)].into_iter().chain(def.phases());
    let mut rules = phases.flat_map(|it| it.rules.iter());
    let place = id.position_in(rules.clone().map(|it| &it.id), &[])?;
    Some(rules.nth(place)?.timeline.clone())
}

/// Whether `state` holds what the rules take for granted. Only a forged snapshot does not.
fn is_sound(state: &FightState) -> bool {
    state.gems.casting.is_none_or(|hand| hand < state.gems.held.len())
        && state.hazards.is_sound()
        && state.summons.is_sound()
        && state
            .activity
            .swing()
            .is_none_or(|it| it.background.is_none() && it.attack.owner == Owner::Moveset)
        && state
            .background
            .iter()
            .all(|it| it.background.is_some() && it.attack.owner != Owner::Moveset)
}
