//! The collision layers of bodies and areas.

use godot::classes::character_body_2d::MotionMode;
use godot::classes::{PhysicsServer2D, PhysicsServer3D};
use godot::prelude::*;

use crate::engine::dimension::{Area, Body, Collider, either};

/// The settings of a body that a script can change without any notification.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Collision {
    pub layers: u32,
    pub mask: u32,
    is_top_down: bool,
}

impl Collision {
    pub fn of(body: &Body) -> Self {
        Self {
            layers: body.layers(),
            mask: body.mask(),
            is_top_down: body
                .as_2d()
                .is_some_and(|it| it.get_motion_mode() == MotionMode::FLOATING),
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
