//! Skips `move_and_slide` for a side-view body that walks along a flat floor. A slide on tiles takes
//! several motion tests, where a map of the walls, or else one query, shows that nothing is in the way.

use glam::DVec3;
use godot::classes::{CharacterBody2D, KinematicCollision2D};
use godot::obj::NewGd;
use godot::prelude::*;

use super::known_walls::{KnownWalls, Silhouette};
use super::rest::{FLOOR_PROBE, REST_PERIOD};
use super::{Region, ShapeQuery, collisions};
use crate::engine::View;
use crate::engine::dimension::Body;

/// The most slides in a row to skip, so that what the engine says of the last one stays recent.
const MOST_SKIPS: u32 = 4 * REST_PERIOD;
const MOST_SKIPS_WITH_A_MAP: u32 = 60;
/// The slides to make after a walk has met something, before trying again.
const RETRY_DELAY: u32 = 4;
/// The largest x of a flat floor's normal.
const FLATNESS: real = 1e-4;
/// The pixels of the screen by which the box that must be empty clears the floor.
const FLOOR_CLEARANCE: f64 = 0.1;
/// The pixels of the screen within which the body counts as being where it was left.
const ROUNDING: f64 = 0.01;

pub struct FlatWalk {
    body: Gd<CharacterBody2D>,
    /// The last step, if that was along a flat floor.
    last_step: Option<DVec3>,
    walk: Option<Walk>,
    delay: u32,
    /// Created by the first walk.
    objects: Option<(ShapeQuery, Gd<KinematicCollision2D>)>,
}

struct Walk {
    position: DVec3,
    floor: Rid,
    size: Silhouette,
    mask: u32,
    skips: u32,
    /// The steps to come for which the floor has been tested.
    tested_steps: u32,
}

impl FlatWalk {
    pub fn new(body: &Gd<CharacterBody2D>) -> Self {
        Self { body: body.clone(), last_step: None, walk: None, delay: 0, objects: None }
    }

    pub fn stop(&mut self) {
        (self.last_step, self.walk) = (None, None);
    }

    /// If a slide by `step` from `position` would only take the body along the floor, this puts it
    /// there and returns true.
    pub fn try_step(
        &mut self,
        view: View,
        position: DVec3,
        step: DVec3,
        walls: Option<&KnownWalls>,
    ) -> bool {
        let goes_on = |it: &Walk| {
            step.x != 0.0
                && step.y < 0.0
                && it.skips < MOST_SKIPS_WITH_A_MAP
                && it.position.abs_diff_eq(position, ROUNDING * view.pixel())
        };
        let Some(mut walk) = self.walk.take().filter(goes_on) else { return false };
        let (is_steady, step) = (self.last_step.replace(step) == Some(step), step.with_y(0.0));
        if walls.is_some_and(|it| it.is_level(walk.size, position, step, walk.floor)) {
            walk.tested_steps = 0;
        } else if !(is_steady && walk.skips < MOST_SKIPS && self.finds_level(view, step, &mut walk))
        {
            return false;
        }
        let (body, end): (&mut CharacterBody2D, _) =
            (&mut self.body, view.to_screen(position + step));
        body.set_global_position(end);
        walk.position = view.to_core(end);
        walk.skips += 1;
        self.walk = Some(walk);
        true
    }

    /// Asks the engine whether `walk` can go on by `step`.
    fn finds_level(&mut self, view: View, step: DVec3, walk: &mut Walk) -> bool {
        // The floor is tested ahead, for several steps at once. A fast body could be carried over a gap meanwhile.
        let ahead = step * f64::from(REST_PERIOD);
        let is_level = ahead.length() <= walk.size.outline.bounds().size().x / 2.0
            && self.is_clear(view, step, walk)
            && (walk.tested_steps > 0 || self.has_floor(view, ahead, walk.floor));
        walk.tested_steps = walk.tested_steps.checked_sub(1).unwrap_or(REST_PERIOD - 1);
        if !is_level {
            self.delay = RETRY_DELAY;
        }
        is_level
    }

    /// Follows a slide by `step` from `start`, on the floor. If that has only taken the body along a
    /// flat one, it puts the body exactly where a skipped slide would have, so that skipping changes nothing.
    pub fn finish_slide(&mut self, view: View, start: DVec3, step: DVec3, has_a_map: bool) {
        let (body, end): (&mut CharacterBody2D, _) =
            (&mut self.body, view.to_screen(start + step.with_y(0.0)));
        let margin = body.get_safe_margin();
        let is_flat = step.x != 0.0
            && body.is_on_floor_only()
            && is_flat(body.get_floor_normal())
            && body.get_platform_velocity() == Vector2::ZERO
            && body.get_global_position().distance_to(end) <= 2.0 * margin;
        if !is_flat {
            return self.stop();
        }
        body.set_global_position(end);
        self.delay = self.delay.saturating_sub(1);
        let is_steady = self.last_step.replace(step) == Some(step) || has_a_map;
        let begins = is_steady && self.delay == 0;
        self.walk = begins.then(|| self.begin(view, view.to_core(end))).flatten();
    }

    fn begin(&self, view: View, position: DVec3) -> Option<Walk> {
        let mut body = Body::Dim2(self.body.clone());
        let (floor, size) = (collisions::static_floor(&mut body)?, Silhouette::of(&body, view)?);
        Some(Walk { position, floor, size, mask: body.mask(), skips: 0, tested_steps: 0 })
    }

    fn is_clear(&mut self, view: View, step: DVec3, walk: &Walk) -> bool {
        let body = Body::Dim2(self.body.clone());
        let (query, _) =
            self.objects.get_or_insert_with(|| (ShapeQuery::new(false, false), NewGd::new_gd()));
        let swept = walk.size.outline.swept(walk.position, step).bounds();
        let mut way = swept.grown(walk.size.margin);
        way.min.y = swept.min.y + FLOOR_CLEARANCE * view.pixel();
        let way = Region::Box(way);
        let is_own =
            |it: &super::Found| it.collider().is_some_and(|it| it.instance_id() == body.id());
        query.enter(&body) && query.find(&body, view, (way, walk.mask), is_own).is_empty()
    }

    /// Whether the body would stand on `floor` just as it does now if it were moved by `offset`.
    fn has_floor(&mut self, view: View, offset: DVec3, floor: Rid) -> bool {
        let Some((_, contact)) = &self.objects else { return false };
        let body: &mut CharacterBody2D = &mut self.body;
        let (from, margin) = (
            body.get_global_transform().translated(view.to_screen(offset)),
            body.get_safe_margin(),
        );
        let test = body.test_move_ex(from, Vector2::DOWN * FLOOR_PROBE as real);
        test.collision(contact).safe_margin(margin).done()
            && contact.get_collider_rid() == floor
            && is_flat(contact.get_normal())
            && contact.get_collider_velocity() == Vector2::ZERO
            && contact.get_travel().length() <= 2.0 * margin
    }
}

fn is_flat(normal: Vector2) -> bool {
    normal.y < 0.0 && normal.x.abs() <= FLATNESS
}
