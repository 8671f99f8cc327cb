//! Getting to another part of the arena: by flight, under the floor, by way of a post, or at once.
//!
//! Each is a list of legs. Every leg ends on the fight's clock, whatever is in the way.

use std::sync::Arc;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::state::Activity;
use super::swing::Swing;
use super::{Event, Fight, Observation, State};
use crate::definition::{Attack, Kind};
use crate::math::time::{progress, reached};
use crate::math::{arch, ground};
use crate::spec::RelocationKind::{self, Flight, Off, Post, Submerge, Teleport};
use crate::spec::Selector;
use crate::world::World;

/// Pixels from its target at which a flyer comes down, and the most seconds that it gives chase.
const SWOOP_RANGE: f64 = 48.0;
const PURSUIT_TIME: f64 = 4.0;
/// Seconds after its cooldown that it gets to turn and close in, between two timed relocations.
const CHANCE_TO_ATTACK: f64 = 4.0;
/// Seconds that it stands on a post.
const PERCH_TIME: f64 = 1.0;
/// Pixels that its art sinks as it submerges.
const DEPTH: f64 = 48.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Leg {
    Leave,
    Cross,
    /// Aloft at the far place, attacking from there.
    Stay,
    Pursue,
    Arrive,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Journey {
    pub kind: RelocationKind,
    pub leg: Leg,
    /// Seconds into the leg, and its length.
    pub elapsed: f64,
    pub duration: f64,
    /// Where it set out from, and where the leg begins and ends, all without altitude. The first
    /// tick fills them in.
    way: Option<[DVec3; 3]>,
    air_attacks_made: u32,
    /// An air attack, or the windup of the landing attack.
    pub swing: Option<Swing>,
}

impl Journey {
    /// From 0 in plain sight to 1 out of it.
    pub fn concealment(&self) -> f64 {
        let done = progress(self.elapsed, self.duration);
        match (self.kind, self.leg) {
            (Off | Flight | Post, _) => 0.0,
            (_, Leg::Leave) => done,
            (_, Leg::Arrive) => 1.0 - done,
            _ => 1.0,
        }
    }

    /// Where it will come back to the floor, once it is on its way there.
    pub fn landing(&self) -> Option<DVec3> {
        self.way.filter(|_| self.leg == Leg::Arrive).map(|[.., to]| to)
    }
}

/// The seconds that leaving and arriving take.
fn durations(kind: RelocationKind) -> [f64; 2] {
    match kind {
        Flight => [1.0, 0.8],
        Submerge => [1.0, 1.0],
        Post => [0.6, 0.8],
        Teleport | Off => [0.25, 0.25],
    }
}

impl Fight {
    /// Relocates as soon as it is free. Returns false if it is dead, or its phase has no relocation.
    pub fn request_relocation(&mut self) -> bool {
        let can = self.state() != State::Dead && self.phase().relocation.kind != Off;
        self.state.rhythm.must_relocate |= can;
        can
    }

    /// Whether it is under the floor or between two places, where nothing touches it.
    pub fn is_concealed(&self) -> bool {
        matches!(&self.state.activity, Activity::Relocate(it) if matches!(it.kind, Submerge | Teleport))
    }

    /// Whether walls do not stop it now. Nor should it then push anyone aside.
    pub fn is_passing(&self) -> bool {
        self.state.movement.refuge.is_some()
    }

    /// Where it stands for an attack: at `position`, or where it is about to land.
    pub fn stance(&self, position: DVec3) -> DVec3 {
        match &self.state.activity {
            Activity::Relocate(journey) => journey.landing().unwrap_or(position),
            _ => position,
        }
    }

    /// A caster's timer cancels a cast. Any other waits for the fighter to be free.
    pub(super) fn advance_relocation_timer(&mut self, delta: f64) {
        let phase = self.def.phase(self.state.phases.current);
        if self.relocation_interval().is_none() {
            return;
        }
        let is_caster =
            phase.rhythm.selector == Selector::Gems && phase.relocation.kind == Teleport;
        let is_casting = is_caster && self.state() == State::Windup;
        let counts = match self.state() {
            State::Intro | State::Relocate | State::PhaseShift | State::Dead => false,
            State::Idle | State::Chase => true,
            _ => is_casting || !phase.relocation.timer_pauses,
        };
        self.state.rhythm.settled_for += if counts { delta } else { 0.0 };
        if is_casting {
            self.check_relocation_timer();
        }
        // Never two casts in a row, or a short interval would leave it casting nothing.
        if is_casting && self.state.rhythm.must_relocate && !self.state.gems.was_cancelled {
            self.state.gems.was_cancelled = true;
            self.start_relocation();
        }
    }

    /// Has it relocate if its timer has run out, unless it is closing in behind its decoys.
    pub(super) fn check_relocation_timer(&mut self) {
        let is_due = |interval| reached(self.state.rhythm.settled_for, interval);
        if self.relocation_interval().is_some_and(is_due) && !self.is_committed_to_melee() {
            self.state.rhythm.must_relocate = true;
        }
    }

    /// The seconds until a relocation, if its timer is running.
    fn relocation_interval(&self) -> Option<f64> {
        let phase = self.phase();
        let interval = phase
            .relocation
            .interval
            .filter(|_| self.has_quarry() && self.def.traits.auto_attack)?;
        // Each relocation restarts the cooldown, so a short timer would win every time.
        let owes_an_attack =
            self.state.rhythm.has_just_relocated && !self.casts_gems() && !phase.attacks.is_empty();
        let least = if owes_an_attack { self.attack_cooldown() + CHANCE_TO_ATTACK } else { 0.0 };
        Some(interval.max(least))
    }

    /// Sets out if a relocation is due, and returns whether one was.
    pub(super) fn start_relocation(&mut self) -> bool {
        let kind = self.phase().relocation.kind;
        if !std::mem::take(&mut self.state.rhythm.must_relocate) || kind == Off {
            return false;
        }
        (self.state.rhythm.settled_for, self.state.rhythm.has_just_relocated) = (0.0, true);
        self.state.takes += 1;
        self.state.movement.stop_sliding();
        let [duration, _] = durations(kind);
        let journey = Journey {
            kind,
            leg: Leg::Leave,
            elapsed: 0.0,
            duration,
            way: None,
            air_attacks_made: 0,
            swing: None,
        };
        self.switch_to(Activity::Relocate(Box::new(journey)), self.is_swinging());
        true
    }

    /// Runs one tick of the journey.
    pub(super) fn relocate(&mut self, seen: &Observation, world: &mut impl World) {
        let Activity::Relocate(journey) = &self.state.activity else { return };
        let mut journey = Journey::clone(journey);
        let [home, mut from, mut to] = journey.way.unwrap_or_else(|| {
            [seen.position, seen.position, self.far_place(journey.kind, seen, world)]
        });
        if journey.way.is_some() {
            journey.elapsed += self.state.tick;
        }
        let (plane, done) = (self.def.plane, progress(journey.elapsed, journey.duration));
        let (rest, height) = (self.phase().relocation.hover_height, self.phase().relocation.height);
        // Where there is height, a post's anchor is as high as the designer put it.
        let top = if journey.kind == Post && plane.has_height() { 0.0 } else { height };
        let mut is_over = reached(journey.elapsed, journey.duration);
        let (position, altitude) = match (journey.kind, journey.leg) {
            (Post, Leg::Leave) => (from.lerp(to, done), top * done + arch(done) * height / 4.0),
            (Flight, Leg::Leave) => (from, top * done),
            (Flight, Leg::Pursue) => {
                let goal = seen.target.map_or(from, |target| {
                    self.level_with(
                        home,
                        seen.confine(target.middle(), self.def.body.radius),
                        world,
                    )
                });
                from = from.move_towards(goal, self.relocation_speed() * self.state.tick);
                is_over |= ground(goal - from).length() <= SWOOP_RANGE;
                to = from;
                (from, top)
            }
            (Flight | Post, Leg::Arrive) => (from.lerp(to, done), top * (1.0 - done * done)),
            (Flight | Post, _) => (from.lerp(to, done), top),
            (_, Leg::Leave) => (from, 0.0),
            _ => (from.lerp(to, done), 0.0),
        };
        let altitude = match journey.kind {
            Flight => self.flying_altitude(position, altitude, seen, world),
            _ => self.headroom(position, altitude, world),
        };
        let sunk = if journey.kind == Submerge { DEPTH * journey.concealment() } else { 0.0 };
        self.state.movement.altitude = if sunk > 0.0 { -sunk } else { rest + altitude };
        if journey.swing.is_none() && position != to {
            self.state.movement.turn_to(ground(to - position));
        }
        self.pass_through_walls(plane.flatten(position + DVec3::Y * altitude), [home, to], world);
        journey.way = Some([home, from, to]);
        // An air attack has to end, and a landing attack to open.
        let is_waiting = journey
            .swing
            .as_ref()
            .is_some_and(|it| journey.leg == Leg::Stay || it.state() == State::Windup);
        self.state.activity = Activity::Relocate(Box::new(journey));
        if is_over && !is_waiting {
            self.next_leg(seen, world);
        }
    }

    fn next_leg(&mut self, seen: &Observation, world: &mut impl World) {
        let Activity::Relocate(journey) = &self.state.activity else { return };
        let (mut journey, plan) = (Journey::clone(journey), self.phase().relocation.clone());
        let Some([home, from, to]) = journey.way else { return };
        let air_attack = plan.air_attack.filter(|(_, count)| journey.air_attacks_made < *count);
        let air_attack = air_attack.map(|(attack, _)| attack).filter(|_| seen.target.is_some());
        let [_, arrival] = durations(journey.kind);
        let (leg, duration, leg_way) = match (journey.kind, journey.leg) {
            (_, Leg::Arrive) => return self.end_journey(journey.swing),
            (Flight | Submerge, Leg::Leave) => {
                (Leg::Cross, from.distance(to) / self.relocation_speed(), [from, to])
            }
            (Post, Leg::Leave) => (Leg::Stay, PERCH_TIME, [to, to]),
            (Flight | Post, Leg::Cross | Leg::Stay) if air_attack.is_some() => {
                (Leg::Stay, 0.0, [to, to])
            }
            (Flight, Leg::Cross | Leg::Stay) => (Leg::Pursue, PURSUIT_TIME, [to, to]),
            (Flight | Post, _) => (
                Leg::Arrive,
                arrival,
                [
                    to,
                    seen.target
                        .and_then(|_| self.stand_by_target(0.0, seen, world))
                        .unwrap_or(home),
                ],
            ),
            _ => (Leg::Arrive, arrival, [to, to]),
        };
        let attack = match leg {
            Leg::Stay => air_attack.filter(|_| duration == 0.0),
            Leg::Arrive => plan.landing_attack,
            _ => None,
        };
        (journey.leg, journey.elapsed, journey.duration) = (leg, 0.0, duration);
        journey.way = Some([home, leg_way[0], leg_way[1]]);
        journey.air_attacks_made += u32::from(attack.is_some());
        self.state.takes += 1;
        if let Some(index) = attack {
            let (attack, phase) = (self.def.attack(index), self.phase());
            journey.swing = Some(match leg {
                Leg::Arrive => {
                    Swing::opening_after(on_the_spot(attack), arrival, phase.recover_scale)
                }
                _ => Swing::new(attack.clone(), phase.windup_scale, phase.recover_scale, 0.0),
            });
            if let Some(target) = seen.target {
                self.state.movement.aim(seen.offset_to(&target));
            }
            self.events.push_back(Event::AttackStarted(index));
        }
        self.state.activity = Activity::Relocate(Box::new(journey));
    }

    /// A `landing` attack, whose window has just opened, carries on as an ordinary one.
    fn end_journey(&mut self, landing: Option<Swing>) {
        if let Activity::Relocate(journey) = &mut self.state.activity {
            journey.swing = None;
            // It surfaces rested.
            if journey.kind == Submerge {
                self.state.rhythm.attacks_made = 0;
            }
        }
        let next = landing.map_or_else(|| self.next_activity(0.0), Activity::Attack);
        self.switch_to(next, false);
    }

    fn relocation_speed(&self) -> f64 {
        let scale = self.def.traits.speed_multiplier;
        self.phase().relocation.speed * if scale > 0.0 { scale } else { 1.0 }
    }
}

/// The drop has already done a leap's travelling, which leaves its blast.
pub(super) fn on_the_spot(attack: &Arc<Attack>) -> Arc<Attack> {
    let Kind::Leap { radius, .. } = attack.kind else { return attack.clone() };
    let releases = vec![attack.times[0]];
    Arc::new(Attack { kind: Kind::Burst { radius }, releases, ..Attack::clone(attack) })
}
