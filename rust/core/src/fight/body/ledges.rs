//! Ledges: a walker stops at a drop, steps down only to its target's floor, and slides off heads.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::scout::STEEPEST_SLOPE;
use super::terrain::Terrain;
use super::walking::Steering;
use crate::math::{Bounds, ground, lift};

/// The share of its height that a fighter steps down freely.
const STEP_DOWN_SHARE: f64 = 0.1;
const STEP_DOWN_SHARE_ON_A_PATH: f64 = 0.25;
/// The pixels that even the smallest fighter steps down.
const LEAST_STEP_DOWN: f64 = 2.0;

/// Seconds that it takes to slide from the middle of someone's head to beside them.
const SLIDE_OFF_TIME: f64 = 0.12;

/// Directions around a 3D fighter in which it looks for the floor, to tell how an edge runs.
const EDGE_SAMPLES: u32 = 16;

/// How far from its middle it does so, as a share of its radius.
const EDGE_REACH: f64 = 1.5;

/// The least share of its speed at which it goes along an edge. Below that it stands.
const LEAST_ALONG_EDGE: f64 = 0.2;

/// Looks at the floor around a walking fighter.
pub struct Ledges<'a> {
    pub terrain: Terrain<'a>,
    /// Whether the target is right below the fighter, where no attack reaches it.
    pub wants_to_get_down: bool,
    /// Whether the fighter may step down towards its target.
    pub may_step_down: bool,
}

