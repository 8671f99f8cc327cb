//! What the floors, walls and ceilings allow a fighter that leaves the ground or plans a way over it.

use glam::DVec3;

use super::{Fight, Observation};
use crate::math::{Zone, ground};
use crate::world::World;

/// Pixels that a flyer keeps under a ceiling.
const CEILING_GAP: f64 = 4.0;
/// Pixels between two looks at the ground. It is a slope if it rises or falls by no more than that.
const STRIDE: f64 = 32.0;
/// Beyond this many strides, the ground is taken to be level.
const MOST_STRIDES: usize = 128;

impl Fight {
    /// As far towards `goal` as it could walk in a straight line and have room to stand.
    pub(super) fn walkable_towards(
        &self,
        goal: DVec3,
        seen: &Observation,
        world: &mut impl World,
    ) -> DVec3 {
        let (from, eye) = (seen.position, self.eye());
        let goal = self.along_slopes(from, goal, world);
        let reached = world.towards(from + eye, goal + eye, self.def.body.radius * 1.5) - eye;
        let standing_room = [1.0, 0.75, 0.5, 0.25].into_iter().find_map(|share| {
            let point = self.along_slopes(from, from.lerp(reached, share), world);
            self.could_stand_at(point, world).then_some(point)
        });
        standing_room.unwrap_or(from)
    }

    /// Whether `position` has room for it, and a floor somewhere below.
    pub(super) fn could_stand_at(&self, position: DVec3, world: &mut impl World) -> bool {
        world.has_room(position)
            && world.floor_under(self.def.plane, position + self.eye()).is_some()
    }

    /// `place`, as high above the floor under it as a fighter at `model` is above its own.
    pub(super) fn level_with(&self, model: DVec3, place: DVec3, world: &mut impl World) -> DVec3 {
        let floors = [model + self.eye(), place].map(|it| world.floor_under(self.def.plane, it));
        let [Some(own), Some(other)] = floors else { return place.with_y(model.y) };
        place.with_y(model.y + other.y - own.y)
    }

    /// The altitude nearest to `wanted` at which it flies over `base` clear of ground and ceiling.
    pub(super) fn flying_altitude(
        &self,
        base: DVec3,
        wanted: f64,
        seen: &Observation,
        world: &mut impl World,
    ) -> f64 {
        let (plane, feet) = (self.def.plane, base.y + self.def.body.heights.min);
        let below = world.floor_under(plane, base.with_y(seen.position.y) + self.eye());
        let depth = below.map_or(0.0, |floor| floor.y - feet);
        // With room to stand there, what it flies over is a roof and not a hill.
        let hill = if depth > 0.0 && !self.could_stand_at(base, world) { depth } else { 0.0 };
        hill + self.headroom(base + DVec3::Y * hill, (wanted - hill).max(0.0), world)
    }

    /// How far it can rise from `position`, up to `wanted`. Top-down there are no ceilings.
    pub(super) fn headroom(&self, position: DVec3, wanted: f64, world: &mut impl World) -> f64 {
        if !self.def.plane.has_height() {
            return wanted;
        }
        let (eye, head) = (self.eye(), self.def.body.heights.max + CEILING_GAP);
        let ceiling = world.wall_between(position + eye, position + DVec3::Y * (head + wanted));
        ceiling.map_or(wanted, |distance| (eye.y + distance - head).clamp(0.0, wanted))
    }

    /// From its origin to the centre of a blast of `radius` around it.
    pub(super) fn blast_offset(&self, radius: f64) -> DVec3 {
        self.def.plane.flatten(DVec3::Y * self.def.body.blast_height(radius))
    }

    /// What an attack hits besides its own volume when the target stands on the fighter's head.
    pub(super) fn overhead_zone(&self, position: DVec3) -> Zone {
        let body = self.def.body;
        Zone::disc(position + DVec3::Y * body.heights.max, body.radius + CEILING_GAP)
    }

    /// From its origin to the middle of its body, where a line of sight clears the floor.
    pub(super) fn eye(&self) -> DVec3 {
        self.def.plane.flatten(DVec3::Y * self.def.body.heights.middle())
    }

    /// `goal`, at the height to which the slopes on the way would take it. Ledges do not count.
    pub(super) fn along_slopes(&self, from: DVec3, goal: DVec3, world: &mut impl World) -> DVec3 {
        let plane = self.def.plane;
        let start = world.floor_under(plane, from + self.eye()).filter(|_| plane.has_height());
        let Some(start) = start else { return goal.with_y(from.y) };
        let strides = (ground(goal - from).length() / STRIDE).ceil() as usize;
        let end = (0..strides.min(MOST_STRIDES)).fold(start, |here, _| {
            let next = here.move_towards(goal.with_y(here.y), STRIDE);
            let floor = world.floor_under(plane, next + DVec3::Y * STRIDE);
            floor.filter(|floor| next.y - floor.y <= STRIDE).unwrap_or(next)
        });
        goal.with_y(from.y + end.y - start.y)
    }
}
