//! Fires a fighter's rules. They fire in the order of their list, and each sees what those before it
//! have done. None fires twice on one tick, so they cannot loop.

use rand::Rng;
use smol_str::SmolStr;

use super::Fight;
use super::action::Activity;
use super::brain::MAX_RULE_ATTACKS;
use super::event::{Event, Firing};
use super::observation::Observation;
use super::state::State;
use super::vitals::fit_meters;
use crate::definition::{Action, Effect, Facts, Rule, Stat};
use crate::spec::{Trigger, has_any_tag};

impl Fight {
    /// Brings the meters and the rules in line with a new phase or an edited definition.
    pub(crate) fn follow_rules(&mut self) {
        let (def, state) = (&self.config.def, &mut self.state);
        let phase = def.phase(state.phases.current);
        state.meters = fit_meters(&state.meters, &phase.meters);
        state.reactions.fit(&def.rule_ids, &phase.rules);
        self.end_stale_rule_timelines();
    }

    /// Fires the True rules whose conditions have turned true. They wait for aggro, and for an intro
    /// or a shift to end.
    pub(super) fn check_true_rules(&mut self) {
        if self.phase().rules.is_empty() || !self.is_fighting() {
            return;
        }
        let (rules, time) = (self.phase().rules.clone(), self.state.clock.time);
        for rule in rules.iter().filter(|it| it.spec.on == Trigger::True) {
            let holds = rule.only_if.allows(self);
            let state = &mut self.state.reactions.rules[rule.index];
            // A rule that cannot act yet stays due, or a meter that it should empty would stay full for good.
            if !state.is_due(holds, time, rule.spec.hold_time)
                || !self.state.reactions.is_ready(rule, time)
                || (self.would_interrupt(rule) && self.state.reactions.holds_back(rule))
            {
                continue;
            }
            self.state.reactions.rules[rule.index].is_answered = true;
            if !self.passes(rule) {
                continue;
            }
            self.fire(rule);
            // A rule that empties its own meter has to fire again if that is full by the next tick.
            let holds = rule.only_if.allows(self);
            self.state.reactions.rules[rule.index].is_due(holds, time, rule.spec.hold_time);
            if !self.is_fighting() {
                return;
            }
        }
    }

    /// Fires the rules that wait for `trigger`, which a hit with these `tags` may have set off.
    pub(super) fn react(&mut self, trigger: Trigger, tags: &[SmolStr]) {
        if self.phase().rules.iter().all(|it| it.spec.on != trigger) {
            return;
        }
        for rule in self.phase().rules.clone().iter().filter(|it| it.spec.on == trigger) {
            if self.state() != State::Dead
                && has_any_tag(&rule.spec.tags, tags)
                && !self.state.reactions.has_fired_on_this_tick(rule)
                && rule.only_if.allows(self)
                && self.passes(rule)
            {
                self.fire(rule);
            }
        }
    }

    /// Whether its cooldown, `once` and its chance let `rule` fire now.
    pub(super) fn passes(&mut self, rule: &Rule) -> bool {
        self.state.reactions.is_ready(rule, self.state.clock.time)
            && (rule.spec.chance >= 1.0 || self.state.random.random::<f64>() < rule.spec.chance)
    }

    /// The share of its health that the fighter would gain at once if `rule` fired.
    pub(super) fn health_from(&self, rule: &Rule) -> f64 {
        let share =
            |it: &Effect| if let Action::Adjust(Stat::Health, it) = it.action { it } else { 0.0 };
        rule.instant
            .iter()
            .map(|it| &rule.timeline.effects[*it])
            .filter(|it| self.is_on(it))
            .map(share)
            .sum()
    }

    fn fire(&mut self, rule: &Rule) {
        let share = self.health_from(rule);
        self.fire_with(rule, self.firing_of(rule), |this| this.change_health(share));
    }

