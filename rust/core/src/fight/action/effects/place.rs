//! The one way in which a Move, an Emit and a Summon name a place.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};
use rand::Rng;
use rand_pcg::Pcg32;

use super::EffectRunner;
use crate::fight::body::{Body, Terrain};
use crate::hazard::Hazards;
use crate::math::{Frame, Plane, ground, lift};
use crate::spec::{Origin, Pick, PlaceSpec};
use crate::world::{Anchor, SPOT_HEIGHT};

/// On the way to a spot, the most times that a slope is climbed, and the body sizes that each has to gain.
const MOST_CLIMBS: usize = 64;
const SHORTEST_TREAD: f64 = 7.0 / 32.0;

/// Finds places for an effect of the fighter, or of one of its hazards.
pub struct Placer<'a> {
    pub terrain: Terrain<'a>,
    pub body: &'a mut Body,
    pub random: &'a mut Pcg32,
    /// The space of whichever runs the effect, and its middle.
    pub frame: Frame,
    pub middle: DVec3,
    /// The pixels ahead of the fighter that stand in for a missing target.
    pub reach: f64,
}

impl EffectRunner<'_> {
    pub(super) fn placer(&mut self) -> Placer<'_> {
        self.placer_and_hazards().0
    }

    pub(super) fn placer_and_hazards(&mut self) -> (Placer<'_>, &mut Hazards) {
        let (frame, middle, reach) = (self.frame(), self.muzzle(), self.swing.attack.range.max);
        let terrain = Terrain { world: &mut *self.terrain.world, ..self.terrain };
        (
            Placer { terrain, body: self.body, random: self.random, frame, middle, reach },
            self.hazards,
        )
    }
}

