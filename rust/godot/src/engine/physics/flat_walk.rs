//! Skips `move_and_slide` for a body that walks along a flat floor. A slide takes several motion tests,
//! where a list of the walls, or else one query, shows that nothing is in the way.

use bosskit_core::math::ground;
use glam::{DVec2, DVec3};
use godot::classes::{KinematicCollision2D, KinematicCollision3D};
use godot::obj::NewGd;
use godot::prelude::*;

use super::known_walls::{KnownWalls, MOVER_MARGIN, Silhouette};
use super::rest::{FLOOR_PROBE, REST_PERIOD};
use super::{Found, Region, ShapeQuery, collisions};
use crate::engine::View;
use crate::engine::dimension::{Body, Either, either};

/// The most slides in a row to skip, so that what the engine says of the last one stays recent.
const MOST_SKIPS: u32 = 4 * REST_PERIOD;
const MOST_SKIPS_IN_A_CROWD: u32 = 60;
/// The steps that one test covers in a 3D crowd.
const STEPS_IN_3D: u32 = 6;
/// The slides to make after a walk has met something, before trying again.
const RETRY_DELAY: u32 = 4;
/// The most that a flat floor's normal leans, in 2D and in 3D.
const FLATNESS: [f64; 2] = [1e-4, 1e-3];
/// The pixels of the screen by which the box that must be empty clears the floor, in 2D and in 3D.
const FLOOR_CLEARANCE: [f64; 2] = [0.1, 1.0];
/// The pixels of the screen within which the body counts as being where it was left.
const ROUNDING: f64 = 0.01;
/// The share by which a step may differ from the one that a test was made for.
const STEADINESS: f64 = 0.05;

/// What a walk may go by, in place of a slide.
#[derive(Clone, Copy)]
pub enum Lookout<'a> {
    /// A query on every tick, which misses nothing.
    EachTick,
    /// The walls that a 2D body in a crowd knows of.
    Walls(&'a KnownWalls<'a>),
    /// One query for several steps of a 3D body in a crowd.
    Ahead,
}

impl<'a> Lookout<'a> {
    pub fn walls(self) -> Option<&'a KnownWalls<'a>> {
        if let Self::Walls(walls) = self { Some(walls) } else { None }
    }
}

pub struct FlatWalk {
    body: Body,
    /// The last step, if that was along a flat floor.
    last_step: Option<DVec3>,
    walk: Option<Walk>,
    delay: u32,
    /// These are created when they are first needed.
    query: Option<ShapeQuery>,
    contacts: (Option<Gd<KinematicCollision2D>>, Option<Gd<KinematicCollision3D>>),
}

struct Walk {
    position: DVec3,
    floor: Rid,
    size: Silhouette,
    mask: u32,
    skips: u32,
    /// The step that was last tested, and how many more of them that test covers.
    tested: (DVec3, u32),
}

impl FlatWalk {
    pub fn new(body: Body) -> Self {
        Self { body, last_step: None, walk: None, delay: 0, query: None, contacts: (None, None) }
    }

    pub fn stop(&mut self) {
        (self.last_step, self.walk) = (None, None);
    }

    /// If a slide by `step` from `position` would only take the body along the floor, and through
    /// characters that it `passes`, this puts it there and returns true.
    pub fn try_step(
        &mut self,
        view: View,
        [position, step]: [DVec3; 2],
        lookout: Lookout,
        passes: Option<&dyn Fn(&Body) -> bool>,
    ) -> bool {
        let goes_on = |it: &Walk| {
            ground(step) != DVec2::ZERO
                && step.y < 0.0
                && it.skips < MOST_SKIPS_IN_A_CROWD
                && it.position.abs_diff_eq(position, ROUNDING * view.pixel())
        };
        let Some(mut walk) = self.walk.take().filter(goes_on) else { return false };
        let (is_steady, step) = (self.last_step.replace(step) == Some(step), step.with_y(0.0));
        let is_level = match lookout {
            Lookout::Walls(walls) if walls.is_level(walk.size, position, step, walk.floor) => {
                walk.tested.1 = 0;
                true
            }
            Lookout::Ahead => self.tests_ahead(view, step, &mut walk, passes),
            _ => is_steady && walk.skips < MOST_SKIPS && self.tests_step(view, step, &mut walk),
        };
        if is_level {
            self.body.set_position(view, position + step);
            walk.position = view.rounded(position + step);
            walk.skips += 1;
            self.walk = Some(walk);
        }
        is_level
    }

    /// Follows a slide by `step` from `start`, on the floor. If that has only taken the body along a
    /// flat one, it puts the body exactly where a skipped slide would have, so that skipping changes nothing.
    pub fn finish_slide(&mut self, view: View, [start, step]: [DVec3; 2], lookout: Lookout) {
        let end = view.rounded(start + step.with_y(0.0));
        let has_only_walked = ground(step) != DVec2::ZERO
            && (!view.is_3d() || matches!(lookout, Lookout::Ahead))
            && either!(&self.body, it => it.is_on_floor_only() && it.get_platform_velocity().is_zero_approx())
            && self.body.position(view).distance(end) <= Silhouette::margin_of(&self.body, view);
        let is_flat = has_only_walked
            && is_flat(view, either!(&self.body, it => view.to_core(it.get_floor_normal())));
        let is_steady = self.last_step == Some(step) || !matches!(lookout, Lookout::EachTick);
        // The normal that a round body gets from a long floor is too rough to tell by.
        let walls = lookout.walls();
        let begins =
            has_only_walked && (is_flat || walls.is_some()) && is_steady && self.delay <= 1;
        let walk = begins.then(|| self.begin(view, end)).flatten().filter(|walk| {
            is_flat || walls.is_some_and(|it| it.is_level(walk.size, end, DVec3::ZERO, walk.floor))
        });
        self.delay = self.delay.saturating_sub(1);
        if is_flat || walk.is_some() {
            self.body.set_position(view, end);
            (self.last_step, self.walk) = (Some(step), walk);
        } else {
            self.stop();
        }
    }

