//! How the engine's space maps to core space.

use bosskit_core::math::{Bounds, Plane};
use glam::{DVec2, DVec3};
use godot::classes::CharacterBody2D;
use godot::classes::character_body_2d::MotionMode;
use godot::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum View {
    /// Screen up is height.
    #[default]
    Side,
    /// The screen is the ground plane.
    TopDown,
    /// 3D, with this many of the core's pixels in a metre.
    ThreeD(f64),
}

pub trait Vector {
    fn to_core(self, view: View) -> DVec3;
    fn from_core(point: DVec3, view: View) -> Self;
}

/// In 3D, a `Vector2` is a point on the ground, seen from above, in the core's pixels.
impl Vector for Vector2 {
    fn to_core(self, view: View) -> DVec3 {
        let (x, y) = (f64::from(self.x), f64::from(self.y));
        if view == View::Side { DVec3::new(x, -y, 0.0) } else { DVec3::new(x, 0.0, y) }
    }

    fn from_core(point: DVec3, view: View) -> Self {
        // Not `-point.y`, or scripts would print -0.0.
        let y = if view == View::Side { 0.0 - point.y } else { point.z };
        Self::new(point.x as real, y as real)
    }
}

impl Vector for Vector3 {
    fn to_core(self, view: View) -> DVec3 {
        DVec3::from_array(self.to_array().map(f64::from)) * view.unit()
    }

    fn from_core(point: DVec3, view: View) -> Self {
        Self::from_array((point / view.unit()).to_array().map(|it| it as real))
    }
}

impl View {
    pub fn of(body: &CharacterBody2D) -> Self {
        if body.get_motion_mode() == MotionMode::FLOATING { Self::TopDown } else { Self::Side }
    }

    pub fn plane(self) -> Plane {
        match self {
            Self::Side => Plane::Side,
            Self::TopDown => Plane::TopDown,
            Self::ThreeD(_) => Plane::ThreeD,
        }
    }

    pub fn is_3d(self) -> bool {
        matches!(self, Self::ThreeD(_))
    }

    /// The core's pixels in one of the engine's units.
    pub fn unit(self) -> f64 {
        if let Self::ThreeD(pixels) = self { pixels } else { 1.0 }
    }

    pub fn to_core(self, vector: impl Vector) -> DVec3 {
        vector.to_core(self)
    }

    #[expect(clippy::wrong_self_convention, reason = "it is the vector that comes from the core")]
    pub fn from_core<V: Vector>(self, point: DVec3) -> V {
        V::from_core(point, self)
    }

    pub fn to_screen(self, point: DVec3) -> Vector2 {
        self.from_core(point)
    }

    pub fn to_world(self, point: DVec3) -> Vector3 {
        self.from_core(point)
    }

    /// The vector that a script expects.
    pub fn to_script(self, point: DVec3) -> Variant {
        if self.is_3d() {
            self.to_world(point).to_variant()
        } else {
            self.to_screen(point).to_variant()
        }
    }

    /// Converts a script's vector. Returns `None` for another type or the wrong dimension.
    pub fn of_script(self, vector: &Variant) -> Option<DVec3> {
        match self.is_3d() {
            true => vector.try_to_relaxed::<Vector3>().ok().map(|it| self.to_core(it)),
            false => vector.try_to_relaxed::<Vector2>().ok().map(|it| self.to_core(it)),
        }
    }

    pub fn vector_name(self) -> &'static str {
        if self.is_3d() { "Vector3" } else { "Vector2" }
    }

    pub fn bounds(self, rect: Rect2) -> Bounds {
        Bounds::between(self.to_core(rect.position), self.to_core(rect.end()))
    }

    /// A direction on the ground.
    pub fn direction(self, facing: DVec2) -> Vector2 {
        self.to_screen(bosskit_core::math::lift(facing, 0.0))
    }

    /// Converts a point in a fighter's own space, where a model faces +Z, so that x is forward.
    pub fn forward_along_x(self, point: DVec3) -> DVec3 {
        if self.is_3d() { DVec3::new(point.z, point.y, -point.x) } else { point }
    }
}
