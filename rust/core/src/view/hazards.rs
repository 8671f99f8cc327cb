//! What there is to see of the hazards. A host that draws thousands takes them by the batch.

use glam::DVec3;

use super::mark::{Mark, MarkKind};
use crate::definition::{Attack, Effect, Hazard};
use crate::fight::Fight;
use crate::hazard::{Group, Instance, MOST_IDS, Status, arc_height};
use crate::math::time::progress;
use crate::math::{Plane, Shape};
use crate::spec::Flight;

/// The size of what a lob throws, as a share of its blast.
const BALL_SHARE: f64 = 0.2;
/// The pixels of a capsule that is too short to see, and only tells which way a round hazard flies.
const POINTER: f64 = 0.25;

/// The hazards that one effect has made, which all look alike.
#[derive(Clone, Copy)]
pub struct HazardBatch<'a> {
    /// What their marks stand for.
    pub kind: MarkKind,
    /// The attack that they belong to.
    pub attack: &'a Attack,
    /// What they are.
    pub hazard: &'a Hazard,
    effect: &'a Effect,
    instances: &'a [Instance],
    plane: Plane,
}

/// One hazard, as it is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HazardPose {
    /// The id of its mark.
    pub id: u64,
    /// Its middle, or the start of its length.
    pub position: DVec3,
    /// The unit vector that it points along.
    pub direction: DVec3,
    /// Its size.
    pub radius: f64,
    /// From `position` to the end of its length, as far as walls allow.
    pub reach: DVec3,
    /// Pixels above `position` at which to draw it.
    pub altitude: f64,
    /// The seconds since it was armed.
    pub age: f64,
}

impl HazardPose {
    /// The space that it takes.
    pub fn shape(&self, kind: MarkKind) -> Shape {
        let is_round_shot = kind == MarkKind::Shot && self.reach == DVec3::ZERO;
        let reach = if is_round_shot { self.direction * POINTER } else { self.reach };
        Shape::Capsule { from: self.position, to: self.position + reach, radius: self.radius }
    }
}

impl Fight {
    /// The hazards, batch by batch.
    pub fn hazard_batches(&self) -> impl Iterator<Item = HazardBatch<'_>> {
        let plane = self.config.def.plane;
        self.state.hazards.groups.iter().filter_map(move |Group { source, instances, .. }| {
            let (attack, effect, hazard) = (&*source.attack, source.effect()?, source.hazard()?);
            Some(HazardBatch { kind: kind_of(hazard), attack, effect, hazard, instances, plane })
        })
    }

    /// A value that changes whenever the hazards have to be drawn again. What comes of a hit waits for
    /// the next tick.
    pub fn hazard_revision(&self) -> (u64, bool) {
        (self.hazard_revision, self.state.hazards.is_empty())
    }
}

fn kind_of(hazard: &Hazard) -> MarkKind {
    match hazard.flight {
        Flight::Arcs => MarkKind::Lob,
        _ if hazard.spec.thickness > 0.0 => MarkKind::Zone,
        Flight::Stays if hazard.spec.length > 0.0 => MarkKind::Beam,
        Flight::Stays if hazard.pierces() => MarkKind::Zone,
        Flight::Stays if hazard.is_trap() => MarkKind::Trap,
        Flight::Stays | Flight::Flies => MarkKind::Shot,
    }
}

impl<'a> HazardBatch<'a> {
    /// Each hazard that is past its warning.
    #[inline]
    pub fn poses(&self) -> impl Iterator<Item = HazardPose> {
        self.shown().map(|it| self.pose(it))
    }

    /// The same poses if the hazards are round and do not arc. This is several times as fast.
    #[inline]
    pub fn round_poses(&self) -> Option<impl Iterator<Item = HazardPose>> {
        self.is_round().then(|| self.shown().map(|it| self.round_pose(it)))
    }

    /// The same hazards as they were `seconds` earlier, had they and their owner kept their course.
    pub fn earlier_poses(&self, seconds: f64) -> impl Iterator<Item = HazardPose> {
        self.shown().map(move |it| {
            let (trajectory, age) = (&self.hazard.trajectory, (it.age - seconds).max(0.0));
            let position = it.position + it.path.at(trajectory, age)
                - it.path.at(trajectory, it.flight_time());
            let earlier = self.pose(&Instance { age, position, details: None, ..*it });
            let length =
                self.hazard.spec.length - it.details.as_ref().map_or(0.0, |it| it.cut_length);
            HazardPose { reach: earlier.reach.clamp_length_max(length.max(0.0)), ..earlier }
        })
    }

