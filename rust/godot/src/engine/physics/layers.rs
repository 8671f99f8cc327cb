//! The collision layers of bodies and areas.

use godot::classes::{PhysicsServer2D, PhysicsServer3D};
use godot::prelude::*;

use crate::engine::dimension::{Area, Collider, either};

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
