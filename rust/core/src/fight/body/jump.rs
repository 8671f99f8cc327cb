//! A jump under way. It steers itself to the place that it was worked out for, whatever the fighter
//! is doing meanwhile.

use glam::DVec3;

use crate::fight::context::Context;
use crate::fight::observation::Observation;
use crate::math::time::reached;
use crate::math::{ground, lift};

/// How many times faster than planned a jump may go, to make up for a push or a platform that turns.
const CATCH_UP: f64 = 1.5;
/// The seconds past its planned end after which a jump is over, wherever the fighter is.
const OVERTIME: f64 = 0.75;

/// The body sizes off its course at which the game must have put the fighter elsewhere.
const TELEPORT: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Jump {
    pub kind: JumpKind,
    /// Where the fighter's origin took off.
    pub from: DVec3,
    /// Where the origin will land, and the velocity of the floor there if that can move.
    pub to: DVec3,
    pub drift: Option<DVec3>,
    /// Where and when it meets a wall, from which it rebounds.
    pub rebound: Option<(DVec3, f64)>,
    /// The seconds from take-off at which it starts and stops moving along the ground, and lands.
    pub times: [f64; 3],
    /// The pixels a second along the ground, as planned, and upwards, as of now.
    pub speed: f64,
    pub climb: f64,
    pub elapsed: f64,
    /// Where the fighter should be after the last tick.
    pub expected: DVec3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JumpKind {
    /// It leaves the floor upwards.
    Up,
    /// It walks over a ledge.
    OffALedge,
    /// It drops through a one-way platform.
    Through,
}

impl Jump {
    pub fn has_landed(&self, cx: &Context, seen: &Observation) -> bool {
        let [.., end] = self.times;
        if self.expected.distance(seen.position) > TELEPORT * cx.size() {
            return true;
        }
        if !cx.plane.has_height() {
            return reached(self.elapsed, end);
        }
        let has_left = match self.kind {
            JumpKind::Up => self.elapsed > 0.0 && self.climb <= 0.0,
            _ => seen.position.y < self.from.y.midpoint(self.to.y),
        };
        (seen.on_floor && has_left) || reached(self.elapsed, end + OVERTIME)
    }

    /// Whether the fighter has yet to get clear of the platform that it drops through.
    pub fn passes_platforms(&self, position: DVec3) -> bool {
        self.kind == JumpKind::Through && position.y > self.from.y.midpoint(self.to.y)
    }

    /// The pixels that a top-down fighter is drawn above the floor.
    pub fn drawn_height(&self, gravity: f64) -> f64 {
        (gravity * self.elapsed * (self.times[2] - self.elapsed) / 2.0).max(0.0)
    }

    /// The point that the jump now heads for, and the seconds in which it has to get there.
    pub fn heading(&self) -> (DVec3, f64) {
        let left = |time: f64| (time - self.elapsed).max(0.0);
        match self.rebound.filter(|(_, time)| !reached(self.elapsed, *time)) {
            Some((wall, time)) => (wall, left(time)),
            None => (
                self.to + self.drift.unwrap_or_default() * left(self.times[1]),
                left(self.times[1]),
            ),
        }
    }

    /// Runs one tick, and returns its velocity.
    pub fn advance(&mut self, cx: &Context, seen: &Observation) -> DVec3 {
        let fall = cx.traits.gravity * cx.tick;
        let has_hit_a_ceiling = self.elapsed > 0.0 && seen.bump.y < -0.5;
        if (has_hit_a_ceiling && self.climb > 0.0)
            || (self.kind == JumpKind::OffALedge && seen.on_floor)
        {
            self.climb = 0.0;
        }
        let drift = self.drift.unwrap_or_default();
        self.to += drift * cx.tick;
        let (goal, time) = self.heading();
        let top_speed = (self.speed + drift.length()) * CATCH_UP + 2.0 * cx.size();
        let along = match reached(self.elapsed, self.times[0]) {
            true => (ground(goal - seen.position) / time.max(cx.tick)).clamp_length_max(top_speed),
            false => Default::default(),
        };
        // The mean over the tick gives the same arc at any tick rate.
        let climb = self.climb - fall / 2.0;
        (self.climb, self.elapsed) = (self.climb - fall, self.elapsed + cx.tick);
        self.expected = seen.position + cx.plane.flatten(lift(along, climb)) * cx.tick;
        lift(along, climb)
    }
}
