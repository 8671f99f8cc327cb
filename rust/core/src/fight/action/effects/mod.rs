//! Runs one tick of a timeline's effects. Each file beside this one is what one effect does.

mod adjust;
mod aim;
mod emit;
mod flight;
mod forecast;
mod goal;
mod movement;
mod pattern;
mod place;
mod strike;
mod summon;

use std::collections::VecDeque;

use glam::{DVec2, DVec3};
use rand_pcg::Pcg32;
use smallvec::SmallVec;

pub use self::place::Placer;
use super::swing::Swing;
use super::track::{Run, Track};
use crate::definition::{Action, Carrier, Effect, Fact, FactTable, Facts, Overridden, Stat};
use crate::fight::body::{Body, ForcedMove, Terrain};
use crate::fight::event::Event;
use crate::fight::observation::Observation;
use crate::hazard::{Hazards, MOST_AT_ONCE};
use crate::math::{Frame, Shape};
use crate::summon::Summons;
use crate::world::TelegraphDetail;

/// All that one tick of a timeline works on.
pub struct EffectRunner<'a> {
    pub swing: &'a mut Swing,
    pub body: &'a mut Body,
    pub hazards: &'a mut Hazards,
    pub summons: &'a mut Summons,
    pub random: &'a mut Pcg32,
    pub events: &'a mut VecDeque<Event>,
    pub terrain: Terrain<'a>,
    /// The facts at the start of the tick, with `arrived` as this timeline has left it.
    pub facts: Overridden<'a, FactTable>,
    /// Where the fighter stands, or where it is about to land.
    pub stance: DVec3,
    /// Whether the effects may move the fighter. In a shift or a relocation they may not.
    pub may_move: bool,
    /// The number of the attack, which its hazards keep.
    pub swing_id: u64,
    pub so_far: SoFar,
}

/// What the effects that have run on this tick leave for the others, and for the fight.
#[derive(Default)]
pub struct SoFar {
    /// The share of its maximum health that the fighter gains.
    pub healed: f64,
    /// The index of each meter that changes, and by how much.
    pub adjusted: SmallVec<[(usize, f64); 2]>,
    /// A bit for each move that has worked out its way.
    planned: u128,
    /// The stretches of its path that a flight has covered.
    flown: SmallVec<[[DVec3; 2]; 2]>,
    has_teleported: bool,
}

