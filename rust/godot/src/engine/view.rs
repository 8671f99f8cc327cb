//! How the engine's space maps to core space.
//!
//! The core measures in the pixels that resources use. `pixels_per_unit` and `distance_scale` are
//! applied here and nowhere else, so the core runs the same fight at every scale.

use bosskit_core::math::{Bounds, Plane};
use glam::{DVec2, DVec3};
use godot::classes::CharacterBody2D;
use godot::classes::character_body_2d::MotionMode;
use godot::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    plane: Plane,
    /// The core's pixels in one of the engine's units, before `scale`.
    pixels_per_unit: f64,
    /// The fighter's `distance_scale`.
    scale: f64,
}

impl Default for View {
    fn default() -> Self {
        Self::SIDE
    }
}

pub trait Vector {
    fn to_core(self, view: View) -> DVec3;
    fn from_core(point: DVec3, view: View) -> Self;
}

/// In 3D, a `Vector2` is a point on the ground, seen from above, in the core's pixels.
impl Vector for Vector2 {
    fn to_core(self, view: View) -> DVec3 {
        let (x, y) = (f64::from(self.x) * view.pixel(), f64::from(self.y) * view.pixel());
        if view.is_side() { DVec3::new(x, -y, 0.0) } else { DVec3::new(x, 0.0, y) }
    }

    fn from_core(point: DVec3, view: View) -> Self {
        // Not `-point.y`, or scripts would print -0.0.
        let y = if view.is_side() { 0.0 - point.y } else { point.z };
        Self::new(view.on_screen(point.x), view.on_screen(y))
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
    /// Screen up is height.
    pub const SIDE: Self = Self { plane: Plane::Side, pixels_per_unit: 1.0, scale: 1.0 };
    /// The screen is the ground plane.
    pub const TOP_DOWN: Self = Self { plane: Plane::TopDown, ..Self::SIDE };
    /// 3D, where the core measures in metres too.
    pub const METRES: Self = Self::three_d(1.0);

    pub const fn three_d(pixels_per_unit: f64) -> Self {
        Self { plane: Plane::ThreeD, pixels_per_unit, scale: 1.0 }
    }

    pub fn of(body: &CharacterBody2D) -> Self {
        if body.get_motion_mode() == MotionMode::FLOATING { Self::TOP_DOWN } else { Self::SIDE }
    }

    /// The view of a fighter with this `distance_scale`.
    pub fn with_scale(self, scale: f64) -> Self {
        Self { scale, ..self }
    }

    pub fn scale(self) -> f64 {
        self.scale
    }

    pub fn plane(self) -> Plane {
        self.plane
    }

    pub fn is_3d(self) -> bool {
        self.plane == Plane::ThreeD
    }

    pub fn is_side(self) -> bool {
        self.plane == Plane::Side
    }

    pub fn is_top_down(self) -> bool {
        self.plane == Plane::TopDown
    }

    /// The core's pixels in one of the engine's units.
    pub fn unit(self) -> f64 {
        self.pixels_per_unit / self.scale
    }

    /// The core's pixels in one unit of the node's own properties, which `distance_scale` multiplies too.
    pub fn property_unit(self) -> f64 {
        self.pixels_per_unit
    }

    /// The core's pixels in one pixel of the screen. In 3D that is one of the core's own.
    pub fn pixel(self) -> f64 {
        if self.is_3d() { 1.0 } else { self.scale.recip() }
    }

    /// A length in the units of [`to_screen`](Self::to_screen).
    #[inline(always)]
    pub fn on_screen(self, length: f64) -> real {
        (if self.is_3d() { length } else { length * self.scale }) as real
    }

    pub fn to_core(self, vector: impl Vector) -> DVec3 {
        vector.to_core(self)
    }

    #[expect(clippy::wrong_self_convention, reason = "it is the vector that comes from the core")]
    pub fn from_core<V: Vector>(self, point: DVec3) -> V {
        V::from_core(point, self)
    }

    /// `point` as it comes back from the engine, which has less precision.
    pub fn rounded(self, point: DVec3) -> DVec3 {
        if self.is_3d() {
            self.to_core(self.to_world(point))
        } else {
            self.to_core(self.to_screen(point))
        }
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

    /// A direction on the ground, with its length kept.
    pub fn direction(self, facing: DVec2) -> Vector2 {
        self.with_scale(1.0).to_screen(bosskit_core::math::lift(facing, 0.0))
    }

    /// Converts a point in a fighter's own space, where a model faces +Z, so that x is forward.
    pub fn forward_along_x(self, point: DVec3) -> DVec3 {
        if self.is_3d() { DVec3::new(point.z, point.y, -point.x) } else { point }
    }
}
