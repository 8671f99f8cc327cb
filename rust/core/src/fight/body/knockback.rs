//! Knockback: a push slides the fighter, fast at first and then slowing to a stop.

use glam::DVec3;

/// The seconds that a slide lasts.
const SLIDE_TIME: f64 = 0.2;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Knockback {
    pub slide: Option<Slide>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slide {
    pub distance_left: DVec3,
    pub time_left: f64,
}

impl Knockback {
    /// Adds `offset` to what is left of any slide, and starts its time again.
    pub fn push(&mut self, offset: DVec3) {
        let distance_left = offset + self.slide.map_or(DVec3::ZERO, |slide| slide.distance_left);
        self.slide = Some(Slide { distance_left, time_left: SLIDE_TIME });
    }

    pub fn is_sliding(&self) -> bool {
        self.slide.is_some()
    }

    pub fn stop(&mut self) {
        self.slide = None;
    }

    /// Returns the distance that the fighter slides in the next `delta` seconds.
    pub fn advance(&mut self, delta: f64) -> DVec3 {
        let Some(slide) = self.slide.take() else { return DVec3::ZERO };
        let time_left = slide.time_left - delta;
        if time_left <= 0.0 {
            return slide.distance_left;
        }
        let share_left = time_left / slide.time_left;
        let distance_left = slide.distance_left * share_left * share_left;
        self.slide = Some(Slide { distance_left, time_left });
        slide.distance_left - distance_left
    }
}