impl Ledges<'_> {
    /// The velocity that takes the fighter off an edge that it overhangs, right above its target.
    pub fn step_off(&mut self) -> Option<DVec2> {
        let drop = self.wants_to_get_down.then(|| self.drop_at(DVec3::ZERO))?;
        let way = self.reaches_targets_floor(drop).then(|| self.edge_normal())?;
        Some(way? * self.terrain.cx.speed())
    }

    /// `velocity`, or the part of it along the edge if it leads over a ledge.
    pub fn safe_part_of(&mut self, velocity: DVec2, steering: Steering) -> DVec2 {
        let Terrain { cx, seen, .. } = self.terrain;
        if steering == Steering::OnPath {
            let step = cx.plane.flatten(lift(velocity, 0.0)) * cx.tick;
            let has_floor =
                self.drop_at(step) <= 3.0 * cx.body.radius * STEEPEST_SLOPE + self.step_down();
            // A fighter that overhangs an edge may always go back.
            let is_safe = has_floor
                || self.drop_at(step + step.normalize_or_zero() * cx.body.radius)
                    <= self.step_down();
            return if is_safe { velocity } else { DVec2::ZERO };
        }
        if cx.traits.walks_off_ledges || !self.is_ledge_ahead(velocity) {
            return velocity;
        }
        let normal = (cx.plane.has_depth() && steering == Steering::Free)
            .then(|| self.edge_normal())
            .flatten();
        let along = normal.map(|normal| velocity.reject_from_normalized(normal));
        // A path that only cuts a corner goes on beyond it, however sharp the turn.
        let along = along.map(|it| match seen.findings.route {
            Some(_) => it.normalize_or_zero() * velocity.length(),
            None => it,
        });
        let is_worth_it = |along: &DVec2| {
            along.length() >= velocity.length() * LEAST_ALONG_EDGE && !self.is_ledge_ahead(*along)
        };
        along.filter(is_worth_it).unwrap_or_default()
    }

    /// `velocity`, unless it would carry a falling fighter from over a floor to over a pit.
    pub fn safe_part_in_the_air(&mut self, velocity: DVec2) -> DVec2 {
        let cx = self.terrain.cx;
        let ahead = cx.plane.flatten(lift(velocity, 0.0));
        let toes = ahead * cx.tick + ahead.normalize_or_zero() * cx.body.radius;
        let is_over_a_pit = self.drop_at(toes).is_infinite()
            && [DVec3::ZERO, -toes].into_iter().any(|it| self.drop_at(it).is_finite());
        let eye = self.terrain.seen.position + cx.eye();
        let is_safe = !is_over_a_pit || self.terrain.world.wall_between(eye, eye + toes).is_some();
        if is_safe { velocity } else { DVec2::ZERO }
    }

    /// The velocity that takes the fighter off `character`, by the nearest side that has room and a floor.
    pub fn slide_off(&mut self, character: Bounds, facing: DVec2) -> DVec3 {
        let Terrain { cx, seen, .. } = self.terrain;
        let middle = character.middle().with_y(seen.position.y);
        let clearance = cx.body.radius + ground(character.size()).max_element() / 2.0 + 1.0;
        let nearest = cx.plane.flatten(seen.position - middle).normalize_or(-lift(facing, 0.0));
        let across = cx.plane.flatten(nearest.cross(DVec3::Y));
        let mut sides =
            [nearest, across, -across, -nearest].into_iter().filter(|it| *it != DVec3::ZERO);
        let side = sides.find(|side| self.terrain.has_standing_room(middle + *side * clearance));
        side.unwrap_or(nearest) * clearance / SLIDE_OFF_TIME
    }

    /// Whether the floor stays level under its toes for a walk of `length` along `way`. A gap that is
    /// narrower than its radius may be missed, but that is no ledge.
    pub fn is_level_along(&mut self, way: DVec2, length: f64) -> bool {
        let (way, radius) = (lift(way, 0.0), self.terrain.cx.body.radius);
        let count = (length / radius.max(LEAST_STEP_DOWN)).ceil();
        (1..=count as u32).all(|index| {
            let toes = way * (radius + length * f64::from(index) / count);
            self.drop_at(toes).abs() <= self.step_down()
        })
    }

    fn is_ledge_ahead(&mut self, velocity: DVec2) -> bool {
        let Terrain { cx, seen, .. } = self.terrain;
        let (step, radius) = (cx.plane.flatten(lift(velocity, 0.0)) * cx.tick, cx.body.radius);
        let Some(ahead) = step.try_normalize() else { return false };
        let (toes, stride) = (radius + step.length(), step.length() + LEAST_STEP_DOWN);
        let (eye, step_down) = (seen.position + cx.eye(), self.step_down());
        let is_towards_target = self.may_step_down
            && seen.target.is_some_and(|it| seen.offset_to(&it).dot(ground(ahead)) > 0.0);
        // A fighter that cuts a corner can have its toes on the far side, and nothing under its middle.
        let shares: &[f64] = if cx.plane.has_depth() { &[1.0, 0.4] } else { &[1.0] };
        shares.iter().map(|share| toes * share).any(|distance| {
            let mut drop_at = |distance: f64| self.drop_at(ahead * distance);
            let drop = drop_at(distance);
            // On a slope, a box stands on its back corner.
            let is_safe = drop <= step_down
                || (drop <= (distance + radius) * STEEPEST_SLOPE + step_down
                    && drop - drop_at(distance - stride) <= stride * STEEPEST_SLOPE + step_down)
                || drop_at(distance + radius).abs() <= step_down
                || (is_towards_target && self.reaches_targets_floor(drop));
            // No floor is found from inside a wall or a hill either.
            !is_safe && self.terrain.world.wall_between(eye, eye + ahead * distance).is_none()
        })
    }

    /// Whether a `drop` leads down to the target's floor, and not past it.
    fn reaches_targets_floor(&mut self, drop: f64) -> bool {
        let Terrain { cx, seen, .. } = self.terrain;
        let floor = seen.target.and_then(|it| self.terrain.floor_under(it.middle()));
        let (feet, step_down) = (seen.position.y + cx.body.heights.min, self.step_down());
        floor.is_some_and(|floor| {
            drop > step_down && feet - floor.y > step_down && drop <= feet - floor.y + step_down
        })
    }

    /// The direction in which the floor ends, if it ends within the fighter's reach.
    fn edge_normal(&mut self) -> Option<DVec2> {
        let count = if self.terrain.cx.plane.has_depth() { EDGE_SAMPLES } else { 2 };
        let reach = self.terrain.cx.body.radius * EDGE_REACH + LEAST_STEP_DOWN;
        let ways =
            (0..count).map(|index| DVec2::from_angle(TAU * f64::from(index) / f64::from(count)));
        let open = ways.filter(|way| self.drop_at(lift(*way * reach, 0.0)) > self.step_down());
        Some(open.sum::<DVec2>()).filter(|sum| sum.length() > 0.5).map(DVec2::normalize)
    }

    /// The pixels from the fighter's feet down to the floor at `offset`. Over a pit they are infinite.
    fn drop_at(&mut self, offset: DVec3) -> f64 {
        let Terrain { cx, seen, .. } = self.terrain;
        let below = self.terrain.world.footing_below(seen.position + cx.eye() + offset);
        below.map_or(f64::INFINITY, |it| it - (cx.eye().y - cx.body.heights.min))
    }

    /// The largest drop that is not a ledge. A navigation mesh may lead down higher steps.
    fn step_down(&self) -> f64 {
        let is_on_a_path = self.terrain.seen.findings.route.is_some();
        let share = if is_on_a_path { STEP_DOWN_SHARE_ON_A_PATH } else { STEP_DOWN_SHARE };
        (self.terrain.cx.body.heights.length() * share).max(LEAST_STEP_DOWN)
    }
}
