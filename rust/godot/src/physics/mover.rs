//! Moves the fighter's body.

use glam::{DVec2, DVec3};
use godot::classes::{Engine, PhysicsServer2D, PhysicsServer3D};
use godot::prelude::*;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::flat::Repose;
use super::{Place, View, deep};
use crate::either::{Body, Either, either};

/// One tick's movement, in pixels a second.
#[derive(Clone, Copy)]
pub struct Stride {
    pub velocity: DVec3,
    /// It is left out of the velocity that the next tick builds on.
    pub push: DVec3,
    /// Seconds to move for.
    pub delta: f64,
    /// Seconds that the engine's frame lasts. `move_and_slide` takes no delta, and uses this.
    pub frame: f64,
}

/// Where a body is, and all that its next slide builds on, in the engine's units. Part of the format
/// of snapshots.
#[derive(Serialize, Deserialize)]
pub struct Stance {
    position: SmallVec<[real; 3]>,
    velocity: SmallVec<[real; 3]>,
    is_on_floor: bool,
    /// Where a 3D body's +Z points.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    heading: Option<DVec2>,
}

impl Stance {
    pub fn of(body: &Body) -> Self {
        let position = match body.place() {
            Place::Flat(place) => SmallVec::from_slice(&place.origin.to_array()),
            Place::Deep(place) => SmallVec::from_slice(&place.origin.to_array()),
        };
        let velocity = either!(body, body => SmallVec::from_slice(&body.get_velocity().to_array()));
        let heading = body.is_deep().then(|| deep::heading(body.place().deep()));
        Self { position, velocity, is_on_floor: either!(body, body => body.is_on_floor()), heading }
    }
}

/// Seconds that the engine's current frame lasts.
pub fn frame_length(body: &Node) -> f64 {
    if Engine::singleton().is_in_physics_frame() {
        body.get_physics_process_delta_time()
    } else {
        body.get_process_delta_time()
    }
}

/// Slides a body, unless that would leave it where it is.
pub struct Mover {
    body: Body,
    /// Only 2D has one.
    pub repose: Option<Repose>,
    last_put: Option<DVec3>,
}

impl Mover {
    /// `on_trip` is called when something comes near a body at rest.
    pub fn new(body: Body, on_trip: impl Fn() + 'static) -> Self {
        let repose = body.flat().map(|body| Repose::new(body.clone(), on_trip));
        Self { body, repose, last_put: None }
    }

    /// Forgets that the body was at rest.
    pub fn stir(&mut self) {
        self.repose.as_mut().map(Repose::stir);
    }

    /// Moves the body from `position`.
    pub fn slide(&mut self, view: View, position: DVec3, stride: Stride) {
        let Stride { velocity, push, delta, frame } = stride;
        let (is_pushed, on_screen) =
            (push != DVec3::ZERO, [position, velocity].map(|it| view.to_screen(it)));
        if is_pushed {
            self.stir();
        }
        if self.repose.as_mut().is_some_and(|it| it.holds(on_screen[0], on_screen[1]))
            || frame <= 0.0
        {
            return;
        }
        let scale = delta / frame;
        self.body.set_velocity(view, (velocity + push) * scale);
        either!(&mut self.body, body => body.move_and_slide());
        if is_pushed || scale != 1.0 {
            let mut left = self.body.velocity(view) / scale;
            // A floor or ceiling that stopped the body has already taken the push.
            if left.y != 0.0 {
                left.y -= push.y;
            }
            self.body.set_velocity(view, left);
        }
        if let Some(repose) = self.repose.as_mut().filter(|_| !is_pushed) {
            repose.note_slide(on_screen[0], on_screen[1]);
        }
    }

    /// Puts the body at `position`, whatever is there.
    pub fn put(&mut self, view: View, position: DVec3) {
        self.stir();
        self.body.set_position(view, position);
        self.body.set_velocity(view, DVec3::ZERO);
        self.last_put = Some(self.body.position(view));
    }

    /// The engine has no setter for floor contact: only a slide clears it, and only a snap makes it.
    pub fn take_up(&mut self, view: View, stance: Stance) {
        let [position, velocity] =
            [stance.position, stance.velocity].map(|vector| match vector[..] {
                [x, y] => view.to_core(Vector2::new(x, y)),
                [x, y, z] => view.to_core(Vector3::new(x, y, z)),
                _ => DVec3::ZERO,
            });
        if let (Either::Deep(body), Some(heading)) = (&mut self.body, stance.heading) {
            deep::turn(body, heading, f64::MAX);
        }
        // A body whose `process_mode` has taken it out of the physics world cannot be moved there.
        let space = match &self.body {
            Either::Flat(body) => PhysicsServer2D::singleton().body_get_space(body.get_rid()),
            Either::Deep(body) => PhysicsServer3D::singleton().body_get_space(body.get_rid()),
        };
        if space.is_valid() && either!(&self.body, body => body.is_on_floor()) {
            self.put(view, position);
            either!(&mut self.body, body => {
                let up = body.get_up_direction();
                body.set_velocity(up);
                body.move_and_slide()
            });
        }
        if space.is_valid() && stance.is_on_floor {
            self.put(view, position);
            either!(&mut self.body, body => body.apply_floor_snap());
        }
        self.put(view, position);
        self.body.set_velocity(view, velocity);
        self.body.reset_physics_interpolation();
    }

    pub fn is_where_it_was_put(&self, view: View) -> bool {
        self.last_put == Some(self.body.position(view))
    }
}
