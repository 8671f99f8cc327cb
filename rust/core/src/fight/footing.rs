//! Where a walker puts its feet: not over a ledge, and not on someone's head.

use glam::{DVec2, DVec3};

use super::approach::Gait;
use super::state::Activity;
use super::{Fight, Motion, Observation};
use crate::space::{Bounds, ground, lift};
use crate::world::World;

/// The share of its height that a fighter steps down without a thought, and the least pixels.
const STEP_DOWN_SHARE: f64 = 0.1;
const LEAST_STEP_DOWN: f64 = 2.0;

/// How far the steepest walkable slope falls for each pixel along it. That is just over 45°.
const STEEPEST_SLOPE: f64 = 1.05;

/// Seconds that it takes to slide from the middle of someone's head to beside them.
const SLIDE_OFF_TIME: f64 = 0.12;

impl Fight {
    /// Whether [`keep_footing`](Self::keep_footing) could change `motion`.
    pub fn needs_footing(&self, motion: &Motion, seen: &Observation) -> bool {
        let walks = ground(motion.velocity) != DVec2::ZERO || self.state.approach.is_at_ledge;
        seen.on_floor
            && !motion.through_walls
            && !motion.is_leaping
            && (seen.standing_on.is_some() || (walks && !self.def.traits.walks_off_ledges))
    }

    /// Stops `motion` at a ledge, and slides the fighter off a character that it has landed on.
    /// A push may still send it over a ledge.
    pub fn keep_footing(
        &mut self,
        motion: &mut Motion,
        seen: &Observation,
        world: &mut impl World,
    ) {
        if let Some(character) = seen.standing_on {
            motion.velocity = lift(DVec2::ZERO, motion.velocity.y);
            motion.push += self.slide_off(character, seen, world);
            return;
        }
        let is_barred = self.is_ledge_ahead(ground(motion.velocity), seen, world);
        if is_barred {
            motion.velocity = lift(DVec2::ZERO, motion.velocity.y);
        }
        // One that waits at a ledge goes on when the way that it wants to go is safe.
        self.state.approach.is_at_ledge = match (&self.state.activity, self.state.approach.wish()) {
            (Activity::Roam { gait: Gait::Still, .. }, Some(wish)) => {
                self.is_ledge_ahead(self.walk(wish, seen), seen, world)
            }
            _ => is_barred,
        };
    }

    fn is_ledge_ahead(&self, velocity: DVec2, seen: &Observation, world: &mut impl World) -> bool {
        let (plane, body) = (self.def.plane, self.def.body);
        let step = plane.flatten(lift(velocity, 0.0)) * self.state.tick;
        let Some(ahead) = step.try_normalize() else { return false };
        // A navigation mesh knows better where the floor is.
        if seen
            .route
            .is_some_and(|route| ground(ahead).dot(route.next - ground(seen.position)) > 0.0)
        {
            return false;
        }

        let (eye, feet) = (seen.position + self.eye(), seen.position.y + body.heights.min);
        let (toes, stride) = (body.radius + step.length(), step.length() + LEAST_STEP_DOWN);
        let step_down = (body.heights.length() * STEP_DOWN_SHARE).max(LEAST_STEP_DOWN);
        let mut drop_under =
            |point: DVec3| world.floor_under(plane, point).map_or(f64::INFINITY, |it| feet - it.y);
        let drop = drop_under(eye + ahead * toes);
        if drop <= step_down {
            return false;
        }

        // On a slope, a box stands on its back corner.
        let is_slope = drop <= (toes + body.radius) * STEEPEST_SLOPE + step_down
            && drop - drop_under(eye + ahead * (toes - stride))
                <= stride * STEEPEST_SLOPE + step_down;
        let leads_to_target = |drop_under: &mut dyn FnMut(DVec3) -> f64| {
            let target = seen.target.filter(|it| seen.offset_to(it).dot(ground(ahead)) > 0.0);
            let depth = target.map_or(0.0, |target| drop_under(target.middle()));
            depth.is_finite() && depth > step_down && drop <= depth + step_down
        };
        let is_safe = is_slope
            || drop_under(eye + ahead * (toes + body.radius)).abs() <= step_down
            || leads_to_target(&mut drop_under);
        // No floor is found from inside a wall or a hill either.
        !is_safe && world.wall_between(eye, eye + ahead * toes).is_none()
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
