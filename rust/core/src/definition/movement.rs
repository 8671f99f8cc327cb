//! A compiled Move, and how far it is known to carry the fighter.

use glam::{DVec2, DVec3};

use super::schedule::{Occurrences, Schedule};
use crate::math::time::progress;
use crate::math::{Span, ground, lift};
use crate::spec::{Goal, MoveSpec};

/// A move that is ready to run.
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    /// What the designer authored, checked.
    pub spec: MoveSpec,
    /// How it finds its way.
    pub kind: MoveKind,
    /// The pixels from the target's origin at which it stops, if it stops for the target.
    pub stop_short: Option<f64>,
}

/// How a move finds its way.
#[derive(Clone, Debug, PartialEq)]
pub enum MoveKind {
    /// Along the facing or the aim, as that is on each tick.
    Steered,
    /// To a place that it picks as it starts.
    Placed,
    /// Through the air along several places.
    Flight,
    /// As the clips do: each time on the timeline, with how far they have carried the fighter by then.
    RootMotion(Vec<(f64, DVec3)>),
}

impl Move {
    /// How far the fighter may go along `way`. A move stops for a target in its path, and runs past
    /// one that has stepped aside.
    pub fn room_along(&self, way: DVec3, to_target: Option<DVec2>) -> f64 {
        let way = if way.y == 0.0 { ground(way) } else { ground(way).normalize_or_zero() };
        let room = self.stop_short.zip(to_target).and_then(|(gap, offset)| {
            (offset.dot(way) >= 0.0 && offset.perp_dot(way).abs() <= gap)
                .then(|| (offset.dot(way) - gap).max(0.0))
        });
        room.unwrap_or(f64::INFINITY)
    }
    /// The way that it leads, if it has no place to go to, for a fighter with this `facing` and `aim`.
    pub fn direction(&self, facing: DVec2, aim: DVec3) -> DVec3 {
        match self.spec.goal {
            Goal::Aim => aim,
            Goal::Back => -lift(facing, 0.0),
            _ => lift(facing, 0.0),
        }
    }

    /// Whether it has a speed, and so no distance to finish.
    pub fn is_by_speed(&self) -> bool {
        let has_speed = self.spec.speed > 0.0 || self.spec.speed_scale > 0.0;
        has_speed
            && !self.spec.teleport
            && matches!(self.kind, MoveKind::Steered | MoveKind::Placed)
    }

    /// Whether its goal is a place in the world, and not a direction.
    pub fn has_a_place(&self) -> bool {
        !matches!(self.spec.goal, Goal::Forward | Goal::Back | Goal::Aim | Goal::RootMotion)
    }

    /// The share of the way that is done after `share` of the time.
    pub fn eased(&self, share: f64) -> f64 {
        let curve = &self.spec.curve;
        let Some(last) = curve.len().checked_sub(1) else { return share };
        let place = share.clamp(0.0, 1.0) * last as f64;
        let [before, after] = [place.floor(), place.ceil()].map(|it| curve[it as usize]);
        before + (after - before) * place.fract()
    }

    /// How far the clips have carried the fighter by `time`, in its own space.
    pub fn root_at(&self, time: f64) -> DVec3 {
        let MoveKind::RootMotion(keys) = &self.kind else { return DVec3::ZERO };
        let next = keys.partition_point(|(at, _)| *at <= time);
        match (next.checked_sub(1).map(|it| keys[it]), keys.get(next)) {
            (Some((start, from)), Some((end, to))) => {
                from.lerp(*to, progress(time - start, end - start))
            }
            (before, _) => before.map_or(DVec3::ZERO, |(_, last)| last),
        }
    }

    /// How far the move has carried the fighter over the ground by `time`, in its own space. That is
    /// not known for a move whose length depends on the target or on the phase.
    pub fn travel(&self, schedule: &Schedule, time: f64) -> Option<DVec3> {
        let Occurrences::Listed(spans) = &schedule.occurrences else { return None };
        let spec = &self.spec;
        let ahead = if spec.goal == Goal::Back { DVec3::NEG_X } else { DVec3::X };
        let of_one = |span: &Span| {
            let until = time.min(span.max);
            match self.kind {
                MoveKind::RootMotion(_) => {
                    (self.root_at(until) - self.root_at(span.min)).with_y(0.0)
                }
                _ if self.is_by_speed() => ahead * spec.speed * (until - span.min),
                _ if spec.teleport => ahead * spec.distance,
                _ => ahead * spec.distance * self.eased(progress(until - span.min, span.length())),
            }
        };
        let is_known = !self.has_a_place() && spec.speed_scale == 0.0;
        is_known.then(|| spans.iter().take_while(|it| it.min <= time).map(of_one).sum())
    }
}
