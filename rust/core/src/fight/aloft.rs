//! Being off the floor, and passing over or under walls without ever ending up inside one.

use glam::DVec3;

use super::movement::Carry;
use super::{Event, Fight, Observation, State};
use crate::math::Plane;
use crate::world::World;

/// Pixels a second at which a fighter rises or sinks to the height at which it rests.
const SETTLING_SPEED: f64 = 400.0;

impl Fight {
    /// Pixels by which its art is drawn above its body. Where there is height, the body itself rises.
    pub fn drawn_altitude(&self) -> f64 {
        let altitude = self.state.movement.altitude;
        if self.def.plane.has_height() { altitude.min(0.0) } else { altitude }
    }

    /// Pixels from the floor up to its origin.
    pub fn height_over_floor(&self) -> f64 {
        self.state.movement.altitude.max(0.0) - self.def.body.heights.min
    }

    pub(super) fn is_aloft(&self) -> bool {
        self.state.movement.altitude != 0.0 || self.hover_height() > 0.0
    }

    /// Brings it towards its resting height. Whatever carries it on this tick overrides that.
    pub(super) fn hover(&mut self, seen: &Observation, world: &mut impl World) {
        let (rest, plane, tick) = (self.hover_height(), self.def.plane, self.state.tick);
        if !self.is_aloft() {
            return;
        }
        let feet = seen.position + DVec3::Y * self.def.body.heights.min;
        let altitude = match plane {
            Plane::TopDown => self.state.movement.altitude.max(0.0),
            // Gravity brings it down.
            _ if rest == 0.0 => 0.0,
            _ => world.floor_under(plane, feet).map_or(rest, |floor| feet.y - floor.y),
        };
        let step = (rest - altitude).clamp(-SETTLING_SPEED * tick, SETTLING_SPEED * tick);
        self.state.movement.altitude = if step == rest - altitude { rest } else { altitude + step };
        self.state.movement.climb = (rest > 0.0).then_some(step / tick);
    }

    /// Carries it to `to`, whatever is there. It notes the last place where it could be set down:
    /// one with room, from which one of `havens` is in plain sight.
    pub(super) fn pass_through_walls(
        &mut self,
        to: DVec3,
        havens: [DVec3; 2],
        world: &mut impl World,
    ) {
        let eye = self.eye();
        let is_safe = self.could_stand_at(to, world)
            && havens.iter().any(|it| world.wall_between(to + eye, *it + eye).is_none());
        let movement = &mut self.state.movement;
        movement.refuge = Some(if is_safe { to } else { movement.refuge.unwrap_or(havens[0]) });
        movement.carry = Some(Carry::Through(to));
    }

    /// Ends any passing through walls, and has the host set the fighter down if that was `cut` short.
    pub(super) fn come_down(&mut self, cut: bool) {
        let movement = &mut self.state.movement;
        if let Some(refuge) = movement.refuge.take().filter(|_| cut) {
            self.events.push_back(Event::Placed(refuge));
        }
        if cut {
            (movement.carry, movement.altitude) = (None, movement.altitude.max(0.0));
        }
    }

    fn hover_height(&self) -> f64 {
        if self.state() == State::Dead { 0.0 } else { self.phase().relocation.hover_height }
    }
}
