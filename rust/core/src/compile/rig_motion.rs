//! Lays what a host sampled from the rig's clips on an attack's timeline: hitboxes and root motion.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use crate::definition::{Attack, Clip, HitVolume, Sweep, VolumePose};
use crate::math::time::{TOLERANCE, progress, reached};
use crate::math::{Frame, Hull, Span};
use crate::spec::{Samples, Scene};

/// The most occurrences of one strike whose way is worked out. Later ones are swept as they run.
const MAX_SWEEPS: usize = 64;
/// The most passes of a looping clip that are followed.
const MAX_PASSES: usize = 64;

/// Each clip that the attack plays, with the stretch of the timeline that one pass of it takes.
fn passes(attack: &Attack) -> Vec<(&Clip, Span)> {
    let (mut passes, mut start) = (Vec::new(), 0.0);
    for segment in attack.chain.iter().flat_map(|chain| &chain.0) {
        let pass = segment.clip.as_ref().and_then(|it| it.length).filter(|_| segment.repeats);
        let pass = pass.unwrap_or(segment.length);
        let starts =
            (0..MAX_PASSES).map(|it| it as f64 * pass).take_while(|it| *it < segment.length);
        let spans = starts.map(|it| Span::new(it, it + pass).shifted(start));
        passes.extend(segment.clip.iter().flat_map(|clip| spans.clone().map(move |it| (clip, it))));
        start += segment.length;
    }
    let end_of = |beats: usize| attack.times[..beats].iter().sum();
    for (beat, clip) in attack.clips.iter().enumerate() {
        let (first, last) = attack.beats_sharing_clip(beat);
        let span = Span::new(end_of(first), end_of(last + 1));
        passes.extend(clip.as_ref().filter(|_| beat == first).map(|clip| (clip, span)));
    }
    passes
}

/// The `samples` of each pass, with their times on the timeline.
fn timed<'a, T>(
    attack: &'a Attack,
    samples: &'a Samples<T>,
) -> impl Iterator<Item = impl Iterator<Item = (f64, &'a T)>> {
    passes(attack).into_iter().filter_map(|(clip, span)| {
        let samples = samples.get(&clip.path)?;
        let gap = span.length() / (samples.len().max(2) - 1) as f64;
        Some(samples.iter().enumerate().map(move |(index, it)| (span.min + gap * index as f64, it)))
    })
}

/// How far the attack's clips have carried the fighter at each time. It is empty if they never do.
pub(super) fn root_motion(attack: &Attack, scene: &Scene) -> Vec<(f64, DVec3)> {
    let mut keys: Vec<(f64, DVec3)> = Vec::new();
    for pass in scene.rig.iter().flat_map(|rig| timed(attack, &rig.root_motion)) {
        let before = keys.last().map_or(DVec3::ZERO, |(_, it)| *it);
        keys.extend(pass.map(|(time, offset)| (time, before + *offset)));
    }
    keys
}

/// Where `volume` passes in each of `spans`. It is empty if the volume stays as and where it is.
pub(super) fn sweeps(
    attack: &Attack,
    volume: &HitVolume,
    spans: impl Iterator<Item = Span>,
    may_be_elsewhere: bool,
    scene: &Scene,
) -> Vec<Arc<Sweep>> {
    let hitbox =
        if let HitVolume::Hitbox { path, .. } = volume { scene.hitboxes.get(path) } else { None };
    let mut keys = Vec::new();
    for pass in hitbox.iter().flat_map(|it| timed(attack, &it.samples)) {
        keys.extend(pass.enumerate().map(|(index, (time, sample))| VolumePose {
            time,
            hulls: sample.hulls.clone(),
            is_cut: sample.is_cut || index == 0,
        }));
    }
    let spans = Vec::from_iter(spans.take(MAX_SWEEPS));
    let stays = |span: &Span| attack.travel(span.max) == DVec3::ZERO;
    if keys.is_empty() && !may_be_elsewhere && spans.iter().all(stays) {
        return Vec::new();
    }
    let at_rest: Arc<[Hull]> = volume.hulls(scene.plane).into();
    let sweep = |span: Span| {
        let sampled = poses_in(&keys, span);
        let still = |time| VolumePose { time, hulls: at_rest.clone(), is_cut: false };
        let is_sampled = sampled.is_some();
        let poses = sampled.unwrap_or_else(|| vec![still(span.min), still(span.max)]);
        let frame = |time| Frame::new(attack.travel(time) - attack.travel(span.min), DVec2::X);
        let mut frames = Vec::from_iter(Sweep::frame_times(span, u32::MAX).map(frame));
        if frames.iter().all(|it| it.origin == DVec3::ZERO) {
            frames.truncate(1);
        }
        Arc::new(Sweep::new(poses, is_sampled, frames))
    };
    spans.into_iter().map(sweep).collect()
}

/// The poses from the start of `span` to its end, unless no clip has posed the hitbox by then.
fn poses_in(keys: &[VolumePose], span: Span) -> Option<Vec<VolumePose>> {
    // `next` is the first key after `time`. A jump near an end of the span counts as outside it.
    let pose_at = |time: f64, next: usize, is_start: bool| {
        let before = &keys[next.checked_sub(1)?];
        let hulls = match keys.get(next) {
            Some(after) if !after.is_cut => {
                let share = progress(time - before.time, after.time - before.time);
                before.hulls.iter().zip(after.hulls.iter()).map(|(a, b)| a.lerp(b, share)).collect()
            }
            Some(after)
                if is_start && after.time < span.max - TOLERANCE && is_near(before, after) =>
            {
                after.hulls.clone()
            }
            _ => before.hulls.clone(),
        };
        Some(VolumePose { time, hulls, is_cut: false })
    };
    let first = keys.partition_point(|it| reached(span.min, it.time));
    let last = keys.partition_point(|it| !reached(it.time, span.max)).max(first);
    let start = pose_at(span.min, first, true);
    let end = pose_at(span.max, last, false)?;
    Some(start.into_iter().chain(keys[first..last].iter().cloned()).chain([end]).collect())
}

/// Whether two keys are neighbours in one clip, and not the ends of a stretch with no clip.
fn is_near(before: &VolumePose, after: &VolumePose) -> bool {
    const LONGEST_GAP: f64 = 0.02;
    after.time - before.time < LONGEST_GAP
}