    /// The mark of the hazard in `pose`.
    pub fn mark(&self, pose: &HazardPose) -> Mark<'a> {
        let mark = self.plain_mark(
            self.kind,
            pose.id,
            pose.shape(self.kind),
            progress(pose.age, self.hazard.life),
        );
        Mark { altitude: pose.altitude, color: Some(self.hazard.spec.look.color), ..mark }
    }

    /// Calls `show` with the marks on the floor that go with them: warnings, and the shadows of those in an arc.
    pub(super) fn floor_marks(&self, show: &mut impl FnMut(Mark<'a>)) {
        let Hazard { spec, flight, trajectory, life, .. } = self.hazard;
        if spec.warn_time == 0.0 && *flight != Flight::Arcs {
            return;
        }
        for it in self.instances.iter().filter(|it| it.status == Status::Live) {
            let warned = it.age + spec.warn_time;
            let telegraph = |shape, time| {
                self.plain_mark(MarkKind::Telegraph, it.id, shape, progress(warned, time))
            };
            match (flight, it.details.as_ref().map_or(&[][..], |it| &it.warning)) {
                (Flight::Arcs, _) => {
                    let landing = Shape::disc(
                        self.plane.flatten(it.path.at(trajectory, *life)),
                        self.hazard.radius_at(*life),
                    );
                    if spec.hit_height == 0.0 && !spec.harmless {
                        show(telegraph(landing, spec.warn_time + life));
                    }
                    if it.is_armed() && !it.is_hidden {
                        show(Mark {
                            kind: MarkKind::Shadow,
                            altitude: 0.0,
                            color: None,
                            ..self.mark(&self.pose(it))
                        });
                    }
                }
                _ if it.is_armed() => {}
                (_, []) => show(telegraph(it.shape(self.hazard, self.plane), spec.warn_time)),
                (_, shapes) => {
                    for (piece, lane) in (0..).zip(lanes(shapes)) {
                        show(Mark {
                            id: it.id + piece * MOST_IDS,
                            lane,
                            ..telegraph(lane[0], spec.warn_time)
                        });
                    }
                }
            }
        }
    }

    #[inline]
    fn shown(&self) -> impl Iterator<Item = &'a Instance> + use<'a> {
        self.instances
            .iter()
            .filter(|it| it.status != Status::Ended && !it.is_hidden && it.is_armed())
    }

    fn is_round(&self) -> bool {
        self.hazard.flight != Flight::Arcs && self.hazard.spec.length == 0.0
    }

    #[inline(always)]
    fn round_pose(&self, it: &Instance) -> HazardPose {
        let (hazard, age) = (self.hazard, it.flight_time());
        HazardPose {
            id: it.id,
            position: it.position,
            direction: it.path.direction(&hazard.trajectory, age),
            radius: hazard.radius_at(age),
            reach: DVec3::ZERO,
            altitude: 0.0,
            age,
        }
    }

    #[inline]
    fn pose(&self, it: &Instance) -> HazardPose {
        let (hazard, plain) = (self.hazard, self.round_pose(it));
        if self.is_round() {
            return plain;
        } else if hazard.flight != Flight::Arcs {
            let shape = it.shape(hazard, self.plane);
            return HazardPose {
                position: shape.origin(),
                reach: shape.end() - shape.origin(),
                ..plain
            };
        }
        let landing = it.path.at(&hazard.trajectory, hazard.life);
        let position = self.plane.flatten(it.position.with_y(landing.y));
        let altitude = it.position.y + arc_height(hazard, it.age) - position.y;
        let radius = plain.radius
            * if hazard.spec.hit_height == 0.0 && !hazard.spec.harmless { BALL_SHARE } else { 1.0 };
        HazardPose { position, altitude, radius, ..plain }
    }

    fn plain_mark(&self, kind: MarkKind, id: u64, shape: Shape, progress: f64) -> Mark<'a> {
        Mark {
            effect: Some(self.effect),
            hazard: Some(self.hazard),
            ..Mark::new(kind, id, self.attack, shape, progress)
        }
    }
}

/// `shapes` in runs, in which each is a capsule that starts where the one before ends.
pub(super) fn lanes(shapes: &[Shape]) -> impl Iterator<Item = &[Shape]> {
    shapes.chunk_by(
        |a, b| matches!(b, Shape::Capsule { from, .. } if *from == a.end() && *from != a.origin()),
    )
}
