//! Skips `move_and_slide` for a 2D body that is at rest, to save engine time.

use std::rc::Rc;

use godot::classes::physics_server_2d::BodyMode;
use godot::classes::{CharacterBody2D, PhysicsServer2D};
use godot::prelude::*;

use super::wake_area::WakeArea;

/// A resting body is tested once in this many ticks, to see whether it is still at rest.
pub const REST_PERIOD: u32 = 3;
/// The floor must be within this many pixels below a resting body.
const FLOOR_PROBE: real = 0.5;

pub struct Rest {
    body: Gd<CharacterBody2D>,
    rest: Option<RestState>,
    /// Called when something comes near a body at rest.
    on_wake: Rc<dyn Fn()>,
}

/// The state of a body whose last slide did not move it.
struct RestState {
    position: Vector2,
    /// The velocity of that slide: zero, or one tick of gravity.
    velocity: Vector2,
    ticks: u32,
    /// Created only after a few ticks of rest, so that a short stop does not pay for one.
    wake_area: Option<WakeArea>,
}

impl Rest {
    pub fn new(body: Gd<CharacterBody2D>, on_wake: impl Fn() + 'static) -> Self {
        Self { body, rest: None, on_wake: Rc::new(on_wake) }
    }

    /// Whether the body is resting, with nothing near that could move it.
    pub fn is_at_rest(&self) -> bool {
        self.wake_area().is_some_and(WakeArea::is_clear)
    }

    /// Forgets that the body was at rest.
    pub fn wake(&mut self) {
        self.rest = None;
    }

    /// Whether a slide from `position` at `velocity` can be skipped.
    pub fn can_skip_slide(&mut self, position: Vector2, velocity: Vector2) -> bool {
        self.rest.take_if(|rest| (rest.position, rest.velocity) != (position, velocity));
        let Some(rest) = &mut self.rest else { return false };
        rest.ticks = rest.ticks.wrapping_add(1);
        let is_due = rest.ticks % REST_PERIOD == 0;
        if is_due && rest.wake_area.is_none() {
            rest.wake_area =
                Some(WakeArea::around(&self.body, velocity != Vector2::ZERO, self.on_wake.clone()));
        }
        rest.wake_area.as_ref().inspect(|area| area.advance());
        self.is_at_rest() && (!is_due || self.test_rest())
    }

    /// Records the result of a slide from `position` at `velocity`.
    pub fn record_slide(&mut self, position: Vector2, velocity: Vector2) {
        let is_still =
            velocity.x == 0.0 && velocity.y >= 0.0 && self.is_supported(position, velocity);
        let fresh = RestState { position, velocity, ticks: 0, wake_area: None };
        self.rest = is_still.then(|| self.rest.take().unwrap_or(fresh));
    }

    /// Tests a body whose fighter is asleep, and returns whether it is still at rest.
    pub fn test_while_asleep(&mut self) -> bool {
        self.body.get_velocity() == Vector2::ZERO && self.test_rest()
    }

    fn wake_area(&self) -> Option<&WakeArea> {
        self.rest.as_ref()?.wake_area.as_ref()
    }

    /// Uses a motion test, which takes a third of the time of a slide.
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
        if !holds || self.wake_area().is_none_or(|it| it.mask != self.body.get_collision_mask()) {
            self.wake();
        }
        self.is_at_rest()
    }

    /// Whether this slide left the body still, either floating or on a static floor.
    fn is_supported(&mut self, position: Vector2, velocity: Vector2) -> bool {
        let body = &mut self.body;
        if body.get_global_position() != position || body.get_platform_velocity() != Vector2::ZERO {
            return false;
        }
        let floor = body.get_last_slide_collision().map(|contact| contact.get_collider_rid());
        // A character underfoot would not trigger the wake area when it starts to move.
        let is_static =
            |floor| PhysicsServer2D::singleton().body_get_mode(floor) == BodyMode::STATIC;
        match floor {
            Some(floor) => velocity.y > 0.0 && body.is_on_floor() && is_static(floor),
            None => velocity == Vector2::ZERO && !body.is_on_floor(),
        }
    }
}