impl EffectRunner<'_> {
    /// Runs one tick. What comes after a teleport goes by the new place.
    pub fn run(mut self) -> SoFar {
        self.lock_aim();
        if self.swing.grab.is_some() {
            self.swing.hold_victim(self.facing(), &mut self.terrain);
            return self.so_far;
        }
        let attack = self.swing.attack.clone();
        let sets_off =
            |(index, it): (usize, &Effect)| it.movement().is_some() && self.swing.is_due(index);
        if attack.summary.moves_or_aims && attack.effects.iter().enumerate().any(sets_off) {
            self.set_arrived(false);
        }
        let [teleports, others] = &attack.summary.run_order;
        let run_each = |this: &mut EffectRunner, indices: &[usize]| {
            indices.iter().for_each(|it| this.run_effect(*it, &attack.effects[*it]));
        };
        run_each(&mut self, teleports);
        let the_rest = |this: &mut EffectRunner| run_each(this, others);
        match self.body.forced.filter(|_| self.so_far.has_teleported) {
            Some(ForcedMove::Teleport(to)) => {
                self.shifted(to - self.terrain.seen.position, the_rest)
            }
            _ => the_rest(&mut self),
        }
        self.so_far
    }

    /// Runs `act` as if the fighter stood `offset` from where it does.
    fn shifted(&mut self, offset: DVec3, act: impl FnOnce(&mut EffectRunner)) {
        let Terrain { cx, seen, ref mut world } = self.terrain;
        let seen = &Observation { position: seen.position + offset, ..*seen };
        let mut there = EffectRunner {
            swing: self.swing,
            body: self.body,
            hazards: self.hazards,
            summons: self.summons,
            random: self.random,
            events: self.events,
            terrain: Terrain { cx, seen, world: &mut **world },
            facts: self.facts,
            stance: self.stance + offset,
            may_move: self.may_move,
            swing_id: self.swing_id,
            so_far: std::mem::take(&mut self.so_far),
        };
        act(&mut there);
        self.so_far = there.so_far;
    }

    fn run_effect(&mut self, index: usize, effect: &Effect) {
        if effect.until.holds(&self.facts) && self.swing.started(index) > 0 {
            let track = &mut self.swing.tracks[index];
            track.is_stopped = true;
            return track.close();
        }
        let has_next = self.swing.next(index).is_some();
        if has_next {
            self.prepare(index, effect);
        }
        let Track { begun, ref run, .. } = self.swing.tracks[index];
        // A move or a sweeping beam finishes one occurrence before it begins the next.
        let may_begin = has_next && !(run.is_some() && effect.runs_to_its_end());
        let started = if may_begin { self.swing.started(index) } else { 0 };
        if started <= begun {
            if run.is_some() {
                self.step(index, effect);
            }
            return;
        }
        let caught_up = if effect.is_instant() { MOST_AT_ONCE } else { 1 };
        for number in begun.max(started.saturating_sub(caught_up))..started {
            self.begin(index, number);
            self.step(index, effect);
        }
    }

    /// Works out what can be known of an effect that is still to come, for its telegraph.
    fn prepare(&mut self, index: usize, effect: &Effect) {
        // A move keeps to its plan, and a landing goes off where it was telegraphed.
        let lands =
            effect.strike().is_some_and(|it| matches!(it.carrier, Some(Carrier::Landing(_))));
        match &effect.action {
            Action::Move(movement) => self.prepare_move(index, effect, movement),
            Action::Emit(emit) => self.prepare_emit(index, emit),
            _ if !lands && !self.is_telegraph_seen(effect) => {}
            Action::Strike(strike) => self.prepare_strike(index, strike),
            Action::Adjust(..) if effect.heals() => self.prepare_heal(index),
            _ => {}
        }
    }

    fn is_telegraph_seen(&self, effect: &Effect) -> bool {
        match self.terrain.world.telegraph_detail() {
            TelegraphDetail::None => false,
            TelegraphDetail::Rough => effect.may_happen(&self.facts),
            // A hit may make its condition true, and the marks are then drawn before the next tick.
            TelegraphDetail::Full => true,
        }
    }

    fn begin(&mut self, index: usize, number: u32) {
        let last_frame = Some(self.frame()).filter(|_| !self.so_far.has_teleported);
        let track = &mut self.swing.tracks[index];
        if track.begun > 0 {
            track.already_hit.clear();
            track.close();
        }
        track.begun = number + 1;
        track.run =
            Some(Run { random: self.facts.get(Fact::Random), last_frame, ..Run::default() });
    }

    fn step(&mut self, index: usize, effect: &Effect) {
        let Some(Run { random, done, .. }) = self.swing.tracks[index].run else { return };
        let is_over = effect.runs_to_its_end() && self.swing.has_run_out(index);
        let is_in_force = effect.only_if.allows(&Overridden(&self.facts, Fact::Random, random));
        let has_jumped = self.so_far.has_teleported || !is_in_force;
        let Some(run) = &mut self.swing.tracks[index].run else { return };
        (run.is_in_force, run.is_over) = (is_in_force, run.is_over || is_over);
        if has_jumped {
            run.forget_place();
        }
        if effect.is_instant() && is_in_force {
            run.done = 1.0;
        }
        match &effect.action {
            Action::Move(movement) => self.run_move(index, movement, is_in_force),
            _ if !is_in_force || (effect.is_instant() && done > 0.0) => {}
            Action::Strike(strike) => self.run_strike(index, strike),
            Action::Aim(aim) => self.run_aim(index, aim),
            Action::Emit(emit) => self.emit(index, emit),
            Action::Summon(_) => self.summon(index),
            Action::Decoys(summon, _) => self.place_decoys(index, summon),
            Action::Adjust(Stat::Meter(meter), amount) => {
                self.so_far.adjusted.push((*meter, *amount))
            }
            Action::Adjust(Stat::Health, amount) => self.adjust_health(*amount),
            Action::Cue(cue) => {
                let is_lasting = self.swing.current(index).is_some_and(|it| it.length() > 0.0);
                self.events.push_back(Event::Cued { cue: cue.clone(), is_lasting, place: None });
            }
            Action::Adjust(..) | Action::Guard(_) | Action::Wait(_) => {}
        }
    }

    /// Notes how much the occurrence under way has done, and returns how much it had.
    fn swap_done(&mut self, index: usize, done: f64) -> f64 {
        self.swing.tracks[index]
            .run
            .as_mut()
            .map_or(done, |run| std::mem::replace(&mut run.done, done))
    }

    fn set_arrived(&mut self, has_arrived: bool) {
        self.body.has_arrived = has_arrived;
        self.facts = Overridden(self.facts.0, Fact::Arrived, has_arrived.into());
    }

    fn facing(&self) -> DVec2 {
        self.body.facing.in_plane(self.terrain.cx.plane)
    }

    fn frame(&self) -> Frame {
        self.body.facing.frame(self.terrain.cx.plane, self.terrain.seen.position)
    }

    /// Where shots and beams leave from: the middle of the body.
    fn muzzle(&self) -> DVec3 {
        self.terrain.seen.position + self.terrain.cx.eye()
    }

    fn show_impact(&mut self, shape: Shape) {
        // A landing has changed the swing's own copy of the attack, and a snapshot would not keep that.
        let (own, def) = (&self.swing.attack, self.terrain.cx.def);
        self.hazards.output.show_impact(def.counterpart(own).unwrap_or(own), shape);
    }
}
