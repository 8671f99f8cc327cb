//! What a host can tell a fight to do between ticks, and how a fight follows an edit.

use std::sync::Arc;

use glam::DVec2;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::action::Activity;
use super::event::{CallError, Event};
use super::observation::Observation;
use super::state::State;
use super::{Config, Fight, FightState};
use crate::crowd::MAX_SPACING;
use crate::definition::Definition;
use crate::spec::{Limited, RelocationKind, Traits};
use crate::world::ReceiverId;

impl Fight {
    /// Starts the attack `id` now, or as soon as the fighter is free, whatever its range and
    /// cooldowns. With nothing `seen` it waits for the next tick. Returns false if the fighter is dead.
    pub fn request_attack(
        &mut self,
        id: &str,
        seen: Option<&Observation>,
    ) -> Result<bool, CallError> {
        if self.find_attack(id).is_none() {
            let known: Vec<&str> =
                self.config.def.attacks().map(|(_, attack)| attack.id.as_str()).collect();
            return Err(CallError::UnknownAttack { id: id.into(), known: known.join(", ") });
        }
        if self.state() == State::Dead {
            return Ok(false);
        }
        self.state.selection.request(id);
        if let (Activity::Free { .. }, Some(seen)) = (&self.state.activity, seen)
            && !self.is_jumping()
        {
            self.fit_facing();
            self.start_requested(seen);
        }
        Ok(true)
    }

    /// Goes to the phase in `slot`, forwards or back. Returns false if the fighter is dead, or is
    /// already in that phase or shifting to it.
    pub fn request_phase(&mut self, slot: i64) -> Result<bool, CallError> {
        let filled =
            usize::try_from(slot).ok().filter(|slot| self.config.def.phase(*slot).slot == *slot);
        let slot = filled.ok_or(CallError::UnknownPhase(slot))?;
        let heading_for = self.shown_phase().slot;
        let goes = self.state() != State::Dead && self.state.phases.request(slot, heading_for);
        if goes {
            self.follow_phases();
        }
        Ok(goes)
    }

    /// Relocates as soon as the fighter is free. Returns false if it is dead, or its phase has no relocation.
    pub fn request_relocation(&mut self) -> bool {
        let can =
            self.state() != State::Dead && self.phase().spec.relocation.kind != RelocationKind::Off;
        if can {
            self.state.relocation_timer.make_due();
        }
        can
    }

    /// Makes the fighter hunt `target` at any distance until it is lost. `None` goes back to searching.
    pub fn assign_target(&mut self, target: Option<ReceiverId>) {
        self.target.set(target, true);
        self.announce_target();
    }

    /// Takes up the target of a snapshot, as one that listeners already know of.
    pub fn restore_target(&mut self, target: Option<ReceiverId>, is_assigned: bool) {
        self.target.set(target, is_assigned);
        self.target.announce(self.hunted_target().filter(|_| self.has_started()));
    }

    /// Faces along `direction`, as the body was placed, unless the fight has begun.
    pub fn start_facing(&mut self, direction: DVec2) {
        if !self.has_started() && !self.is_swinging() {
            self.face(direction);
        }
    }

    /// Faces along `direction` at once, however slowly it turns.
    pub fn face(&mut self, direction: DVec2) {
        self.state.body.facing.aim(direction);
    }

    /// Stops the fighter's clock for `seconds`. Overlapping hit-stops do not add up.
    pub fn hit_stop(&mut self, seconds: f64) -> Result<(), CallError> {
        CallError::check_amount("seconds", seconds).map(|it| self.state.clock.stop_for(it))
    }

    /// Pops the decoy whose mark has `id`, and returns whether it stood.
    pub fn pop_decoy(&mut self, id: u64) -> bool {
        self.state.hazards.pop_decoys(|decoy| decoy == id)
    }

    /// Cancels the attack or relocation under way and any request, and restarts the cooldown. A phase
    /// shift or a stagger carries on.
    pub fn interrupt(&mut self) {
        self.state.selection.take_request();
        self.state.reactions.queue.clear();
        self.state.rhythm.take_ended();
        match &mut self.state.activity {
            Activity::Free { rested, .. } => *rested = 0.0,
            Activity::Attack(_) | Activity::Relocate(_) => {
                let next = self.next_activity(0.0);
                self.cancel_into(next);
            }
            _ => self.end_inner_swing(true),
        }
    }

    /// The same, and ends its hazards and the effects of scripts and rules too: for a fighter that leaves the world.
    pub fn withdraw(&mut self) {
        self.interrupt();
        self.state.hazards.clear();
        self.state.body.end_jump(self.config.def.plane);
        self.state.summons.cancel_warnings();
        self.withdraw_background();
        self.announce_death();
    }

