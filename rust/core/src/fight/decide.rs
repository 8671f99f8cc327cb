//! What a free fighter does next. In order, that is a request, a follow-up, a punish window, a
//! disengage, the attack of a rule, its intro, a relocation, a pick of its own, or a walk.

use thiserror::Error;

use super::Fight;
use super::action::{Activity, PauseKind};
use super::body::Course;
use super::brain::{self, Awareness, Picker, PossibleTarget, Target};
use super::context::Context;
use super::event::Event;
use super::observation::Observation;
use super::state::State;
use crate::definition::{Attack, FactSet};
use crate::math::time::{TOLERANCE, reached};
use crate::spec::{AttackIndex, Trigger};
use crate::world::{ReceiverId, World, cover};

/// Why a fighter picks no attack at all. Times are the seconds that are left.
#[allow(missing_docs)] // The messages are the documentation.
#[derive(Clone, Copy, Debug, PartialEq, Error)]
pub enum WaitReason {
    #[error("it is in {}", .0.name())]
    Busy(State),
    #[error("it is in a jump")]
    Jumping,
    #[error("auto_attack is off")]
    Manual,
    #[error("it has no target")]
    NoTarget,
    #[error("it has not noticed its target")]
    Unaware,
    #[error("it disengages for {0:.2} s more")]
    Disengaging(f64),
    #[error("its gems are not ready")]
    Gems,
    #[error("it rests for {0:.2} s more")]
    Resting(f64),
    #[error("a wall hides its target")]
    Hidden,
    #[error("it has to relocate first")]
    MustRelocate,
    #[error("it is still turning to its target")]
    Turning,
    #[error("others hold the attack tokens")]
    NoToken,
}

/// The seconds for which a fighter that closes in keeps its token. One that cannot get there must not hold up the rest.
const CLOSING_LEASE: f64 = 4.0;

impl Fight {
    /// Whom the fighter goes for: the target that the designer has `named`, or else one of its `group`.
    pub fn choose_target<G: IntoIterator<Item = PossibleTarget>>(
        &self,
        named: Option<ReceiverId>,
        group: impl FnOnce() -> G,
    ) -> Option<ReceiverId> {
        Target::choose(&self.context(), self.hunted_target(), named, group)
    }

    /// The attacks that the fighter would pick among by weight now. It is empty whenever there is no
    /// such pick to make.
    pub fn candidates(&self, seen: &Observation) -> Vec<AttackIndex> {
        let is_picking = self.wait_reason(seen).is_none()
            && !seen.findings.must_wait
            && !self.phase().uses_gems()
            && self.state.selection.requested.is_none()
            && self.picker().due_attack().is_none();
        if is_picking { self.picker().pickable(seen).collect() } else { Vec::new() }
    }

    /// The attack with this `id`. Where several share it, the current phase's is meant.
    pub fn find_attack(&self, id: &str) -> Option<AttackIndex> {
        let (phase, attacks) = (self.phase(), self.config.def.attacks());
        let rank = |(index, attack): &(_, &Attack)| {
            (!phase.swings(*index), attack.spec.form_path != phase.spec.form_path)
        };
        attacks.filter(|(_, attack)| attack.id == id).min_by_key(rank).map(|(index, _)| index)
    }

    pub(super) fn perceive(&mut self, seen: &Observation, reads: FactSet) {
        self.notice_landing(seen);
        self.fit_facing();
        let cx = self.config.context(&self.state);
        if self.state.body.pathing.is_under_way() {
            self.state.aggro.allow_detour(&cx, seen);
        }
        self.state.aggro.perceive(&cx, seen, &self.state.activity, self.target.is_assigned());
        let is_new = self.target.is_news(self.hunted_target());
        self.timelines_sensed = self.state.counts.timelines;
        let since = cx.tick + std::mem::take(&mut self.state.coast).elapsed;
        self.state.senses.notice(
            &cx,
            seen,
            (!is_new).then_some(since),
            reads,
            &mut self.state.random,
        );
        self.announce_target();
    }

    /// Asks for the next phase if its `enter_if` holds.
    pub(super) fn check_next_phase(&mut self) {
        let next = self.config.def.phases_after(self.state.phases.current).first();
        if let Some(next) = next.filter(|it| it.entry.condition.holds(self))
            && self.is_aware()
            && !matches!(self.state(), State::PhaseShift | State::Dead)
        {
            self.state.phases.requested.get_or_insert(next.slot);
            self.follow_phases();
        }
    }

    pub(super) fn announce_target(&mut self) {
        let hunted = self.hunted_target();
        if self.target.announce(hunted) {
            self.events.push_back(Event::TargetChanged(hunted));
        }
    }

