//! Runs the fighter's timelines: its attack, the effects of its phase and its rules, and those that scripts run.

use std::sync::Arc;

use glam::DVec3;

use super::action::{Activity, EffectRunner, SoFar, Swing};
use super::body::Terrain;
use super::event::{CallError, Event};
use super::observation::Observation;
use super::state::State;
use super::{Fight, FightState};
use crate::definition::{
    Action, Attack, Fact, FactSet, FactTable, Facts, HitVolume, Overridden, Owner, Rule,
};
use crate::spec::{CueSpec, GuardSpec};
use crate::world::World;

/// The most effects that scripts may have running on one fighter.
pub const MAX_SCRIPT_EFFECTS: usize = 256;
/// The most firings of one rule whose effects run at once. One more ends the oldest.
pub const MAX_RULE_TIMELINES: usize = 16;

impl FightState {
    /// The attack under way, and then the timelines beside it.
    pub(crate) fn timelines(&self) -> impl Iterator<Item = &Swing> {
        self.activity.swing().into_iter().chain(&self.background)
    }

    pub(crate) fn timelines_mut(&mut self) -> impl Iterator<Item = &mut Swing> {
        self.activity.swing_mut().into_iter().chain(&mut self.background)
    }
}

impl Fight {
    /// Runs an effect that [`compile_effect`](crate::Definition::compile_effect) has made, from the
    /// next tick. Returns false if the fighter is dead.
    pub fn run_effect(&mut self, effect: Attack) -> Result<bool, CallError> {
        if self.script_timeline_count() >= MAX_SCRIPT_EFFECTS {
            return Err(CallError::TooManyEffects(MAX_SCRIPT_EFFECTS));
        }
        let runs = self.state() != State::Dead;
        if runs {
            self.start_timeline(Arc::new(effect));
        }
        Ok(runs)
    }

    /// The timelines beside the attack.
    pub fn background_timelines(&self) -> impl Iterator<Item = &Attack> {
        self.state.background.iter().map(|it| &*it.attack)
    }

    /// Each effect that is under way and whose `only_if` holds, as its timeline and its index there.
    pub fn effects_in_force(&self) -> impl Iterator<Item = (&Attack, usize)> {
        self.running_timelines().flat_map(|swing| {
            let effects =
                swing.effects().filter(|(.., it)| it.run.as_ref().is_some_and(|it| it.is_in_force));
            effects.map(|(index, ..)| (&*swing.attack, index))
        })
    }

    /// The hitboxes and arcs that are striking.
    pub fn open_volumes(&self) -> impl Iterator<Item = &HitVolume> {
        let effects = self.running_timelines().flat_map(Swing::effects);
        let open = effects.filter(|(.., track)| {
            track.run.as_ref().is_some_and(|it| it.is_in_force || it.is_over)
        });
        open.filter_map(|(_, effect, _)| effect.strike()?.volume())
    }

    /// Whether an attack is in its active beat, or any strike can hit.
    pub fn is_striking(&self) -> bool {
        self.open_attack().is_some() || self.running_timelines().any(Swing::is_striking)
    }

    /// Each Cue that has a duration and is under way, with a number that tells it from any other.
    pub fn lasting_cues(&self) -> impl Iterator<Item = (u64, &CueSpec)> {
        self.running_timelines().flat_map(|swing| {
            swing.effects().filter_map(|(index, effect, track)| match &effect.action {
                Action::Cue(cue) if track.is_in_force() && swing.current(index)?.length() > 0.0 => {
                    Some((self.occurrence_id(swing, index, track.number()), &**cue))
                }
                _ => None,
            })
        })
    }

    /// A number for one occurrence of an effect. Its 12 lowest bits and its 2 highest are 0.
    pub(crate) fn occurrence_id(&self, swing: &Swing, effect: usize, number: u32) -> u64 {
        let timeline = swing.background.map_or(2 * self.state.counts.started, |it| 2 * it + 1);
        (timeline << 27 | (effect as u64) << 20 | u64::from(number % 256) << 12) & u64::MAX >> 2
    }

    /// Tells the timelines that move on. Those of a phase wait for aggro and for the intro to end. That
    /// of a script waits until the fighter has sensed what its conditions read.
    pub(super) fn is_running(&self) -> impl Fn(&Swing) -> bool + use<> {
        let (is_fighting, sensed) =
            (self.is_aware() && self.state() != State::Intro, self.timelines_sensed);
        move |swing| match swing.attack.owner {
            Owner::Moveset | Owner::Rule(_) => true,
            Owner::Phase(_) => is_fighting,
            Owner::Script(_) => swing.has_begun() || swing.background <= Some(sensed),
        }
    }