    /// Carries on in a world whose every length the host now measures as `factor` times what it was.
    /// What was under way cannot, and ends as in [`withdraw`](Self::withdraw).
    pub fn rescale(&mut self, factor: f64) {
        if factor == 1.0 || !self.has_started() {
            return;
        }
        let FightState { body, aggro, senses, gaits, .. } = &mut self.state;
        gaits.restart();
        body.rescale(factor);
        aggro.rescale(factor);
        senses.target = None;
        self.withdraw();
    }

    /// Starts again as a fresh fighter. An attack under way is reported as cancelled.
    pub fn reset(&mut self, seed: u64) {
        self.target.reset();
        self.cancel_into(Activity::at_rest(0.0));
        let old = std::mem::replace(&mut self.state, FightState::new(&self.config, seed));
        // The host tells one clip or mark from the next by the numbers in these, so they never repeat.
        (self.state.counts, self.state.hazards, self.state.gems) =
            (old.counts, old.hazards, old.gems);
        // A jump that stopped short could end in a pit.
        self.state.body.jump = old.body.jump.filter(|_| self.config.def.plane.has_height());
        self.follow_role();
        self.state.summons = old.summons;
        self.state.summons.clear();
        self.state.counts.resets += 1;
        self.state.hazards.clear();
        self.state.gems.drop_all();
        self.follow_rules();
        self.follow_phase_effects();
        self.apply_adjustments();
        if old.health.current != self.health() {
            self.announce_health();
        }
    }

    /// Restarts the random generator.
    pub fn reseed(&mut self, seed: u64) {
        self.state.random = Pcg32::seed_from_u64(seed);
    }

    /// A seed for the summon with this `id`, which follows from this fight's own generator.
    pub fn seed_for(&self, id: u64) -> u64 {
        self.state.random.clone().random::<u64>() ^ id
    }

    /// Changes the traits in place. Returns false, and changes nothing, if they need the compiler:
    /// because a number is out of range, or because the definition or its warnings depend on the change.
    pub fn set_traits(&mut self, mut traits: Traits) -> bool {
        let compiled =
            |it: &Traits| (it.max_health, it.intro_time, it.auto_attack, it.drawn_facing_left);
        let mut fits =
            compiled(&traits) == compiled(self.traits()) && traits.spacing <= MAX_SPACING;
        traits.check(|_, limit, value, _| {
            fits &= limit.allows(value);
            value
        });
        if fits {
            let before = self.config.traits;
            self.config = Config::new(self.config.def.clone(), traits);
            self.apply_adjustments();
            self.adapt_coast(&before);
        }
        fits
    }

    /// Carries on under an edited definition. An attack under way ends as it began, and health keeps
    /// its share of the maximum.
    pub fn set_definition(&mut self, def: Arc<Definition>) {
        let (new, slot) = (def.traits, self.state.phases.current);
        let gaits =
            |def: &Definition| (def.phase(slot).gait.clone(), def.phase(slot).idle_gait.clone());
        if gaits(&def) != gaits(&self.config.def) {
            self.state.gaits.restart();
        }
        if !self.has_started() {
            // A meter that nothing has touched takes its new `start_value`.
            let mut starts =
                self.config.def.phase(slot).meters.iter().map(|it| it.spec.start_value);
            self.state.meters.retain(|it| Some(it.value) != starts.next());
        }
        let old = std::mem::replace(&mut self.config, Config::new(def, new)).traits;
        self.state.health.rescale(old.max_health, new.max_health);
        if self.has_started() && old.max_health != new.max_health {
            self.announce_health();
        }
        if !self.has_started() && old.drawn_facing_left != new.drawn_facing_left {
            self.state.body.facing.turn_around();
        }
        self.renumber_phases(|slot| slot);
        self.follow_rules();
        self.announce_meters();
        self.follow_phase_effects();
        self.apply_adjustments();
    }

    /// Moves each slot that the state names to where it has `moved`, or else onto a phase that the
    /// definition still has.
    pub(crate) fn renumber_phases(&mut self, moved: impl Fn(usize) -> usize) {
        let (state, new_slot) = (&mut self.state, |slot| self.config.def.phase(moved(slot)).slot);
        let before = state.phases.current;
        state.phases.renumber(new_slot);
        state.reactions.rules.iter_mut().for_each(|it| it.id.phase = it.id.phase.map(&moved));
        if let Activity::Shift(shift) = &mut state.activity {
            shift.to = new_slot(shift.to);
        }
        if state.clock.started && state.phases.current != before {
            self.events.push_back(Event::PhaseChanged(state.phases.current));
        }
    }
}
