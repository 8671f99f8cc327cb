//! Where a swing is on its timeline.
//!
//! Effects and clips are placed in authored seconds. A phase's scales change only how fast the
//! playhead gets through each beat, so the two cannot part.

use crate::definition::{Beat, Beats};
use crate::math::time::{progress, reached};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playhead {
    /// The seconds of each beat, as the phase scaled them.
    pub times: Beats<f64>,
    /// The scaled seconds since the windup began, without waits and holds. One count for all beats
    /// carries leftover time across them.
    pub elapsed: f64,
    pub beat: Beat,
}

impl Playhead {
    /// The scaled seconds from the start of the swing to the end of `beat`.
    pub fn end_of(&self, beat: usize) -> f64 {
        self.times[..=beat].iter().sum()
    }

    /// Whether the time of `beat` is up.
    pub fn has_passed(&self, beat: Beat) -> bool {
        reached(self.elapsed, self.end_of(beat as usize))
    }

    /// How far it is through the beats `first` to `last`, from 0 to 1.
    pub fn progress_through(&self, first: usize, last: usize) -> f64 {
        let start: f64 = self.times[..first].iter().sum();
        progress(self.elapsed - start, self.end_of(last) - start)
    }

    /// Its time on a timeline whose beats were authored as `authored`. That is never past the current beat.
    pub fn authored_time(&self, authored: &Beats<f64>) -> f64 {
        let beat = self.beat as usize;
        let share =
            if self.has_passed(self.beat) { 1.0 } else { self.progress_through(beat, beat) };
        authored[..beat].iter().sum::<f64>() + share * authored[beat]
    }

    /// The scaled seconds at which it gets to the authored `time`.
    pub fn scaled(&self, mut time: f64, authored: &Beats<f64>) -> f64 {
        let mut scaled = 0.0;
        for (length, real) in authored.iter().zip(self.times) {
            if !reached(time, *length) {
                return scaled + real * if reached(0.0, time) { 0.0 } else { time / length };
            }
            (time, scaled) = (time - length, scaled + real);
        }
        scaled
    }
}
