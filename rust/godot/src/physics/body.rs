//! Moves the fighter's body, and spares the engine the work while it is at rest.

use std::rc::Rc;

use godot::classes::physics_server_2d::BodyMode;
use godot::classes::{CharacterBody2D, Engine, PhysicsServer2D};
use godot::prelude::*;
use serde::{Deserialize, Serialize};

use super::tripwire::Tripwire;

/// A body at rest is tested on one tick in this many, to find out whether it still is.
pub const REST_PERIOD: u32 = 3;
/// Pixels below it within which its floor has to be.
const FLOOR_PROBE: real = 0.5;

/// One tick's movement, in pixels a second.
#[derive(Clone, Copy)]
pub struct Stride {
    pub velocity: Vector2,
    /// It is left out of the velocity that the next tick builds on.
    pub push: Vector2,
    /// Seconds to move for.
    pub delta: f64,
    /// Seconds that the engine's frame lasts. `move_and_slide` takes no delta, and uses this.
    pub frame: f64,
}

/// Where a body is, and all that its next slide builds on. Part of the format of snapshots.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Stance {
    position: [real; 2],
    velocity: [real; 2],
    is_on_floor: bool,
}

impl Stance {
    pub fn of(body: &CharacterBody2D) -> Self {
        Self {
            position: body.get_global_position().to_array(),
            velocity: body.get_velocity().to_array(),
            is_on_floor: body.is_on_floor(),
        }
    }
}

/// Seconds that the engine's current frame lasts.
pub fn frame_length(body: &CharacterBody2D) -> f64 {
    if Engine::singleton().is_in_physics_frame() {
        body.get_physics_process_delta_time()
    } else {
        body.get_process_delta_time()
    }
}

/// Slides a body, unless that would leave it where it is.
pub struct Mover {
    body: Gd<CharacterBody2D>,
    rest: Option<Rest>,
    last_put: Option<Vector2>,
    /// Called when something comes near a body at rest.
    on_trip: Rc<dyn Fn()>,
}

/// The body's last slide left it where it was.
struct Rest {
    position: Vector2,
    /// The velocity that came to nothing: none, or one tick of falling.
    velocity: Vector2,
    ticks: u32,
    /// It is laid once the rest has lasted, so that a short halt does not pay for one.
    tripwire: Option<Tripwire>,
}

impl Mover {
    pub fn new(body: Gd<CharacterBody2D>, on_trip: impl Fn() + 'static) -> Self {
        Self { body, rest: None, last_put: None, on_trip: Rc::new(on_trip) }
    }

    /// Whether the body stays put, with nothing near that could move it.
    pub fn is_at_rest(&self) -> bool {
        self.tripwire().is_some_and(Tripwire::is_quiet)
    }

    /// Forgets that the body was at rest.
    pub fn stir(&mut self) {
        self.rest = None;
    }

    /// Whether the body still collides with the layers that it did when it came to rest.
    pub fn has_the_same_mask(&self) -> bool {
        self.tripwire().is_some_and(|wire| wire.mask == self.body.get_collision_mask())
    }

    /// Moves the body from `position`.
    pub fn slide(&mut self, position: Vector2, stride: Stride) {
        let Stride { velocity, push, delta, frame } = stride;
        let is_pushed = push != Vector2::ZERO;
        self.rest
            .take_if(|rest| is_pushed || (rest.position, rest.velocity) != (position, velocity));
        if let Some(rest) = &mut self.rest {
            rest.ticks = rest.ticks.wrapping_add(1);
            let is_due = rest.ticks % REST_PERIOD == 0;
            if is_due && rest.tripwire.is_none() {
                rest.tripwire = Some(Tripwire::around(
                    &self.body,
                    velocity != Vector2::ZERO,
                    self.on_trip.clone(),
                ));
            }
            rest.tripwire.as_ref().inspect(|wire| wire.advance());
            if self.is_at_rest() && (!is_due || self.test_rest()) {
                return;
            }
        }
        if frame <= 0.0 {
            return;
        }
        let scale = (delta / frame) as real;
        self.body.set_velocity((velocity + push) * scale);
        self.body.move_and_slide();
        if is_pushed || scale != 1.0 {
            let mut left = self.body.get_velocity() / scale;
            // A floor or ceiling that stopped the body has already taken the push.
            if left.y != 0.0 {
                left.y -= push.y;
            }
            self.body.set_velocity(left);
        }
        let may_rest = !is_pushed && velocity.x == 0.0 && velocity.y >= 0.0;
        let is_still = may_rest && self.is_supported(position, velocity);
        let fresh = Rest { position, velocity, ticks: 0, tripwire: None };
        self.rest = is_still.then(|| self.rest.take().unwrap_or(fresh));
    }