    pub(crate) fn running_timelines(&self) -> impl Iterator<Item = &Swing> {
        self.state.timelines().filter(|it| it.background.is_none() || self.is_running()(it))
    }

    /// The guards that are up, in the order in which they meet a hit. While a phase's timeline waits,
    /// only its guards for the whole phase are.
    pub(super) fn guards(&self) -> impl Iterator<Item = &GuardSpec> {
        let timelines = self.state.timelines().filter(|it| it.attack.summary.guards);
        timelines.flat_map(|it| self.guards_of(it))
    }

    pub(super) fn guards_of<'a>(&'a self, swing: &'a Swing) -> impl Iterator<Item = &'a GuardSpec> {
        swing.guards(self, is_of_a_phase(swing) && !self.is_running()(swing))
    }

    /// Ends the timelines of a phase that is over or has been edited, and begins those that are missing.
    pub(crate) fn follow_phase_effects(&mut self) {
        let is_fighting = !matches!(self.state(), State::PhaseShift | State::Dead);
        let wanted = &self.config.def.phase(self.state.phases.current).effects;
        if wanted.is_empty() && self.state.background.is_empty() {
            return;
        }
        let wanted = if is_fighting { wanted.clone() } else { Vec::new() };
        let is_same = |swing: &Swing, attack: &Arc<Attack>| {
            Arc::ptr_eq(&swing.attack, attack) || swing.attack == *attack
        };
        self.state
            .background
            .retain(|swing| !is_of_a_phase(swing) || wanted.iter().any(|it| is_same(swing, it)));
        for attack in wanted {
            if !self.state.background.iter().any(|swing| is_same(swing, &attack)) {
                self.start_timeline(attack);
            }
        }
    }

    /// Runs those effects of `rule` that did not act as it fired.
    pub(super) fn start_rule_timeline(&mut self, rule: &Rule) {
        let is_out_of_place = self.state() == State::PhaseShift && hits_or_moves(&rule.timeline);
        if is_out_of_place || rule.instant.len() == rule.timeline.effects.len() {
            return;
        }
        let background = &mut self.state.background;
        let is_its_own = |it: &Swing| it.attack.owner == rule.timeline.owner;
        if background.iter().filter(|it| is_its_own(it)).count() >= MAX_RULE_TIMELINES {
            background.iter().rposition(is_its_own).map(|oldest| background.remove(oldest));
        }
        let swing = self.start_timeline(rule.timeline.clone());
        rule.instant.iter().for_each(|index| swing.tracks[*index].begun = 1);
    }

    /// Ends the timelines of rules that are no longer in force.
    pub(super) fn end_stale_rule_timelines(&mut self) {
        let rules = &self.config.def.phase(self.state.phases.current).rules;
        self.state.background.retain(|swing| match &swing.attack.owner {
            // A rule that has only moved into its slot has other effects.
            Owner::Rule(id) => {
                id.position_in(rules.iter().map(|it| &it.id), &[]).is_some_and(|it| {
                    rules[it].timeline.summary.signature == swing.attack.summary.signature
                })
            }
            _ => true,
        });
    }

    /// Ends the effects of scripts and rules. Those of the phase keep their place on their timeline.
    pub(super) fn withdraw_background(&mut self) {
        if !self.state.background.is_empty() && self.state() != State::Relocate {
            self.events.extend(self.state.body.end_forced_move(true).map(Event::Placed));
        }
        self.state.background.retain(is_of_a_phase);
        self.state.background.iter_mut().for_each(Swing::withdraw);
        self.apply_adjustments();
    }

    pub(super) fn advance_background(&mut self, delta: f64) {
        let reads = self.state.background.iter().map(Swing::wait_reads);
        let facts = FactTable::of(self, reads.fold(FactSet::default(), FactSet::union));
        let is_running = self.is_running();
        // A timeline starts on its first tick, so that nothing at its start is cut short.
        for swing in self.state.background.iter_mut().filter(|it| it.has_begun() && is_running(it))
        {
            swing.advance(delta, &facts, &mut self.state.random);
        }
        self.state.background.retain(|it| is_of_a_phase(it) || !it.is_spent());
    }

    /// Whether [`run_timelines`](Self::run_timelines) has anything to do.
    pub fn has_timelines(&self) -> bool {
        self.is_swinging() || !self.state.background.is_empty()
    }

