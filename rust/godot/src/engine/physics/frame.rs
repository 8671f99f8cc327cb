//! Which part of its frame the engine is in, and which physics calls are allowed there.

use godot::classes::{Engine, PhysicsServer2D, PhysicsServer3D, ProjectSettings};
use godot::prelude::*;

use crate::engine::dimension::{Body, Either};

/// Seconds that the engine's current frame lasts.
pub fn frame_length(body: &Node) -> f64 {
    if Engine::singleton().is_in_physics_frame() {
        body.get_physics_process_delta_time()
    } else {
        body.get_process_delta_time()
    }
}

/// The physics frames that pass in at most `seconds`, of both the game's time and real time.
pub fn frames_in(seconds: f64) -> f64 {
    let engine = Engine::singleton();
    seconds * f64::from(engine.get_physics_ticks_per_second()) / engine.get_time_scale().max(1.0)
}

/// Whether the engine is reporting overlaps, as in `body_entered`, when it refuses new bodies and
/// areas. That happens after the engine has counted the physics frame and before the tree has.
pub fn is_flushing_queries(tree: &SceneTree) -> bool {
    let engine = Engine::singleton();
    engine.is_in_physics_frame() && engine.get_physics_frames() as i64 > tree.get_frame()
}

/// Whether `body`'s world can be queried. Threaded physics allows that only in a physics frame.
pub fn can_query(body: &Body) -> bool {
    let setting = match body {
        Either::Dim2(_) => "physics/2d/run_on_separate_thread",
        Either::Dim3(_) => "physics/3d/run_on_separate_thread",
    };
    Engine::singleton().is_in_physics_frame()
        || !ProjectSettings::singleton().get_setting_with_override(setting).booleanize()
}

/// Applies pending changes. Threaded physics queues them where queries and moves do not see them,
/// and any call that returns a value empties the queue.
pub fn flush(body: &Body) {
    has_space(body);
}

pub fn has_space(body: &Body) -> bool {
    match body {
        Either::Dim2(body) => PhysicsServer2D::singleton().body_get_space(body.get_rid()),
        Either::Dim3(body) => PhysicsServer3D::singleton().body_get_space(body.get_rid()),
    }
    .is_valid()
}