    /// Whether cover could keep the fighter from an attack that is in reach. Finding out costs ray casts.
    pub(super) fn cares_about_cover(&self, seen: &Observation) -> bool {
        let Some(target) = seen.target.as_ref().filter(|_| self.destination().is_some()) else {
            return false;
        };
        let distance = seen.offset_to(target).length();
        let is_at_risk = |it: &Attack| it.summary.needs_a_clear_way && distance <= it.range.max;
        !self.traits().hits_through_walls && self.context().attacks().any(|(_, it)| is_at_risk(it))
    }

    /// Whether a wall would stop a swing at the target.
    pub(super) fn has_cover(&self, seen: &Observation, world: &mut dyn World) -> bool {
        let eye = seen.position + self.body().middle();
        seen.target.is_some_and(|target| cover::hides(eye, target.bounds(), world))
    }

    /// If the fighter would attack now and needs a token for that: the seconds since its last attack.
    pub(super) fn wants_token(&self, seen: &Observation) -> Option<f64> {
        let rested = self.state.activity.rested().filter(|_| self.traits().max_attackers > 0)?;
        let picker = self.wait_reason(seen).is_none().then(|| self.picker())?;
        // One that closes in takes its turn first, so that the others keep their distance.
        let closes_in = picker.cx.gait.is_some_and(|it| it.spec.closes_in);
        let has_attack = picker.pickable(seen).next().is_some()
            || picker
                .due_attack()
                .is_some_and(|it| picker.is_in_range(self.config.def.attack(it), seen))
            || self.phase().uses_gems()
            || (closes_in && picker.has_a_ready_attack());
        has_attack.then_some(rested)
    }

    /// Whether the fighter holds a token: for as long as it swings, and for a while as it closes in.
    pub(super) fn holds_token(&self) -> bool {
        let time = self.state.gaits.closing_time;
        let closes_in =
            time > 0.0 && time < CLOSING_LEASE && self.state.activity.course().is_some();
        (self.is_swinging() || closes_in) && self.traits().max_attackers > 0
    }

    /// Notes its first body and its home, and returns whether it has anything to [`decide`](Self::decide).
    pub(super) fn settle_in(&mut self, seen: &Observation) -> bool {
        if self.state.body.fitted.is_none() {
            self.state.body.fitted = Some(self.body());
        }
        if !self.is_jumping() {
            self.state.body.walking.note_home(seen.position);
        }
        self.is_jumping() || self.state.activity.rested().is_some()
    }

    /// If the fighter is free, starts an attack or chooses how to walk. A script's `choice` replaces
    /// the pick by weight.
    pub(super) fn decide(
        &mut self,
        seen: &Observation,
        choice: Option<AttackIndex>,
        world: &mut dyn World,
    ) {
        if self.is_jumping() {
            return self.steer_jump(seen, world);
        }
        let Some(rested) = self.state.activity.rested() else { return };
        if self.start_requested(seen)
            || self.follow_last_attack(seen)
            || self.start_rule_attack(seen)
            || self.start_intro_or_relocation(seen)
        {
            return;
        }
        let may_attack = !seen.findings.must_wait && self.wait_reason(seen).is_none();
        let Some(attack) = may_attack.then(|| self.pick(seen, choice)).flatten() else {
            return self.choose_course(seen, world);
        };
        // Only a cooldown that ran out within this tick has time left over to hand on.
        let late = rested - self.context().attack_cooldown();
        let head_start = if late < self.state.clock.tick - TOLERANCE { late.max(0.0) } else { 0.0 };
        self.start_swing(attack, seen, head_start);
        self.state.reactions.is_reacting = false;
    }

    pub(super) fn start_requested(&mut self, seen: &Observation) -> bool {
        let requested = self.state.selection.take_request();
        let Some(attack) = requested.and_then(|id| self.find_attack(&id)) else { return false };
        self.start_swing(attack, seen, 0.0);
        self.state.reactions.is_reacting = false;
        true
    }

    /// Why the fighter picks no attack now, apart from a lack of tokens.
    pub(super) fn wait_reason(&self, seen: &Observation) -> Option<WaitReason> {
        let Activity::Free { rested, course } = self.state.activity else {
            return Some(WaitReason::Busy(self.state()));
        };
        let Some(target) = &seen.target else { return Some(WaitReason::NoTarget) };
        let cx @ Context { traits, phase, .. } = self.context();
        let is_facing = || self.state.body.facing.can_attack_along(seen.offset_to(target));
        Some(match course {
            _ if !traits.auto_attack => WaitReason::Manual,
            _ if self.is_jumping() => WaitReason::Jumping,
            _ if !matches!(self.state.aggro.awareness, Awareness::Tracking(_)) => {
                WaitReason::Unaware
            }
            Course::Disengage { until, .. } if !reached(rested, until) => {
                WaitReason::Disengaging(until - rested)
            }
            _ if phase.uses_gems() && !self.state.gems.are_ready(phase) => WaitReason::Gems,
            _ if !phase.uses_gems() && !reached(rested, cx.attack_cooldown()) => {
                WaitReason::Resting(cx.attack_cooldown() - rested)
            }
            _ if traits.line_of_sight && target.hidden => WaitReason::Hidden,
            _ if self.state.relocation_timer.is_due => WaitReason::MustRelocate,
            _ if phase.turn_speed().is_some()
                && !is_facing()
                && !self.picker().attacks_at_any_angle() =>
            {
                WaitReason::Turning
            }
            _ => return None,
        })
    }

