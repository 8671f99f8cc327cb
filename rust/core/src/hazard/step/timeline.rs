//! A hazard's own effects. Each starts at its exact time, and one that lasts acts on a beat of its
//! own, so that the tick rate changes nothing.

use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use glam::{DVec2, DVec3};
use rand::Rng;

use super::Step;
use crate::definition::{Fact, FactTable, Facts, HazardAction, HazardEffect};
use crate::hazard::instance::{Instance, Track, Wait};
use crate::hazard::output::{Parent, Release};
use crate::hazard::source::Nested;
use crate::math::time::reached;
use crate::math::{Plane, ground};
use crate::spec::{AimAt, AimSpec, Flight, WaitSpec};

/// The seconds between two turns of a homing hazard, and between two looks at a condition.
const INTERVAL: f64 = 1.0 / 60.0;
/// The most cues that the hazards of one fighter give on one tick.
const MOST_CUES: usize = 16;

impl Step<'_, '_> {
    /// Runs what is due at the age of `it`, on a tick that takes it to the age `goal`.
    #[inline]
    pub(super) fn run_effects(&mut self, it: &mut Instance, goal: f64) {
        if !self.hazard.effects.is_empty() {
            self.run_due_effects(it, goal);
        }
    }

    fn run_due_effects(&mut self, it: &mut Instance, goal: f64) {
        let effects = &self.hazard.effects;
        it.details().tracks.resize(effects.len(), Track::default());
        self.follow_wait(it);
        for (index, effect) in effects.iter().enumerate() {
            let mut track = it.details().tracks[index];
            // One that has fallen behind, as after an edit, skips to the last occurrence that is due.
            let (time, listed) =
                (it.details().time, track.begun.saturating_add(crate::hazard::MOST_AT_ONCE));
            let started = effect.schedule.started_by(time, 0.0);
            track.begun = if started > listed { started - 1 } else { track.begun };
            while it.details().wait.is_none() && !track.is_stopped {
                let is_due = track.begun < started;
                if is_due {
                    let is_rolled = effect.only_if.reads().has(Fact::Random);
                    let random = if is_rolled { it.details().dice().random() } else { 0.0 };
                    track = Track { begun: track.begun + 1, random, ..Track::default() };
                } else if !track.resumes_at.is_some_and(|at| reached(time, at)) {
                    break;
                }
                self.run_effect(it, index, effect, &mut track, goal);
                if track.begun >= started {
                    break;
                }
            }
            it.details().tracks[index] = track;
        }
    }

    /// The age at which `it` next has an effect to run.
    pub(super) fn next_effect_age(&self, it: &Instance) -> f64 {
        let Some(details) = &it.details else { return f64::INFINITY };
        let tracks =
            self.hazard.effects.iter().zip(&details.tracks).filter(|(_, it)| !it.is_stopped);
        let times = tracks.flat_map(|(effect, track)| {
            [effect.schedule.occurrence(track.begun, 0.0).map(|it| it.min), track.resumes_at]
        });
        let next = times.flatten().fold(f64::INFINITY, f64::min);
        details.wait.map_or(it.age + next - details.time, |wait| wait.next_look.min(wait.end))
    }

    pub(super) fn pass_time(&self, it: &mut Instance, seconds: f64) {
        it.details.iter_mut().filter(|it| it.wait.is_none()).for_each(|it| it.time += seconds);
    }

    /// What the conditions of `it` read. With no `random` given, it is rolled.
    pub(super) fn facts_of(&self, it: &mut Instance, random: Option<f64>) -> FactTable {
        let (mut facts, reads) = (*self.tick.facts, self.hazard.reads);
        let offset = self.tick.target.map(|target| target.position - it.position);
        facts.set(Fact::Distance, offset.map_or(f64::INFINITY, |it| ground(it).length()));
        facts.set(Fact::TargetHeight, offset.map_or(0.0, |it| it.y));
        if let Some(way) = offset
            .and_then(|it| ground(it).try_normalize())
            .filter(|_| reads.has(Fact::TargetAngle))
        {
            let heading = ground(it.path.heading(&self.hazard.trajectory, it.flight_time()))
                .normalize_or(DVec2::X);
            facts.set(Fact::TargetAngle, heading.angle_to(way).abs().to_degrees());
        }
        let details = it.details();
        if reads.has(Fact::Random) {
            facts.set(Fact::Random, random.unwrap_or_else(|| details.dice().random()));
        }
        facts.set(Fact::AtWall, details.at_wall.into());
        facts.set(Fact::LandedHit, details.landed_hit.into());
        facts.set(Fact::DamageTaken, details.damage_taken);
        facts
    }

