//! An attack that is timed by a chain of clips: the last is the release, and those before it are
//! the telegraph.

use super::validation::{Fault, Subject};
use crate::definition::{Beats, Clip, FALLBACK_LENGTH, Segment, Timeline};
use crate::spec::{AttackSpec, Scene};

/// The most times that a looping part plays.
pub const MAX_LOOPS: u32 = 64;

/// Words that end in `lp` and do not mean a loop by it.
const WORDS_IN_LP: [&str; 8] = ["alp", "gulp", "help", "kelp", "pulp", "scalp", "whelp", "yelp"];

/// Rigs name a looping part `lp`, `drake_lp` or `swinglp`.
fn is_loop(clip: &str) -> bool {
    let last_word = clip.rsplit(|it: char| !it.is_alphabetic()).next().unwrap_or(clip);
    clip.ends_with("lp") && !WORDS_IN_LP.iter().any(|word| word.eq_ignore_ascii_case(last_word))
}

pub(super) struct Chain {
    pub timeline: Timeline,
    pub times: Beats<f64>,
    /// Seconds into the attack at which each pass of a looping part ends.
    pub loop_ends: Vec<f64>,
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
    let (mut timeline, mut loop_ends) = (Timeline::default(), Vec::new());
    for token in telegraph {
        let (segment, is_loop) = (segment(token), is_loop(token));
        for _ in 0..if is_loop { loops } else { 1 } {
            timeline.0.push(segment.clone());
            loop_ends.extend(is_loop.then(|| timeline.length()));
        }
    }
    let (lead, release) = (timeline.length(), segment(release));
    let times = [
        lead + start * release.length,
        (end - start) * release.length,
        (1.0 - end) * release.length,
    ];
    timeline.0.push(release);
    Some(Chain { timeline, times, loop_ends })
}
