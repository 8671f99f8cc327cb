//! Moves a 2D fighter's body without the notification that follows a move.
//!
//! For each notification, godot-rust takes a lock with a system call, which costs as much as a slide
//! in the open. All that a body does on this one is to tell the physics server where it is.

use godot::classes::physics_server_2d::BodyState;
use godot::classes::{CanvasItem, CharacterBody2D, PhysicsServer2D};
use godot::prelude::*;

use crate::engine::Placement;

pub struct MutedMove {
    body: Gd<CharacterBody2D>,
    rid: Rid,
    server: Gd<PhysicsServer2D>,
}

impl MutedMove {
    pub fn new(body: &Gd<CharacterBody2D>) -> Self {
        Self { body: body.clone(), rid: body.get_rid(), server: PhysicsServer2D::singleton() }
    }

    /// Returns where the move has left the body.
    pub fn around(&mut self, move_body: impl FnOnce()) -> Placement {
        let item: &mut CanvasItem = &mut self.body;
        item.set_notify_transform(false);
        move_body();
        item.set_notify_transform(true);
        let place = item.get_global_transform();
        self.server.body_set_state(self.rid, BodyState::TRANSFORM, &place.to_variant());
        Placement::Dim2(place)
    }
}