    /// Whether the fighter has rested long enough to pick an attack.
    pub(super) fn is_ready_to_attack(&self) -> bool {
        let rested = self.state.activity.rested().filter(|_| self.traits().auto_attack);
        rested.is_some_and(|it| reached(it, self.context().attack_cooldown()))
    }

    /// Gives the facing what it has to know of the body and the lanes.
    pub(crate) fn fit_facing(&mut self) {
        let cx = self.config.context(&self.state);
        self.state.body.facing.fit(cx.size(), cx.has_lanes());
    }

    pub(super) fn picker(&self) -> Picker<'_> {
        Picker {
            cx: self.context(),
            selection: &self.state.selection,
            facts: self,
            facing: &self.state.body.facing,
            time: self.state.clock.time,
            is_unhurt: self.health() == self.traits().max_health,
            has_decoys: self.state.hazards.has_decoys(),
            summons: &self.state.summons,
        }
    }

    fn pick(&mut self, seen: &Observation, choice: Option<AttackIndex>) -> Option<AttackIndex> {
        if let Some(due) = self.picker().due_attack() {
            return self.pick_due(due, seen);
        }
        if self.phase().uses_gems() {
            let cx = self.config.context(&self.state);
            let shown = [0, 1].map(|hand| self.state.gems.attack_in(hand, cx.phase));
            let allowed =
                shown.map(|it| it.is_some_and(|it| cx.def.attack(it).only_if.allows(self)));
            return self.state.gems.pick(cx.phase, allowed, &mut self.state.random);
        }
        let mut random = self.state.random.clone();
        let attack = choice.or_else(|| self.picker().pick_by_weight(seen, &mut random));
        self.state.random = random;
        attack
    }

    /// The opening attack, or the next of a sequence, waits for its cooldown and for a while for its range.
    fn pick_due(&mut self, due: AttackIndex, seen: &Observation) -> Option<AttackIndex> {
        let (picker, attack) = (self.picker(), self.config.def.attack(due));
        if !picker.is_cooled(attack) {
            return None;
        }
        let is_in_range = picker.is_in_range(attack, seen);
        let waits = if picker.pickable(seen).next().is_some() { picker.cx.tick } else { 0.0 };
        let place = picker.next_in_sequence().filter(|_| picker.opening_attack().is_none());
        let selection = &mut self.state.selection;
        selection.hold_out(waits);
        if !is_in_range && !selection.is_out_of_patience() {
            return None;
        }
        selection.pass(place);
        Some(due)
    }

    /// After an attack, starts a follow-up, or else fires the rules for its end and may disengage.
    /// Returns whether the fighter is busy again.
    fn follow_last_attack(&mut self, seen: &Observation) -> bool {
        let Some((attack, landed)) = self.state.rhythm.take_ended() else { return false };
        let (cx, combo) = (self.config.context(&self.state), self.state.rhythm.combo);
        let offset = seen.target.map(|target| seen.offset_to(&target));
        if let Some((attack, offset)) = attack.zip(offset)
            && let Some(next) =
                brain::follow_up(cx.def, &attack, landed, combo, offset.length(), self)
        {
            self.start_swing(next, seen, 0.0);
            self.state.rhythm.note_follow_up(combo);
            return true;
        }
        self.react(Trigger::AttackEnded, &[]);
        if self.state.activity.rested().is_none() {
            return true;
        }
        self.state.senses.restart();
        let cx = self.config.context(&self.state);
        let away = offset.and_then(|it| (-it).try_normalize()).unwrap_or(-self.facing());
        let course = brain::disengage(&cx, away, &mut self.state.random);
        course.inspect(|course| self.set_course(*course));
        false
    }

    fn start_intro_or_relocation(&mut self, seen: &Observation) -> bool {
        self.check_relocation_timer();
        if self.is_aware()
            && self.state.rhythm.take_intro()
            && let Some(intro) = self.config.def.intro.clone()
        {
            seen.target.inspect(|target| self.state.body.facing.aim(seen.offset_to(target)));
            self.pause(PauseKind::Intro, intro);
            return true;
        }
        self.state() != State::Disengage && self.start_relocation()
    }
}
