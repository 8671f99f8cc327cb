//! Skips `move_and_slide` for a side-view body that walks steadily along a flat floor. A slide on
//! tiles takes several motion tests, where one query shows that nothing is in the way.

use bosskit_core::math::Bounds;
use glam::DVec3;
use godot::classes::{CharacterBody2D, KinematicCollision2D};
use godot::obj::NewGd;
use godot::prelude::*;

use super::rest::{FLOOR_PROBE, REST_PERIOD};
use super::{Region, ShapeQuery, collisions, shapes};
use crate::engine::View;
use crate::engine::dimension::Body;

/// The most slides in a row to skip, so that what the engine says of the last one stays recent.
const MOST_SKIPS: u32 = 4 * REST_PERIOD;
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
    /// The step of the last slide, if that was along a flat floor.
    last_step: Option<DVec3>,
    walk: Option<Walk>,
    delay: u32,
    /// Created by the first walk.
    objects: Option<(ShapeQuery, Gd<KinematicCollision2D>)>,
}

struct Walk {
    position: DVec3,
    floor: Rid,
    /// What the body passes through in one step, from where that begins.
    way: Bounds,
    mask: u32,
    skips: u32,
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
    pub fn try_step(&mut self, view: View, position: DVec3, step: DVec3) -> bool {
        let goes_on = |it: &Walk| {
            self.last_step == Some(step)
                && it.skips < MOST_SKIPS
                && it.position.abs_diff_eq(position, ROUNDING * view.pixel())
        };
        let Some(mut walk) = self.walk.take().filter(goes_on) else { return false };
        let step = step.with_y(0.0);
        // The floor is tested ahead, for several steps at once.
        let ahead = walk.skips.is_multiple_of(REST_PERIOD).then(|| step * f64::from(REST_PERIOD));
        if !self.is_clear(view, position, &walk)
            || ahead.is_some_and(|it| !self.has_floor(view, it, walk.floor))
        {
            self.delay = RETRY_DELAY;
            return false;
        }
        let end = view.to_screen(position + step);
        self.body.set_global_position(end);
        walk.position = view.to_core(end);
        walk.skips += 1;
        self.walk = Some(walk);
        true
    }

    /// Follows a slide by `step` from `start`, on the floor. If that has only taken the body along a
    /// flat one, it puts the body exactly where a skipped slide would have, so that skipping changes nothing.
    pub fn finish_slide(&mut self, view: View, start: DVec3, step: DVec3) {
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
        let is_steady = self.last_step.replace(step) == Some(step) && self.delay == 0;
        self.walk = is_steady.then(|| self.begin(view, view.to_core(end), step, margin)).flatten();
    }

    fn begin(&self, view: View, position: DVec3, step: DVec3, margin: real) -> Option<Walk> {
        let mut body = Body::Dim2(self.body.clone());
        let floor = collisions::static_floor(&mut body)?;
        let shape =
            shapes::bounds_at(&body.up(), body.place().with_origin(view, DVec3::ZERO), view)?;
        let step = step.with_y(0.0);
        let mut way = shape
            .union(Bounds { min: shape.min + step, max: shape.max + step })
            .grown(2.0 * f64::from(margin) * view.pixel());
        way.min.y = shape.min.y + FLOOR_CLEARANCE * view.pixel();
        // A faster body could be carried over a gap between two tests of the floor.
        let is_slow = step.length() * f64::from(REST_PERIOD) <= shape.size().x / 2.0;
        is_slow.then(|| Walk { position, floor, way, mask: body.mask(), skips: 0 })
    }

    fn is_clear(&mut self, view: View, position: DVec3, walk: &Walk) -> bool {
        let body = Body::Dim2(self.body.clone());
        let (query, _) =
            self.objects.get_or_insert_with(|| (ShapeQuery::new(false, false), NewGd::new_gd()));
        let way =
            Region::Box(Bounds { min: position + walk.way.min, max: position + walk.way.max });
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
