//! A compiled Strike: what it hits with, where that passes, and what a hit does.

use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::{DVec2, DVec3};
use smol_str::SmolStr;

use crate::math::time::progress;
use crate::math::{Bounds, Coverage, Frame, Hull, Plane, Shape, Span, arc_points, lift};
use crate::spec::HitSpec;

/// The most steps in which a sweep follows the fighter.
const MOST_FRAME_STEPS: u32 = 16;

/// The straight edges along each quarter circle of an arc's hull.
const EDGES_PER_PIECE: u32 = 8;

/// What a hit does, and to whom.
#[derive(Clone, Debug, PartialEq)]
pub struct OnHit {
    /// What the designer authored, checked.
    pub spec: HitSpec,
    /// The layers that are hit, or `None` for the target's.
    pub mask: Option<u32>,
}

/// A strike that is ready to run.
#[derive(Clone, Debug, PartialEq)]
pub struct Strike {
    /// What it hits with.
    pub kind: StrikeKind,
    /// From the fighter to a circle's centre or a beam's start, in the fighter's own space.
    pub offset: DVec3,
    /// What a hit does.
    pub on_hit: OnHit,
    /// The seconds after which it can hit a receiver again, or 0 for never.
    pub rehit_interval: f64,
    /// The seconds for which it holds whoever it lands on.
    pub hold_time: f64,
    /// The most seconds between two hits of a hold.
    pub hold_interval: f64,
    /// The move that takes the fighter to some place for this strike.
    pub carrier: Option<Carrier>,
    /// Where each occurrence passes. This is empty for a volume that stays as and where it is.
    pub sweeps: Vec<Arc<Sweep>>,
}

/// What a strike hits with. Angles are radians.
#[allow(missing_docs)]
#[derive(Clone, Debug, PartialEq)]
pub enum StrikeKind {
    Volume(HitVolume),
    Circle {
        radius: f64,
    },
    /// It turns from `half_sweep` on one side of the aim to the same on the other.
    Beam {
        length: f64,
        radius: f64,
        half_sweep: f64,
    },
    /// A script does the work.
    Nothing,
}

/// The move that a strike depends on. A number is the move's index among the effects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Carrier {
    /// The strike comes during or after the move, and is telegraphed at the move's goal.
    Goal,
    /// The strike is a circle that goes off at the goal as the move ends, if the fighter has got there.
    Landing(usize),
    /// The strike is a circle that covers the path of a flight.
    Flight(usize),
}

impl Carrier {
    /// Whether the strike covers the path of a flight.
    pub fn is_flight(self) -> bool {
        matches!(self, Self::Flight(_))
    }
}

impl Strike {
    /// The hitbox or the arc that it hits with.
    pub fn volume(&self) -> Option<&HitVolume> {
        if let StrikeKind::Volume(volume) = &self.kind { Some(volume) } else { None }
    }

    /// Whether it is a swing of the fighter's own body or weapon.
    pub fn is_melee(&self) -> bool {
        matches!(self.kind, StrikeKind::Volume(_) | StrikeKind::Nothing)
    }

    /// The box around all that the volume of its first occurrence passes through, if that is known.
    pub fn coverage(&self) -> Option<Coverage> {
        let sampled = self.sweeps.first().filter(|it| it.is_sampled).map(|it| it.coverage);
        sampled.or_else(|| self.volume()?.coverage())
    }
}

/// The way that a volume takes during one occurrence of its strike.
#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    /// The volume at each of several moments. There is at least one.
    pub poses: Vec<VolumePose>,
    /// Whether the poses come from the rig's clips. Otherwise they are the volume at rest.
    pub is_sampled: bool,
    /// Where the attack's moves take the fighter meanwhile on open, level ground, from where it starts.
    pub frames: Vec<Frame>,
    /// The box around the [`hulls`](Self::hulls) of those frames.
    pub coverage: Coverage,
}

/// A volume at one moment of an attack.
#[derive(Clone, Debug, PartialEq)]
pub struct VolumePose {
    /// The time on the timeline.
    pub time: f64,
    /// Its pieces, in the fighter's own space.
    pub hulls: Arc<[Hull]>,
    /// Whether it has jumped here, and passed through nothing on the way.
    pub is_cut: bool,
}

impl Sweep {
    pub(crate) fn new(poses: Vec<VolumePose>, is_sampled: bool, frames: Vec<Frame>) -> Self {
        let sweep = Self { poses, is_sampled, frames, coverage: Self::around(&[]) };
        Self { coverage: sweep.coverage_of(&sweep.frames), ..sweep }
    }

    /// The evenly spaced times of `span` for which a sweep is given the fighter's frames: as many as
    /// make `steps`, up to a limit.
    pub(crate) fn frame_times(span: Span, steps: u32) -> impl Iterator<Item = f64> {
        let steps = if span.length() > 0.0 { steps.min(MOST_FRAME_STEPS) } else { 0 };
        (0..=steps)
            .map(move |it| span.min + span.length() * f64::from(it) / f64::from(steps.max(1)))
    }

