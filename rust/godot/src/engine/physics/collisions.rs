//! The collisions of a body's last slide, and the body's collision exceptions.

use std::collections::HashMap;

use bosskit_core::math::ground;
use glam::DVec3;
use godot::classes::{PhysicsServer2D, PhysicsServer3D, physics_server_2d, physics_server_3d};
use godot::prelude::*;

use super::{dim2, frame};
use crate::engine::View;
use crate::engine::dimension::{Body, Either, either};

/// Pixels around a contact point in which to look for its tile.
const CONTACT_MARGIN: real = 0.5;
/// The most that the normal of a level floor leans.
const LEVEL_LEAN: f64 = 1e-3;

pub struct SlideCollision {
    pub collider: Gd<Node>,
    /// A unit vector away from the collider.
    pub normal: DVec3,
    /// In 2D, the index of the collider's shape and the contact point.
    contact: Option<(i32, Vector2)>,
}

impl SlideCollision {
    pub fn is_one_way(&self) -> bool {
        self.contact.is_some_and(|(shape, point)| {
            let region = Rect2::new(point, Vector2::ZERO).grow(CONTACT_MARGIN);
            dim2::is_one_way(&self.collider, shape, region)
        })
    }
}

pub fn of_last_slide(body: &mut Body, view: View) -> Vec<SlideCollision> {
    let mut collisions = Vec::new();
    let mut add = |collider: Option<Gd<Object>>, normal: DVec3, contact| {
        let collider = collider.and_then(|it| it.try_cast().ok());
        collisions.extend(collider.map(|collider| SlideCollision {
            collider,
            normal: normal / view.unit(),
            contact,
        }));
    };
    match body {
        Either::Dim2(body) => {
            for hit in
                (0..body.get_slide_collision_count()).filter_map(|it| body.get_slide_collision(it))
            {
                let contact = Some((hit.get_collider_shape_index(), hit.get_position()));
                add(hit.get_collider(), view.to_core(hit.get_normal()), contact);
            }
        }
        Either::Dim3(body) => {
            for hit in
                (0..body.get_slide_collision_count()).filter_map(|it| body.get_slide_collision(it))
            {
                for index in 0..hit.get_collision_count() {
                    let normal = hit.get_normal_ex().collision_index(index).done();
                    let collider = hit.get_collider_ex().collision_index(index).done();
                    add(collider, view.to_core(normal), None);
                }
            }
        }
    }
    collisions
}

/// Whether the floor that the last slide ended on is level where the body stands.
pub fn is_on_level_floor(body: &Body, view: View) -> bool {
    let normal = either!(body, it => view.to_core(it.get_floor_normal()));
    // The normal that a round body gets from a long 2D floor is too rough to tell by.
    let height = || {
        let contact = body.as_2d()?.clone().get_last_slide_collision()?;
        let floor =
            dim2::Wall::of(contact.get_collider_rid(), contact.get_collider_shape_index(), view)?;
        floor.height_at(body.position(view).x)
    };
    is_level(normal) || height().is_some()
}

pub fn is_level(normal: DVec3) -> bool {
    normal.y > 0.0 && ground(normal).length() <= LEVEL_LEAN * normal.y
}

/// The floor that the last slide ended on, if it is a static body.
pub fn static_floor(body: &mut Body) -> Option<Rid> {
    let floor = either!(&mut *body, it => it.get_last_slide_collision()?.get_collider_rid());
    let is_static = match body {
        Either::Dim2(_) => {
            PhysicsServer2D::singleton().body_get_mode(floor) == physics_server_2d::BodyMode::STATIC
        }
        Either::Dim3(_) => {
            PhysicsServer3D::singleton().body_get_mode(floor) == physics_server_3d::BodyMode::STATIC
        }
    };
    (is_static && body.is_on_floor()).then_some(floor)
}

/// The bodies that one body has been told not to collide with.
#[derive(Default)]
pub struct Exceptions(HashMap<InstanceId, Rid>);

impl Exceptions {
    /// Returns whether any of `others` is new.
    pub fn add(&mut self, body: &Body, others: &[Body]) -> bool {
        if others.iter().all(|other| self.0.contains_key(&other.id())) {
            return false;
        }
        self.remove_if(body, |id| !id.lookup_validity());
        for other in others {
            if self.0.insert(other.id(), either!(other, it => it.get_rid())).is_none() {
                either!(body.clone(), mut body => body.add_collision_exception_with(&other.node()));
            }
        }
        frame::flush(body);
        true
    }

    pub fn clear(&mut self, body: &Body) {
        self.remove_if(body, |_| true);
    }

    fn remove_if(&mut self, body: &Body, is_over: impl Fn(InstanceId) -> bool) {
        for (_, other) in self.0.extract_if(|id, _| is_over(*id)) {
            match body {
                Either::Dim2(it) => PhysicsServer2D::singleton()
                    .body_remove_collision_exception(it.get_rid(), other),
                Either::Dim3(it) => PhysicsServer3D::singleton()
                    .body_remove_collision_exception(it.get_rid(), other),
            }
        }
    }
}
