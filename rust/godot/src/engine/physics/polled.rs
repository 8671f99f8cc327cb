//! What a script can change on a body with no notification, and so has to be read on every tick.

use godot::classes::character_body_2d::MotionMode;
use godot::classes::{CharacterBody2D, CharacterBody3D};

use crate::engine::Placement;
use crate::engine::dimension::{Body, Either};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Collision {
    pub layers: u32,
    pub mask: u32,
    is_top_down: bool,
}

pub struct Polled {
    pub place: Placement,
    pub collision: Collision,
    /// Its `process_physics_priority`.
    pub priority: i32,
    pub is_queued_for_deletion: bool,
}

impl Polled {
    /// A `Gd` checks that its object is alive each time that it is dereferenced, so this does that once.
    pub fn of(body: &Body) -> Self {
        macro_rules! read {
            ($body:expr, $place:expr, $is_top_down:expr) => {{
                let (layers, mask) = ($body.get_collision_layer(), $body.get_collision_mask());
                Self {
                    place: $place,
                    collision: Collision { layers, mask, is_top_down: $is_top_down },
                    priority: $body.get_physics_process_priority(),
                    is_queued_for_deletion: $body.is_queued_for_deletion(),
                }
            }};
        }
        match body {
            Either::Dim2(it) => {
                let it: &CharacterBody2D = it;
                let is_top_down = it.get_motion_mode() == MotionMode::FLOATING;
                read!(it, Placement::Dim2(it.get_global_transform()), is_top_down)
            }
            Either::Dim3(it) => {
                let it: &CharacterBody3D = it;
                read!(it, body.place(), false)
            }
        }
    }
}

impl Collision {
    pub fn of(body: &Body) -> Self {
        Polled::of(body).collision
    }
}