    /// All that the volume passes through while the fighter takes each of `frames`, at even intervals.
    pub fn hulls(&self, frames: &[Frame]) -> Vec<Hull> {
        let (Some(first), Some(last), Some(steps)) =
            (self.poses.first(), self.poses.last(), frames.len().checked_sub(1))
        else {
            return Vec::new();
        };
        // Each moment is a place among the frames, with the pose then and whether that has just jumped.
        let place_of = |pose: &VolumePose| {
            progress(pose.time - first.time, last.time - first.time) * steps as f64
        };
        let mut moments = Vec::from_iter(self.poses.iter().map(|it| (place_of(it), it, it.is_cut)));
        let pose_at = |place| self.poses.iter().rfind(|it| place_of(it) <= place).unwrap_or(first);
        moments.extend((1..steps).map(|step| (step as f64, pose_at(step as f64), false)));
        moments.sort_by(|a, b| a.0.total_cmp(&b.0));
        // A fighter that turns round at once sweeps nothing on the way.
        let flips =
            |a: Frame, b: Frame| a.facing.dot(b.facing) < 0.0 || a.is_mirrored != b.is_mirrored;
        let frame_at = |place: f64| {
            let [from, to] = [place.floor(), place.ceil()].map(|it| frames[it as usize]);
            if flips(from, to) { from } else { from.lerp(to, place.fract()) }
        };
        let pairs = moments.first().into_iter().chain(&moments).zip(&moments);
        let swept = pairs.flat_map(|(before, now @ (place, pose, is_cut))| {
            let frame = frame_at(*place);
            let (place, before, _) =
                if *is_cut || flips(frame_at(before.0), frame) { now } else { before };
            let start = frame_at(*place);
            before.hulls.iter().zip(pose.hulls.iter()).map(move |(from, to)| {
                from.map(|it| start.to_world(it)).swept_to(&to.map(|it| frame.to_world(it)))
            })
        });
        swept.collect()
    }

    /// The box around those hulls.
    pub fn coverage_of(&self, frames: &[Frame]) -> Coverage {
        Self::around(&self.hulls(frames))
    }

    fn around(hulls: &[Hull]) -> Coverage {
        let bounds = hulls.iter().filter_map(Hull::bounds).reduce(Bounds::union);
        Coverage::of(bounds.unwrap_or(Bounds::between(DVec3::ZERO, DVec3::ZERO)), false)
    }
}

/// A region that is fixed to the attacker.
#[derive(Clone, Debug, PartialEq)]
pub enum HitVolume {
    /// The shapes of a hitbox in the scene.
    Hitbox {
        /// Its key in [`Scene::hitboxes`](crate::spec::Scene::hitboxes).
        path: SmolStr,
        /// The box around it at rest.
        coverage: Coverage,
        /// Whether a clip moves or resizes it.
        animated: bool,
    },
    /// A sector of the ground around the facing, between two heights.
    Arc {
        /// From its tip.
        radius: f64,
        /// Radians to each side of the facing.
        half_angle: f64,
        /// From the attacker's origin.
        heights: Span,
        /// From the attacker's origin to the tip: ahead, and to the right.
        offset: DVec2,
    },
}

impl HitVolume {
    /// The box around the volume, unless a clip moves it. An arc's leaves out any part behind its tip.
    pub fn coverage(&self) -> Option<Coverage> {
        match *self {
            Self::Hitbox { coverage, animated, .. } => (!animated).then_some(coverage),
            Self::Arc { radius, heights, offset, .. } => {
                let forward = Span::new(0.0, radius).shifted(offset.x);
                Some(Coverage { forward, half_width: radius + offset.y.abs(), heights })
            }
        }
    }

    /// The volume of an attacker at `origin`. A hitbox counts as the box around it at rest, and
    /// from the side an arc is a box too.
    pub fn shape(&self, plane: Plane, origin: DVec3, facing: DVec2) -> Shape {
        let coverage = match *self {
            Self::Hitbox { coverage, .. } => coverage,
            Self::Arc { radius, half_angle, heights, offset } if plane.has_depth() => {
                let center = Frame::new(origin, facing).to_world(lift(offset, 0.0));
                return Shape::Sector {
                    center,
                    direction: lift(facing, 0.0),
                    radius,
                    half_angle,
                    heights,
                };
            }
            Self::Arc { radius, half_angle, heights, offset } => {
                let behind = (radius * DVec2::from_angle(half_angle).x).min(0.0);
                Coverage {
                    forward: Span::new(behind, radius).shifted(offset.x),
                    half_width: 0.0,
                    heights,
                }
            }
        };
        Shape::Box { origin, facing, coverage }
    }

    /// The convex pieces of [`shape`](Self::shape), in the attacker's own space.
    pub fn hulls(&self, plane: Plane) -> Vec<Hull> {
        match self.shape(plane, DVec3::ZERO, DVec2::X) {
            Shape::Sector { center, radius, half_angle, heights, .. } => {
                let count = (2.0 * half_angle / FRAC_PI_2).ceil();
                let width = 2.0 * half_angle / count;
                let piece = |index: u32| {
                    let angles =
                        Span::new(0.0, width).shifted(f64::from(index) * width - half_angle);
                    let corners = arc_points(radius, angles, EDGES_PER_PIECE).chain([DVec2::ZERO]);
                    let column = |it| [heights.min, heights.max].map(|y| center + lift(it, y));
                    Hull { points: corners.flat_map(column).collect(), radius: 0.0 }
                };
                (0..count as u32).map(piece).collect()
            }
            Shape::Box { coverage, .. } => vec![Hull::of_box(coverage.bounds())],
            Shape::Capsule { from, to, radius } => {
                vec![Hull { points: [from, to][..].into(), radius }]
            }
        }
    }
}
