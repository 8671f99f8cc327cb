//! Which attack comes next: a request, the opening attack, or the pick of the phase's selector.

use std::collections::BTreeMap;

use rand::Rng;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::state::Activity;
use super::swing::Swing;
use super::{Event, Fight, Observation, Refusal};
use crate::definition::Attack;
use crate::math::time::{TOLERANCE, reached};
use crate::spec::{AttackIndex, Selector};

/// Seconds for which a fighter passes up other attacks while it tries to get into the band of the
/// one that is due. After that it attacks from where it stands, so that it cannot be stalled.
const PATIENCE: f64 = 2.0;
/// Radians within which one that turns slowly has to face its target to attack, and their cosine.
const FACING_TO_ATTACK: f64 = 0.35;
pub(super) const FACING_TO_ATTACK_COS: f64 = 0.94;

/// Attacks are remembered by id, which survives edits to the definition.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Selection {
    /// The clock time at which each attack with a cooldown of its own is ready again.
    ready_at: BTreeMap<SmolStr, f64>,
    /// The latest attack, and how often it has come in a row.
    streak: Option<(SmolStr, u32)>,
    requested: Option<SmolStr>,
    /// Whether the moveset has attacked.
    has_opened: bool,
    /// Seconds spent holding out for the attack that has to come next.
    waited: f64,
    /// Where a sequence goes on from.
    cursor: usize,
}

impl Selection {
    pub fn forget_request(&mut self) {
        self.requested = None;
    }

    pub fn open_moveset(&mut self) {
        (self.has_opened, self.waited, self.cursor) = (false, 0.0, 0);
    }

    pub fn is_out_of_patience(&self) -> bool {
        reached(self.waited, PATIENCE)
    }

    fn repeats_of(&self, attack: &Attack) -> u32 {
        self.streak.as_ref().filter(|(id, _)| *id == attack.id).map_or(0, |(_, count)| *count)
    }
}

impl Fight {
    /// The attacks that [`decide`](Self::decide) would pick among now. It is empty whenever there
    /// is no pick to make.
    pub fn candidates(&self, seen: &Observation) -> impl Iterator<Item = AttackIndex> {
        let picking = self.is_ready(seen)
            && !seen.must_wait
            && !self.casts_gems()
            && self.state.selection.requested.is_none()
            && self.due_attack().is_none();
        picking.then(|| self.pickable(seen)).into_iter().flatten()
    }

    /// If it would attack now and needs a token for that: the seconds since its last attack.
    pub fn wants_token(&self, seen: &Observation) -> Option<f64> {
        let Activity::Roam { rested, .. } = self.state.activity else { return None };
        let opens =
            || self.due_attack().is_some_and(|it| self.is_in_band(self.def.attack(it), seen));
        let has_attack = || self.pickable(seen).next().is_some() || opens() || self.casts_gems();
        (self.def.traits.max_attackers > 0 && self.is_ready(seen) && has_attack()).then_some(rested)
    }

    /// If the fighter is free: starts an attack, or else chooses how to walk. A `choice` by the
    /// host replaces the pick by weight.
    pub fn decide(&mut self, seen: &Observation, choice: Option<AttackIndex>) {
        self.state.approach.settle_home(seen.position);
        let Activity::Roam { rested, .. } = self.state.activity else { return };
        if self.start_requested(seen) || self.keep_rhythm(seen) {
            return;
        }
        let attack = match self.due_attack() {
            _ if seen.must_wait || !self.is_ready(seen) => None,
            Some(due) => self.try_due(due, seen),
            None if self.casts_gems() => self.pick_gem(),
            None => choice.or_else(|| self.pick_by_weight(seen)),
        };
        match attack {
            Some(attack) => {
                // Only a cooldown that ran out within this tick has time left over to hand on.
                let late = rested - self.attack_cooldown();
                let head_start =
                    if late < self.state.tick - TOLERANCE { late.max(0.0) } else { 0.0 };
                self.start_swing(attack, seen, head_start);
            }
            None => self.choose_gait(seen),
        }
    }

