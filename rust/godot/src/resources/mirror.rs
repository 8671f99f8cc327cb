//! Copies the fields of a resource to the core's spec and back, from one list of them.

use bosskit_core::spec::Tint;
use glam::DVec2;
use godot::prelude::*;
use smol_str::SmolStr;

use crate::engine::convert::{color, factors, size, text, tint};

/// A property's type that stands for the core's type `T`.
pub trait Mirror<T> {
    fn to_core(&self) -> T;
    fn from_core(value: &T) -> Self;
}

macro_rules! mirrors {
    ($($godot:ty = $core:ty: $to_core:expr, $from_core:expr;)+) => {$(
        impl Mirror<$core> for $godot {
            fn to_core(&self) -> $core {
                let convert: fn(&Self) -> $core = $to_core;
                convert(self)
            }

            fn from_core(value: &$core) -> Self {
                let convert: fn(&$core) -> Self = $from_core;
                convert(value)
            }
        }
    )+};
}

mirrors! {
    f64 = f64: Clone::clone, Clone::clone;
    u32 = u32: Clone::clone, Clone::clone;
    bool = bool: Clone::clone, Clone::clone;
    StringName = SmolStr: text, |it| it.as_str().into();
    GString = SmolStr: text, |it| it.as_str().into();
    Color = Tint: |it| tint(*it), |it| color(*it);
    Vector2 = DVec2: |it| factors(*it), |it| size(*it);
    PackedStringArray = Vec<SmolStr>: |it| it.as_slice().iter().map(text).collect(),
        |it| it.iter().map(GString::from_core).collect();
}

/// Gives `$class` the methods `write_fields` and `read_fields`. Each field has the same name in
/// `$spec`, or in the part of it that it is listed under. One in brackets has another name there.
macro_rules! mirrored_fields {
    (
        $class:ident = $spec:ty: $($field:ident),+;
        $($part:ident $(($renamed:ident = $core_name:ident))?: $($inner:ident),+;)+
    ) => {
        impl $class {
            fn write_fields(&self, spec: &mut $spec) {
                $(spec.$field = self.$field.to_core();)+
                $(
                    $(spec.$part.$inner = self.$inner.to_core();)+
                    $(spec.$part.$core_name = self.$renamed.to_core();)?
                )+
            }

            fn read_fields(&mut self, spec: &$spec) {
                $(self.$field = Mirror::from_core(&spec.$field);)+
                $(
                    $(self.$inner = Mirror::from_core(&spec.$part.$inner);)+
                    $(self.$renamed = Mirror::from_core(&spec.$part.$core_name);)?
                )+
            }
        }
    };
}
pub(super) use mirrored_fields;
