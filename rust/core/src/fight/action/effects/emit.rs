//! Emit: releases hazards, and shows where they will go.

use super::EffectRunner;
use crate::definition::Emit;
use crate::fight::event::Event;
use crate::hazard::{Release, Source};
use crate::spec::Origin;

/// The most repeats of a spinning Emit that its telegraph covers.
const MOST_SPINS: u32 = 360;

impl EffectRunner<'_> {
    /// Shows the lanes of hazards that will leave the fighter. One with a warning shows its own.
    pub(super) fn prepare_emit(&mut self, index: usize, emit: &Emit) {
        let Emit { spec, hazard, .. } = emit;
        let is_known = spec.origin == Origin::Own
            && spec.place.scatter == 0.0
            && self.swing.background.is_none();
        if is_known && spec.telegraph && hazard.spec.warn_time == 0.0 && !hazard.spec.harmless {
            self.as_it_will_be(index, |this| {
                let (aim, number) = (this.aim(), this.swing.tracks[index].begun);
                let schedule = &this.swing.attack.effects[index].schedule;
                // Repeats that do not spin all take the lanes of the next.
                let later = (1..MOST_SPINS).take_while(|it| {
                    spec.spin != 0.0
                        && schedule.occurrence(number.saturating_add(*it), 0.0).is_some()
                });
                let numbers = number..number.saturating_add(1 + later.count() as u32);
                this.swing.tracks[index].telegraph = this.placer().lanes(emit, aim, numbers);
            });
        }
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
