//! Clips, and timelines of clips that play one after another.

use smol_str::SmolStr;

use crate::math::time::progress;

/// A clip that the rig is known to have.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    /// Its full name in the rig.
    pub path: SmolStr,
    /// Seconds for one pass. A blend has none.
    pub length: Option<f64>,
    /// Whether it repeats.
    pub looping: bool,
    /// Whether it was named with its direction, as `punch_left` is. No other then plays in its place.
    pub has_a_direction: bool,
}

/// Seconds that a clip lasts when the rig does not have it.
pub const FALLBACK_LENGTH: f64 = 0.8;

/// One stretch of a timeline.
#[derive(Clone, Debug, PartialEq)]
pub struct Segment {
    /// What it shows, if the rig has that.
    pub clip: Option<Clip>,
    /// Seconds.
    pub length: f64,
    /// Whether the clip goes round at its own speed. Otherwise it is stretched to play once.
    pub repeats: bool,
}

impl Segment {
    /// `clip`, played once over `length` seconds.
    pub fn stretched(clip: Option<Clip>, length: f64) -> Self {
        Self { clip, length, repeats: false }
    }

    /// `clip`, played once at its own speed. Without one it lasts `fallback` seconds.
    pub fn once(clip: Option<Clip>, fallback: f64) -> Self {
        let length = clip.as_ref().and_then(|clip| clip.length).unwrap_or(fallback);
        Self::stretched(clip, length)
    }
}

/// Segments in order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Timeline(pub Vec<Segment>);

impl Timeline {
    /// Seconds in all.
    pub fn length(&self) -> f64 {
        self.0.iter().map(|segment| segment.length).sum()
    }

    /// The clip on show `time` seconds in, and how far through it is, from 0 to 1.
    pub fn at(&self, mut time: f64) -> Option<(&Clip, f64)> {
        let (last, before) = self.0.split_last()?;
        let current = before.iter().find(|segment| {
            let is_current = time < segment.length;
            time -= if is_current { 0.0 } else { segment.length };
            is_current
        });
        let segment = current.unwrap_or(last);
        let clip = segment.clip.as_ref()?;
        Some(match clip.length.filter(|length| segment.repeats && *length > 0.0) {
            Some(length) => (clip, time % length / length),
            None => (clip, progress(time, segment.length)),
        })
    }
}
