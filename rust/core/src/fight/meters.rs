//! What fills and drains a fighter's meters: hits, attacks, time, effects and the game.

use smol_str::SmolStr;

use super::Fight;
use super::event::{CallError, Event};
use super::state::State;
use super::vitals::MeterState;
use crate::damage::IncomingHit;
use crate::definition::{Counted, Meter};
use crate::spec::has_any_tag;

/// A meter as it stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeterReading<'a> {
    /// What conditions call it.
    pub id: &'a SmolStr,
    /// From 0 to the maximum.
    pub value: f64,
    /// The most that it holds.
    pub max_value: f64,
}

impl Fight {
    /// Each of its meters.
    pub fn meters(&self) -> impl Iterator<Item = MeterReading<'_>> {
        self.meter_states().map(|(meter, state)| MeterReading {
            id: &state.id,
            value: state.value,
            max_value: meter.spec.max_value,
        })
    }

    /// The meter with this `id`.
    pub fn get_meter(&self, id: &str) -> Result<MeterReading<'_>, CallError> {
        self.meters().find(|it| it.id == id).ok_or_else(|| self.unknown_meter(id))
    }

    /// Gives the meter `id` the nearest value that it can hold.
    pub fn set_meter(&mut self, id: &str, value: f64) -> Result<(), CallError> {
        let index =
            self.meters().position(|it| it.id == id).ok_or_else(|| self.unknown_meter(id))?;
        if value.is_nan() {
            return Err(CallError::NotANumber("the value"));
        }
        self.change_meter(index, |state, meter| state.set(meter, value));
        self.announce_meters();
        Ok(())
    }

    /// An edit may have removed the meter since the effect began.
    pub(super) fn add_to_meter(&mut self, index: usize, amount: f64) {
        self.change_meter(index, |state, meter| state.add(meter, amount));
    }

    /// Counts the `amount` of a hit that has not met the guards yet.
    pub(super) fn count_damage(&mut self, hit: &IncomingHit, amount: f64) {
        for index in 0..self.state.meters.len() {
            let Meter { spec, counts, only_if, .. } = &self.phase().meters[index];
            let is_hit = match counts {
                Counted::Damage => true,
                Counted::HurtboxDamage => hit.meter == spec.id,
                Counted::HealthLost | Counted::Attacks => false,
            };
            if is_hit && has_any_tag(&spec.tags, &hit.tags) && only_if.allows(self) {
                self.add_to_meter(index, amount * spec.per_damage);
            }
        }
    }

    /// Adds `amount` to the built-in meter that counts `what`.
    pub(super) fn count(&mut self, what: Counted, amount: f64) {
        if let Some(index) = self.phase().meters.iter().position(|it| it.counts == what) {
            self.add_to_meter(index, amount);
            self.announce_meters();
        }
    }

    /// Empties the built-in meter that counts `what`.
    pub(super) fn restart_count(&mut self, what: Counted) {
        self.count(what, f64::NEG_INFINITY);
    }

    /// Empties the meters that lead up to a punish window.
    pub(super) fn restart_counts(&mut self) {
        self.restart_count(Counted::Attacks);
        self.restart_count(Counted::HealthLost);
    }

    pub(super) fn advance_meters(&mut self, delta: f64) {
        if self.state.meters.is_empty() || !self.do_meters_run() {
            return;
        }
        let phase = self.config.def.phase(self.state.phases.current);
        for (index, meter) in phase.meters.iter().enumerate() {
            if meter.spec.per_second != 0.0 || !self.state.meters[index].has_rested() {
                let rate = self.rate_of(meter);
                self.state.meters[index].advance(meter, rate, delta);
            }
        }
    }

    /// Whether time would change no meter.
    pub(super) fn are_meters_still(&self) -> bool {
        !self.do_meters_run()
            || self.meter_states().all(|(meter, it)| it.is_still(meter, self.rate_of(meter)))
    }

    pub(super) fn has_meter_news(&self) -> bool {
        !self.state.meters.is_empty()
            && self.meter_states().any(|(meter, it)| it.news(meter).is_some())
    }

    /// Tells listeners of each meter that has changed. The first tick tells them of all.
    pub(super) fn announce_meters(&mut self) {
        if self.state.meters.is_empty() || !self.has_started() {
            return;
        }
        let meters = self.config.def.phase(self.state.phases.current).meters.iter();
        for (meter, state) in meters.zip(&mut self.state.meters) {
            if let Some(news @ [value, max_value]) = state.news(meter) {
                state.announced = Some(news);
                self.events.push_back(Event::MeterChanged {
                    id: state.id.clone(),
                    value,
                    max_value,
                });
            }
        }
    }

    /// Takes it that listeners know every meter, as they do after a load.
    pub(crate) fn skip_meter_news(&mut self) {
        let count = self.events.len();
        self.announce_meters();
        self.events.truncate(count);
    }

    fn do_meters_run(&self) -> bool {
        self.state() != State::Dead && !self.role().is_waiting
    }

    fn rate_of(&self, meter: &Meter) -> f64 {
        let rate = meter.spec.per_second * meter.per_second_factor.value(self).unwrap_or(1.0);
        if rate.is_finite() { rate } else { 0.0 }
    }

    fn change_meter(&mut self, index: usize, change: impl FnOnce(&mut MeterState, &Meter)) {
        let meter = self.config.def.phase(self.state.phases.current).meters.get(index);
        if let Some((state, meter)) = self.state.meters.get_mut(index).zip(meter) {
            change(state, meter);
        }
    }

    fn meter_states(&self) -> impl Iterator<Item = (&Meter, &MeterState)> {
        self.phase().meters.iter().zip(&self.state.meters)
    }

    fn unknown_meter(&self, id: &str) -> CallError {
        let known = Vec::from_iter(self.meters().map(|it| it.id.as_str()));
        let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
        CallError::UnknownMeter { id: id.into(), known }
    }
}
