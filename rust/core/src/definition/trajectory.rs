//! The shape of a hazard's flight, as a function of its age.
//!
//! Nothing is added up from tick to tick, so a path is the same at any tick rate. All the hazards of
//! one resource share the shape, and each only places and turns it.

use glam::{DVec2, DVec3};

use crate::math::Plane;
use crate::spec::HazardSpec;

/// The samples for each second of a flight that bends, and the most for one flight.
const SAMPLE_RATE: f64 = 120.0;
const MOST_SAMPLES: f64 = 2400.0;
/// The pixels by which a stretch may bend and still count as straight.
const STRAIGHT_ENOUGH: f64 = 0.5;
/// Below this many radians, the formula for a turn loses more than it gains.
const SMALLEST_TURN: f64 = 1e-4;

/// A flight from the origin, which starts along x and turns towards y.
#[derive(Clone, Debug, PartialEq)]
pub struct Trajectory {
    speed: f64,
    acceleration: f64,
    /// Radians a second.
    turn_rate: f64,
    /// From age 0 on. The flight after the last is worked out when asked for.
    samples: Vec<Sample>,
    samples_per_second: f64,
    /// The pull on it in the world, in pixels a second squared.
    pub gravity: DVec3,
    /// Whether there is such a pull.
    pub falls: bool,
    /// It is never faster than this.
    pub top_speed: f64,
    /// The seconds for which any stretch of it is as good as straight. It is infinite for a straight line.
    pub straight_time: f64,
}

/// One moment of a flight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    /// Where it has got to.
    pub offset: DVec2,
    /// The unit vector that it points along.
    pub heading: DVec2,
}

impl Sample {
    const START: Self = Self { offset: DVec2::ZERO, heading: DVec2::X };

    /// The sample after `seconds` of an even acceleration and an even turn.
    fn after(self, seconds: f64, speed: f64, acceleration: f64, turn_rate: f64) -> Self {
        let turn = turn_rate * seconds;
        let rotation = if turn == 0.0 { DVec2::X } else { DVec2::from_angle(turn) };
        let way = if turn.abs() < SMALLEST_TURN {
            DVec2::new(1.0, turn / 2.0) * (speed + acceleration * seconds / 2.0) * seconds
        } else {
            // The integral of the velocity, by parts.
            let ends = rotation * (speed + acceleration * seconds) - DVec2::X * speed;
            ((rotation - DVec2::X) * acceleration / turn_rate - ends.perp()) / turn_rate
        };
        Self {
            offset: self.offset + self.heading.rotate(way),
            heading: self.heading.rotate(rotation),
        }
    }
}

impl Trajectory {
    /// A straight line at an even `speed`.
    pub(crate) fn straight(speed: f64) -> Self {
        Self {
            speed,
            acceleration: 0.0,
            turn_rate: 0.0,
            samples: vec![Sample::START],
            samples_per_second: SAMPLE_RATE,
            gravity: DVec3::ZERO,
            falls: false,
            top_speed: speed.abs(),
            straight_time: f64::INFINITY,
        }
    }

    /// That of a hazard which lasts for `life` seconds.
    pub(crate) fn of(spec: &HazardSpec, life: f64, plane: Plane) -> Self {
        let HazardSpec { acceleration, speed_curve, turn_curve, .. } = spec;
        let turn_rate = spec.turn_rate.to_radians();
        let speed_at = |age: f64| spec.speed * factor(speed_curve, age / life) + acceleration * age;
        let has_curves = life > 0.0 && !(speed_curve.is_empty() && turn_curve.is_empty());
        let span = match has_curves {
            true => life,
            false if turn_rate == 0.0 => 0.0,
            false => life.min(MOST_SAMPLES / SAMPLE_RATE),
        };
        let count = (span * SAMPLE_RATE).ceil().min(MOST_SAMPLES);
        let gap = if count > 0.0 { span / count } else { SAMPLE_RATE.recip() };
        let (mut samples, mut last, mut sharpest) = (vec![Sample::START], Sample::START, 0.0);
        for age in (0..count as u32).map(|it| f64::from(it) * gap) {
            let (from, to) = (speed_at(age), speed_at(age + gap));
            let turn = turn_rate * factor(turn_curve, (age + gap / 2.0) / life);
            last = last.after(gap, from, (to - from) / gap, turn);
            samples.push(last);
            let reversal =
                if from.min(to) < 0.0 && from.max(to) >= 0.0 { (to - from) / gap } else { 0.0 };
            sharpest = f64::max(sharpest, (from.abs().max(to.abs()) * turn).abs() + reversal.abs());
        }
        let down = if plane.has_height() { DVec3::NEG_Y } else { DVec3::Z };
        let gravity = if spec.follows_floor(plane) { DVec3::ZERO } else { down * spec.gravity };
        // A flight that turns back on itself bends, too.
        let bend = sharpest + gravity.length() + (-acceleration).max(0.0);
        Self {
            speed: spec.speed,
            acceleration: *acceleration,
            turn_rate,
            samples,
            samples_per_second: gap.recip(),
            gravity,
            falls: gravity != DVec3::ZERO,
            top_speed: spec.speed.abs()
                * speed_curve.iter().fold(1.0, |most, it| it.abs().max(most))
                + (acceleration.abs() + gravity.length()) * life,
            straight_time: (8.0 * STRAIGHT_ENOUGH / bend).sqrt().max(SAMPLE_RATE.recip()),
        }
    }

    /// Where it is at `age`, apart from gravity.
    #[inline(always)]
    pub(crate) fn at(&self, age: f64) -> Sample {
        let place = age * self.samples_per_second;
        let index = place as u32 as usize;
        let Some(&[before, after]) = self.samples.get(index..=index + 1) else {
            let distance = (self.speed + self.acceleration * age / 2.0) * age;
            let straight = Sample { offset: DVec2::X * distance, heading: DVec2::X };
            return if self.samples.len() == 1 { straight } else { self.after_the_samples(age) };
        };
        let share = place - index as f64;
        Sample {
            offset: before.offset.lerp(after.offset, share),
            heading: before.heading.lerp(after.heading, share),
        }
    }

    #[cold]
    fn after_the_samples(&self, age: f64) -> Sample {
        let last = self.samples.len() - 1;
        let start = last as f64 / self.samples_per_second;
        let speed = self.speed + self.acceleration * start;
        self.samples[last].after(age - start, speed, self.acceleration, self.turn_rate)
    }

    /// The most pixels by which it strays from the straight line between two places `seconds` apart.
    pub(crate) fn sag(&self, seconds: f64) -> f64 {
        STRAIGHT_ENOUGH * (seconds / self.straight_time).powi(2)
    }

    /// Its speed, if it keeps to that and to a straight line.
    pub fn even_speed(&self) -> Option<f64> {
        let is_even = self.samples.len() == 1 && self.acceleration == 0.0 && !self.falls;
        is_even.then_some(self.speed)
    }
}

/// The value of `curve` at `share` of its length. With no curve it is 1.
fn factor(curve: &[f64], share: f64) -> f64 {
    let Some(last) = curve.len().checked_sub(1) else { return 1.0 };
    let place = share.clamp(0.0, 1.0) * last as f64;
    let [before, after] = [place as usize, place as usize + 1].map(|it| curve[it.min(last)]);
    before + (after - before) * place.fract()
}