    fn run_effect(
        &mut self,
        it: &mut Instance,
        index: usize,
        effect: &HazardEffect,
        track: &mut Track,
        goal: f64,
    ) {
        let (number, time) = (track.begun.saturating_sub(1), it.details().time);
        let left = effect.schedule.occurrence(number, 0.0).map_or(0.0, |span| span.max - time);
        track.resumes_at = Some(time + INTERVAL).filter(|_| !reached(INTERVAL, left));
        if effect.only_if.is_set() || effect.until.is_set() {
            let facts: &dyn Facts = &self.facts_of(
                it,
                Some(track.random).filter(|_| effect.only_if.reads().has(Fact::Random)),
            );
            track.is_stopped =
                !matches!(effect.action, HazardAction::Wait(_)) && effect.until.holds(facts);
            if track.is_stopped || !effect.only_if.allows(facts) {
                return;
            }
        }
        let position = self.tick.plane.flatten(it.top(self.hazard));
        match &effect.action {
            HazardAction::Aim(aim) => {
                return self.aim(
                    it,
                    aim,
                    track,
                    if left > 0.0 { left.min(INTERVAL) } else { INTERVAL },
                );
            }
            HazardAction::Wait(wait) => self.begin_wait(it, index, wait),
            HazardAction::Emit(emit) => {
                self.requests.is_full |= emit.spec.count as usize > self.requests.room;
                if self.requests.room > 0 {
                    self.requests.room =
                        self.requests.room.saturating_sub(emit.spec.count as usize);
                    let aim = it
                        .path
                        .direction(&self.hazard.trajectory, it.flight_time())
                        .normalize_or(DVec3::X);
                    let (source, late) =
                        (self.source.then(Nested::Effect(index)), (goal - it.age).max(0.0));
                    let (is_mirrored, seed) =
                        (it.path.is_mirrored(self.tick.plane), it.details().dice().random());
                    let release = Release { source, swing_id: it.swing_id, number, late, aim };
                    self.requests.releases.push((release, Parent { position, is_mirrored, seed }));
                }
            }
            HazardAction::Summon(_) => {
                self.requests.summons.push((self.source.then(Nested::Effect(index)), position))
            }
            HazardAction::Cue(cue) if self.requests.cues.len() < MOST_CUES => {
                self.requests.cues.push((Arc::clone(cue), position))
            }
            HazardAction::Cue(_) => {}
        }
        track.resumes_at = None;
    }

    fn begin_wait(
        &self,
        it: &mut Instance,
        effect: usize,
        &WaitSpec { min_time, max_time }: &WaitSpec,
    ) {
        let (shortest, longest) = (it.age + min_time, it.age + max_time.max(min_time));
        let end = match self.hazard.effects[effect].until.is_set() {
            true => longest,
            false => shortest + (longest - shortest) * it.details().dice().random::<f64>(),
        };
        let next_look = if self.hazard.effects[effect].until.is_set() { shortest } else { end };
        it.details().wait = Some(Wait { effect, next_look, end });
        self.follow_wait(it);
    }

    fn follow_wait(&self, it: &mut Instance) {
        let age = it.age;
        let Some(wait) = it.details().wait.filter(|it| reached(age, it.next_look.min(it.end)))
        else {
            return;
        };
        let effect = self.hazard.effects.get(wait.effect);
        let goes_on = !reached(age, wait.end)
            && effect.is_some_and(|effect| !effect.until.holds(&self.facts_of(it, None)));
        it.details().wait = goes_on.then_some(Wait { next_look: age + INTERVAL, ..wait });
    }

    /// Turns `it` by as much as `spec` allows in `seconds`.
    fn aim(&self, it: &mut Instance, spec: &AimSpec, track: &mut Track, seconds: f64) {
        let (trajectory, plane, age) = (&self.hazard.trajectory, self.tick.plane, it.flight_time());
        let heading = it.path.heading(trajectory, age);
        let (bearing, angle) = (plane.bearing(heading), spec.angle.to_radians());
        let to_target = self
            .tick
            .target
            .map(|target| target.middle + target.velocity * spec.lead - it.position);
        let turn = match (spec.aim, to_target) {
            _ if self.hazard.flight == Flight::Arcs => return,
            (AimAt::Facing, _) => {
                let turn = spec.limited(angle - track.turned, seconds);
                track.turned += turn;
                if it.path.is_mirrored(plane) { -turn } else { turn }
            }
            (AimAt::Fixed, _) => spec.turned(bearing, angle, seconds) - bearing,
            (AimAt::Target, Some(way)) if plane.to_screen(way) != DVec2::ZERO => {
                spec.turned(bearing, plane.bearing(plane.turn(way, angle)), seconds) - bearing
            }
            (AimAt::Target, _) => 0.0,
        };
        let is_on_a_floor = self.hazard.spec.follows_floor(plane);
        // On a side view's floor there are only two ways to go.
        let turn = match is_on_a_floor && !plane.has_depth() {
            // It turns back once the target has been behind it for as long as half a turn takes.
            true if spec.aim == AimAt::Target => {
                let is_behind = to_target.is_some_and(|way| way.x * heading.x < 0.0);
                let turned = if is_behind { track.turned + spec.limited(PI, seconds) } else { 0.0 };
                track.turned = if reached(turned, PI) { 0.0 } else { turned };
                if reached(turned, PI) { PI } else { 0.0 }
            }
            true if ((turn + PI).rem_euclid(TAU) - PI).abs() > PI / 2.0 => PI,
            true => 0.0,
            false => turn,
        };
        it.path.turn(trajectory, age, turn, plane);
        if let Some(way) = to_target
            .filter(|_| spec.aim == AimAt::Target && plane == Plane::ThreeD && !is_on_a_floor)
        {
            let rise = |it: DVec3| DVec2::new(ground(it).length(), it.y).to_angle();
            it.path.tilt(trajectory, age, spec.limited(rise(way) - rise(heading), seconds));
        }
        it.clear_until = 0.0;
        it.details().warning.clear();
    }
}
