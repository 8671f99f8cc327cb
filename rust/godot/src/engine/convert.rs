//! Conversions between Godot's value types and the core's.

use bosskit_core::spec::Tint;
use glam::{DQuat, DVec2};
use godot::prelude::*;
use smol_str::SmolStr;

pub fn text(name: &impl ToString) -> SmolStr {
    name.to_string().into()
}

pub fn name(text: &str) -> StringName {
    text.into()
}

pub fn color(tint: Tint) -> Color {
    Color::from_rgba(tint.x, tint.y, tint.z, tint.w)
}

pub fn tint(color: Color) -> Tint {
    Tint::new(color.r, color.g, color.b, color.a)
}

pub fn size(factors: DVec2) -> Vector2 {
    Vector2::from_array(factors.as_vec2().into())
}

pub fn factors(size: Vector2) -> DVec2 {
    DVec2::from_array(size.to_array().map(f64::from))
}

pub fn basis(rotation: DQuat) -> Basis {
    let [x, y, z, w] = rotation.to_array().map(|it| it as real);
    Basis::from_quaternion(Quaternion::new(x, y, z, w))
}

/// A `&'static StringName`. Making one from text locks and searches the engine's table of names,
/// which is too slow to do on each tick.
macro_rules! sname {
    ($text:expr) => {{
        static NAME: once_cell::sync::Lazy<StringName> =
            once_cell::sync::Lazy::new(|| $text.into());
        &*NAME
    }};
}
pub(crate) use sname;