    fn begin(&mut self, view: View, position: DVec3) -> Option<Walk> {
        let (floor, size) =
            (collisions::static_floor(&mut self.body)?, Silhouette::of(&self.body, view)?);
        Some(Walk {
            position,
            floor,
            size,
            mask: self.body.mask(),
            skips: 0,
            tested: (DVec3::ZERO, 0),
        })
    }

    /// Asks the engine whether `walk` can go on by `step`. Only the floor is tested for several steps at once.
    fn tests_step(&mut self, view: View, step: DVec3, walk: &mut Walk) -> bool {
        let is_level = walk.is_slow_enough_for(step, REST_PERIOD)
            && self.is_clear(view, step, 0.0, walk, None)
            && (walk.tested.1 > 0 || self.has_floor(view, step * f64::from(REST_PERIOD), walk));
        walk.tested = (step, walk.tested.1.checked_sub(1).unwrap_or(REST_PERIOD - 1));
        self.delay = if is_level { 0 } else { RETRY_DELAY };
        is_level
    }

    /// The same with one test of the way too, which keeps clear of whatever could come into it.
    fn tests_ahead(
        &mut self,
        view: View,
        step: DVec3,
        walk: &mut Walk,
        passes: Option<&dyn Fn(&Body) -> bool>,
    ) -> bool {
        if let (tested, left @ 1..) = &mut walk.tested
            && tested.distance(step) <= STEADINESS * step.length()
        {
            *left -= 1;
            return true;
        }
        let count = (2..=STEPS_IN_3D).rev().find(|it| walk.is_slow_enough_for(step, *it - 1));
        let is_level = count.is_some_and(|count| {
            walk.tested = (step, count - 1);
            let way = step * f64::from(count);
            self.is_clear(view, DVec3::ZERO, MOVER_MARGIN, walk, passes)
                && self.has_floor(view, way, walk)
        });
        self.delay = if is_level { 0 } else { RETRY_DELAY * STEPS_IN_3D };
        is_level
    }

    /// Whether nothing is in the way of a `step`, nor within `margin` beside the body.
    fn is_clear(
        &mut self,
        view: View,
        step: DVec3,
        margin: f64,
        walk: &Walk,
        passes: Option<&dyn Fn(&Body) -> bool>,
    ) -> bool {
        let body = &self.body;
        let query = self.query.get_or_insert_with(|| ShapeQuery::new(view.is_3d(), false));
        let swept = walk.size.outline.swept(walk.position, step).bounds();
        let beside = if margin > 0.0 { margin + swept.size().x } else { 0.0 };
        let mut way = swept.grown(walk.size.margin + beside);
        way.min.y = swept.min.y + FLOOR_CLEARANCE[usize::from(view.is_3d())] * view.pixel();
        way.max.y = swept.max.y + walk.size.margin;
        let is_passed = |it: &Found| {
            let other = it.collider().and_then(Body::of);
            other.is_some_and(|it| it == *body || passes.is_some_and(|passes| passes(&it)))
        };
        query.enter(body)
            && query.find(body, view, (Region::Box(way), walk.mask), is_passed).is_empty()
    }

    /// Whether the body would stand on its floor just as it does now if it were moved by `offset`.
    fn has_floor(&mut self, view: View, offset: DVec3, walk: &Walk) -> bool {
        macro_rules! test {
            ($body:expr, $contact:expr) => {{
                let (body, contact) = (&mut **$body, &*$contact.get_or_insert_with(NewGd::new_gd));
                let from = body.get_global_transform().translated(view.from_core(offset));
                let (down, margin) =
                    (DVec3::NEG_Y * FLOOR_PROBE * view.pixel(), body.get_safe_margin());
                let test = body.test_move_ex(from, view.from_core(down));
                test.collision(contact).safe_margin(margin).done()
                    && contact.get_collider_rid() == walk.floor
                    && is_flat(view, view.to_core(contact.get_normal()))
                    && contact.get_collider_velocity().is_zero_approx()
                    && view.to_core(contact.get_travel()).length() <= walk.size.margin
            }};
        }
        match &mut self.body {
            Either::Dim2(body) => test!(body, self.contacts.0),
            Either::Dim3(body) => test!(body, self.contacts.1),
        }
    }
}

impl Walk {
    /// In `count` steps, a faster body could be carried over a gap or half-way into a new wall.
    fn is_slow_enough_for(&self, step: DVec3, count: u32) -> bool {
        step.length() * f64::from(count) <= self.size.outline.bounds().size().x / 2.0
    }
}

fn is_flat(view: View, normal: DVec3) -> bool {
    normal.y > 0.0 && ground(normal).length() <= FLATNESS[usize::from(view.is_3d())] * normal.y
}
