//! Notices a StaticBody2D that a script moves. The engine tells nobody of that, so it would pass
//! through a sleeper.

use std::collections::HashMap;

use bosskit_core::math::Bounds;
use godot::classes::{AnimatableBody2D, StaticBody2D};
use godot::prelude::*;

use crate::engine::View;
use crate::engine::dimension::Collider;
use crate::engine::physics::shapes;

/// Each static body that has been in the tree, with where it was last seen.
#[derive(Default)]
pub struct Walls(HashMap<InstanceId, (Gd<StaticBody2D>, Option<Transform2D>)>);

impl Walls {
    /// Watches `node` if it is a static body. The engine does report an animatable one.
    pub fn add(&mut self, node: Gd<Node>) {
        if let Ok(wall) = node.try_cast::<StaticBody2D>()
            && wall.clone().try_cast::<AnimatableBody2D>().is_err()
        {
            self.0.insert(wall.instance_id(), (wall, None));
        }
    }

    /// The box around each that has moved or been added since the last call.
    pub fn moved(&mut self) -> Vec<Bounds> {
        let mut moved = Vec::new();
        self.0.retain(|_, (wall, seen_at)| {
            if !wall.is_instance_valid() || !wall.is_inside_tree() {
                return false;
            }
            let place = wall.get_global_transform();
            if seen_at.replace(place) != Some(place) {
                let collider = Collider::Dim2(wall.clone().upcast());
                moved.extend(shapes::global_bounds(&collider, View::TOP_DOWN));
            }
            true
        });
        moved
    }
}
