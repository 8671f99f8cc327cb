//! Converts between the types of properties and the types of the core's specs.

use bosskit_core::spec::Tint;
use glam::DVec2;
use godot::classes::{AudioStream, Curve, Mesh, SpriteFrames, Texture2D};
use godot::prelude::*;
use smol_str::SmolStr;

use crate::engine::asset;
use crate::engine::convert::{color, factors, size, text, tint};

/// The points at which a curve is read.
const CURVE_POINTS: u8 = 65;

/// A property's type that converts to and from the core's type `T`.
pub trait Mirror<T> {
    fn to_core(&self) -> T;
    fn from_core(value: T) -> Self;
}

impl<T: Clone> Mirror<T> for T {
    fn to_core(&self) -> T {
        self.clone()
    }

    fn from_core(value: T) -> Self {
        value
    }
}

macro_rules! mirrors {
    ($($godot:ty = $core:ty: $to_core:expr, $from_core:expr;)+) => {$(
        impl Mirror<$core> for $godot {
            fn to_core(&self) -> $core {
                let convert: fn(&Self) -> $core = $to_core;
                convert(self)
            }

            fn from_core(value: $core) -> Self {
                let convert: fn($core) -> Self = $from_core;
                convert(value)
            }
        }
    )+};
}

mirrors! {
    StringName = SmolStr: text, |it| it.as_str().into();
    GString = SmolStr: text, |it| it.as_str().into();
    Option<Gd<AudioStream>> = SmolStr: asset::name_of, |it| asset::named(&it);
    Option<Gd<PackedScene>> = SmolStr: asset::name_of, |it| asset::named(&it);
    Option<Gd<Texture2D>> = SmolStr: asset::name_of, |it| asset::named(&it);
    Option<Gd<SpriteFrames>> = SmolStr: asset::name_of, |it| asset::named(&it);
    Option<Gd<Mesh>> = SmolStr: asset::name_of, |it| asset::named(&it);
    Option<Gd<Curve>> = Vec<f64>: |it| it.iter().flat_map(samples).collect(), |it| curve_through(&it);
    Color = Tint: |it| tint(*it), color;
    Vector2 = DVec2: |it| factors(*it), size;
    PackedStringArray = Vec<SmolStr>: |it| it.as_slice().iter().map(text).collect(),
        |it| it.into_iter().map(GString::from_core).collect();
}

/// A curve with no points leaves the pace even, as no curve does.
fn samples(curve: &Gd<Curve>) -> impl Iterator<Item = f64> {
    let (from, to, count) = (
        curve.get_min_domain(),
        curve.get_max_domain(),
        CURVE_POINTS * u8::from(curve.get_point_count() > 0),
    );
    (0..count).map(move |it| {
        curve.sample(from.lerp(to, f32::from(it) / f32::from(CURVE_POINTS - 1))).into()
    })
}

fn curve_through(samples: &[f64]) -> Option<Gd<Curve>> {
    let (last, mut curve) = (samples.len().checked_sub(1)?.max(1), Curve::new_gd());
    for (index, value) in samples.iter().enumerate() {
        curve.add_point(Vector2::new(index as real / last as real, *value as real));
    }
    Some(curve)
}

/// Declares the type of an enum property: a [`Mirror`] of a core enum with the same variants.
/// The numbers are stored in users' files, so they must never change.
///
/// Each variant is also a constant of the class. The variant's doc comment follows the property's
/// name and a colon in the constant's help.
macro_rules! mirrored_enum {
    (
        $name:ident = $core:ty, for $class:ident.$property:ident {
            $($(#[$($doc:tt)*])+ $variant:ident = $number:literal as $constant:ident,)+
        }
    ) => {
        #[derive(GodotConvert, Var, Export, Clone, Copy, Debug, PartialEq, Eq)]
        #[godot(via = i64)]
        pub enum $name {
            $($variant = $number,)+
        }

        impl $crate::resources::mirror::Mirror<$core> for $name {
            fn to_core(&self) -> $core {
                match self {
                    $(Self::$variant => <$core>::$variant,)+
                }
            }

            fn from_core(value: $core) -> Self {
                match value {
                    $(<$core>::$variant => Self::$variant,)+
                }
            }
        }

        pastey::paste! {
            #[godot_api(secondary)]
            impl $class {
                $(
                    #[doc = " [member " $property "]:"]
                    $(#[$($doc)*])+
                    #[constant]
                    const $constant: i64 = $number;
                )+
            }
        }
    };
}
pub(crate) use mirrored_enum;
