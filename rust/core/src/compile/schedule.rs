//! Places an effect on its timeline.

use smallvec::SmallVec;

use super::validation::{Fault, Subject};
use crate::definition::{Beat, Beats, Occurrences, Schedule};
use crate::math::Span;
use crate::math::time::reached;
use crate::spec::{AUTO, EffectBeat, ScheduleSpec};

/// The most times that an effect is repeated by number.
pub const MAX_REPEATS: u32 = 1000;
/// The least seconds between the repeats of an effect that repeats for the rest of its beat.
const SHORTEST_GAP: f64 = 0.001;

/// The parts of a timeline that effects are placed in.
pub(super) struct Layout<'a> {
    pub times: Beats<f64>,
    /// Each pass of each looping clip of a chain.
    pub loops: &'a [Span],
    /// Whether it is the timeline of a phase or of a script's effect, which is all one beat.
    pub is_background: bool,
}

impl Layout<'_> {
    fn span_of(&self, beat: Beat) -> Span {
        let start: f64 = self.times[..beat as usize].iter().sum();
        Span::new(start, start + self.times[beat as usize])
    }
}

pub(super) fn compile(when: &ScheduleSpec, layout: &Layout, subject: &mut Subject) -> Schedule {
    let beat = match when.beat {
        _ if layout.is_background => None,
        EffectBeat::Attack => None,
        EffectBeat::Windup | EffectBeat::EachLoop => Some(Beat::Windup),
        EffectBeat::Active => Some(Beat::Active),
        EffectBeat::Recover => Some(Beat::Recover),
    };
    let end = layout.span_of(Beat::Recover).max;
    let is_in_loops = beat.is_some() && when.beat == EffectBeat::EachLoop;
    let whole = [beat.map_or(Span::new(0.0, end), |beat| layout.span_of(beat))];
    let parts = if is_in_loops { layout.loops } else { &whole };
    if parts.is_empty() {
        subject.add(Fault::NoLoop);
    }
    let (is_endless, fills_beat) = (when.repeat == -1, when.duration == AUTO);
    let count = match u32::try_from(when.repeat) {
        Ok(count @ 1..=MAX_REPEATS) => count,
        _ if is_endless => MAX_REPEATS,
        _ => {
            subject.add(Fault::BadRepeat { count: when.repeat, limit: MAX_REPEATS });
            1
        }
    };
    let needs_a_gap = (is_endless && when.repeat_every < SHORTEST_GAP)
        || (layout.is_background && count > 1 && when.repeat_every == AUTO);
    let mut gap = Some(when.repeat_every).filter(|it| *it != AUTO);
    if needs_a_gap {
        let (value, default) = (when.repeat_every, ScheduleSpec::DEFAULT.repeat_every);
        subject.add(Fault::BadNumber {
            field: "repeat_every",
            value,
            wanted: "of 0.001 or more",
            default,
        });
        gap = Some(default);
    }
    if when.from_end && layout.is_background {
        subject.add(Fault::NoEnd);
    }

    let mut spans = SmallVec::<[Span; 1]>::new();
    for part in parts {
        let first = match when.from_end && !layout.is_background {
            true => (part.max - when.start).max(0.0),
            false => part.min + when.start,
        };
        let every = gap.unwrap_or((part.max - first).max(0.0) / f64::from(count.max(2) - 1));
        let span = |number: u32| {
            let start = first + every * f64::from(number);
            let next = if number + 1 < count { start + every } else { end };
            let until = if fills_beat { part.max } else { start + when.duration };
            Span::new(start, until.min(next).min(end).max(start))
        };
        if !reached(end, first) {
            subject.add(Fault::StartsPastTheEnd { start: first, end });
        } else if is_endless && !is_in_loops {
            let occurrences = Occurrences::Endless { first: span(0), every, before: part.max };
            let end = if fills_beat { part.max } else { end };
            return Schedule { beat, occurrences, fills_beat, repeats_in_waits: true, end };
        } else {
            let fits = |it: &Span| {
                if is_endless { !reached(it.min, part.max) } else { reached(end, it.min) }
            };
            let before = spans.len();
            spans.extend((0..count).map(span).take_while(fits));
            let made = (spans.len() - before) as u32;
            if made < count && !is_endless {
                subject.add(Fault::RepeatsPastTheEnd { count, made, end });
            }
        }
    }
    spans.sort_by(|a, b| a.min.total_cmp(&b.min));
    let repeats_in_waits = count > 1 && gap.is_some() && !is_in_loops;
    Schedule { beat, occurrences: Occurrences::Listed(spans), fills_beat, repeats_in_waits, end }
}
