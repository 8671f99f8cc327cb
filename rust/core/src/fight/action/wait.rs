//! Wait: holds the playhead for a random time, or until a condition holds.

use rand::Rng;

use super::swing::{Swing, Waiting};
use crate::definition::{Action, Beat, FactSet, Facts};
use crate::math::time::reached;

impl Swing {
    /// The facts that [`advance`](Self::advance) may read.
    pub fn wait_reads(&self) -> FactSet {
        if self.attack.summary.waits { self.attack.summary.reads } else { FactSet::default() }
    }

    /// Moves the playhead by as much of `delta` as no wait takes.
    pub(super) fn advance_through_waits(
        &mut self,
        delta: f64,
        facts: &dyn Facts,
        random: &mut impl Rng,
    ) {
        let earlier = self.wait;
        let (before, free) = (self.playhead.elapsed, self.wait_out(delta, facts));
        self.playhead.elapsed += free;
        if self.wait.is_none() {
            self.begin_wait(before, facts, random);
        }
        let held = delta - (self.playhead.elapsed - before);
        if held != 0.0 && (self.wait.is_some() || free != delta) {
            self.held += held;
            let wait = self.wait.or(earlier).and_then(|it| self.attack.effects.get(it.effect));
            let (now, beat) = (self.now(), wait.and_then(|it| it.schedule.beat));
            for (effect, track) in self.attack.effects.iter().zip(&mut self.tracks) {
                if track.begun > 0 && effect.schedule.repeats_in_wait_at(now, beat) {
                    track.gained += held;
                }
            }
        }
    }

    /// Whether a wait keeps `beat` from ending.
    pub(super) fn is_waiting_in(&self, beat: Beat) -> bool {
        let effect = self.wait.and_then(|it| self.attack.effects.get(it.effect));
        effect.is_some_and(|it| it.schedule.beat.is_some_and(|own| own <= beat))
    }

    /// Returns the seconds of `delta` that are left when the wait under way has had its share.
    fn wait_out(&mut self, delta: f64, facts: &dyn Facts) -> f64 {
        let Some(mut wait) = self.wait.take() else { return delta };
        let is_met = self.attack.effects.get(wait.effect).is_none_or(|it| it.until.holds(facts));
        let end =
            if is_met { wait.min_time.max(wait.elapsed).min(wait.max_time) } else { wait.max_time };
        wait.elapsed += delta;
        if reached(wait.elapsed, end) {
            return (wait.elapsed - end).max(0.0);
        }
        self.wait = Some(wait);
        0.0
    }

    /// Takes the playhead back to the first wait that it has passed since it was at `before`.
    fn begin_wait(&mut self, before: f64, facts: &dyn Facts, random: &mut impl Rng) {
        loop {
            let waits = self.effects().filter_map(|(index, effect, _)| {
                let Action::Wait(spec) = &effect.action else { return None };
                let time = self.scaled(self.next(index)?.min);
                reached(self.playhead.elapsed, time).then_some((index, effect, spec, time))
            });
            let first = waits
                .min_by(|a, b| a.3.total_cmp(&b.3).then(a.1.schedule.beat.cmp(&b.1.schedule.beat)));
            let Some((index, effect, spec, time)) = first else { return };
            let (min_time, max_time) = (spec.min_time, spec.max_time.max(spec.min_time));
            let (is_allowed, is_timed) = (effect.only_if.allows(facts), !effect.until.is_set());
            self.tracks[index].begun += 1;
            if is_allowed {
                let max_time =
                    if is_timed { random.random_range(min_time..=max_time) } else { max_time };
                let elapsed = (self.playhead.elapsed - time.max(before)).max(0.0);
                self.playhead.elapsed -= elapsed;
                self.wait = Some(Waiting { effect: index, elapsed, min_time, max_time });
                return;
            }
        }
    }
}
