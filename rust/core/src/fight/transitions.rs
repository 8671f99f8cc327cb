//! Every way from one activity to another, and what each resets and announces.

use std::sync::Arc;

use super::Fight;
use super::action::{Activity, Pause, PauseKind, Relocation, Shift, Swing};
use super::brain::RelocationTimer;
use super::event::Event;
use super::observation::Observation;
use super::state::State;
use super::timelines::outlasts_a_shift;
use crate::definition::{Counted, Rule, Segment, Timeline};
use crate::spec::AttackIndex;

impl Fight {
    /// The only way from one activity to another. Dropping the old one ends its effects.
    pub(super) fn switch_to(&mut self, next: Activity, cancelled: bool) {
        let from = self.state();
        let is_half_way = from != State::Relocate && !self.state.body.has_arrived;
        self.events.extend(
            self.state.body.safe_position.filter(|_| is_half_way && !cancelled).map(Event::Placed),
        );
        self.events.extend(self.state.body.end_forced_move(cancelled).map(Event::Placed));
        // What happened in an attack still counts for its follow-ups, until the fighter next decides.
        if next.rested().is_none()
            || (self.state.activity.rested().is_none() && self.state.rhythm.ended.is_none())
        {
            self.state.senses.restart();
        }
        if let Some(swing) = std::mem::replace(&mut self.state.activity, next).into_swing() {
            self.end_swing(&swing, cancelled);
        }
        self.announce_state(from);
        if let Activity::Shift(Shift { to, .. }) = self.state.activity {
            self.begin_shift(to);
        }
        self.follow_phase_effects();
        self.apply_adjustments();
    }

    /// Leaves the current activity before its time.
    pub(super) fn cancel_into(&mut self, next: Activity) {
        self.state.counts.cancelled += 1;
        self.switch_to(next, true);
    }

    /// Goes on from an activity that ended `leftover` seconds ago.
    pub(super) fn finish_activity(&mut self, leftover: f64) {
        let next = self.next_activity(leftover);
        self.switch_to(next, false);
    }

    /// A phase shift if one is due, or else a rest.
    pub(super) fn next_activity(&mut self, leftover: f64) -> Activity {
        let Some(to) = self.enter_overlays() else { return Activity::at_rest(leftover) };
        Activity::Shift(Shift::new(&self.config.def, to, leftover.min(self.state.clock.tick)))
    }

    pub(super) fn announce_state(&mut self, from: State) {
        let to = self.state();
        if from != to {
            self.stop_coasting();
            self.events.push_back(Event::StateChanged { from, to });
        }
    }

    /// Starts an attack that should have begun `head_start` seconds ago.
    pub(super) fn start_swing(&mut self, index: AttackIndex, seen: &Observation, head_start: f64) {
        let (cx, state) = (self.config.context(&self.state), &mut self.state);
        let attack = cx.def.attack(index);
        state.selection.note_start(attack);
        state.rhythm.note_start();
        state.relocation_timer.note_attack();
        state.counts.started += 1;
        state.phases.stop_growl();
        state.body.walking.forget_obstacles();
        state.body.pathing.stop();
        (state.gaits.moves, state.gaits.closing_time) = (0, 0.0);
        state.body.has_arrived &= state.body.safe_position.is_some();
        if let Some(target) = seen.target.as_ref().filter(|_| attack.spec.faces_target) {
            state.body.facing.aim_attack(seen.offset_to(target), cx.phase.turn_speed().is_some());
        }
        let mut swing = Swing::new(attack.clone(), attack.times_in(&cx.phase.spec), head_start);
        swing.hits_overhead = attack.summary.overhead.is_some() && seen.is_target_on_head(*cx.body);
        self.switch_to(Activity::Attack(swing), false);
        self.events.push_back(Event::AttackStarted(index));
    }

    /// Ends the attack inside a shift or a relocation, which carries on.
    pub(crate) fn end_inner_swing(&mut self, cancelled: bool) {
        if let Some(swing) = self.state.activity.take_inner_swing() {
            self.end_swing(&swing, cancelled);
        }
    }

    fn end_swing(&mut self, swing: &Swing, cancelled: bool) {
        let (ended_at, multiplier) =
            (self.state.clock.time - swing.leftover(), self.traits().cooldown_multiplier);
        self.state.selection.start_cooldown(&swing.attack, ended_at, multiplier);
        self.state.gems.note_end();
        self.events.push_back(Event::AttackFinished { cancelled });
    }

