//! Skips `move_and_slide` for a 2D body that is on no floor, while it knows that nothing is in its way.

use glam::DVec3;
use godot::classes::CharacterBody2D;
use godot::prelude::*;

use super::flat_walk::MOST_SKIPS;
use super::known_walls::KnownWalls;

pub struct OpenWalk {
    body: Gd<CharacterBody2D>,
    skips: u32,
}

impl OpenWalk {
    pub fn new(body: &Gd<CharacterBody2D>) -> Self {
        Self { body: body.clone(), skips: 0 }
    }

    /// If a slide from `position` at `velocity` would meet nothing in `delta` seconds, this puts the body
    /// where that would, and returns true.
    pub fn try_step(
        &mut self,
        walls: &KnownWalls,
        position: DVec3,
        velocity: DVec3,
        delta: f64,
    ) -> bool {
        let is_open = self.skips < MOST_SKIPS && walls.is_open(position, velocity * delta);
        self.skips = if is_open { self.skips + 1 } else { 0 };
        if is_open {
            let (body, velocity): (&mut CharacterBody2D, _) =
                (&mut self.body, walls.view.to_screen(velocity));
            body.global_translate(velocity * delta as real);
            body.set_velocity(velocity);
        }
        is_open
    }
}
