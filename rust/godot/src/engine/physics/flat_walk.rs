//! Skips `move_and_slide` for a body that walks along a flat floor. A slide takes several motion tests,
//! where a look at the walls shows that nothing is in the way.

use bosskit_core::math::ground;
use glam::{DVec2, DVec3};
use godot::prelude::*;

use super::collisions;
use super::ground_test::GroundTest;
use super::known_walls::KnownWalls;
use super::silhouette::Silhouette;
use crate::engine::View;
use crate::engine::dimension::{Body, either};

/// The most slides in a row to skip, so that what the engine says of the last one stays recent.
pub const MOST_SKIPS: u32 = 60;
/// The slides to make after a walk has met something, before trying again.
const RETRY_DELAY: u32 = 4;
/// The pixels of the screen within which the body counts as being where it was left.
const ROUNDING: f64 = 0.01;

/// What a body may go by, in place of a slide.
#[derive(Clone, Copy)]
pub enum Lookout<'a> {
    Nothing,
    /// In 2D: the walls as they are on this tick, which misses nothing.
    Exact(&'a KnownWalls<'a>),
    /// In a 2D crowd: the walls as they lately were.
    Recent(&'a KnownWalls<'a>),
    /// In a 3D crowd: one test for several steps.
    Ahead,
}

impl<'a> Lookout<'a> {
    pub fn walls(self) -> Option<&'a KnownWalls<'a>> {
        if let Self::Exact(walls) | Self::Recent(walls) = self { Some(walls) } else { None }
    }

    /// The walls, if they cost less than any question to the engine.
    pub fn recent(self) -> Option<&'a KnownWalls<'a>> {
        if let Self::Recent(walls) = self { Some(walls) } else { None }
    }
}

pub struct FlatWalk {
    body: Body,
    walk: Option<Walk>,
    /// The step of the last slide on a floor. Outside a crowd only the same step is taken with no slide,
    /// so that the engine's real velocity stays true.
    last_slide: DVec2,
    delay: u32,
    /// It exists from the first walk in 3D.
    ground: Option<GroundTest>,
}

#[derive(Clone, Copy)]
struct Walk {
    position: DVec3,
    floor: Rid,
    skips: u32,
}

impl FlatWalk {
    pub fn new(body: Body) -> Self {
        Self { body, walk: None, last_slide: DVec2::ZERO, delay: 0, ground: None }
    }

    pub fn stop(&mut self) {
        self.walk = None;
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
        let may_skip = self.may_skip(step, lookout);
        let goes_on = |it: &Walk| {
            may_skip
                && ground(step) != DVec2::ZERO
                && step.y < 0.0
                && it.skips < MOST_SKIPS
                && it.position.abs_diff_eq(position, ROUNDING * view.pixel())
        };
        let Some(walk) = self.walk.take().filter(goes_on) else { return false };
        let step = step.with_y(0.0);
        let is_level = match lookout {
            Lookout::Nothing => false,
            Lookout::Exact(walls) | Lookout::Recent(walls) => {
                walls.is_level(position, step, walk.floor)
            }
            Lookout::Ahead => self
                .ground
                .as_mut()
                .is_some_and(|it| it.is_level(view, walk.floor, [position, step], passes)),
        };
        if is_level {
            self.body.set_position(view, position + step);
            let position = view.rounded(position + step);
            self.walk = Some(Walk { position, skips: walk.skips + 1, ..walk });
        } else {
            self.delay = RETRY_DELAY;
        }
        is_level
    }

    /// Follows a slide by `step` from `start`, on the floor. If that has only taken the body along a
    /// flat one, it puts the body exactly where a skipped slide would have, so that skipping changes nothing.
    pub fn finish_slide(&mut self, view: View, [start, step]: [DVec3; 2], lookout: Lookout) {
        let end = view.rounded(start + step.with_y(0.0));
        let may_skip = self.may_skip(step, lookout);
        self.last_slide = ground(step);
        let has_only_walked = (may_skip || !view.is_3d())
            && ground(step) != DVec2::ZERO
            && either!(&self.body, it => it.is_on_floor_only() && it.get_platform_velocity().is_zero_approx())
            && self.body.position(view).distance(end) <= Silhouette::margin_of(&self.body, view);
        self.delay = self.delay.saturating_sub(1);
        self.walk = None;
        if has_only_walked && collisions::is_on_level_floor(&self.body, view) {
            self.body.set_position(view, end);
            self.walk = (may_skip && self.delay == 0).then(|| self.begin(view, end)).flatten();
        }
    }

    fn may_skip(&self, step: DVec3, lookout: Lookout) -> bool {
        match lookout {
            Lookout::Nothing => false,
            Lookout::Exact(_) => self.last_slide == ground(step),
            Lookout::Recent(_) | Lookout::Ahead => true,
        }
    }

    fn begin(&mut self, view: View, position: DVec3) -> Option<Walk> {
        let floor = collisions::static_floor(&mut self.body)?;
        if let Some(body) = self.body.as_3d() {
            self.ground.get_or_insert_with(|| GroundTest::new(body)).start_over(view);
        }
        Some(Walk { position, floor, skips: 0 })
    }
}
