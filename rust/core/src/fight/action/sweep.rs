//! Sweeps a strike from one tick to the next, so that nothing fast or thin passes through a receiver.
//!
//! A hitbox that a clip moves follows the poses that were sampled from the clip. If the rig is not
//! where those say, as in a blend or under IK, it goes straight from where it was to where it is.

use std::f64::consts::FRAC_PI_2;

use super::swing::Swing;
use crate::definition::{Carrier, HitVolume, Strike, StrikeKind, VolumePose};
use crate::fight::body::{Facing, Terrain};
use crate::math::time::reached;
use crate::math::{Coverage, Frame, Hull, Plane, Shape, nearest_on_segment};

/// The most radians that the fighter turns in one straight step of a sweep.
const STEP_ANGLE: f64 = 0.25;
/// The share of a sweep's size by which the rig may differ from the samples.
const SAMPLE_TOLERANCE: f64 = 0.08;

/// A volume's pieces in the fighter's own space, and whether they have jumped there.
type Pose<'a> = (&'a [Hull], bool);

impl Swing {
    /// What `volume` has passed through since the last tick, and whether the host has it where it is now.
    pub(super) fn sweep(
        &mut self,
        index: usize,
        strike: &Strike,
        volume: &HitVolume,
        facing: &Facing,
        terrain: &mut Terrain,
    ) -> (Vec<Hull>, bool) {
        let (plane, path) = (terrain.cx.plane, hitbox_path(volume));
        let frame = facing.frame_for(volume, plane, terrain.seen.position);
        let sampled =
            strike.sweeps.get(self.tracks[index].number() as usize).filter(|it| it.is_sampled);
        let times = sampled.map(|it| self.poses_due(index, &it.poses, terrain.cx.tick));
        let Some(run) = &mut self.tracks[index].run else { return (Vec::new(), false) };
        // A fighter that has spun round at once has swept nothing.
        let last = run.last_frame.replace(frame).filter(|it| turn(*it, frame) <= FRAC_PI_2);
        let last = last.map_or(frame, |it| Frame { is_mirrored: frame.is_mirrored, ..it });
        if volume.coverage().is_some_and(|it| !leaves_a_gap(it, last, frame, plane)) {
            return (Vec::new(), true);
        }
        let live = path.and_then(|path| terrain.world.hitbox_hulls(path));
        let live: Option<Vec<Hull>> =
            live.map(|all| all.iter().map(|it| it.map(|point| frame.to_local(point))).collect());
        let before = std::mem::replace(&mut run.last_hulls, live.clone().unwrap_or_default());
        if let Some((sweep, [passed, due])) = sampled.zip(times) {
            let swept = (std::mem::replace(&mut run.done, due as f64) as usize).clamp(1, due);
            let tolerance = sweep.coverage.bounds().size().length() * SAMPLE_TOLERANCE;
            let around =
                [passed - 1, passed.min(sweep.poses.len() - 1)].map(|it| &*sweep.poses[it].hulls);
            if live.as_ref().is_none_or(|live| lies_between(live, around, tolerance)) {
                let poses = Vec::from_iter(
                    sweep.poses[swept - 1..due].iter().map(|it| (&*it.hulls, it.is_cut)),
                );
                let is_still = last == frame && poses.windows(2).all(|it| it[0].0 == it[1].0);
                let is_needed = live.is_none() || !is_still;
                return (
                    if is_needed { between(&poses, last, frame) } else { Vec::new() },
                    live.is_some(),
                );
            }
        }
        let now = live.unwrap_or_else(|| volume.hulls(plane));
        let before = if before.len() == now.len() { &before } else { &now };
        let is_still = last == frame && *before == now;
        (
            if is_still {
                Vec::new()
            } else {
                between(&[(before, false), (&now, false)], last, frame)
            },
            true,
        )
    }

    /// How many of `poses` the playhead has passed, and how many to sweep. A strike's last tick
    /// sweeps the rest, as the next would come too late. Both are at least 1.
    fn poses_due(&self, index: usize, poses: &[VolumePose], tick: f64) -> [usize; 2] {
        let now = self.now() + self.tracks[index].gained;
        let passed = poses.partition_point(|it| reached(now, it.time)).max(1);
        let ends = |end: f64| reached(self.playhead.elapsed + tick, self.scaled(end));
        let is_last = self.wait.is_none() && self.current(index).is_some_and(|it| ends(it.max));
        [passed, if is_last { poses.len() } else { passed }]
    }

    /// What a circle that stays around the fighter has passed through since the last tick.
    pub(super) fn lasting_circle(
        &mut self,
        index: usize,
        strike: &Strike,
        facing: &Facing,
        Terrain { cx, seen, .. }: &Terrain,
    ) -> Option<Shape> {
        let StrikeKind::Circle { radius } = strike.kind else { return None };
        let lasts =
            self.current(index)?.length() > 0.0 && !strike.carrier.is_some_and(Carrier::is_flight);
        let (run, frame) = (
            self.tracks[index].run.as_mut().filter(|_| lasts)?,
            facing.frame(cx.plane, seen.position),
        );
        let last = run.last_frame.replace(frame).filter(|it| turn(*it, frame) <= FRAC_PI_2);
        let [from, to] = [last.unwrap_or(frame), frame]
            .map(|it| it.to_world(strike.offset + cx.blast_offset(radius)));
        Some(Shape::Capsule { from, to, radius })
    }
}

fn hitbox_path(volume: &HitVolume) -> Option<&str> {
    if let HitVolume::Hitbox { path, .. } = volume { Some(path) } else { None }
}

fn turn(from: Frame, to: Frame) -> f64 {
    if from.facing == to.facing { 0.0 } else { from.facing.angle_to(to.facing).abs() }
}

/// Whether a volume has gone so far between two frames that a receiver could be in neither.
fn leaves_a_gap(coverage: Coverage, from: Frame, to: Frame, plane: Plane) -> bool {
    let (step, size) = (to.to_local(from.origin).abs(), coverage.bounds().size());
    turn(from, to) > 0.0 || plane.flatten(step - size / 2.0).max_element() > 0.0
}

/// Whether each point of `live` is near the way that it takes between two poses.
fn lies_between(live: &[Hull], [before, after]: [&[Hull]; 2], tolerance: f64) -> bool {
    let ways = before.iter().zip(after).flat_map(|(from, to)| from.points.iter().zip(&to.points));
    let mut points = live.iter().flat_map(|it| &it.points).zip(ways);
    live.len() == before.len()
        && points.all(|(point, (from, to))| {
            nearest_on_segment(*from, *to, *point).distance(*point) <= tolerance
        })
}

/// What a volume passes through as it takes each of `poses`, while the fighter goes `from` one frame `to` another.
fn between(poses: &[Pose], from: Frame, to: Frame) -> Vec<Hull> {
    let last = poses.len() - 1;
    let steps = last.max((turn(from, to) / STEP_ANGLE).ceil() as usize).max(1);
    let placed = |step: usize| {
        let frame = from.lerp(to, step as f64 / steps as f64);
        poses[step * last / steps].0.iter().map(move |it| it.map(|point| frame.to_world(point)))
    };
    let sweep = |step: usize| {
        let [before, pose] = [step - 1, step].map(|it| it * last / steps);
        let start = if before != pose && poses[pose].1 { step } else { step - 1 };
        placed(start).zip(placed(step)).map(|(from, to)| from.swept_to(&to))
    };
    (1..=steps).flat_map(sweep).collect()
}
