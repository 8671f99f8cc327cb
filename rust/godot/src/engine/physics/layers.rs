//! The collision layers of bodies and areas.

use godot::classes::character_body_2d::MotionMode;
use godot::classes::{CharacterBody2D, PhysicsServer2D, PhysicsServer3D};
use godot::prelude::*;

use crate::engine::dimension::{Area, Body, Collider, Either, either};

/// The settings of a body that a script can change without any notification.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Collision {
    pub layers: u32,
    pub mask: u32,
    is_top_down: bool,
}

impl Collision {
    pub fn of(body: &Body) -> Self {
        match body {
            Either::Dim2(body) => {
                // Each use of a `Gd` checks that its object is alive, and this is called on every tick.
                let body: &CharacterBody2D = body;
                let (layers, mask) = (body.get_collision_layer(), body.get_collision_mask());
                Self { layers, mask, is_top_down: body.get_motion_mode() == MotionMode::FLOATING }
            }
            Either::Dim3(_) => Self { layers: body.layers(), mask: body.mask(), is_top_down: false },
        }
    }
}

/// Puts `part` on `layers` in the physics server. Its `collision_layer` is unchanged.
pub fn set_in_world(part: &Collider, layers: u32) {
    let rid = either!(part, it => it.get_rid());
    match (part.is_3d(), Area::of(part.node()).is_some()) {
        (false, false) => PhysicsServer2D::singleton().body_set_collision_layer(rid, layers),
        (false, true) => PhysicsServer2D::singleton().area_set_collision_layer(rid, layers),
        (true, false) => PhysicsServer3D::singleton().body_set_collision_layer(rid, layers),
        (true, true) => PhysicsServer3D::singleton().area_set_collision_layer(rid, layers),
    }
}
