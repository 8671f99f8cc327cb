//! The outer machine: which phase is in force, which is due, and the shift between them.

use serde::{Deserialize, Serialize};

use super::state::Activity;
use super::swing::Swing;
use super::{Event, Fight, Refusal, State};
use crate::definition::Phase;
use crate::math::time::reached;
use crate::spec::ThresholdPolicy;

/// Phases are named by their slot in the designer's list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct PhaseProgress {
    pub current: usize,
    /// Seconds in the current phase.
    elapsed: f64,
    /// The last phase whose threshold a hit has crossed. Healing does not take it back.
    owed: Option<usize>,
    requested: Option<usize>,
    /// Seconds of an overlay's growl that are still to be shown.
    pub growl: Option<f64>,
}

impl PhaseProgress {
    pub fn starting_in(current: usize) -> Self {
        Self { current, elapsed: 0.0, owed: None, requested: None, growl: None }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Shift {
    pub to: usize,
    pub elapsed: f64,
    pub duration: f64,
    /// The shift attack, while it runs.
    pub swing: Option<Swing>,
}

impl Fight {
    /// Goes to the phase in `slot`, forwards or back. Returns false if it is dead, or
    /// already in that phase or shifting to it.
    pub fn request_phase(&mut self, slot: i64) -> Result<bool, Refusal> {
        let filled = usize::try_from(slot).ok().filter(|slot| self.def.phase(*slot).slot == *slot);
        let slot = filled.ok_or(Refusal::UnknownPhase(slot))?;
        let heading_for = match &self.state.activity {
            Activity::Dead => return Ok(false),
            Activity::Shift(shift) => shift.to,
            _ => self.state.phases.current,
        };
        if slot == heading_for {
            self.state.phases.requested = None;
            return Ok(false);
        }
        self.state.phases.requested = Some(slot);
        if slot < heading_for {
            self.state.phases.owed = None;
        }
        self.follow_phases();
        Ok(true)
    }

    /// Whether hits do nothing: in the intro, just after one, out of sight, in a shift, while
    /// finishing the swing before one, or dead.
    pub fn is_invulnerable(&self) -> bool {
        matches!(self.state(), State::PhaseShift | State::Dead)
            || (self.state() == State::Intro && !self.def.traits.intro_vulnerable)
            || self.is_concealed()
            || (self.phase().relocation.invulnerable && self.state() == State::Relocate)
            || !reached(0.0, self.state.mercy)
            || self.due_phase().is_some()
    }

    /// The health below which one hit may not go.
    pub(super) fn health_floor(&self) -> f64 {
        if self.def.traits.threshold_policy != ThresholdPolicy::StopHealth {
            return 0.0;
        }
        let gate = self.later_phases().iter().filter(|phase| self.takes_shift(phase));
        let ratio = gate.filter_map(|phase| phase.entry.health_ratio).next();
        ratio.map_or(0.0, |ratio| (ratio * self.def.traits.max_health).min(self.state.health))
    }

    /// Notes the thresholds that health is now at or below, and acts on them.
    pub(super) fn cross_thresholds(&mut self) {
        let is_crossed = |phase: &&Phase| {
            phase.entry.health_ratio.is_some_and(|ratio| self.health_is_within(ratio))
        };
        let crossed = self.later_phases().iter().rfind(is_crossed).map(|phase| phase.slot);
        self.state.phases.owed = self.state.phases.owed.max(crossed);
        self.follow_phases();
    }

    pub(super) fn advance_phase_timers(&mut self, delta: f64) {
        // A boss that waits at the far end of the level must not have enraged before it is met.
        let fought = if self.is_aware() { delta } else { 0.0 };
        let phases = &mut self.state.phases;
        phases.elapsed += fought;
        if let Activity::Roam { .. } = self.state.activity {
            phases.growl =
                phases.growl.map(|left| left - delta).filter(|left| !reached(0.0, *left));
        }
    }

    /// Starts on the phase that is due, unless the current activity has to end first.
    pub(super) fn follow_phases(&mut self) {
        let may_cut = match self.state.activity {
            Activity::Roam { .. } | Activity::Pause(_) | Activity::Relocate(_) => true,
            Activity::Attack(_) => !self.def.traits.finish_swing_before_shift,
            Activity::Shift(_) | Activity::Dead => return,
        };
        if let Some(to) = self.enter_overlays().filter(|_| may_cut) {
            self.cut_to(self.shift_into(to, 0.0));
        }
    }

    /// What follows an attack or a shift that ended `leftover` seconds ago.
    pub(super) fn next_activity(&mut self, leftover: f64) -> Activity {
        match self.enter_overlays() {
            Some(to) => self.shift_into(to, leftover.min(self.state.tick)),
            None => Activity::at_rest(leftover),
        }
    }

    /// If the activity just entered is a shift, announces it and its attack.
    pub(super) fn open_shift(&mut self) {
        let Activity::Shift(shift) = &self.state.activity else { return };
        self.state.takes += 1;
        self.state.movement.stop_sliding();
        self.state.hazards.clear();
        self.state.rhythm.restart();
        self.state.gems.drop_all();
        self.state.selection.forget_request();
        self.events.push_back(Event::PhaseShiftStarted(shift.to));
        self.events.extend(self.def.phase(shift.to).shift_attack.map(Event::AttackStarted));
    }

    pub(super) fn advance_shift(&mut self, delta: f64) {
        let Activity::Shift(shift) = &mut self.state.activity else { return };
        shift.elapsed += delta;
        let striking = shift.swing.as_ref().is_some_and(|swing| swing.state() != State::Recover);
        if reached(shift.elapsed, shift.duration) && !striking {
            let (to, leftover) = (shift.to, (shift.elapsed - shift.duration).max(0.0));
            self.end_inner_swing(false);
            self.enter_phase(to);
            let next = self.next_activity(leftover);
            self.switch_to(next, false);
        }
    }

    /// Ends the attack inside a shift or a relocation, which carries on.
    pub(super) fn end_inner_swing(&mut self, cancelled: bool) {
        let swing = match &mut self.state.activity {
            Activity::Shift(shift) => shift.swing.take(),
            Activity::Relocate(journey) => journey.swing.take(),
            _ => None,
        };
        if let Some(swing) = swing {
            self.close_swing(&swing, cancelled);
        }
    }

    /// Moves each slot that the state names to where it has `moved`, or else onto a phase that an
    /// edited definition still has.
    pub(super) fn refit_phases(&mut self, moved: impl Fn(usize) -> usize) {
        let refit = |slot: usize| self.def.phase(moved(slot)).slot;
        let phases = &mut self.state.phases;
        let before = phases.current;
        phases.current = refit(before);
        phases.owed = phases.owed.map(refit).filter(|slot| *slot > phases.current);
        phases.requested = phases.requested.map(refit);
        if let Activity::Shift(shift) = &mut self.state.activity {
            shift.to = refit(shift.to);
        }
        if self.state.started && phases.current != before {
            self.events.push_back(Event::PhaseChanged(phases.current));
        }
    }

    fn later_phases(&self) -> &[Phase] {
        self.def.phases_after(self.state.phases.current)
    }

    fn takes_shift(&self, to: &Phase) -> bool {
        to.moveset != self.phase().moveset
    }

    /// The phase to enter next: a request comes before health, and health before the timer.
    fn due_phase(&self) -> Option<usize> {
        let PhaseProgress { elapsed, owed, requested, .. } = self.state.phases;
        let by_health = || match self.def.traits.threshold_policy {
            ThresholdPolicy::SkipAhead => owed,
            ThresholdPolicy::PlayEach | ThresholdPolicy::StopHealth => {
                let owed = owed?;
                let next = self.later_phases().iter().find(|p| p.entry.health_ratio.is_some())?;
                Some(next.slot.min(owed))
            }
        };
        let by_timer = || {
            let next = self.later_phases().first()?;
            reached(elapsed, next.entry.after_time?).then_some(next.slot)
        };
        requested.or_else(by_health).or_else(by_timer)
    }

    /// Enters the due phases that need no shift, and returns the first that needs one.
    fn enter_overlays(&mut self) -> Option<usize> {
        loop {
            let due = self.due_phase()?;
            if self.takes_shift(self.def.phase(due)) {
                return Some(due);
            }
            self.enter_phase(due);
        }
    }

    fn shift_into(&self, to: usize, elapsed: f64) -> Activity {
        let phase = self.def.phase(to);
        let attack = phase.shift_attack.map(|attack| self.def.attack(attack).clone());
        let swing = attack.map(|attack| Swing::new(attack, 1.0, 1.0, elapsed));
        let strike_end = swing.as_ref().map_or(0.0, |swing| swing.end_of(1));
        Activity::Shift(Shift { to, elapsed, duration: phase.shift_time.max(strike_end), swing })
    }

    fn enter_phase(&mut self, slot: usize) {
        let phase = self.def.phase(slot);
        let shifted = self.takes_shift(phase);
        if shifted {
            self.state.selection.open_moveset();
            self.state.gems.drop_all();
        }
        let old = &self.state.phases;
        self.state.phases = PhaseProgress {
            owed: old.owed.filter(|owed| *owed > slot),
            requested: old.requested.filter(|requested| *requested != slot),
            growl: phase.growl_clip.as_ref().and_then(|clip| clip.length).filter(|_| !shifted),
            ..PhaseProgress::starting_in(slot)
        };
        // Before the first tick, that tick's announcement covers it.
        if self.state.started {
            self.events.push_back(Event::PhaseChanged(slot));
        }
    }
}
