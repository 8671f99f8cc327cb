//! The places on a fight's charts that a designer can drag, and what a drag sets.

use crate::Definition;
use crate::definition::Attack;
use crate::math::Span;
use crate::spec::{AttackSpec, Timing};

/// Thresholds snap to whole percents.
const STEPS_OF_HEALTH: f64 = 100.0;
/// In steps. It keeps a limit that lies on a step from rounding to the next.
const SLACK: f64 = 1e-6;

/// A point on an axis that stands for one field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DragHandle {
    /// The field that it sets.
    pub field: &'static str,
    /// Where it is.
    pub at: f64,
    /// Where it may go.
    limits: Span,
    /// The place at which the field is 0, and the length of axis for each 1 of it.
    origin: f64,
    unit: f64,
    /// It snaps to this many steps for each 1 of the axis, counted from `anchor`.
    steps: f64,
    anchor: f64,
    /// The most that the field takes. Rounding must not carry a share of a clip past 1.
    ceiling: f64,
}

impl DragHandle {
    /// The end of `beat` on a time axis with `tick_rate` ticks a second, unless a clip decides it.
    /// A number lengthens its beat and pushes the later ones; a chain's window moves within its clip.
    pub fn beat_end(
        spec: &AttackSpec,
        attack: &Attack,
        beat: usize,
        tick_rate: f64,
    ) -> Option<Self> {
        let end_of = |beat: usize| attack.times[..=beat].iter().sum::<f64>();
        let (at, tick) = (end_of(beat), tick_rate.recip());
        if let Some(chain) = attack.chain.as_ref().filter(|_| spec.timing == Timing::Chain) {
            let unit = Some(chain.0.last()?.length).filter(|length| *length > 0.0)?;
            let origin = chain.length() - unit;
            let (field, limits) = match beat {
                0 => ("window_start", Span::new(origin, end_of(1) - tick)),
                1 => ("window_end", Span::new(end_of(0) + tick, end_of(2))),
                _ => return None,
            };
            return Some(Self {
                origin,
                unit,
                ceiling: 1.0,
                ..Self::plain(field, at, limits, tick_rate)
            });
        }
        let has_length = attack.clips[beat].as_ref().is_some_and(|clip| clip.length.is_some())
            || (beat == 2 && attack.chain.is_some());
        let origin = attack.times[..beat].iter().sum::<f64>();
        let limits = Span::new(origin + if beat == 1 { tick } else { 0.0 }, f64::INFINITY);
        let field = ["windup_time", "active_time", "recover_time"][beat];
        let handle = Self { origin, anchor: origin, ..Self::plain(field, at, limits, tick_rate) };
        (spec.timing != Timing::Clips || !has_length).then_some(handle)
    }

    /// The ends of an attack's range, in whole pixels. An enemy's own swing has only the far one.
    pub fn range_ends(spec: &AttackSpec, attack: &Attack) -> impl Iterator<Item = Self> + use<> {
        let (Span { min, max }, [reach, _]) = (attack.range, spec.field_names());
        let near = Self::plain("min_range", min, Span::new(0.0, max - 1.0), 1.0);
        let far = Self::plain(reach, max, Span::new(min + 1.0, f64::INFINITY), 1.0);
        (!spec.built_in).then_some(near).into_iter().chain([far])
    }

    /// The share of health at which the phase in `slot` starts, if one does. It stays between its
    /// neighbours.
    pub fn threshold(def: &Definition, slot: usize) -> Option<Self> {
        let at = def.phase(slot).entry.health_ratio?;
        let above = def.thresholds().filter(|it| *it > at).fold(1.0, f64::min);
        let below = def.thresholds().filter(|it| *it < at).fold(0.0, f64::max);
        let limits = Span::new(below, above).grown(-0.5 / STEPS_OF_HEALTH);
        Some(Self::plain("enter_at_health_ratio", at, limits, STEPS_OF_HEALTH))
    }

    /// The field's value with the handle dragged to `place`. It has none if there is no room to move.
    pub fn value_at(&self, place: f64) -> Option<f64> {
        let in_steps = |place: f64| (place - self.anchor) * self.steps;
        let least = (in_steps(self.limits.min) - SLACK).ceil();
        let most = (in_steps(self.limits.max) + SLACK).floor();
        let steps = (least <= most).then(|| in_steps(place).round().clamp(least, most))?;
        let value = (self.anchor - self.origin + steps / self.steps) / self.unit;
        Some(value.clamp(0.0, self.ceiling).abs())
    }

    fn plain(field: &'static str, at: f64, limits: Span, steps: f64) -> Self {
        Self {
            field,
            at,
            limits,
            origin: 0.0,
            unit: 1.0,
            steps,
            anchor: 0.0,
            ceiling: f64::INFINITY,
        }
    }
}
