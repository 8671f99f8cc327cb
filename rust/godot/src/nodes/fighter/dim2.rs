//! The types and properties that are particular to a 2D fighter.

pub use godot::builtin::Vector2 as Vector;
pub use godot::classes::character_body_2d::MotionMode;
pub use godot::classes::notify::CanvasItemNotification as Notification;
pub use godot::classes::{CharacterBody2D, ICharacterBody2D, Node2D as Target};
use godot::register::info::PropertyInfo;

pub use super::prelude::*;

/// Does nothing, because the properties are declared for 2D.
pub fn adapt(_: &mut PropertyInfo) {}

/// Declares the class of a 2D fighter.
macro_rules! dimension_class {
    (
        $(#[$($attribute:tt)*])*
        pub struct $class:ident, mirrors $spec:ty = $defaults:expr;
        motion_mode = $motion_mode:ident;
        exports { $($exports:tt)* }
        $($rest:tt)*
    ) => {
        fighter_class! {
            $(#[$($attribute)*])*
            pub struct $class(CharacterBody2D), mirrors $spec = $defaults;
            motion_mode = $motion_mode;
            exports { $($exports)* }
            rig {
                /// Whether the art and the hitboxes are drawn facing left.
                drawn_facing_left: bool => fighter.traits.drawn_facing_left;

                /// Whether the art is mirrored to face the target. Hitboxes are always mirrored.
                mirror_visuals: bool = true => settings.mirror_visuals;
            }
            $($rest)*
        }

        impl $class {
            fn view(&self) -> View {
                View::of(&self.base())
            }
        }
    };
}
pub(crate) use dimension_class;
