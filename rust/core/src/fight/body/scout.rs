//! The questions about floors and clear ways that a jump or a path is worked out from.

use glam::DVec3;
use smallvec::SmallVec;

use crate::fight::context::Context;
use crate::math::{Bounds, ground};
use crate::world::{Obstacle, Probe, World};

/// The smallest y of a normal that a fighter can stand on. That is a slope of just over 45°.
pub const FLOOR_NORMAL: f64 = 0.69;
/// How far the steepest walkable slope falls for each pixel along it.
pub const STEEPEST_SLOPE: f64 = 1.05;
/// The body sizes that a way keeps above a floor, so that standing on it is not running into it.
const SKIN: f64 = 1.0 / 16.0;
/// The most floors above each other that are looked at.
const MOST_FLOORS: usize = 5;

/// A point of a floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Floor {
    pub point: DVec3,
    /// If it can move, the pixels a second at which it does.
    pub velocity: Option<DVec3>,
    /// The pixels that it rises for each pixel along it.
    pub slope: f64,
    pub is_one_way: bool,
}

pub type Floors = SmallVec<[Floor; 2]>;

pub struct Scout<'a> {
    pub cx: &'a Context<'a>,
    pub world: &'a mut dyn World,
    /// The fighter's arena, and the centre of its leash.
    pub bounds: Option<Bounds>,
    pub home: DVec3,
    /// Whether the host may answer from memory.
    pub may_recall: bool,
    /// How many questions have been asked.
    pub probes: u32,
}

impl Scout<'_> {
    /// The pixels between two places that are looked at.
    pub fn cell(&self) -> f64 {
        self.cx.body.radius.max(self.cx.size() / 2.0)
    }

    pub fn skin(&self) -> f64 {
        SKIN * self.cx.size()
    }

    /// Where the fighter's origin is when it stands on `floor`. On a slope, a box stands on a corner.
    pub fn standing_on(&self, floor: &Floor) -> DVec3 {
        floor.point + DVec3::Y * (self.cx.body.radius * floor.slope - self.cx.body.heights.min)
    }

    /// Whether the arena and the leash let the fighter go to `point`.
    pub fn may_go_to(&self, point: DVec3) -> bool {
        let (leash, radius) = (self.cx.traits.leash_radius, self.cx.body.radius);
        self.bounds.is_none_or(|it| ground(it.confine(point, radius)) == ground(point))
            && (leash == 0.0 || ground(point - self.home).length() <= leash)
    }

    /// The floors from `top` downwards, as far as the first that is no higher than `lowest`.
    pub fn floors(&mut self, top: DVec3, lowest: f64) -> Floors {
        let (mut floors, mut from) = (Floors::new(), top);
        for _ in 0..MOST_FLOORS {
            let Some(hit) = self.ask(Probe::Floor(from)) else { break };
            let Obstacle { normal, velocity, is_one_way, .. } = hit;
            let point = from - DVec3::Y * hit.distance;
            let slope = ground(normal).length() / normal.y;
            floors.extend((normal.y >= FLOOR_NORMAL).then_some(Floor {
                point,
                velocity,
                slope,
                is_one_way,
            }));
            if point.y <= lowest {
                break;
            }
            // Under a solid floor, another needs room for the body.
            let gap = if is_one_way { self.skin() } else { self.cx.body.heights.length() };
            from = point - DVec3::Y * gap.max(self.skin());
        }
        floors
    }

    pub fn floor_under(&mut self, point: DVec3) -> Option<Floor> {
        self.floors(point, f64::INFINITY).pop()
    }

    /// What the body would run into on its way between two places of its origin.
    pub fn obstacle(&mut self, from: DVec3, to: DVec3) -> Option<Obstacle> {
        let skin = if self.cx.flies() { 0.0 } else { self.skin() };
        let [from, to] = [from, to].map(|it| self.cx.plane.flatten(it + DVec3::Y * skin));
        (from != to).then(|| self.ask(Probe::Body(from, to)))?
    }

    /// Whether nothing but a slope is in the way.
    pub fn can_walk(&mut self, from: DVec3, to: DVec3) -> bool {
        self.obstacle(from, to).is_none_or(|it| it.normal.y >= FLOOR_NORMAL)
    }

    fn ask(&mut self, probe: Probe) -> Option<Obstacle> {
        self.probes += 1;
        match self.may_recall {
            true => self.world.recall(probe, self.cx.body),
            false => self.world.probe(probe, self.cx.body),
        }
    }
}
