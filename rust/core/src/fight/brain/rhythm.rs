//! What comes between attacks: the disengage, and the fatigue or knockdown that opens a punish window.

use std::f64::consts::FRAC_PI_3;
use std::sync::Arc;

use glam::DVec2;
use rand::Rng;

use crate::definition::Attack;
use crate::fight::action::Swing;
use crate::fight::body::Course;
use crate::fight::context::Context;
use crate::fight::state::State;
use crate::spec::{RhythmSpec, Selector};

/// The most radians by which a disengage starts off from straight away.
const DISENGAGE_SPREAD: f64 = FRAC_PI_3;
/// The most radians a second by which it curves.
const DISENGAGE_DRIFT: f64 = 0.4;
/// The damage that rounding may leave short, so that ten hits of 0.1 reach a `break_damage` of 1.
const BREAK_TOLERANCE: f64 = 1e-9;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rhythm {
    /// Whether the intro has played, or is no longer owed.
    pub introduced: bool,
    /// The attack that has just ended, and whether it landed. A cancelled one leads to no combo.
    pub ended: Option<(Option<Arc<Attack>>, bool)>,
    /// The follow-ups made in a row.
    pub combo: u32,
    /// The attacks made and the damage taken since the last punish window.
    pub attacks_made: u32,
    pub damage_taken: f64,
}

impl Rhythm {
    /// Starts the counts afresh for a new moveset.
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

    /// A landing does not count towards fatigue, or one rest could lead to the next.
    pub fn note_end(&mut self, swing: &Swing, is_complete: bool) {
        self.attacks_made = self.attacks_made.saturating_add(u32::from(!swing.is_landing));
        self.ended = Some((is_complete.then(|| swing.attack.clone()), swing.landed));
    }

    pub fn take_ended(&mut self) -> Option<(Option<Arc<Attack>>, bool)> {
        self.ended.take()
    }

    /// Returns whether the intro is still owed, which it is only once.
    pub fn take_intro(&mut self) -> bool {
        !std::mem::replace(&mut self.introduced, true)
    }

    pub fn clear_fatigue(&mut self) {
        self.attacks_made = 0;
    }

    /// Whether the fighter has made enough attacks to be tired.
    pub fn is_fatigued(&self, spec: &RhythmSpec) -> bool {
        spec.fatigue_attacks > 0 && self.attacks_made >= spec.fatigue_attacks
    }

    /// Counts damage towards a knockdown, and returns whether it brings one on.
    pub fn take(&mut self, amount: f64, state: State, spec: &RhythmSpec) -> bool {
        if spec.break_damage == 0.0
            || matches!(state, State::Intro | State::Punish | State::Relocate)
        {
            return false;
        }
        self.damage_taken += amount;
        self.damage_taken >= spec.break_damage - BREAK_TOLERANCE
    }

    pub fn note_punish_window(&mut self) {
        (self.attacks_made, self.damage_taken, self.ended) = (0, 0.0, None);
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