    /// Starts the attack `id` now, or as soon as the fighter is free, whatever its band and
    /// cooldowns. With nothing `seen` it waits for the next tick. Returns false if dead.
    pub fn request_attack(
        &mut self,
        id: &str,
        seen: Option<&Observation>,
    ) -> Result<bool, Refusal> {
        if self.find_attack(id).is_none() {
            let known: Vec<&str> =
                self.def.attacks().map(|(_, attack)| attack.id.as_str()).collect();
            return Err(Refusal::UnknownAttack { id: id.into(), known: known.join(", ") });
        }
        if self.state.activity == Activity::Dead {
            return Ok(false);
        }
        self.state.selection.requested = Some(id.into());
        if let (Activity::Roam { .. }, Some(seen)) = (&self.state.activity, seen) {
            self.start_requested(seen);
        }
        Ok(true)
    }

    /// Reports the end of a swing and starts its own cooldown.
    pub(super) fn close_swing(&mut self, swing: &Swing, cancelled: bool) {
        let attack = &swing.attack;
        self.state.gems.casting = None;
        if attack.cooldown > 0.0 {
            let cooldown = attack.cooldown * self.def.traits.cooldown_multiplier;
            let ready_at = self.state.clock - swing.leftover() + cooldown;
            self.state.selection.ready_at.insert(attack.id.clone(), ready_at);
        }
        self.events.push_back(Event::AttackFinished { cancelled });
    }

    /// The attacks that are worth walking into range for. Those that it prefers give way to those
    /// that are `attainable`, or a wall or a ledge could keep it from ever attacking.
    pub(super) fn attacks_to_approach(
        &self,
        attainable: impl Fn(&Attack) -> bool + Copy,
    ) -> impl Iterator<Item = &Attack> + Clone {
        let opening = self.due_attack().map(|attack| (true, self.def.attack(attack).as_ref()));
        let all = opening.into_iter().chain(self.weighted().map(|(_, attack)| (false, attack)));
        let merit = move |(opens, attack): (bool, &Attack)| {
            (
                attainable(attack),
                opens,
                opens || (self.is_cooled(attack) && !self.is_overused(attack)),
            )
        };
        let best = all.clone().map(merit).max();
        all.filter(move |attack| Some(merit(*attack)) == best).map(|(_, attack)| attack)
    }

    /// Whether no request is waiting and every cooldown is over.
    pub(super) fn is_fully_rested(&self) -> bool {
        let Activity::Roam { rested, .. } = self.state.activity else { return false };
        let Selection { requested, ready_at, .. } = &self.state.selection;
        requested.is_none()
            && reached(rested, self.attack_cooldown())
            && ready_at.values().all(|ready_at| reached(self.state.clock, *ready_at))
    }

    pub(super) fn attack_cooldown(&self) -> f64 {
        self.phase().attack_cooldown * self.def.traits.cooldown_multiplier
    }

    fn is_ready(&self, seen: &Observation) -> bool {
        self.hold(seen).is_none()
    }

    fn is_cooled(&self, attack: &Attack) -> bool {
        self.cooldown_left(attack).is_none()
    }

    pub(super) fn cooldown_left(&self, attack: &Attack) -> Option<f64> {
        let (ready_at, clock) = (*self.state.selection.ready_at.get(&attack.id)?, self.state.clock);
        (!reached(clock, ready_at)).then_some(ready_at - clock)
    }

    fn is_overused(&self, attack: &Attack) -> bool {
        let limit = self.phase().max_repeats;
        limit > 0 && self.state.selection.repeats_of(attack) >= limit
    }

    pub(super) fn weighted(&self) -> impl Iterator<Item = (AttackIndex, &Attack)> + Clone {
        self.phase_attacks().filter(|(_, attack)| self.is_sensible(attack))
    }

    pub(super) fn phase_attacks(&self) -> impl Iterator<Item = (AttackIndex, &Attack)> + Clone {
        self.phase().attacks.iter().map(|index| (*index, self.def.attack(*index).as_ref()))
    }

    /// The repeat limit gives way when nothing else fits, or the fighter would stand for ever.
    pub(super) fn pickable(&self, seen: &Observation) -> impl Iterator<Item = AttackIndex> {
        let fitting = move || {
            self.weighted()
                .filter(move |(_, attack)| self.is_cooled(attack) && self.is_in_band(attack, seen))
        };
        let has_variety = fitting().any(|(_, attack)| !self.is_overused(attack));
        let allowed =
            fitting().filter(move |(_, attack)| !(has_variety && self.is_overused(attack)));
        allowed.map(|(index, _)| index)
    }