    /// Puts the body at `position`, whatever is there.
    pub fn put(&mut self, position: Vector2) {
        self.stir();
        self.body.set_global_position(position);
        self.body.set_velocity(Vector2::ZERO);
        self.last_put = Some(self.body.get_global_position());
    }

    /// The engine has no setter for floor contact: only a slide clears it, and only a snap makes it.
    pub fn take_up(&mut self, stance: Stance) {
        let position = Vector2::from_array(stance.position);
        // A body whose `process_mode` has taken it out of the physics world cannot be moved there.
        let is_in_world =
            PhysicsServer2D::singleton().body_get_space(self.body.get_rid()).is_valid();
        if is_in_world && self.body.is_on_floor() {
            self.put(position);
            let up = self.body.get_up_direction();
            self.body.set_velocity(up);
            self.body.move_and_slide();
        }
        if is_in_world && stance.is_on_floor {
            self.put(position);
            self.body.apply_floor_snap();
        }
        self.put(position);
        self.body.set_velocity(Vector2::from_array(stance.velocity));
        self.body.reset_physics_interpolation();
    }

    pub fn is_where_it_was_put(&self) -> bool {
        self.last_put == Some(self.body.get_global_position())
    }

    /// Tests a body that no tick looks after, and returns whether it stays at rest.
    pub fn test_unattended(&mut self) -> bool {
        self.body.get_velocity() == Vector2::ZERO && self.test_rest()
    }

    fn tripwire(&self) -> Option<&Tripwire> {
        self.rest.as_ref()?.tripwire.as_ref()
    }

    /// One test of a motion takes a third of the time of a slide.
    fn test_rest(&mut self) -> bool {
        let Some(is_grounded) = self.rest.as_ref().map(|rest| rest.velocity != Vector2::ZERO)
        else {
            return false;
        };
        let margin = self.body.get_safe_margin();
        let motion = if is_grounded { Vector2::DOWN * FLOOR_PROBE } else { Vector2::ZERO };
        let test = self.body.move_and_collide_ex(motion).test_only(true).safe_margin(margin);
        let holds = match test.recovery_as_collision(!is_grounded).done() {
            Some(contact) => {
                is_grounded
                    && contact.get_collider_velocity() == Vector2::ZERO
                    && contact.get_travel().length() <= 2.0 * margin
            }
            None => !is_grounded,
        };
        if !holds || !self.has_the_same_mask() {
            self.stir();
        }
        self.is_at_rest()
    }

    /// Whether a slide from `position` at `velocity` came to nothing, in the air or on a static floor.
    fn is_supported(&mut self, position: Vector2, velocity: Vector2) -> bool {
        let body = &mut self.body;
        if body.get_global_position() != position || body.get_platform_velocity() != Vector2::ZERO {
            return false;
        }
        let floor = body.get_last_slide_collision().map(|contact| contact.get_collider_rid());
        // A character that it stands on would not trip the wire as it sets off.
        let is_static =
            |floor| PhysicsServer2D::singleton().body_get_mode(floor) == BodyMode::STATIC;
        match floor {
            Some(floor) => velocity.y > 0.0 && body.is_on_floor() && is_static(floor),
            None => velocity == Vector2::ZERO && !body.is_on_floor(),
        }
    }
}
