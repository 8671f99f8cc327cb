//! Where a walker puts its feet: not over a ledge, and not on someone's head.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::approach::Gait;
use super::state::Activity;
use super::{Fight, Motion, Observation, Sighting};
use crate::math::{Bounds, ground, lift};
use crate::world::World;

/// The share of its height that a fighter steps down without a thought, the same on a path, and the least pixels.
const STEP_DOWN_SHARE: f64 = 0.1;
const STEP_DOWN_SHARE_ON_A_PATH: f64 = 0.25;
const LEAST_STEP_DOWN: f64 = 2.0;

/// How far the steepest walkable slope falls for each pixel along it. That is just over 45°.
const STEEPEST_SLOPE: f64 = 1.05;

/// Seconds that it takes to slide from the middle of someone's head to beside them.
const SLIDE_OFF_TIME: f64 = 0.12;

/// Directions around a 3D fighter in which it looks for the floor, to tell how an edge runs.
const EDGE_SAMPLES: u32 = 16;

/// How far from its middle it does so, as a share of its radius.
const EDGE_REACH: f64 = 1.5;

/// The least share of its speed at which it goes along an edge. Below that it stands.
const LEAST_ALONG_EDGE: f64 = 0.2;

impl Fight {
    /// Whether [`keep_footing`](Self::keep_footing) could change `motion`.
    pub fn needs_footing(&self, motion: &Motion, seen: &Observation) -> bool {
        let walks = ground(motion.velocity) != DVec2::ZERO || self.state.approach.is_at_ledge;
        (seen.on_floor || self.state.approach.is_at_ledge)
            && !motion.through_walls
            && !motion.is_leaping
            && (seen.standing_on.is_some()
                || (walks && !self.def.traits.walks_off_ledges)
                || self.wants_to_get_down(seen))
    }

    /// Stops `motion` at a ledge, and slides the fighter off a character that it has landed on.
    /// A push may still send it over a ledge.
    pub fn keep_footing(
        &mut self,
        motion: &mut Motion,
        seen: &Observation,
        world: &mut impl World,
    ) {
        let walk = ground(motion.velocity);
        let safe = if let Some(character) = seen.standing_on {
            motion.push += self.slide_off(character, seen, world);
            DVec2::ZERO
        } else {
            self.step_off(seen, world).unwrap_or_else(|| self.safe_part_of(walk, seen, world))
        };
        motion.velocity = lift(safe, motion.velocity.y);

        // One that waits at a ledge goes on when the way that it wants to go is safe.
        let (wanted, allowed) = match (&self.state.activity, self.state.approach.wish()) {
            (Activity::Roam { gait: Gait::Still, .. }, Some(wish)) => {
                let wanted = self.walk(wish, seen);
                (wanted, self.safe_part_of(wanted, seen, world))
            }
            _ => (walk, safe),
        };
        self.state.approach.is_at_ledge = wanted != DVec2::ZERO && allowed == DVec2::ZERO;
    }

    fn wants_to_get_down(&self, seen: &Observation) -> bool {
        let is_below = |target: Sighting| {
            self.is_above(seen, &target)
                && seen.offset_to(&target).length() <= self.def.body.radius
                && self.is_out_of_level(seen, &target)
        };
        self.destination().is_some() && seen.target.is_some_and(is_below)
    }

    /// The velocity that takes it off an edge that it overhangs, right above its target.
    fn step_off(&self, seen: &Observation, world: &mut impl World) -> Option<DVec2> {
        let drop = self.wants_to_get_down(seen).then(|| self.drop_at(DVec3::ZERO, seen, world))?;
        let way =
            self.reaches_targets_floor(drop, seen, world).then(|| self.edge_normal(seen, world))?;
        Some(way? * self.speed())
    }

    /// `velocity`, or what is left of it along the edge if that leads over a ledge.
    fn safe_part_of(&self, velocity: DVec2, seen: &Observation, world: &mut impl World) -> DVec2 {
        if self.def.traits.walks_off_ledges || !self.is_ledge_ahead(velocity, seen, world) {
            return velocity;
        }
        let normal = self.def.plane.has_depth().then(|| self.edge_normal(seen, world)).flatten();
        let along = normal.map(|normal| velocity.reject_from_normalized(normal));
        // A path that only cuts a corner goes on beyond it, however sharp the turn.
        let along = along.map(|it| match seen.route {
            Some(_) => it.normalize_or_zero() * velocity.length(),
            None => it,
        });
        let is_worth_it = |along: &DVec2| {
            along.length() >= velocity.length() * LEAST_ALONG_EDGE
                && !self.is_ledge_ahead(*along, seen, world)
        };
        along.filter(is_worth_it).unwrap_or_default()
    }

