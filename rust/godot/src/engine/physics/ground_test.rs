//! Asks the engine once whether a 3D body can take several steps along its floor.

use glam::DVec3;
use godot::classes::{CharacterBody3D, KinematicCollision3D};
use godot::obj::NewGd;
use godot::prelude::*;

use super::known_walls::MOVER_MARGIN;
use super::rest::FLOOR_PROBE;
use super::silhouette::Silhouette;
use super::{Found, Region, ShapeQuery, collisions};
use crate::engine::View;
use crate::engine::dimension::Body;

/// The most steps that one test covers, and the fewest for which it is worth making.
const MOST_STEPS: f64 = 6.0;
const FEWEST_STEPS: f64 = 3.0;
/// The steps to leave to slides after a test has found something near.
const RETRY_DELAY: u32 = 5;
/// The pixels by which the box that must be empty clears the floor.
const FLOOR_CLEARANCE: f64 = 1.0;
/// The share by which a step may differ from the one that was tested.
const STEADINESS: f64 = 0.05;

pub struct GroundTest {
    body: Gd<CharacterBody3D>,
    size: Option<Silhouette>,
    query: ShapeQuery,
    contact: Gd<KinematicCollision3D>,
    /// The step that was last tested, and how many more of them that test covers.
    tested: (DVec3, u32),
    delay: u32,
}

impl GroundTest {
    pub fn new(body: &Gd<CharacterBody3D>) -> Self {
        let (query, contact) = (ShapeQuery::new(true, false), NewGd::new_gd());
        Self { body: body.clone(), size: None, query, contact, tested: (DVec3::ZERO, 0), delay: 0 }
    }

    /// Call this when a slide has moved the body.
    pub fn start_over(&mut self, view: View) {
        (self.size, self.tested.1) = (Silhouette::of(&Body::Dim3(self.body.clone()), view), 0);
    }

    /// Whether the body stays on its `floor` for a `step` from `position`, with nothing near
    /// but characters that it `passes`.
    pub fn is_level(
        &mut self,
        view: View,
        floor: Rid,
        [position, step]: [DVec3; 2],
        passes: Option<&dyn Fn(&Body) -> bool>,
    ) -> bool {
        if let (tested, left @ 1..) = &mut self.tested
            && tested.distance(step) <= STEADINESS * step.length()
        {
            *left -= 1;
            return true;
        }
        if self.delay > 0 {
            self.delay -= 1;
            return false;
        }
        let Some(size) = self.size else { return false };
        // In more steps, the body could be carried over a gap, or past the middle of a new wall.
        let half_width = size.outline.bounds().size().x / 2.0;
        let count = (half_width / step.length() + 1.0).min(MOST_STEPS).floor();
        let is_level = count >= FEWEST_STEPS
            && self.is_clear(view, size, position, passes)
            && self.has_floor(view, (size, floor), step * count);
        (self.tested, self.delay) =
            if is_level { ((step, count as u32 - 1), 0) } else { ((step, 0), RETRY_DELAY) };
        is_level
    }

    fn is_clear(
        &mut self,
        view: View,
        size: Silhouette,
        position: DVec3,
        passes: Option<&dyn Fn(&Body) -> bool>,
    ) -> bool {
        let (body, own) = (Body::Dim3(self.body.clone()), size.outline.bounds().shifted(position));
        let mut around = own.grown(own.size().x + MOVER_MARGIN);
        (around.min.y, around.max.y) = (own.min.y + FLOOR_CLEARANCE, own.max.y + size.margin);
        let is_passed = |it: &Found| {
            let other = it.collider().and_then(Body::of);
            other.is_some_and(|it| it == body || passes.is_some_and(|passes| passes(&it)))
        };
        let region = (Region::Box(around), body.mask());
        self.query.enter(&body)
            && self.query.find(&body, view, region, |_| false).iter().all(is_passed)
    }

    /// Whether the body would stand on its floor just as it does now if it were moved by `offset`.
    fn has_floor(&mut self, view: View, (size, floor): (Silhouette, Rid), offset: DVec3) -> bool {
        let (body, contact): (&mut CharacterBody3D, _) = (&mut self.body, &self.contact);
        let from = body.get_global_transform().translated(view.to_world(offset));
        let margin = body.get_safe_margin();
        let test = body.test_move_ex(from, view.to_world(DVec3::NEG_Y * FLOOR_PROBE));
        test.collision(contact).safe_margin(margin).done()
            && contact.get_collider_rid() == floor
            && collisions::is_level(view.to_core(contact.get_normal()))
            && contact.get_collider_velocity() == Vector3::ZERO
            && view.to_core(contact.get_travel()).length() <= size.margin
    }
}
