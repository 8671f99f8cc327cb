//! What a fighter has noticed, for its conditions. They are tested between ticks too, so it remembers.

use glam::DVec3;
use rand::Rng;

use super::body::{Facing, Terrain};
use super::context::Context;
use super::observation::Observation;
use crate::definition::{Fact, FactSet};
use crate::math::{Extent, lift};

/// The share of its height within which a body counts as standing on the floor below it.
const FLOOR_GAP: f64 = 0.05;
/// The share of its radius by which a wall or a ledge may be beyond a fighter's body, and be just ahead.
const JUST_AHEAD: f64 = 0.25;
/// The least pixels that either comes to.
const LEAST_GAP: f64 = 2.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Senses {
    pub target: Option<SensedTarget>,
    pub footing: Footing,
    /// A number from 0 to 1 that is drawn on each tick.
    pub random: f64,
    /// What has happened in this attack or state.
    pub landed_hit: bool,
    pub damage_taken: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SensedTarget {
    pub position: DVec3,
    /// In pixels a second.
    pub velocity: DVec3,
    /// From the fighter's origin to the target's along the ground, and from feet to feet in height.
    pub offset: DVec3,
}

/// What takes ray casts to find out. Each stays false unless a condition reads it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Footing {
    pub on_floor: bool,
    pub target_on_floor: bool,
    pub at_wall: bool,
    pub at_ledge: bool,
}

impl Senses {
    /// Takes in one tick. It last saw this target `since` seconds ago, or else the target has no velocity yet.
    pub fn notice(
        &mut self,
        cx: &Context,
        seen: &Observation,
        since: Option<f64>,
        reads: FactSet,
        random: &mut impl Rng,
    ) {
        let last = self.target.zip(since);
        self.target = seen.target.map(|target| {
            let rise = target.extent.heights.min - cx.body.heights.min;
            SensedTarget {
                position: target.position,
                velocity: last
                    .map_or(DVec3::ZERO, |(it, since)| (target.position - it.position) / since),
                offset: cx.plane.flatten(target.position - seen.position + DVec3::Y * rise),
            }
        });
        if reads.has(Fact::Random) {
            self.random = random.random();
        }
    }

    /// Starts the counts of a new attack or state.
    pub fn restart(&mut self) {
        (self.landed_hit, self.damage_taken) = (false, 0.0);
    }
}

impl Footing {
    pub fn is_read(reads: FactSet) -> bool {
        [Fact::OnFloor, Fact::TargetOnFloor, Fact::AtWall, Fact::AtLedge]
            .into_iter()
            .any(|it| reads.has(it))
    }

    /// `altitude` is how high a top-down fighter is drawn.
    pub fn of(facing: &Facing, altitude: f64, reads: FactSet, terrain: &mut Terrain) -> Self {
        let Terrain { cx, seen, .. } = *terrain;
        let (eye, has_height) = (seen.position + cx.eye(), cx.plane.has_height());
        let ahead = lift(facing.in_plane(cx.plane), 0.0)
            * (cx.body.radius * (1.0 + JUST_AHEAD)).max(cx.body.radius + LEAST_GAP);
        let at_wall = (reads.has(Fact::AtWall) || reads.has(Fact::AtLedge))
            && (terrain.world.wall_between(eye, eye + ahead).is_some()
                || seen.bounds.is_some_and(|it| it.confine(eye + ahead, 0.0) != eye + ahead));
        let on_floor = (reads.has(Fact::OnFloor) || reads.has(Fact::AtLedge))
            && if has_height {
                stands(seen.position, *cx.body, seen.on_floor, terrain)
            } else {
                altitude <= 0.0
            };
        let target = seen.target.filter(|_| reads.has(Fact::TargetOnFloor));
        let target_on_floor =
            target.is_some_and(|it| !has_height || stands(it.position, it.extent, false, terrain));
        // A slope of up to 45° is no ledge.
        let deepest =
            cx.eye().y - cx.body.heights.min + ahead.length() + cx.body.radius + LEAST_GAP;
        let at_ledge = reads.has(Fact::AtLedge)
            && (has_height && on_floor && !at_wall)
            && terrain.world.footing_below(eye + ahead).is_none_or(|it| it > deepest);
        Self { on_floor, target_on_floor, at_wall, at_ledge }
    }
}

/// Whether a `body` at `position` has the floor just under its middle or a side. On a slope a body that
/// `has_landed` is farther above it, but the host still says so after a teleport.
fn stands(position: DVec3, body: Extent, has_landed: bool, terrain: &mut Terrain) -> bool {
    let gap = (body.heights.length() * FLOOR_GAP).max(LEAST_GAP)
        + if has_landed { body.radius } else { 0.0 };
    let (middle, reach) = (position + body.middle(), body.heights.length() / 2.0 + gap);
    let sides = [DVec3::ZERO, DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z].into_iter();
    let mut sides = sides.take(if terrain.cx.plane.has_depth() { 5 } else { 3 });
    sides.any(|side| {
        let from = middle + side * body.radius * 0.9;
        terrain.world.wall_between(from, from - DVec3::Y * reach).is_some()
    })
}
