//! What comes between attacks: the intro, the place in a combo, and the disengage.

use std::f64::consts::FRAC_PI_3;
use std::sync::Arc;

use glam::DVec2;
use rand::Rng;

use crate::definition::Attack;
use crate::fight::body::Course;
use crate::fight::context::Context;
use crate::spec::{RhythmSpec, Selector};

/// The most radians by which a disengage starts off from straight away.
const DISENGAGE_SPREAD: f64 = FRAC_PI_3;
/// The most radians a second by which it curves.
const DISENGAGE_DRIFT: f64 = 0.4;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rhythm {
    /// Whether the intro has played, or is no longer owed.
    pub introduced: bool,
    /// The attack that has just ended, and whether it landed. A cancelled one leads to no combo.
    pub ended: Option<(Option<Arc<Attack>>, bool)>,
    /// The follow-ups made in a row.
    pub combo: u32,
}

impl Rhythm {
    /// Starts afresh for a new moveset.
    pub fn restart(&mut self) {
        *self = Self { introduced: true, ..Self::default() };
    }

    /// Notes that an attack begins, as the first of a combo.
    pub fn note_start(&mut self) {
        (self.ended, self.combo) = (None, 0);
    }

    /// Notes that the attack that has just begun is a follow-up, after `earlier` others in a row.
    pub fn note_follow_up(&mut self, earlier: u32) {
        self.combo = earlier + 1;
    }

    pub fn take_ended(&mut self) -> Option<(Option<Arc<Attack>>, bool)> {
        self.ended.take()
    }

    /// Returns whether the intro is still owed, which it is only once.
    pub fn take_intro(&mut self) -> bool {
        !std::mem::replace(&mut self.introduced, true)
    }
}

/// How the fighter walks off after an attack, roughly along `away`. A gem caster has delays of its
/// own, and does not disengage.
pub fn disengage(cx: &Context, away: DVec2, random: &mut impl Rng) -> Option<Course> {
    let RhythmSpec { disengage_time_min: min, disengage_time_max: max, selector, .. } =
        cx.phase.spec.rhythm;
    let curves = if cx.plane.has_depth() { 1.0 } else { 0.0 };
    let mut roll = |min: f64, max: f64| random.random_range(min..=max);
    (max > 0.0 && selector != Selector::Gems).then(|| Course::Disengage {
        until: roll(min, max) * cx.traits.cooldown_multiplier,
        heading: DVec2::from_angle(roll(-DISENGAGE_SPREAD, DISENGAGE_SPREAD) * curves).rotate(away),
        drift: roll(-DISENGAGE_DRIFT, DISENGAGE_DRIFT) * curves,
    })
}