    /// Runs one tick of every effect.
    pub(super) fn run_timelines(&mut self, seen: &Observation, world: &mut dyn World) {
        if !self.has_timelines() && self.state.body.safe_position.is_none() {
            return;
        }
        if self.has_to_cancel() {
            self.cancel_attack();
        }
        let table = FactTable::of(self, self.timeline_reads());
        let facts = Overridden(&table, Fact::Arrived, table.get(Fact::Arrived));
        let (stance, is_running) = (self.stance(seen.position), self.is_running());
        let (cx, doing, state) = (&self.config.context(&self.state), self.state(), &mut self.state);
        // A landing attack becomes an ordinary one on the tick of its relocation's last step.
        let may_move = !matches!(doing, State::Relocate | State::PhaseShift | State::Dead)
            && state.body.forced.is_none();
        let (mut healed, mut adjusted) = (0.0, Vec::new());
        let timelines = state.activity.swing_mut().into_iter().chain(&mut state.background);
        for swing in timelines.filter(|it| is_running(it)) {
            let runner = EffectRunner {
                swing,
                body: &mut state.body,
                hazards: &mut state.hazards,
                summons: &mut state.summons,
                random: &mut state.random,
                events: &mut self.events,
                terrain: Terrain { cx, seen, world: &mut *world },
                facts,
                stance,
                may_move,
                swing_id: state.counts.started,
                so_far: SoFar::default(),
            };
            let done = runner.run();
            healed += done.healed;
            done.adjusted.iter().for_each(|it| adjusted.push(*it));
        }
        if may_move && let Some(place) = state.body.leave_walls() {
            self.events.push_back(Event::Placed(place));
        }
        self.apply_adjustments();
        if !adjusted.is_empty() {
            adjusted.into_iter().for_each(|(index, amount)| self.add_to_meter(index, amount));
            self.announce_meters();
        }
        self.change_health(healed);
    }

    /// Whether the `cancel_if` of the attack under way holds.
    pub(super) fn has_to_cancel(&self) -> bool {
        matches!(&self.state.activity, Activity::Attack(swing) if swing.attack.cancel_if.holds(self))
    }

    /// Ends the attack under way before its time. It leads to no follow-up.
    pub(super) fn cancel_attack(&mut self) {
        if let Activity::Attack(_) = &self.state.activity {
            self.note_attack_end(false);
            let next = self.next_activity(0.0);
            self.cancel_into(next);
        }
    }

    /// Gives the multipliers in force what the running effects add to them.
    pub(crate) fn apply_adjustments(&mut self) {
        let mut multipliers = DVec3::from(self.config.own_multipliers);
        let adjusting = self.state.timelines().filter(|it| it.attack.summary.adjusts);
        adjusting.filter(|it| self.is_running()(it)).for_each(|it| multipliers += it.adjustments());
        let traits = &mut self.config.traits;
        [traits.speed_multiplier, traits.damage_multiplier, traits.cooldown_multiplier] =
            multipliers.max(DVec3::ZERO).to_array();
    }

    fn script_timeline_count(&self) -> usize {
        self.state.background.iter().take_while(|it| is_of_a_script(it)).count()
    }

    /// Guards meet a hit in the order of the timelines: those of scripts, of rules and of the phase. Among
    /// rules and among phases the newest comes first, so an overlay's guards come before those beneath it.
    fn start_timeline(&mut self, attack: Arc<Attack>) -> &mut Swing {
        let place = match attack.owner {
            Owner::Phase(_) => {
                self.state.background.iter().take_while(|it| !is_of_a_phase(it)).count()
            }
            _ => self.script_timeline_count(),
        };
        self.state.counts.timelines += 1;
        self.state
            .background
            .insert(place, Swing::in_background(attack, self.state.counts.timelines));
        &mut self.state.background[place]
    }
}

/// The effects of the fighter's own rules carry on through a phase shift, unless they hit or move.
pub(super) fn outlasts_a_shift(swing: &Swing) -> bool {
    matches!(&swing.attack.owner, Owner::Rule(id) if id.phase.is_none())
        && !hits_or_moves(&swing.attack)
}

fn hits_or_moves(timeline: &Attack) -> bool {
    timeline.summary.hurts || timeline.summary.moves_or_aims
}

fn is_of_a_script(swing: &Swing) -> bool {
    matches!(swing.attack.owner, Owner::Script(_))
}

fn is_of_a_phase(swing: &Swing) -> bool {
    matches!(swing.attack.owner, Owner::Phase(_))
}