    /// Does all that `rule` does, with `change_health` in place of its own changes to health.
    pub(super) fn fire_with(
        &mut self,
        rule: &Rule,
        firing: Firing,
        change_health: impl FnOnce(&mut Self),
    ) {
        self.state.reactions.note_firing(rule, self.state.clock.time);
        self.events.push_back(Event::RuleFired(Box::new(firing)));
        let due = Vec::from_iter(
            rule.instant.iter().map(|it| &rule.timeline.effects[*it]).filter(|it| self.is_on(it)),
        );
        // A meter that a hit has just filled is heard of before the rule empties it.
        self.announce_meters();
        for effect in due {
            match &effect.action {
                Action::Adjust(Stat::Meter(index), amount) => self.add_to_meter(*index, *amount),
                Action::Cue(cue) => self.events.push_back(Event::Cued {
                    cue: cue.clone(),
                    is_lasting: false,
                    place: None,
                }),
                _ => {}
            }
        }
        self.announce_meters();
        self.start_rule_timeline(rule);
        change_health(self);
        if self.state() != State::Dead {
            self.interrupt_for(rule);
            rule.attack.inspect(|_| self.state.reactions.queue_attack(rule));
        }
    }

    /// The rule, and the value of each name in its condition.
    pub(super) fn firing_of(&self, rule: &Rule) -> Firing {
        let reads = rule.only_if.reads();
        let facts = reads.facts().map(|it| (SmolStr::new_static(it.into()), self.get(it)));
        let meters = reads.meters().map(|it| (self.state.meters[it].id.clone(), self.meter(it)));
        Firing {
            rule: rule.id.clone(),
            name: rule.spec.name.clone(),
            on: rule.spec.on,
            only_if: rule.spec.only_if.clone(),
            values: facts.chain(meters).collect(),
        }
    }

    fn is_on(&self, effect: &Effect) -> bool {
        effect.only_if.allows(self) && !effect.until.holds(self)
    }

    /// Whether `rule` would end what the fighter is doing. Nothing ends an intro or a shift, and only a
    /// rule that interrupts ends a punish window.
    fn would_interrupt(&self, rule: &Rule) -> bool {
        match self.state() {
            State::Intro | State::PhaseShift => false,
            State::Punish => rule.spec.interrupts,
            _ => rule.punishes || (rule.spec.interrupts && self.state.activity.rested().is_none()),
        }
    }

    /// Opens the punish window of `rule`, or ends what the fighter is doing.
    fn interrupt_for(&mut self, rule: &Rule) {
        if rule.spec.interrupts && self.state.activity.rested().is_some() {
            self.state.rhythm.take_ended();
        }
        if !self.would_interrupt(rule) {
            return;
        }
        if self.state.reactions.holds_back(rule) {
            return self.events.push_back(Event::RuleHeldBack(rule.id.clone()));
        }
        self.state.reactions.interruptions += u32::from(rule.id.slot.is_some());
        if rule.relocates {
            self.state.relocation_timer.make_due();
        }
        if rule.punishes {
            if rule.spec.on != Trigger::AttackEnded {
                self.state.selection.take_request();
            }
            self.open_punish_window(rule);
        } else {
            let next = self.next_activity(0.0);
            self.cancel_into(next);
        }
    }

    /// Starts the next attack that a rule has asked for, and returns whether it did.
    pub(super) fn start_rule_attack(&mut self, seen: &Observation) -> bool {
        let Some(index) = self.state.reactions.queue.front().copied() else { return false };
        let has_own_plans = self.state.relocation_timer.is_due
            || (self.traits().auto_attack && !self.phase().attacks.is_empty());
        if self.is_intro_owed()
            || (has_own_plans && self.state.reactions.rule_attacks >= MAX_RULE_ATTACKS)
        {
            return false;
        }
        self.state.reactions.queue.pop_front();
        let rule = self.phase().rules.iter().find(|it| it.index == index);
        let Some(attack) = rule.and_then(|it| it.attack) else { return false };
        self.start_swing(attack, seen, 0.0);
        let reactions = &mut self.state.reactions;
        (reactions.is_reacting, reactions.rule_attacks) =
            (true, reactions.rule_attacks.saturating_add(1));
        true
    }

    /// Lifts the limits on rules once the fighter has had its turn.
    pub(super) fn advance_reactions(&mut self) {
        if self.state.reactions.has_counts() {
            let (cx, doing) = (&self.config.context(&self.state), self.state());
            match self.state.activity {
                Activity::Free { rested, .. } => self.state.reactions.note_rest(cx, rested),
                _ if doing == State::Recover => self.state.reactions.note_attack_made(),
                _ => {}
            }
        }
    }

    fn is_fighting(&self) -> bool {
        self.is_aware()
            && !self.is_intro_owed()
            && !matches!(self.state(), State::Intro | State::PhaseShift | State::Dead)
    }

    fn is_intro_owed(&self) -> bool {
        !self.state.rhythm.introduced && self.config.def.intro.is_some()
    }
}
