//! One timeline under way: an attack, the effects of a phase or a rule, or an effect that a script runs.
//!
//! Every effect's state lives in here, so dropping the swing ends them all.

use std::sync::Arc;

use glam::DVec3;
use rand::Rng;
use smallvec::SmallVec;

use super::playhead::Playhead;
use super::track::Track;
use crate::damage::Hit;
use crate::definition::{Action, Attack, Beat, Beats, Effect, FOR_EVER, Facts};
use crate::fight::state::State;
use crate::math::Span;
use crate::math::time::{progress, reached};

/// The seconds of warning that a strike outside attacks gives, if it has as many.
const BACKGROUND_LEAD: f64 = 0.6;

/// What a tick did to a swing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Continued,
    /// The active beat began.
    Opened,
    Ended,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Swing {
    /// The swing's own copy, so that an edit to the definition cannot change a swing half-way.
    pub attack: Arc<Attack>,
    /// The number of a timeline that runs beside the fighter's attacks.
    pub background: Option<u64>,
    pub playhead: Playhead,
    /// The seconds that waits and holds have added.
    pub held: f64,
    pub wait: Option<Waiting>,
    pub grab: Option<Grab>,
    /// A unit vector along which shots and beams go. The swing's first tick sets it.
    pub aim: Option<DVec3>,
    /// One for each of the attack's effects.
    pub tracks: SmallVec<[Track; 1]>,
    pub undelivered: SmallVec<[Hit; 1]>,
    /// Whether one of its hits has landed.
    pub landed: bool,
    /// Whether this is the attack with which a relocation lands.
    pub is_landing: bool,
    /// Whether the swing began with the target on the fighter's head, and so hits there too.
    pub hits_overhead: bool,
}

/// A wait under way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Waiting {
    /// The index of the effect.
    pub effect: usize,
    /// The seconds so far, and the least and the most that it lasts.
    pub elapsed: f64,
    pub min_time: f64,
    pub max_time: f64,
}

/// A hold on one victim. The timeline stands still meanwhile.
#[derive(Clone, Debug, PartialEq)]
pub struct Grab {
    /// The hit that took hold.
    pub first: Hit,
    pub elapsed: f64,
    /// The hits dealt since the first.
    pub later_hits: u32,
}

impl Swing {
    /// A swing whose beats last `times`, and which should have begun `head_start` seconds ago.
    pub fn new(attack: Arc<Attack>, times: Beats<f64>, head_start: f64) -> Self {
        Self {
            tracks: attack.effects.iter().map(|_| Track::default()).collect(),
            attack,
            background: None,
            playhead: Playhead { times, elapsed: head_start, beat: Beat::Windup },
            held: 0.0,
            wait: None,
            grab: None,
            aim: None,
            undelivered: SmallVec::new(),
            landed: false,
            is_landing: false,
            hits_overhead: false,
        }
    }

    /// The timeline with this `number` among those that run beside the fighter's attacks.
    pub fn in_background(attack: Arc<Attack>, number: u64) -> Self {
        let playhead = Playhead { times: attack.times, elapsed: 0.0, beat: Beat::Active };
        Self { background: Some(number), playhead, ..Self::new(attack, playhead.times, 0.0) }
    }

    /// Moves the playhead, and ends the effects whose time is up.
    ///
    /// The active beat lasts at least one tick, and neither it nor the swing ends before each of its
    /// effects has had a tick, however long the tick or short the beat.
    pub fn advance(&mut self, delta: f64, facts: &dyn Facts, random: &mut impl Rng) -> Progress {
        if self.grab.is_some() {
            self.held += delta;
            return Progress::Continued;
        }
        match self.attack.summary.waits {
            true => self.advance_through_waits(delta, facts, random),
            false => self.playhead.elapsed += delta,
        }
        let progress = self.change_beat();
        for index in 0..self.tracks.len() {
            let is_over = self.tracks[index].run.as_ref().is_some_and(|run| {
                run.is_over
                    || (!self.attack.effects[index].runs_to_its_end() && self.has_run_out(index))
            });
            if is_over {
                self.tracks[index].close();
            }
        }
        if !self.undelivered.is_empty() {
            let hits = std::mem::take(&mut self.undelivered).into_iter();
            self.undelivered = hits.filter(|hit| self.can_hit_with(hit.effect)).collect();
        }
        progress
    }

