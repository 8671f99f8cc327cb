//! Where a relocation goes, and where it comes down.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};
use rand::Rng;

use super::{Fight, Observation};
use crate::math::{Plane, ground, lift};
use crate::spec::RelocationKind::{self, Flight, Post, Teleport};
use crate::world::{Anchor, World};

/// Pixels from an anchor within which the fighter is already there.
const SAME_PLACE: f64 = 64.0;
/// Random places to try when there is no anchor.
const TRIES: usize = 8;

/// Evenly spread directions in which to look for a place around the target.
const BEARINGS: u32 = 16;

impl Fight {
    pub(super) fn anchors(&self, seen: &Observation, world: &mut impl World) -> Vec<Anchor> {
        world.anchors(self.state.approach.home.unwrap_or(seen.position))
    }

    /// One of its anchors that it is not at. Failing that, one that goes unseen comes up around its
    /// target, and any other goes somewhere that it could have walked to.
    pub(super) fn far_place(
        &mut self,
        kind: RelocationKind,
        seen: &Observation,
        world: &mut impl World,
    ) -> DVec3 {
        let (plan, plane, body) =
            (&self.def.phase(self.state.phases.current).relocation, self.def.plane, self.def.body);
        let anchors = self
            .anchors(seen, world)
            .into_iter()
            .filter(|it| plan.anchors.is_empty() || plan.anchors.contains(&it.name));
        let places = anchors.filter_map(|anchor| {
            let mut place = seen.confine(anchor.position, body.radius);
            match kind {
                Post => place -= plane.flatten(DVec3::Y * body.heights.min),
                Flight => place = self.level_with(seen.position, place, world),
                _ => {
                    let rest = plane.flatten(DVec3::Y * (plan.hover_height - body.heights.min));
                    place = world
                        .floor_under(plane, place)
                        .map(|floor| floor + rest)
                        .filter(|it| world.has_room(*it))?;
                }
            }
            (place.distance(seen.position) > SAME_PLACE).then_some(place)
        });
        let (places, distance): (Vec<DVec3>, _) = (places.collect(), plan.distance);
        if !places.is_empty() {
            return places[self.state.random.random_range(0..places.len())];
        }
        if !matches!(kind, Flight | Post)
            && let Some(place) = self.place_around_target(kind, distance, seen, world)
        {
            return place;
        }
        let center =
            seen.target.map_or(seen.position, |target| target.position.with_y(seen.position.y));
        let away = ground(seen.position - center).normalize_or(-self.facing());
        let mut tries = (0..TRIES).map(|attempt| {
            let bearing = DVec2::from_angle(self.state.random.random::<f64>() * TAU);
            let bearing = plane.flatten(lift(bearing, 0.0)).normalize_or(DVec3::X);
            let goal = match (kind, attempt) {
                (Flight | Post, 0) => seen.position + lift(away, 0.0) * distance,
                _ => center + bearing * distance,
            };
            self.walkable_towards(seen.confine(goal, body.radius), seen, world)
        });
        let place = tries.find(|place| place.distance(seen.position) > SAME_PLACE);
        let height = if kind == Post { self.phase().relocation.height } else { 0.0 };
        place.unwrap_or(seen.position) + plane.flatten(DVec3::Y * height)
    }

    /// A place about `distance` from the target, in its sight and on its floor.
    fn place_around_target(
        &mut self,
        kind: RelocationKind,
        distance: f64,
        seen: &Observation,
        world: &mut impl World,
    ) -> Option<DVec3> {
        let (plane, body, eye) = (self.def.plane, self.def.body, self.eye());
        let hover = plane.flatten(DVec3::Y * self.phase().relocation.hover_height);
        let floor = world.floor_under(plane, seen.target?.middle())?;
        let center = floor - plane.flatten(DVec3::Y * body.heights.min);
        let first = self.state.random.random::<f64>() * TAU;
        let share = if kind == Teleport { self.state.random.random_range(0.4..=1.0) } else { 1.0 };
        let bearings = (0..BEARINGS).map(|index| {
            let bearing = DVec2::from_angle(first + TAU * f64::from(index) / f64::from(BEARINGS));
            plane.flatten(lift(bearing, 0.0)).normalize_or(DVec3::X)
        });
        bearings.map(|bearing| center + bearing * distance * share).find_map(|goal| {
            let place = self.along_slopes(center, goal, world);
            let drop =
                world.floor_under(plane, place + eye).map(|it| place.y - it.y + body.heights.min);
            let is_fit = seen.confine(place, body.radius) == place
                && (!plane.has_height() || drop.is_some_and(|drop| drop <= body.radius))
                && (place + hover).distance(seen.position) > SAME_PLACE
                && world.has_room(place + hover)
                && world.wall_between(center + eye, place + eye).is_none();
            is_fit.then_some(place + hover)
        })
    }

    /// Where to come down: on the target's spot, or as near it as there is floor and room. Next to a
    /// solid target, that is on the side that the fighter comes from.
    pub(super) fn stand_by_target(
        &self,
        distance: f64,
        seen: &Observation,
        world: &mut impl World,
    ) -> Option<DVec3> {
        let (plane, body, eye) = (self.def.plane, self.def.body, self.eye());
        let rest =
            plane.flatten(DVec3::Y * (self.phase().relocation.hover_height - body.heights.min));
        let spot = self.target_spot(seen, distance, world)? + rest;
        let least =
            if seen.target.is_some_and(|it| it.solid) { self.elbow_room(seen) } else { 0.0 };
        let back = lift(ground(seen.position - spot).normalize_or(-self.facing()), 0.0);
        let turns: &[f64] = if plane.has_depth() {
            &[0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 4.0]
        } else {
            &[0.0, 4.0]
        };
        let around = |radius: f64| {
            turns.iter().map(move |turn| {
                spot + plane.flatten(Plane::TopDown.turn(back, turn * TAU / 8.0)) * radius
            })
        };
        let places =
            [least, least + body.radius, least + body.radius * 3.0].into_iter().flat_map(around);
        places.map(|place| seen.confine(place, body.radius)).find(|place| {
            ground(*place - spot).length() >= least - 1.0
                && self.could_stand_at(*place, world)
                && world.wall_between(spot + eye, *place + eye).is_none()
        })
    }
}