    /// Drops what the fighter is doing, and stands it still for the length of `timeline`.
    pub(super) fn pause(&mut self, kind: PauseKind, timeline: Arc<Timeline>) {
        self.state.counts.started += 1;
        self.cancel_into(Activity::Pause(Pause { kind, timeline, elapsed: 0.0 }));
    }

    pub(super) fn stagger(&mut self, segment: Segment) {
        self.state.selection.take_request();
        self.pause(PauseKind::Stagger, Arc::new(Timeline(vec![segment])));
    }

    /// Notes that the attack under way has run to its end, or has cancelled itself. A landing does not
    /// count towards fatigue, or one rest could lead to the next.
    pub(super) fn note_attack_end(&mut self, is_complete: bool) {
        let Activity::Attack(swing) = &self.state.activity else { return };
        self.state.rhythm.ended = Some((is_complete.then(|| swing.attack.clone()), swing.landed));
        if !swing.is_landing {
            self.count(Counted::Attacks, 1.0);
        }
        if is_complete {
            self.state.reactions.note_attack_made();
        }
    }

    pub(super) fn open_punish_window(&mut self, rule: &Rule) {
        self.state.rhythm.take_ended();
        self.restart_counts();
        let time = Some(rule.spec.punish_time).filter(|it| *it > 0.0);
        let window = self.phase().punish_window(time, rule.punish_clip.as_ref());
        self.pause(PauseKind::Punish(time), Arc::new(window));
    }

    /// Starts a relocation if one is due, and returns whether one was.
    pub(super) fn start_relocation(&mut self) -> bool {
        let kind = self.phase().spec.relocation.kind;
        if !self.state.relocation_timer.take_due(kind) {
            return false;
        }
        self.state.counts.started += 1;
        self.state.body.knockback.stop();
        self.switch_to(Activity::Relocate(Box::new(Relocation::new(kind))), self.is_swinging());
        true
    }

    /// Starts on the phase that is due, unless the current activity has to end first.
    pub(super) fn follow_phases(&mut self) {
        let may_cancel = match self.state.activity {
            Activity::Free { .. } | Activity::Pause(_) | Activity::Relocate(_) => true,
            Activity::Attack(_) => !self.traits().finish_swing_before_shift,
            Activity::Shift(_) | Activity::Dead => return,
        };
        if let Some(to) = self.enter_overlays().filter(|_| may_cancel) {
            self.cancel_into(Activity::Shift(Shift::new(&self.config.def, to, 0.0)));
        }
    }

    pub(super) fn enter_phase(&mut self, slot: usize) {
        if self.state.phases.needs_shift(&self.config.def, slot) {
            self.state.selection.start_moveset();
            self.state.gems.drop_all();
        }
        if self.phase().gait != self.config.def.phase(slot).gait {
            self.state.gaits.restart();
        }
        self.state.phases.enter(&self.config.def, slot);
        self.follow_rules();
        self.follow_phase_effects();
        // The first tick announces the phase that the fight starts in.
        self.events.extend(self.has_started().then_some(Event::PhaseChanged(slot)));
        self.announce_meters();
    }

    /// Enters the due phases that need no shift, and returns the first that needs one.
    fn enter_overlays(&mut self) -> Option<usize> {
        loop {
            let due = self.state.phases.due(&self.context())?;
            if self.state.phases.needs_shift(&self.config.def, due) {
                return Some(due);
            }
            self.enter_phase(due);
        }
    }

    /// A phase shift clears the hazards and the effects, and everything that the old moveset had counted up.
    fn begin_shift(&mut self, to: usize) {
        let state = &mut self.state;
        state.counts.started += 1;
        state.body.knockback.stop();
        state.hazards.clear();
        state.background.retain(outlasts_a_shift);
        state.rhythm.restart();
        state.relocation_timer = RelocationTimer::default();
        state.gems.drop_all();
        state.selection.take_request();
        self.restart_counts();
        self.events.push_back(Event::PhaseShiftStarted(to));
        self.events.extend(self.config.def.phase(to).spec.shift_attack.map(Event::AttackStarted));
    }
}
