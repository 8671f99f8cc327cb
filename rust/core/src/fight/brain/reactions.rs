//! What a fighter remembers of its rules, and the limits that keep them from taking over its fight.

use std::collections::VecDeque;

use crate::definition::{Rule, RuleId};
use crate::fight::context::Context;
use crate::math::time::reached;

/// How often rules may interrupt or punish a fighter before it gets to finish an attack.
pub const MAX_INTERRUPTIONS: u32 = 4;
/// How many attacks rules may start before the fighter gets to make one of its own.
pub const MAX_RULE_ATTACKS: u32 = 3;
/// The seconds past its rest after which a fighter that has picked nothing has had its turn.
const TURN_MARGIN: f64 = 0.5;

#[derive(Clone, Debug, PartialEq)]
pub struct RuleState {
    pub id: RuleId,
    /// The clock time at which its cooldown ends.
    pub ready_at: f64,
    /// The number of the tick on which it last fired.
    pub fired_on: Option<u64>,
    /// For a True rule: the clock time since which its condition has held, and whether that has been acted on.
    pub true_since: Option<f64>,
    pub is_answered: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reactions {
    /// By the index of their rule.
    pub rules: Vec<RuleState>,
    /// The ticks so far. The clock does not count those of a hit-stop.
    pub tick: u64,
    /// The indices of the rules whose attacks wait for the fighter to be free.
    pub queue: VecDeque<usize>,
    /// The counts for the two limits.
    pub interruptions: u32,
    pub rule_attacks: u32,
    /// Whether the latest attack, or the combo that it is in, came from a rule.
    pub is_reacting: bool,
}

impl RuleState {
    fn new(id: RuleId) -> Self {
        Self { id, ready_at: 0.0, fired_on: None, true_since: None, is_answered: false }
    }

    /// Notes whether a True rule's condition holds, and returns whether it has held for long enough
    /// and has not been answered.
    pub fn is_due(&mut self, holds: bool, time: f64, hold_time: f64) -> bool {
        if !holds {
            (self.true_since, self.is_answered) = (None, false);
        }
        holds
            && reached(time, *self.true_since.get_or_insert(time) + hold_time)
            && !self.is_answered
    }
}

impl Reactions {
    /// Gives each of `ids` a state: the one that it had, if it is not new. Those that are not among
    /// the `rules` in force start to wait for their condition afresh.
    pub fn fit(&mut self, ids: &[RuleId], rules: &[Rule]) {
        if !self.rules.iter().map(|it| &it.id).eq(ids) {
            let old = std::mem::take(&mut self.rules);
            let places = Vec::from_iter(
                ids.iter().map(|id| id.position_in(old.iter().map(|it| &it.id), ids)),
            );
            let state = |(id, place): (&RuleId, &Option<usize>)| match place {
                Some(place) => RuleState { id: id.clone(), ..old[*place].clone() },
                None => RuleState::new(id.clone()),
            };
            self.rules = ids.iter().zip(&places).map(state).collect();
            let new_index = |old: &usize| places.iter().position(|it| *it == Some(*old));
            self.queue = self.queue.iter().filter_map(new_index).collect();
        }
        let is_in_force = |index: usize| rules.iter().any(|it| it.index == index);
        self.queue.retain(|it| is_in_force(*it));
        for (_, state) in
            self.rules.iter_mut().enumerate().filter(|(index, _)| !is_in_force(*index))
        {
            (state.true_since, state.is_answered) = (None, false);
        }
    }

    /// Whether `once` and the cooldown allow `rule` to fire.
    pub fn is_ready(&self, rule: &Rule, time: f64) -> bool {
        let state = &self.rules[rule.index];
        reached(time, state.ready_at) && !(rule.spec.once && state.fired_on.is_some())
    }

    pub fn has_fired_on_this_tick(&self, rule: &Rule) -> bool {
        self.rules[rule.index].fired_on == Some(self.tick)
    }

    pub fn note_firing(&mut self, rule: &Rule, time: f64) {
        let state = &mut self.rules[rule.index];
        (state.fired_on, state.ready_at) = (Some(self.tick), time + rule.spec.cooldown);
    }

    /// The attack of a rule that interrupts comes before any other. No rule waits twice.
    pub fn queue_attack(&mut self, rule: &Rule) {
        match self.queue.contains(&rule.index) {
            true => {}
            false if rule.spec.interrupts => self.queue.push_front(rule.index),
            false => self.queue.push_back(rule.index),
        }
    }

    /// Whether `rule` would interrupt or punish the fighter once too often. Fatigue and knockdown need an
    /// attack or damage each time, so they cannot take over.
    pub fn holds_back(&self, rule: &Rule) -> bool {
        rule.id.slot.is_some() && self.interruptions >= MAX_INTERRUPTIONS
    }

    /// Notes that an attack has got through its active window.
    pub fn note_attack_made(&mut self) {
        self.interruptions = 0;
        if !self.is_reacting {
            self.rule_attacks = 0;
        }
    }

    /// Notes that the fighter has been free for `rested` seconds.
    pub fn note_rest(&mut self, cx: &Context, rested: f64) {
        let rhythm = &cx.phase.spec.rhythm;
        let gems = if cx.phase.uses_gems() {
            rhythm.gem_refill_delay + rhythm.gem_cast_delay
        } else {
            0.0
        };
        let rest = cx
            .attack_cooldown()
            .max(rhythm.disengage_time_max.max(gems) * cx.traits.cooldown_multiplier.max(1.0));
        if reached(rested, rest + TURN_MARGIN) {
            (self.interruptions, self.rule_attacks) = (0, 0);
        }
    }

    pub fn has_counts(&self) -> bool {
        self.interruptions > 0 || self.rule_attacks > 0
    }

    /// Whether no attack waits, and every cooldown is over.
    pub fn is_idle(&self, time: f64) -> bool {
        self.queue.is_empty()
            && !self.has_counts()
            && self.rules.iter().all(|it| reached(time, it.ready_at))
    }
}
