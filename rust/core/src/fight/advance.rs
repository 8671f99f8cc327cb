//! The passing of time. The fighter's own clock ends every state, so nothing waits on the host.

use super::Fight;
use super::action::{Activity, Progress, Swing};
use super::body::Course;
use super::brain::RelocationTimer;
use super::event::{CallError, Event};
use super::state::State;
use crate::definition::FactTable;

impl Fight {
    /// Moves the clock by `delta` seconds, and returns how many of them were not in a hit-stop.
    /// This is the first stage of [`step`](super::step). Alone, it lets time pass with no world.
    pub fn advance(&mut self, delta: f64) -> Result<f64, CallError> {
        let delta = CallError::check_amount("delta", delta)?;
        if self.state.clock.start() {
            self.events.push_back(Event::PhaseChanged(self.phase().slot));
            self.announce_health();
            self.announce_meters();
        }
        self.state.reactions.tick = self.state.reactions.tick.wrapping_add(1);
        let fight_delta = self.state.clock.advance(delta);
        if fight_delta > 0.0 {
            self.advance_timers(fight_delta);
            self.advance_meters(fight_delta);
            self.advance_relocation_timer(fight_delta);
            self.give_up_on_decoys();
            self.advance_activity(fight_delta);
            if !self.state.background.is_empty() {
                self.advance_background(fight_delta);
            }
            self.advance_reactions();
            self.announce_death();
            self.apply_adjustments();
            self.follow_phases();
        }
        Ok(fight_delta)
    }

    fn advance_timers(&mut self, delta: f64) {
        let (cx, state) = (self.config.context(&self.state), &mut self.state);
        let rested = state.activity.rested();
        state.health.advance(delta);
        state.summons.advance(delta);
        state.poise.advance(delta, rested);
        state.phases.advance(delta, state.aggro.is_aware(cx.traits), rested.is_some());
        if cx.phase.uses_gems() && state.activity.state() != State::Dead {
            let are_watched = rested.is_some() && state.aggro.destination().is_some();
            state.gems.advance(cx.phase, delta, are_watched, &mut state.random);
        }
    }

    fn advance_relocation_timer(&mut self, delta: f64) {
        let (cx, state) = (self.config.context(&self.state), self.state());
        if !RelocationTimer::is_running(&cx, self.state.aggro.destination().is_some()) {
            return;
        }
        self.state.relocation_timer.advance(&cx, delta, state);
        if RelocationTimer::may_cancel(&cx, state) {
            self.check_relocation_timer();
            if self.state.relocation_timer.cancels_windup(&mut self.state.gems) {
                self.start_relocation();
            }
        }
    }

    /// Makes a relocation due if the timer has run out, unless the fighter is closing in behind its decoys.
    pub(super) fn check_relocation_timer(&mut self) {
        let cx = self.context();
        if RelocationTimer::is_running(&cx, self.state.aggro.destination().is_some())
            && self.state.relocation_timer.has_run_out(&cx)
            && !self.picker().is_committed_to_melee()
        {
            self.state.relocation_timer.make_due();
        }
    }

    /// Clears decoys that would otherwise keep the fighter from ever attacking.
    fn give_up_on_decoys(&mut self) {
        if let Activity::Free { rested, course } = self.state.activity
            && self.state.hazards.has_overdue_decoys(rested, self.context().attack_cooldown())
            && self.picker().is_committed_to_melee()
            && self.traits().auto_attack
            && (course == Course::Still || self.state.body.walking.is_blocked_ahead())
        {
            self.state.hazards.clear_decoys();
        }
    }

    fn advance_activity(&mut self, delta: f64) {
        let (from, reads) = (self.state(), self.state.activity.swing().map(Swing::wait_reads));
        let progress = reads.and_then(|reads| {
            let facts = FactTable::of(self, reads);
            Some(self.state.activity.swing_mut()?.advance(delta, &facts, &mut self.state.random))
        });
        self.announce_state(from);
        match progress {
            Some(Progress::Opened) => {
                self.state.gems.spend();
                self.state.poise.note_strike();
                self.events.push_back(Event::WindowOpened);
            }
            Some(Progress::Ended) => self.end_inner_swing(false),
            _ => {}
        }
        match &mut self.state.activity {
            Activity::Free { rested, .. } => *rested += delta,
            Activity::Attack(swing) if progress == Some(Progress::Ended) => {
                let leftover = swing.leftover();
                self.note_attack_end(true);
                self.finish_activity(leftover);
            }
            Activity::Pause(pause) => {
                let Some(leftover) = pause.advance(delta) else { return };
                self.finish_activity(leftover);
            }
            Activity::Shift(shift) => {
                let (to, Some(leftover)) = (shift.to, shift.advance(delta)) else { return };
                self.end_inner_swing(false);
                self.enter_phase(to);
                self.finish_activity(leftover);
            }
            _ => {}
        }
    }
}