impl Placer<'_> {
    /// The point in the air that is `offset` from an `origin`.
    pub(super) fn point_in_the_air(
        &mut self,
        origin: Origin,
        place: &PlaceSpec,
        offset: DVec3,
    ) -> DVec3 {
        let base = match origin {
            Origin::Own => None,
            Origin::Target => self.terrain.seen.target.map(|it| it.middle()),
            Origin::Anchor => self.anchor(place, None),
            Origin::Arena => Some(
                self.arena_center().with_y(self.terrain.seen.position.y) + self.terrain.cx.eye(),
            ),
        };
        match (base, self.offset(origin, place) + offset) {
            (Some(base), offset) => base + offset,
            (None, DVec3::ZERO) => self.middle,
            // A muzzle that is in or beyond a wall fires from the wall.
            (None, offset) => self.terrain.world.line_of_fire(self.middle, self.middle + offset),
        }
    }

    /// The point of the floor around which things are placed, before any scatter.
    pub(super) fn point_on_the_floor(&mut self, origin: Origin, place: &PlaceSpec) -> DVec3 {
        let base = match origin {
            Origin::Own => None,
            Origin::Target => Some(self.target_spot()),
            Origin::Anchor => self.anchor(place, None),
            Origin::Arena => Some(self.arena_center()),
        };
        let base = base.unwrap_or(self.middle);
        let base = if origin == Origin::Target {
            base
        } else {
            self.terrain.floor_under(base).unwrap_or(base)
        };
        match self.offset(origin, place) {
            DVec3::ZERO => base,
            offset => spot_near(base, offset, 0.0, &mut self.terrain).unwrap_or(base),
        }
    }

    /// The floor under the target, or the target itself over a pit.
    pub(super) fn target_spot(&mut self) -> DVec3 {
        let seen = self.terrain.seen;
        let over_a_pit = seen.target.map_or(seen.position, |target| target.position);
        self.terrain.target_spot(self.frame.facing, self.reach).unwrap_or(over_a_pit)
    }

    /// The middle of the arena, or with no bounds the place where the fight began.
    pub(super) fn arena_center(&self) -> DVec3 {
        let Terrain { cx, seen, .. } = self.terrain;
        let home = self.body.walking.home.unwrap_or(seen.position) + cx.eye();
        let middle = seen.bounds.map_or(home, |it| it.middle());
        cx.plane.flatten(if cx.plane == Plane::ThreeD { middle.with_y(home.y) } else { middle })
    }

    /// The anchors that `place` names, in its order. With no names they are all of them.
    pub(super) fn anchors(&mut self, place: &PlaceSpec) -> Vec<DVec3> {
        let all = self
            .terrain
            .world
            .anchors(self.body.walking.home.unwrap_or(self.terrain.seen.position));
        let position = |it: &Anchor| it.position;
        match place.anchors.is_empty() {
            true => all.iter().map(position).collect(),
            false => place
                .anchors
                .iter()
                .filter_map(|name| all.iter().find(|it| it.name == *name))
                .map(position)
                .collect(),
        }
    }

    /// The anchor that `place` picks. A random pick passes over any that is within `taken` pixels of
    /// the fighter, if there is another.
    pub(super) fn anchor(&mut self, place: &PlaceSpec, taken: Option<f64>) -> Option<DVec3> {
        let (mut anchors, here) = (self.anchors(place), self.frame.origin);
        let nearer = |a: &DVec3, b: &DVec3| a.distance(here).total_cmp(&b.distance(here));
        match place.pick {
            _ if anchors.len() < 2 => anchors.pop(),
            Pick::Nearest => anchors.into_iter().min_by(nearer),
            Pick::Farthest => anchors.into_iter().max_by(nearer),
            Pick::InOrder => {
                let turn =
                    self.body.anchor_turns.entry(place.anchors.join(",").into()).or_default();
                let index = *turn as usize % anchors.len();
                *turn = index as u32 + 1;
                Some(anchors[index])
            }
            Pick::Random => {
                let is_free =
                    |it: &DVec3| taken.is_none_or(|taken| ground(*it - here).length() > taken);
                if anchors.iter().any(is_free) {
                    anchors.retain(is_free);
                }
                Some(anchors[self.random.random_range(0..anchors.len())])
            }
        }
    }

    /// An offset from the fighter turns with it. One from anything else goes by the screen.
    pub(super) fn offset(&self, origin: Origin, place: &PlaceSpec) -> DVec3 {
        let offset = self.terrain.cx.plane.from_screen(place.offset);
        if origin == Origin::Own { self.frame.rotate(offset) } else { offset }
    }

    pub(super) fn scatter(&mut self, place: &PlaceSpec) -> DVec3 {
        if place.scatter > 0.0 {
            scattered(place.scatter, self.terrain.cx.plane, self.random)
        } else {
            DVec3::ZERO
        }
    }
}

/// A random offset along the ground, of at most `radius`.
fn scattered(radius: f64, plane: Plane, random: &mut impl Rng) -> DVec3 {
    let within_one =
        DVec2::from_angle(random.random::<f64>() * TAU) * random.random::<f64>().sqrt();
    plane.flatten(lift(within_one * radius, 0.0))
}

/// The floor at `offset` from `center`, or `margin` short of a wall that is in the way. The way there
/// climbs slopes.
pub(super) fn spot_near(
    center: DVec3,
    offset: DVec3,
    margin: f64,
    terrain: &mut Terrain,
) -> Option<DVec3> {
    let (plane, size, world) = (terrain.cx.plane, terrain.cx.size(), &mut *terrain.world);
    let up = DVec3::Y * SPOT_HEIGHT * size;
    let mut from = plane.flatten(center + up);
    let mut to = from + offset;
    for _ in 0..if plane.has_height() { MOST_CLIMBS } else { 0 } {
        let foot = world.towards(from, to, 0.0);
        if foot == to {
            return terrain.floor_under(to);
        }
        let climbs = world.wall_between(foot, foot + up).is_none()
            && world
                .wall_between(foot + up, (foot + up).move_towards(to + up, SHORTEST_TREAD * size))
                .is_none();
        if !climbs {
            break;
        }
        (from, to) = (foot + up, to + up);
    }
    let point = world.towards(from, to, margin);
    terrain.floor_under(point)
}
