//! Where a relocation goes, and where a leap or a relocation lands.

use std::f64::consts::{SQRT_2, TAU};

use glam::{DVec2, DVec3};
use rand::Rng;

use super::terrain::Terrain;
use crate::math::{Plane, ground, lift};
use crate::spec::RelocationKind::{self, Flight, Post, Teleport};

/// The body sizes from an anchor within which the fighter is already there.
const SAME_PLACE: f64 = 2.0;
/// Random places to try when there is no anchor.
const TRIES: usize = 8;

/// Evenly spread directions in which to look for a place around the target.
const BEARINGS: u32 = 16;

impl Terrain<'_> {
    /// The floor under the target, or with no target the floor `distance` ahead. A pit has none.
    pub fn target_spot(&mut self, facing: DVec2, distance: f64) -> Option<DVec3> {
        let ahead = self.seen.position + self.cx.eye() + lift(facing, 0.0) * distance;
        self.floor_under(self.seen.target.map_or(ahead, |target| target.middle()))
    }

    /// The pixels between the fighter's origin and the target's at which their bodies cannot overlap.
    pub fn target_clearance(&self) -> f64 {
        let corners = if self.cx.plane.has_depth() { SQRT_2 } else { 1.0 };
        self.seen
            .target
            .map_or(0.0, |target| (self.cx.body.radius + target.extent.radius) * corners + 1.0)
    }

    /// An anchor that the fighter is not at. With none, a submerge or a teleport comes up around the
    /// target, and anything else goes somewhere that the fighter could have walked to.
    pub fn relocation_goal(
        &mut self,
        kind: RelocationKind,
        home: DVec3,
        facing: DVec2,
        random: &mut impl Rng,
    ) -> DVec3 {
        let Self { cx, seen, .. } = *self;
        let (spec, plane, body) = (&cx.phase.spec.relocation, cx.plane, cx.body);
        let (names, distance) = (&spec.relocate_anchors, spec.relocate_distance);
        let anchors = self.world.anchors(home).into_iter();
        let places = anchors.filter(|it| names.is_empty() || names.contains(&it.name)).filter_map(
            |anchor| {
                let anchor = seen.confine(anchor.position, body.radius);
                let place = match kind {
                    Post => anchor - plane.flatten(DVec3::Y * body.heights.min),
                    Flight => self.level_with(seen.position, anchor),
                    _ => Some(self.floor_under(anchor)? + self.resting_offset())
                        .filter(|it| self.world.has_room(*it))?,
                };
                (place.distance(seen.position) > SAME_PLACE * cx.size()).then_some(place)
            },
        );
        let places: Vec<DVec3> = places.collect();
        if !places.is_empty() {
            return places[random.random_range(0..places.len())];
        }
        if !matches!(kind, Flight | Post)
            && let Some(place) = self.place_around_target(kind, distance, random)
        {
            return place;
        }
        let center =
            seen.target.map_or(seen.position, |target| target.position.with_y(seen.position.y));
        let away = ground(seen.position - center).normalize_or(-facing);
        let mut tries = (0..TRIES).map(|attempt| {
            let bearing = self.bearing(random.random::<f64>() * TAU);
            let goal = match (kind, attempt) {
                (Flight | Post, 0) => seen.position + lift(away, 0.0) * distance,
                _ => center + bearing * distance,
            };
            self.walkable_towards(seen.confine(goal, body.radius))
        });
        let place = tries.find(|place| place.distance(seen.position) > SAME_PLACE * cx.size());
        let height = if kind == Post { spec.relocate_height } else { 0.0 };
        place.unwrap_or(seen.position) + plane.flatten(DVec3::Y * height)
    }

    /// Where to land: on the target's spot, or as near to it as there is floor and room. Next to a
    /// solid target, that is on the side that the fighter comes from.
    pub fn landing_by_target(&mut self, facing: DVec2, distance: f64) -> Option<DVec3> {
        let Self { cx, seen, .. } = *self;
        let (plane, body, eye) = (cx.plane, cx.body, cx.eye());
        let spot = self.target_spot(facing, distance)? + self.resting_offset();
        let least =
            if seen.target.is_some_and(|it| it.solid) { self.target_clearance() } else { 0.0 };
        let back = lift(ground(seen.position - spot).normalize_or(-facing), 0.0);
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
                && self.has_standing_room(*place)
                && self.world.wall_between(spot + eye, *place + eye).is_none()
        })
    }

    /// A place about `distance` from the target, in its sight and on its floor.
    fn place_around_target(
        &mut self,
        kind: RelocationKind,
        distance: f64,
        random: &mut impl Rng,
    ) -> Option<DVec3> {
        let Self { cx, seen, .. } = *self;
        let (plane, body, eye) = (cx.plane, cx.body, cx.eye());
        let hover = plane.flatten(DVec3::Y * cx.hover_height());
        let center =
            self.floor_under(seen.target?.middle())? - plane.flatten(DVec3::Y * body.heights.min);
        let first = random.random::<f64>() * TAU;
        let share = if kind == Teleport { random.random_range(0.4..=1.0) } else { 1.0 };
        (0..BEARINGS).find_map(|index| {
            let bearing = self.bearing(first + TAU * f64::from(index) / f64::from(BEARINGS));
            let place = self.along_slopes(center, center + bearing * distance * share);
            let drop = self.floor_under(place + eye).map(|it| place.y - it.y + body.heights.min);
            let fits = seen.confine(place, body.radius) == place
                && (!plane.has_height() || drop.is_some_and(|drop| drop <= body.radius))
                && (place + hover).distance(seen.position) > SAME_PLACE * cx.size()
                && self.world.has_room(place + hover)
                && self.world.wall_between(center + eye, place + eye).is_none();
            fits.then_some(place + hover)
        })
    }

    /// From a point of the floor to the origin of a fighter that stands or hovers there.
    pub fn resting_offset(&self) -> DVec3 {
        self.cx.plane.flatten(DVec3::Y * (self.cx.hover_height() - self.cx.body.heights.min))
    }

    /// The direction on the ground at `angle`. From the side it is left or right.
    fn bearing(&self, angle: f64) -> DVec3 {
        self.cx.plane.flatten(lift(DVec2::from_angle(angle), 0.0)).normalize_or(DVec3::X)
    }
}