    fn pick_by_weight(&mut self, seen: &Observation) -> Option<AttackIndex> {
        let last = self.pickable(seen).last()?;
        let share: f64 = self.state.random.random();
        let weight = |attack: AttackIndex| self.def.attack(attack).weight;
        let mut roll = share * self.pickable(seen).map(weight).sum::<f64>();
        let rolled = self.pickable(seen).find(|attack| {
            roll -= weight(*attack);
            roll < 0.0
        });
        rolled.or(Some(last))
    }

    /// The attack that has to come next: the opening one, or the next of a sequence.
    pub(super) fn due_attack(&self) -> Option<AttackIndex> {
        let opening = self.phase().opening_attack.filter(|_| !self.state.selection.has_opened);
        opening.or_else(|| Some(self.phase().attacks[self.next_in_sequence()?]))
    }

    /// A sequence passes over an attack that makes no sense now, such as a heal at full health.
    fn next_in_sequence(&self) -> Option<usize> {
        let attacks =
            &Some(self.phase()).filter(|it| it.rhythm.selector == Selector::Sequence)?.attacks;
        let mut places =
            (0..attacks.len()).map(|step| (self.state.selection.cursor + step) % attacks.len());
        places.find(|place| self.is_sensible(self.def.attack(attacks[*place])))
    }

    fn try_due(&mut self, due: AttackIndex, seen: &Observation) -> Option<AttackIndex> {
        let attack = Some(self.def.attack(due)).filter(|attack| self.is_cooled(attack))?;
        if self.pickable(seen).next().is_some() {
            self.state.selection.waited += self.state.tick;
        }
        if !self.state.selection.is_out_of_patience() && !self.is_in_band(attack, seen) {
            return None;
        }
        let is_opening = self.phase().opening_attack.is_some() && !self.state.selection.has_opened;
        if let Some(place) = self.next_in_sequence().filter(|_| !is_opening) {
            self.state.selection.cursor = place + 1;
        }
        Some(due)
    }

    fn is_sensible(&self, attack: &Attack) -> bool {
        self.objection(attack).is_none()
    }

    /// The attack with this `id`. Where several share it, the current phase's is meant.
    pub fn find_attack(&self, id: &str) -> Option<AttackIndex> {
        let named = self.def.attacks().filter(|(_, attack)| attack.id == id);
        named.map(|(index, _)| index).min_by_key(|index| {
            (!self.phase().swings(*index), self.def.attack(*index).form != self.phase().form)
        })
    }

    fn start_requested(&mut self, seen: &Observation) -> bool {
        let requested = self.state.selection.requested.take();
        let attack = requested.and_then(|id| self.find_attack(&id));
        attack.map(|attack| self.start_swing(attack, seen, 0.0)).is_some()
    }

    pub(super) fn start_swing(&mut self, index: AttackIndex, seen: &Observation, head_start: f64) {
        let attack = self.def.attack(index).clone();
        let selection = &mut self.state.selection;
        selection.streak =
            Some((attack.id.clone(), selection.repeats_of(&attack).saturating_add(1)));
        (selection.has_opened, selection.waited) = (true, 0.0);
        self.state.rhythm.note_start();
        self.state.takes += 1;
        self.state.phases.growl = None;
        self.state.approach.forget_obstacles();
        if let Some(target) = &seen.target {
            // A follow-up or a request does not spin a slow turner round.
            let (offset, is_slow) =
                (seen.offset_to(target), self.phase().rhythm.turn_speed.is_some());
            match is_slow && self.state.movement.alignment(offset) < FACING_TO_ATTACK_COS {
                true => self.state.movement.turn_by(offset, FACING_TO_ATTACK),
                false => self.state.movement.aim(offset),
            }
        }
        let phase = self.phase();
        let mut swing = Swing::new(attack, phase.windup_scale, phase.recover_scale, head_start);
        swing.hits_overhead = swing.attack.can_hit_overhead() && seen.is_ridden(self.def.body);
        self.switch_to(Activity::Attack(swing), false);
        self.events.push_back(Event::AttackStarted(index));
    }

    fn is_in_band(&self, attack: &Attack, seen: &Observation) -> bool {
        self.misplacement(attack, seen).is_none()
    }
}
