//! When an effect happens on its timeline, in authored seconds.

use smallvec::SmallVec;

use crate::math::Span;
use crate::math::time::{TOLERANCE, reached};

/// The seconds that a timeline with no end lasts: over thirty years.
pub(crate) const FOR_EVER: f64 = 1e9;

/// One of the three parts of an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Beat {
    /// The telegraph.
    Windup,
    /// The part in which an attack usually hits.
    Active,
    /// The player's opening.
    Recover,
}

/// The stretches of the timeline in which an effect runs, in order. Each is an occurrence.
#[derive(Clone, Debug, PartialEq)]
#[repr(u8)] // A plain tag is quicker to read than one in a field.
pub enum Occurrences {
    /// A known number of them.
    Listed(SmallVec<[Span; 1]>),
    /// As many as start before a time. A wait makes room for more.
    Endless {
        /// The first of them.
        first: Span,
        /// The seconds from one start to the next.
        every: f64,
        /// The end of the beat.
        before: f64,
    },
}

/// When an effect happens.
#[derive(Clone, Debug, PartialEq)]
pub struct Schedule {
    /// The beat that its times count from, unless that is the whole attack. It never starts earlier.
    pub beat: Option<Beat>,
    /// Each time that it happens.
    pub occurrences: Occurrences,
    /// Whether it lasts for the rest of its beat.
    pub fills_beat: bool,
    /// Whether its repeats go on during a wait.
    pub repeats_in_waits: bool,
    /// The time by which it is over, whatever it has left to do.
    pub end: f64,
}

impl Schedule {
    /// An effect that never happens.
    pub fn never() -> Self {
        let occurrences = Occurrences::Listed(SmallVec::new());
        Self { beat: None, occurrences, fills_beat: false, repeats_in_waits: false, end: 0.0 }
    }

    /// An effect that happens once, as its timeline starts.
    pub(crate) fn at_once() -> Self {
        Self { occurrences: Occurrences::Listed([Span::default()].into()), ..Self::never() }
    }

    /// Occurrence `number`, counted from 0, after waits in which the repeats have `gained` seconds.
    pub fn occurrence(&self, number: u32, gained: f64) -> Option<Span> {
        match self.occurrences {
            Occurrences::Listed(ref spans) => {
                spans.get(number as usize).map(|it| it.shifted(-gained))
            }
            Occurrences::Endless { first, every, before } => {
                let span = first.shifted(f64::from(number) * every - gained);
                (number == 0 || !reached(span.min, before)).then_some(span)
            }
        }
    }

    /// Whether its repeats go on during a wait at `time`, which belongs to `beat`.
    pub fn repeats_in_wait_at(&self, time: f64, beat: Option<Beat>) -> bool {
        let is_over = matches!(self.occurrences, Occurrences::Endless { before, .. } if reached(time, before));
        self.repeats_in_waits && (!is_over || (beat.is_some() && beat == self.beat))
    }

    /// The first occurrence.
    pub fn first(&self) -> Option<Span> {
        self.occurrence(0, 0.0)
    }

    /// How many occurrences have started by `time`.
    pub fn started_by(&self, time: f64, gained: f64) -> u32 {
        match self.occurrences {
            Occurrences::Listed(ref spans) => {
                spans.partition_point(|it| reached(time + gained, it.min)) as u32
            }
            Occurrences::Endless { first, .. } if !reached(time + gained, first.min) => 0,
            Occurrences::Endless { first, every, before } => {
                let latest = (time + TOLERANCE).min(before - TOLERANCE) + gained;
                (((latest - first.min) / every) as u32).saturating_add(1)
            }
        }
    }

    /// Every occurrence, if there is no wait.
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        (0..u32::MAX).map_while(|number| self.occurrence(number, 0.0))
    }
}
