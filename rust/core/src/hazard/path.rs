//! Where one hazard flies: its trajectory, placed in the world.

use glam::{DQuat, DVec3};

use crate::definition::Trajectory;
use crate::math::{Plane, ground, lift};

/// The seconds over which a velocity is measured.
const INSTANT: f64 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Path {
    /// Where it would have been at age 0, had it always kept its present course.
    pub origin: DVec3,
    /// The unit vectors that the trajectory's x and y lie along.
    pub forward: DVec3,
    pub side: DVec3,
    /// The factor on the trajectory's distances.
    pub scale: f64,
    /// A velocity that makes up for the fall that bounces have turned round.
    pub drift: DVec3,
    /// The age at which it last changed course.
    pub since: f64,
}

impl Path {
    /// A path from `origin` along `forward`. It turns clockwise on the screen, unless it `is_mirrored`.
    pub fn new(origin: DVec3, forward: DVec3, scale: f64, plane: Plane, is_mirrored: bool) -> Self {
        let side = clockwise(plane).cross(forward).normalize_or(DVec3::Z);
        let side = if is_mirrored { -side } else { side };
        Self { origin, forward, side, scale, drift: DVec3::ZERO, since: 0.0 }
    }

    #[inline(always)]
    pub fn at(&self, trajectory: &Trajectory, age: f64) -> DVec3 {
        let offset = trajectory.at(age).offset * self.scale;
        let level = self.origin + self.forward * offset.x + self.side * offset.y;
        if trajectory.falls {
            level + (self.drift + trajectory.gravity * (age / 2.0)) * age
        } else {
            level
        }
    }

    /// The unit vector that it points along, whatever gravity does.
    #[inline(always)]
    pub fn heading(&self, trajectory: &Trajectory, age: f64) -> DVec3 {
        let heading = trajectory.at(age).heading;
        self.forward * heading.x + self.side * heading.y
    }

    pub fn velocity(&self, trajectory: &Trajectory, age: f64) -> DVec3 {
        (self.at(trajectory, age + INSTANT) - self.at(trajectory, age)) / INSTANT
    }

    /// The unit vector that it is drawn along: its heading, or the way that it falls.
    #[inline(always)]
    pub fn direction(&self, trajectory: &Trajectory, age: f64) -> DVec3 {
        let heading = self.heading(trajectory, age);
        if trajectory.falls {
            self.velocity(trajectory, age).normalize_or(heading)
        } else {
            heading
        }
    }

    /// Whether it turns anticlockwise on the screen.
    pub fn is_mirrored(&self, plane: Plane) -> bool {
        self.forward.cross(self.side).dot(clockwise(plane)) < 0.0
    }

    /// Turns its course by `radians`, clockwise on the screen.
    pub fn turn(&mut self, trajectory: &Trajectory, age: f64, radians: f64, plane: Plane) {
        self.rotate(trajectory, age, DQuat::from_axis_angle(clockwise(plane), radians));
    }

    /// Tilts its course up by `radians`.
    pub fn tilt(&mut self, trajectory: &Trajectory, age: f64, radians: f64) {
        let level = lift(ground(self.heading(trajectory, age)), 0.0).normalize_or(DVec3::X);
        self.rotate(trajectory, age, DQuat::from_axis_angle(level.cross(DVec3::Y), radians));
    }

    /// Carries on as the mirror image of its flight in a wall with this `normal`, moved by `shift`.
    pub fn bounce(&mut self, trajectory: &Trajectory, age: f64, shift: DVec3, normal: DVec3) {
        let (position, gained) = (self.at(trajectory, age), trajectory.gravity * age);
        // It pays in speed for being lifted, so that it bounces no higher each time.
        let speed = self.velocity(trajectory, age).dot(normal).abs();
        let left = (speed * speed + 2.0 * trajectory.gravity.dot(shift)).max(0.0).sqrt();
        self.drift = (self.drift + gained).reflect(normal) - gained + normal * (left - speed);
        (self.forward, self.side) = (self.forward.reflect(normal), self.side.reflect(normal));
        self.pass_through(trajectory, age, position + shift);
    }

    /// Moves the whole path so that it is at `position` at `age`.
    pub fn pass_through(&mut self, trajectory: &Trajectory, age: f64, position: DVec3) {
        self.origin += position - self.at(trajectory, age);
        self.since = age;
    }

    fn rotate(&mut self, trajectory: &Trajectory, age: f64, rotation: DQuat) {
        let position = self.at(trajectory, age);
        (self.forward, self.side) = (rotation * self.forward, rotation * self.side);
        self.pass_through(trajectory, age, position);
    }
}

/// The axis of a clockwise turn on the screen, or from above.
fn clockwise(plane: Plane) -> DVec3 {
    if plane.has_depth() { DVec3::NEG_Y } else { DVec3::NEG_Z }
}