    fn change_beat(&mut self) -> Progress {
        let Playhead { beat, .. } = self.playhead;
        if !self.playhead.has_passed(beat) || self.is_waiting_in(beat) {
            return Progress::Continued;
        }
        if beat == Beat::Windup {
            self.playhead.beat = Beat::Active;
            return Progress::Opened;
        }
        if beat == Beat::Active && self.owes_a_tick(Some(Beat::Active)) {
            return Progress::Continued;
        }
        self.playhead.beat = Beat::Recover;
        let has_ended = self.playhead.has_passed(Beat::Recover)
            && self.wait.is_none()
            && !self.owes_a_tick(None);
        if has_ended { Progress::Ended } else { Progress::Continued }
    }

    /// Whether an effect, of `beat` if one is given, has yet to have its first tick or its last.
    fn owes_a_tick(&self, beat: Option<Beat>) -> bool {
        self.effects().filter(|(_, it, _)| beat.is_none() || it.schedule.beat == beat).any(
            |(index, effect, track)| {
                let is_under_way = track.run.as_ref().is_some_and(|run| !run.is_over);
                self.is_due(index)
                    || (is_under_way && effect.runs_to_its_end() && self.has_run_out(index))
            },
        )
    }

    /// Each effect, with its index and its track.
    pub fn effects(&self) -> impl Iterator<Item = (usize, &Effect, &Track)> {
        let pairs = self.attack.effects.iter().zip(&self.tracks).enumerate();
        pairs.map(|(index, (effect, track))| (index, effect, track))
    }

    /// The time on the timeline.
    pub fn now(&self) -> f64 {
        self.playhead.authored_time(&self.attack.times)
    }

    /// The scaled seconds at which the playhead gets to `time`.
    pub fn scaled(&self, time: f64) -> f64 {
        self.playhead.scaled(time, &self.attack.times)
    }

    /// How far the playhead is through `span`, from 0 to 1.
    pub fn progress_through(&self, span: Span) -> f64 {
        let start = self.scaled(span.min);
        progress(self.playhead.elapsed - start, self.scaled(span.max) - start)
    }

    /// How full the telegraph of what happens at `time` is, once it shows. Each gives as much warning as
    /// the attack's first hit does, and at least the length of the windup.
    pub fn telegraph_progress(&self, time: f64) -> Option<f64> {
        let first = || {
            let shown = self.attack.effects.iter().filter(|it| it.on_hit().is_some() || it.heals());
            shown.filter_map(|it| Some(it.schedule.first()?.min)).fold(time, f64::min)
        };
        let end = self.scaled(time);
        let lead = match self.background {
            Some(_) => BACKGROUND_LEAD,
            None if end <= self.playhead.times[0] => end,
            None => self.scaled(first()).max(self.playhead.times[0]),
        };
        let (start, elapsed) = (end - lead.min(end), self.playhead.elapsed);
        reached(elapsed, start).then(|| progress(elapsed - start, end - start))
    }

    /// How many occurrences of an effect should have begun by now.
    pub fn started(&self, index: usize) -> u32 {
        let (schedule, track) = (&self.attack.effects[index].schedule, &self.tracks[index]);
        match track.is_stopped || schedule.beat > Some(self.playhead.beat) {
            true => 0,
            false => schedule.started_by(self.now(), track.gained),
        }
    }

    /// Whether an occurrence of an effect should have begun, and has not.
    pub fn is_due(&self, index: usize) -> bool {
        self.next(index).is_some() && self.started(index) > self.tracks[index].begun
    }

    /// The next occurrence of an effect, if it has another.
    #[inline]
    pub fn next(&self, index: usize) -> Option<Span> {
        let track = Some(&self.tracks[index]).filter(|it| !it.is_stopped)?;
        self.attack.effects[index].schedule.occurrence(track.begun, track.gained)
    }

    /// The occurrence of an effect that is under way.
    pub fn current(&self, index: usize) -> Option<Span> {
        let track = Some(&self.tracks[index]).filter(|it| it.run.is_some())?;
        self.attack.effects[index].schedule.occurrence(track.number(), track.gained)
    }

