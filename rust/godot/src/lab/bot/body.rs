//! Moves a bot's body with the engine, in the way that the lab's player moves.

use bosskit_core::math::{Plane, ground};
use bosskit_lab::{Profile, Slide, Step, TICK};
use glam::DVec3;
use godot::classes::character_body_2d::MotionMode;
use godot::classes::{
    CapsuleShape3D, CircleShape2D, CollisionShape2D, CollisionShape3D, RectangleShape2D, Shape2D,
};
use godot::prelude::*;

use crate::engine::View;
use crate::engine::dimension::{Body, Either, either};
use crate::engine::physics::shapes;

pub struct BotBody {
    body: Body,
    view: View,
    /// From its origin to its feet.
    to_feet: DVec3,
}

impl BotBody {
    /// Suits `body` to `view`, and gives it the shape of `profile` if it has none.
    pub fn new(mut body: Body, view: View, profile: &Profile) -> Self {
        if shapes::of(&body.up()).is_empty() {
            body.add_child(&shape_node(view, profile));
        }
        if let Either::Dim2(it) = &mut body {
            it.set_motion_mode(if view.is_side() {
                MotionMode::GROUNDED
            } else {
                MotionMode::FLOATING
            });
        }
        // A fighter that it stands on would otherwise carry it.
        either!(&mut body, it => it.set_platform_floor_layers(0));
        let extent = shapes::extent(&body.up(), view);
        Self { to_feet: extent.middle().with_y(extent.heights.min), body, view }
    }

    pub fn feet(&self) -> DVec3 {
        self.body.position(self.view) + self.to_feet
    }

    pub fn put(&mut self, feet: DVec3) {
        self.body.set_position(self.view, feet - self.to_feet);
        self.body.reset_physics_interpolation();
    }

    pub fn slide(&mut self, offset: DVec3) -> Slide {
        let (view, start) = (self.view, self.feet());
        let snap = (Step::snap_length(ground(offset).length()) / view.unit()) as real;
        either!(&mut self.body, it => it.set_floor_snap_length(snap));
        self.body.slide(view, offset / TICK);
        Slide {
            offset: self.feet() - start,
            is_on_floor: self.body.is_on_floor(),
            bump: self.body.bump(view),
            is_at_rest: false,
        }
    }
}

fn shape_node(view: View, profile: &Profile) -> Gd<Node> {
    let [radius, height] = [profile.radius, profile.height].map(|it| (it / view.unit()) as real);
    if view.is_3d() {
        let (mut node, mut capsule) = (CollisionShape3D::new_alloc(), CapsuleShape3D::new_gd());
        capsule.set_radius(radius.min(height / 2.0));
        capsule.set_height(height);
        node.set_shape(&capsule);
        node.set_position(Vector3::UP * height / 2.0);
        return node.upcast();
    }
    let (mut node, mut rectangle, mut circle) =
        (CollisionShape2D::new_alloc(), RectangleShape2D::new_gd(), CircleShape2D::new_gd());
    rectangle.set_size(Vector2::new(2.0 * radius, height));
    circle.set_radius(radius);
    let (shape, rise): (Gd<Shape2D>, _) = match view.plane() {
        Plane::Side => (rectangle.upcast(), height / 2.0),
        _ => (circle.upcast(), 0.0),
    };
    node.set_shape(&shape);
    node.set_position(Vector2::UP * rise);
    node.upcast()
}