    fn is_ledge_ahead(&self, velocity: DVec2, seen: &Observation, world: &mut impl World) -> bool {
        let (plane, radius) = (self.def.plane, self.def.body.radius);
        let step = plane.flatten(lift(velocity, 0.0)) * self.state.tick;
        let Some(ahead) = step.try_normalize() else { return false };
        let (toes, stride) = (radius + step.length(), step.length() + LEAST_STEP_DOWN);
        let (eye, step_down) = (seen.position + self.eye(), self.step_down(seen));
        let is_towards_target =
            seen.target.is_some_and(|it| seen.offset_to(&it).dot(ground(ahead)) > 0.0);

        // One that cuts a corner can have its toes on the far side, and nothing under its middle.
        let shares: &[f64] = if plane.has_depth() { &[1.0, 0.4] } else { &[1.0] };
        shares.iter().map(|share| toes * share).any(|distance| {
            let mut drop_at = |distance: f64| self.drop_at(ahead * distance, seen, world);
            let drop = drop_at(distance);
            // On a slope, a box stands on its back corner.
            let is_safe = drop <= step_down
                || (drop <= (distance + radius) * STEEPEST_SLOPE + step_down
                    && drop - drop_at(distance - stride) <= stride * STEEPEST_SLOPE + step_down)
                || drop_at(distance + radius).abs() <= step_down
                || (is_towards_target && self.reaches_targets_floor(drop, seen, world));
            // No floor is found from inside a wall or a hill either.
            !is_safe && world.wall_between(eye, eye + ahead * distance).is_none()
        })
    }

    /// Whether a `drop` is a way down to the target's floor, and not past it.
    fn reaches_targets_floor(&self, drop: f64, seen: &Observation, world: &mut impl World) -> bool {
        let floor = seen.target.and_then(|it| world.floor_under(self.def.plane, it.middle()));
        let (feet, step_down) = (seen.position.y + self.def.body.heights.min, self.step_down(seen));
        floor.is_some_and(|floor| {
            drop > step_down && feet - floor.y > step_down && drop <= feet - floor.y + step_down
        })
    }

    /// The direction in which the floor ends, if it does within the fighter's reach.
    fn edge_normal(&self, seen: &Observation, world: &mut impl World) -> Option<DVec2> {
        let count = if self.def.plane.has_depth() { EDGE_SAMPLES } else { 2 };
        let reach = self.def.body.radius * EDGE_REACH + LEAST_STEP_DOWN;
        let ways =
            (0..count).map(|index| DVec2::from_angle(TAU * f64::from(index) / f64::from(count)));
        let open = ways.filter(|way| {
            self.drop_at(lift(*way * reach, 0.0), seen, world) > self.step_down(seen)
        });
        Some(open.sum::<DVec2>()).filter(|sum| sum.length() > 0.5).map(DVec2::normalize)
    }

    /// Pixels from its feet down to the floor at `offset` from it. A pit has no end.
    fn drop_at(&self, offset: DVec3, seen: &Observation, world: &mut impl World) -> f64 {
        let height = self.eye().y - self.def.body.heights.min;
        world
            .footing_below(seen.position + self.eye() + offset)
            .map_or(f64::INFINITY, |it| it - height)
    }

    /// The drop that is no ledge. A navigation mesh may lead down higher steps.
    fn step_down(&self, seen: &Observation) -> f64 {
        let share = if seen.route.is_some() { STEP_DOWN_SHARE_ON_A_PATH } else { STEP_DOWN_SHARE };
        (self.def.body.heights.length() * share).max(LEAST_STEP_DOWN)
    }

    /// The velocity that takes it off `character`, by the nearest side that has room and a floor.
    fn slide_off(&self, character: Bounds, seen: &Observation, world: &mut impl World) -> DVec3 {
        let plane = self.def.plane;
        let middle = character.middle().with_y(seen.position.y);
        let clearance = self.def.body.radius + ground(character.size()).max_element() / 2.0 + 1.0;
        let nearest = plane.flatten(seen.position - middle).normalize_or(-lift(self.facing(), 0.0));
        let across = plane.flatten(nearest.cross(DVec3::Y));
        let mut sides =
            [nearest, across, -across, -nearest].into_iter().filter(|it| *it != DVec3::ZERO);
        let side = sides.find(|side| self.could_stand_at(middle + *side * clearance, world));
        side.unwrap_or(nearest) * clearance / SLIDE_OFF_TIME
    }
}
