//! An attack that is timed by a chain of clips: the last is the release, and those before it are
//! the telegraph.

use super::validation::{Fault, Subject};
use crate::definition::{Beats, Clip, FALLBACK_LENGTH, Segment, Timeline};
use crate::math::Span;
use crate::spec::{AttackSpec, Scene, Timing};

/// The most times that a looping part plays.
pub const MAX_LOOPS: u32 = 64;

/// Words that end in `lp` and do not mean a loop by it.
const WORDS_IN_LP: [&str; 8] = ["alp", "gulp", "help", "kelp", "pulp", "scalp", "whelp", "yelp"];

/// Rigs name a looping part `lp`, `drake_lp` or `swinglp`.
fn is_loop(clip: &str) -> bool {
    let last_word = clip.rsplit(|it: char| !it.is_alphabetic()).next().unwrap_or(clip);
    clip.ends_with("lp") && !WORDS_IN_LP.iter().any(|word| word.eq_ignore_ascii_case(last_word))
}

/// Whether `spec` is timed by a chain that has a looping part.
pub(super) fn has_loop(spec: &AttackSpec) -> bool {
    spec.timing == Timing::Chain && spec.chain.iter().rev().skip(1).any(|it| is_loop(it))
}

pub(super) struct Chain {
    pub timeline: Timeline,
    pub times: Beats<f64>,
    /// The stretch of the attack that each pass of a looping part takes.
    pub loops: Vec<Span>,
}

/// An empty chain is a mistake, and gives none.
pub(super) fn compile(spec: &AttackSpec, scene: &Scene, subject: &mut Subject) -> Option<Chain> {
    let Some((release, telegraph)) = spec.chain.split_last() else {
        subject.add(Fault::EmptyChain);
        return None;
    };
    let (mut start, mut end) = (spec.window_start, spec.window_end);
    if !(0.0 <= start && start <= end && end <= 1.0) {
        subject.add(Fault::BadWindow { start, end });
        (start, end) = (AttackSpec::DEFAULT.window_start, AttackSpec::DEFAULT.window_end);
    }
    let loops = subject.count("chain_loops", spec.chain_loops, MAX_LOOPS);
    let mut segment =
        |token| Segment::once(Clip::find(scene, "chain", token, subject), FALLBACK_LENGTH);
    let (mut timeline, mut passes) = (Timeline::default(), Vec::new());
    for token in telegraph {
        let (segment, is_loop) = (segment(token), is_loop(token));
        for _ in 0..if is_loop { loops } else { 1 } {
            let start = timeline.length();
            timeline.0.push(segment.clone());
            passes.extend(is_loop.then(|| Span::new(start, timeline.length())));
        }
    }
    let (lead, release) = (timeline.length(), segment(release));
    let times = [
        lead + start * release.length,
        (end - start) * release.length,
        (1.0 - end) * release.length,
    ];
    timeline.0.push(release);
    Some(Chain { timeline, times, loops: passes })
}
