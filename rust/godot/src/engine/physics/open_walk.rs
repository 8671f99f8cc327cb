//! Skips `move_and_slide` for a 2D body that coasts with nothing near it. One motion test covers the
//! whole coast.

use godot::classes::CharacterBody2D;
use godot::prelude::*;

use super::shapes;
use crate::engine::View;
use crate::engine::dimension::Body;

/// The most slides in a row to skip.
const MOST_SKIPS: real = 5.0;
/// The pixels of the screen around the way that have to be empty. At 60 Hz, a body that comes from
/// beyond them needs 750 px/s to get there in time.
const MARGIN: real = 64.0;
/// The coasts to slide through after a test has found something near, before trying again.
const RETRY_DELAY: u32 = 4;

pub struct OpenWalk {
    body: Gd<CharacterBody2D>,
    /// The steps that are known to be clear, unless the way has yet to be tested.
    clear_steps: Option<u32>,
    delay: u32,
    /// Half of the body's width or height, whichever is less, once it has been measured.
    half_size: Option<real>,
}

impl OpenWalk {
    pub fn new(body: &Gd<CharacterBody2D>) -> Self {
        Self { body: body.clone(), clear_steps: None, delay: 0, half_size: None }
    }

    /// Call this on each tick that is no part of a coast.
    pub fn stop(&mut self) {
        self.clear_steps = None;
    }

    pub fn forget_shapes(&mut self) {
        self.half_size = None;
    }

    /// If a slide by `step` would meet nothing, this puts the body where that would, and returns true.
    /// Each step of one coast is the same.
    pub fn try_step(&mut self, view: View, step: Vector2) -> bool {
        let left = self.clear_steps.unwrap_or_else(|| self.test_way(view, step));
        self.clear_steps = Some(left.saturating_sub(1));
        if left > 0 {
            let body: &mut Node2D = &mut self.body;
            body.global_translate(step);
        }
        left > 0
    }

    /// How many times the body can take `step`.
    fn test_way(&mut self, view: View, step: Vector2) -> u32 {
        if self.delay > 0 {
            self.delay -= 1;
            return 0;
        }
        // A wall that appears meanwhile must not get past the middle, or it would push the body through.
        let count = (self.half_size(view) / step.length()).min(MOST_SKIPS).floor();
        let from = self.body.get_global_transform();
        let test = self.body.test_move_ex(from, step * count).safe_margin(MARGIN);
        if count < 2.0 || test.recovery_as_collision(true).done() {
            self.delay = RETRY_DELAY;
            return 0;
        }
        count as u32
    }

    fn half_size(&mut self, view: View) -> real {
        *self.half_size.get_or_insert_with(|| {
            let bounds = shapes::global_bounds(&Body::Dim2(self.body.clone()).up(), view);
            let size = bounds.map(|it| view.to_screen(it.size()).abs()).unwrap_or_default();
            size.x.min(size.y) / 2.0
        })
    }
}
