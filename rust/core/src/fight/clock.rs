//! The fighter's own clock, which a hit-stop holds.

use crate::math::time::TOLERANCE;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clock {
    /// Whether the first tick has run.
    pub started: bool,
    /// The seconds of fight so far.
    pub time: f64,
    /// The seconds that the latest tick lasted.
    pub tick: f64,
    /// The seconds of hit-stop that are left.
    pub hit_stop: f64,
}

impl Clock {
    /// Notes that a tick runs, and returns whether it is the first.
    pub fn start(&mut self) -> bool {
        !std::mem::replace(&mut self.started, true)
    }

    /// Lets `delta` seconds pass, and returns how many of them were not in a hit-stop.
    pub fn advance(&mut self, delta: f64) -> f64 {
        let fight_delta = delta - self.hit_stop;
        self.hit_stop = (-fight_delta).max(0.0);
        if fight_delta < TOLERANCE {
            return 0.0;
        }
        (self.time, self.tick) = (self.time + fight_delta, fight_delta);
        fight_delta
    }

    /// Starts a hit-stop. Overlapping ones do not add up.
    pub fn stop_for(&mut self, seconds: f64) {
        self.hit_stop = self.hit_stop.max(seconds);
    }
}
