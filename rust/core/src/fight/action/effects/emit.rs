//! Emit: releases hazards, and shows where they will go.

use super::EffectRunner;
use crate::definition::Emit;
use crate::fight::event::Event;
use crate::hazard::{Release, Source};
use crate::math::time::TOLERANCE;
use crate::spec::Origin;
use crate::world::WALL_MEMORY;

/// The most repeats of a spinning Emit that its telegraph covers.
const MOST_SPINS: u32 = 360;

impl EffectRunner<'_> {
    /// Shows the lanes of hazards that will leave the fighter. One with a warning shows its own.
    pub(super) fn prepare_emit(&mut self, index: usize, emit: &Emit) {
        let Emit { spec, hazard, .. } = emit;
        let is_known = spec.origin == Origin::Own
            && spec.place.scatter == 0.0
            && self.swing.background.is_none();
        if !is_known || !spec.telegraph || hazard.spec.warn_time > 0.0 || hazard.spec.harmless {
            return;
        }
        // Lanes that start as they did are traced again only in case a wall has moved.
        let time = self.swing.playhead.elapsed + self.swing.held;
        let period = |time: f64| (time / WALL_MEMORY) as u64;
        if period(time) != period(time - self.terrain.cx.tick - TOLERANCE) {
            self.swing.tracks[index].path.clear();
        }
        if self.is_telegraph_seen(&self.swing.attack.effects[index]) {
            self.as_it_will_be(index, |this| this.trace_lanes(index, emit));
        }
    }

    fn trace_lanes(&mut self, index: usize, emit: &Emit) {
        let (aim, number) = (self.aim(), self.swing.tracks[index].begun);
        let fan = self.placer().fan(emit, aim, number, None);
        if self.swing.tracks[index].path[..] == [fan.from, fan.aim] {
            return;
        }
        let schedule = &self.swing.attack.effects[index].schedule;
        // Repeats that do not spin all take the lanes of the next.
        let later = (1..MOST_SPINS).take_while(|it| {
            emit.spec.spin != 0.0 && schedule.occurrence(number.saturating_add(*it), 0.0).is_some()
        });
        let repeats = 1 + later.count() as u32;
        self.swing.tracks[index].telegraph = self.placer().lanes(emit, fan, repeats);
        self.swing.tracks[index].path = [fan.from, fan.aim].into();
    }

    pub(super) fn emit(&mut self, index: usize, emit: &Emit) {
        let swing = &*self.swing;
        // Hazards start from when they were due, unless a condition has held them back for longer than a tick.
        let since_due =
            swing.current(index).map(|it| swing.playhead.elapsed - swing.scaled(it.min));
        let release = Release {
            source: Source::new(swing.attack.clone(), index),
            swing_id: Some(if swing.background.is_some() { 0 } else { self.swing_id }),
            number: swing.tracks[index].number(),
            late: since_due
                .filter(|it| (0.0..1.5 * self.terrain.cx.tick).contains(it))
                .unwrap_or(0.0),
            aim: self.aim(),
        };
        if !emit.spec.muzzle_path.is_empty() {
            return self.hazards.at_muzzles.push(release);
        }
        let (mut placer, hazards) = self.placer_and_hazards();
        if !placer.release(release, None, hazards) {
            self.events.push_back(Event::TooManyHazards);
        }
    }
}
