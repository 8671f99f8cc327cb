//! A Move along a path: it flies to the path's start before it begins, and then along the path, over any wall.

use glam::DVec3;

use super::EffectRunner;
use crate::definition::{Effect, Move};
use crate::fight::body::Terrain;
use crate::math::{Plane, Span, lift};

/// The body sizes by which a flight with no anchors overshoots its target.
const OVERSHOOT: f64 = 5.0;

impl EffectRunner<'_> {
    /// Uses the time before the flight's `next` occurrence to get to the start of its path.
    pub(super) fn fly_to_start(
        &mut self,
        index: usize,
        effect: &Effect,
        movement: &Move,
        next: Span,
    ) {
        if self.plan_flight(index, movement) {
            let track = &self.swing.tracks[index];
            let last =
                track.begun.checked_sub(1).and_then(|it| effect.schedule.occurrence(it, 0.0));
            let start = last.map_or(0.0, |it| self.swing.scaled(it.max));
            let done = crate::math::time::progress(
                self.swing.playhead.elapsed - start,
                self.swing.scaled(next.min) - start,
            );
            self.fly_to(
                index,
                track.path[0].lerp(track.path[1], done),
                movement.spec.height * done,
            );
        }
    }

    /// Flies to where it is when `share` of the path is done, and notes the stretches on the way.
    pub(super) fn fly_along_path(
        &mut self,
        index: usize,
        movement: &Move,
        share: f64,
        is_over: bool,
    ) {
        if !self.plan_flight(index, movement) {
            return;
        }
        let (before, now) = (self.swap_done(index, share), share);
        let [before, now] = [before, now].map(|it| movement.eased(it));
        let path = &self.swing.tracks[index].path[1..];
        let length: f64 = path.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        let (mut start, mut end, mut position) = (before * length, now * length, path[0]);
        for leg in path.windows(2) {
            let leg_length = leg[0].distance(leg[1]);
            if end >= 0.0 && start <= leg_length {
                let stretch = [start.max(0.0), end].map(|along| leg[0].move_towards(leg[1], along));
                self.so_far.flown.push(stretch);
                position = stretch[1];
            }
            (start, end) = (start - leg_length, end - leg_length);
        }
        self.fly_to(
            index,
            if share < 1.0 { position } else { path[path.len() - 1] },
            movement.spec.height,
        );
        self.set_arrived(is_over);
    }

    /// Gives the track its path if it has none, and returns whether the fighter can fly.
    fn plan_flight(&mut self, index: usize, movement: &Move) -> bool {
        if self.may_move && self.swing.tracks[index].path.len() < 3 {
            let path = self.flight_path(movement);
            self.swing.tracks[index].path =
                std::iter::once(self.terrain.seen.position).chain(path).collect();
            self.note_plan(index);
        }
        self.may_move
    }

    fn fly_to(&mut self, index: usize, to: DVec3, height: f64) {
        let (plane, path) = (self.terrain.cx.plane, &self.swing.tracks[index].path);
        // From the side the fighter flies through its anchors, and elsewhere over them.
        let mut altitude = 0.0;
        if plane.has_depth() {
            altitude = self.terrain.flying_altitude(to, height);
            self.body.altitude.height = altitude;
        }
        let ends = [path[0], path[path.len() - 1]];
        self.body.pass_through_walls(
            plane.flatten(to + DVec3::Y * altitude),
            ends,
            &mut self.terrain,
        );
    }

    /// Two points or more, of which the last has room to land.
    fn flight_path(&mut self, movement: &Move) -> Vec<DVec3> {
        let (Terrain { cx, seen, .. }, place) = (&self.terrain, &movement.spec.place);
        let (cx, seen) = (*cx, *seen);
        let mut path =
            if place.anchors.is_empty() { Vec::new() } else { self.placer().anchors(place) };
        // From the side, an anchor on the floor means just above the floor. In 3D every anchor does.
        for point in &mut path {
            *point = seen.confine(*point, cx.body.radius);
            let floor = self.terrain.floor_under(*point);
            let standing = floor.map_or(point.y, |floor| floor.y - cx.body.heights.min);
            point.y = if cx.plane == Plane::ThreeD { standing } else { point.y.max(standing) };
        }
        if path.is_empty() {
            let distance = seen.target.map_or(0.0, |target| seen.offset_to(&target).length());
            let beyond = seen.position
                + lift(self.facing(), 0.0) * (distance + OVERSHOOT * self.terrain.cx.size());
            path.push(self.terrain.walkable_towards(seen.confine(beyond, cx.body.radius)));
        }
        if path.len() == 1 {
            path.insert(0, seen.position);
        }
        if !self.terrain.has_standing_room(path[path.len() - 1]) {
            path.push(seen.position);
        }
        path
    }
}
