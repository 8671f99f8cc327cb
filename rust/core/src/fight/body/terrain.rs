//! What the floors, walls and ceilings allow a fighter that leaves the ground or plans a way over it.

use glam::DVec3;

use crate::fight::context::Context;
use crate::fight::observation::Observation;
use crate::math::{ground, lift};
use crate::world::World;

/// The body sizes that a flyer keeps under a ceiling.
const CEILING_GAP: f64 = 1.0 / 8.0;
/// The body sizes between two looks at the ground. It is a slope if it rises or falls by no more than that.
const STRIDE: f64 = 1.0;
/// Beyond this many strides, the ground is taken to be level.
const MOST_STRIDES: usize = 128;

/// The world, as seen by one fighter on one tick.
pub struct Terrain<'a> {
    pub cx: &'a Context<'a>,
    pub seen: &'a Observation,
    pub world: &'a mut dyn World,
}

impl Terrain<'_> {
    pub fn floor_under(&mut self, point: DVec3) -> Option<DVec3> {
        self.world.floor_under(self.cx.plane, point)
    }

    /// As far towards `goal` as the fighter could walk in a straight line and have room to stand.
    pub fn walkable_towards(&mut self, goal: DVec3) -> DVec3 {
        let (from, eye) = (self.seen.position, self.cx.eye());
        let goal = self.along_slopes(from, goal);
        let reached = self.world.towards(from + eye, goal + eye, self.cx.body.radius * 1.5) - eye;
        let standing_room = [1.0, 0.75, 0.5, 0.25].into_iter().find_map(|share| {
            let point = self.along_slopes(from, from.lerp(reached, share));
            self.has_standing_room(point).then_some(point)
        });
        standing_room.unwrap_or(from)
    }

    /// About where a fighter that is moved by `step` ends: short of walls and, if it `may_walk` and
    /// starts on a floor, along the slopes and short of ledges.
    pub fn slide(&mut self, from: DVec3, step: DVec3, may_walk: bool) -> DVec3 {
        let (body, plane, resting) = (self.cx.body, self.cx.plane, self.resting_offset().y);
        let Some(way) = step.try_normalize() else { return from };
        // From this high, a slope within one stride is no wall.
        let head = self.cx.eye().lerp(
            plane.flatten(DVec3::Y * body.heights.max),
            if step.y == 0.0 { 0.8 } else { 0.0 },
        );
        let stride = if plane.has_height() {
            (body.heights.length() / 2.0).max(self.stride())
        } else {
            step.length()
        };
        let strides = (step.length() / stride).ceil().min(MOST_STRIDES as f64);
        let (mut here, part) = (from, step / strides);
        let (ahead, mut walks) = (lift(ground(way).normalize_or_zero(), 0.0), None);
        for _ in 0..strides as usize {
            let (nose, length) = (here + head, ground(part).length());
            let wall = self.world.wall_between(nose, nose + ahead * (length + body.radius));
            let across = wall.map_or(length, |it| (it - body.radius).max(0.0));
            let mut next =
                self.seen.confine(here + ahead * across + DVec3::Y * part.y, body.radius);
            if plane.has_height() {
                let tolerance = self.stride() + across;
                let mut standing =
                    |at: DVec3| Some(self.floor_under(at.with_y(here.y) + head)?.y + resting);
                let is_near = |height: &f64| (height - here.y).abs() <= tolerance;
                let walks = *walks.get_or_insert_with(|| {
                    may_walk && step.y == 0.0 && standing(here).is_some_and(|it| is_near(&it))
                });
                next.y = match (standing(next), walks) {
                    (Some(height), true) if is_near(&height) => height,
                    (_, true) if !self.cx.traits.walks_off_ledges => return here,
                    (height, _) => height.map_or(next.y, |it| it.max(next.y)),
                };
            }
            here = next;
        }
        here
    }

    /// Whether `position` has room for the fighter, and a floor somewhere below.
    pub fn has_standing_room(&mut self, position: DVec3) -> bool {
        self.world.has_room(position) && self.floor_under(position + self.cx.eye()).is_some()
    }

    /// `place`, as high above the floor under it as a fighter at `other` is above its own floor.
    pub fn level_with(&mut self, other: DVec3, place: DVec3) -> DVec3 {
        let floors = [other + self.cx.eye(), place].map(|it| self.floor_under(it));
        let [Some(from), Some(to)] = floors else { return place.with_y(other.y) };
        place.with_y(other.y + to.y - from.y)
    }

    /// The altitude nearest to `wanted` at which the fighter flies over `base` clear of ground and ceiling.
    pub fn flying_altitude(&mut self, base: DVec3, wanted: f64) -> f64 {
        let below = self.floor_under(base.with_y(self.seen.position.y) + self.cx.eye());
        let depth = below.map_or(0.0, |floor| floor.y - (base.y + self.cx.body.heights.min));
        // If there is room to stand at `base`, the fighter is over a roof and not a hill.
        let hill = if depth > 0.0 && !self.has_standing_room(base) { depth } else { 0.0 };
        hill + self.headroom(base + DVec3::Y * hill, (wanted - hill).max(0.0))
    }

    /// How far the fighter can rise from `position`, up to `wanted`. Top-down there are no ceilings.
    pub fn headroom(&mut self, position: DVec3, wanted: f64) -> f64 {
        if !self.cx.plane.has_height() {
            return wanted;
        }
        let (eye, head) = (self.cx.eye(), self.cx.body.heights.max + CEILING_GAP * self.cx.size());
        let ceiling =
            self.world.wall_between(position + eye, position + DVec3::Y * (head + wanted));
        ceiling.map_or(wanted, |distance| (eye.y + distance - head).clamp(0.0, wanted))
    }

    /// `goal`, at the height to which the slopes on the way would take the fighter. Ledges do not count.
    pub fn along_slopes(&mut self, from: DVec3, goal: DVec3) -> DVec3 {
        let start = self.floor_under(from + self.cx.eye()).filter(|_| self.cx.plane.has_height());
        let Some(start) = start else { return goal.with_y(from.y) };
        let stride = self.stride();
        let strides = (ground(goal - from).length() / stride).ceil() as usize;
        let end = (0..strides.min(MOST_STRIDES)).fold(start, |here, _| {
            let next = here.move_towards(goal.with_y(here.y), stride);
            let floor = self.floor_under(next + DVec3::Y * stride);
            floor.filter(|floor| next.y - floor.y <= stride).unwrap_or(next)
        });
        goal.with_y(from.y + end.y - start.y)
    }

    fn stride(&self) -> f64 {
        STRIDE * self.cx.size()
    }
}
