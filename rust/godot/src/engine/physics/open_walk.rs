//! Skips `move_and_slide` for a 2D body that is on no floor, while it knows that nothing is in its way.

use glam::DVec3;
use godot::classes::CharacterBody2D;
use godot::prelude::*;

use super::known_walls::{KnownWalls, Silhouette};

/// The most ticks for which a body is taken to keep its shape, and the most slides in a row to skip.
const MOST_SKIPS: u32 = 60;

pub struct OpenWalk {
    body: Gd<CharacterBody2D>,
    size: Option<Silhouette>,
    /// The steps since that was measured.
    age: u32,
}

impl OpenWalk {
    pub fn new(body: &Gd<CharacterBody2D>) -> Self {
        Self { body: body.clone(), size: None, age: 0 }
    }

    pub fn forget_shapes(&mut self) {
        self.size = None;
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
        self.age += 1;
        let Some(size) = self.size.filter(|_| self.age <= MOST_SKIPS) else {
            (self.size, self.age) = (Silhouette::of(walls.body, walls.view), 0);
            return false;
        };
        let is_open = walls.is_open(size, position, velocity * delta);
        if is_open {
            let (body, velocity): (&mut CharacterBody2D, _) =
                (&mut self.body, walls.view.to_screen(velocity));
            body.global_translate(velocity * delta as real);
            body.set_velocity(velocity);
        }
        is_open
    }
}