    /// Whether the time of the occurrence under way is up.
    pub fn has_run_out(&self, index: usize) -> bool {
        let (effect, Some(span)) = (&self.attack.effects[index], self.current(index)) else {
            return true;
        };
        let end = span.max.min(effect.schedule.end);
        if end >= FOR_EVER {
            return false;
        }
        let now = self.now();
        // If it ends just where a wait begins, an aim, a move by speed or what fills its beat goes on.
        let goes_on = || {
            let lingers = match &effect.action {
                Action::Move(it) => it.is_by_speed(),
                Action::Aim(_) => true,
                _ => effect.schedule.fills_beat,
            };
            let is_in_its_beat = effect.schedule.beat.is_none_or(|it| it == self.playhead.beat);
            self.wait.is_some()
                && lingers
                && is_in_its_beat
                && span.length() > 0.0
                && reached(end, now)
        };
        reached(now, end) && !goes_on()
    }

    /// Whether nothing is under way but the playhead.
    pub fn is_between_effects(&self) -> bool {
        !self.attack.summary.waits && self.tracks.iter().all(|it| it.run.is_none())
    }

    /// The seconds until its beat ends or an effect begins.
    pub fn time_to_next_change(&self) -> f64 {
        let starts = (0..self.tracks.len()).filter_map(|it| Some(self.scaled(self.next(it)?.min)));
        starts.fold(self.playhead.end_of(self.playhead.beat as usize), f64::min)
            - self.playhead.elapsed
    }

    /// Whether a timeline beside the attacks has had its first tick.
    pub fn has_begun(&self) -> bool {
        self.aim.is_some()
    }

    /// Drops what could take effect late or in another place: hits, a hold and moves.
    pub fn withdraw(&mut self) {
        self.undelivered.clear();
        self.let_go(0.0);
        for (effect, track) in self.attack.effects.iter().zip(&mut self.tracks) {
            if effect.movement().is_some() {
                track.close();
            } else if let Some(run) = &mut track.run {
                run.forget_place();
            }
        }
    }

    /// Whether every effect has had its last occurrence.
    pub fn is_spent(&self) -> bool {
        self.wait.is_none()
            && self.undelivered.is_empty()
            && self
                .effects()
                .all(|(index, _, track)| track.run.is_none() && self.next(index).is_none())
    }

    /// Whether it has a Summon or a Strike that has yet to happen for the first time, or a hit to deliver.
    pub fn owes_a_summon_or_a_strike(&self) -> bool {
        let is_owed = |(index, effect, track): (usize, &Effect, &Track)| match track.begun {
            0 => {
                (effect.summon().is_some() || effect.strike().is_some())
                    && self.next(index).is_some()
            }
            1 => effect.strike().is_some() && track.run.is_some() && !effect.schedule.fills_beat,
            _ => false,
        };
        !self.undelivered.is_empty() || self.effects().any(is_owed)
    }

    /// Whether an effect can hit now, with its strike or over the fighter's head.
    pub fn can_hit_with(&self, index: usize) -> bool {
        let (Some(effect), Some(track)) = (self.attack.effects.get(index), self.tracks.get(index))
        else {
            return false;
        };
        (effect.strike().is_some() && track.run.is_some()) || self.overhead() == Some(index)
    }

    /// The effect that hits over the fighter's head now. One on the active beat does throughout that beat.
    pub fn overhead(&self) -> Option<usize> {
        self.attack.summary.overhead.filter(|index| {
            let (effect, track) = (&self.attack.effects[*index], &self.tracks[*index]);
            let is_plain = !effect.only_if.is_set() && !track.is_stopped;
            let is_active =
                effect.schedule.beat == Some(Beat::Active) && self.playhead.beat == Beat::Active;
            self.hits_overhead
                && (track.is_in_force() || (is_plain && is_active && self.wait.is_none()))
        })
    }

    /// Whether any of its strikes can hit now.
    pub fn is_striking(&self) -> bool {
        self.attack.summary.strikes
            && self.effects().any(|(_, it, track)| track.is_in_force() && it.strike().is_some())
    }

    pub fn state(&self) -> State {
        [State::Windup, State::Active, State::Recover][self.playhead.beat as usize]
    }

    /// The seconds by which the latest tick ran past the swing's end.
    pub fn leftover(&self) -> f64 {
        (self.playhead.elapsed - self.playhead.end_of(2)).max(0.0)
    }
}
