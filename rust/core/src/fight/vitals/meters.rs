//! The values of a fighter's meters.

use smol_str::SmolStr;

use crate::definition::Meter;
use crate::math::time::reached;

/// The share of a meter that rounding may leave over, so that ten hits of 0.1 fill one of 1.
const TOLERANCE: f64 = 1e-9;

#[derive(Clone, Debug, PartialEq)]
pub struct MeterState {
    pub id: SmolStr,
    pub value: f64,
    /// The seconds until its `per_second` applies again. Below 0, it is owed that many.
    pub rest: f64,
    /// Whether it has been touched since the last tick. It then keeps its value for the next, so that
    /// rules see a meter that a hit has just filled.
    pub is_fresh: bool,
    /// The value and the maximum that listeners last heard of.
    pub announced: Option<[f64; 2]>,
}

impl MeterState {
    pub fn new(Meter { spec, .. }: &Meter) -> Self {
        Self {
            id: spec.id.clone(),
            value: spec.start_value,
            rest: 0.0,
            is_fresh: false,
            announced: None,
        }
    }

    /// Gives it the nearest value that `meter` allows, and starts its rest afresh.
    pub fn set(&mut self, meter: &Meter, value: f64) {
        (self.value, self.rest, self.is_fresh) = (within(meter, value), meter.spec.rest_time, true);
    }

    pub fn add(&mut self, meter: &Meter, amount: f64) {
        if amount != 0.0 {
            self.set(meter, self.value + amount);
        }
    }

    /// Lets `delta` seconds pass, in which it gains `rate` a second once it has rested.
    pub fn advance(&mut self, meter: &Meter, rate: f64, delta: f64) {
        self.rest -= delta;
        if std::mem::take(&mut self.is_fresh) {
            return;
        }
        let seconds = -self.rest;
        self.rest = self.rest.max(0.0);
        if !reached(0.0, seconds) {
            self.value = (self.value + rate * seconds).clamp(0.0, meter.spec.max_value);
        }
    }

    /// Whether only its rate would change it now.
    pub fn has_rested(&self) -> bool {
        self.rest == 0.0 && !self.is_fresh
    }

    /// Whether time would leave it as it is, at this `rate`.
    pub fn is_still(&self, meter: &Meter, rate: f64) -> bool {
        self.rest == 0.0
            && (rate <= 0.0 || self.value == meter.spec.max_value)
            && (rate >= 0.0 || self.value == 0.0)
    }

    /// Its value and its maximum, unless listeners know them.
    pub fn news(&self, meter: &Meter) -> Option<[f64; 2]> {
        Some([self.value, meter.spec.max_value]).filter(|it| Some(*it) != self.announced)
    }
}

/// One state for each of `meters`. Each keeps the value that its id had in `old`.
pub fn fit_meters(old: &[MeterState], meters: &[Meter]) -> Vec<MeterState> {
    let fitted = |meter: &Meter| match old.iter().find(|it| it.id == meter.spec.id) {
        Some(old) => {
            MeterState { value: old.value.clamp(0.0, meter.spec.max_value), ..old.clone() }
        }
        None => MeterState::new(meter),
    };
    meters.iter().map(fitted).collect()
}

fn within(meter: &Meter, value: f64) -> f64 {
    match meter.spec.max_value {
        max if value >= max * (1.0 - TOLERANCE) => max,
        max if value > (max * TOLERANCE).min(TOLERANCE) => value,
        _ => 0.0,
    }
}
