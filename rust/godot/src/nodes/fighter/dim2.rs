//! What the macros of a 2D fighter expand to.

pub use godot::builtin::Vector2 as Vector;
pub use godot::classes::character_body_2d::MotionMode;
pub use godot::classes::notify::CanvasItemNotification as Notification;
pub use godot::classes::{CharacterBody2D, ICharacterBody2D, Node2D as Target};
use godot::register::info::PropertyInfo;

pub use super::surface::*;

/// The properties are declared for 2D.
pub fn adapt(_: &mut PropertyInfo) {}

/// Declares the class of a 2D fighter.
macro_rules! dimension_class {
    (
        $(#[$($attribute:tt)*])*
        $class:ident from $traits:ident, $motion_mode:ident { $($fields:tt)* }
        setters { $($setters:tt)* }
        $($signals:tt)*
    ) => {
        fighter_class! {
            $(#[$($attribute)*])*
            $class: CharacterBody2D from $traits, $motion_mode { $($fields)* }
            rig {
                /// Whether the art and hitboxes are drawn facing left.
                #[export]
                #[var(set)]
                #[init(val = $traits.drawn_facing_left)]
                drawn_facing_left: bool,

                /// Whether the art is mirrored to face the target. Hitboxes always are.
                #[export]
                #[var(set)]
                #[init(val = true)]
                mirror_visuals: bool,
            }
            setters {
                set_drawn_facing_left => drawn_facing_left: bool,
                set_mirror_visuals => mirror_visuals: bool,
                $($setters)*
            }
            $($signals)*
        }

        impl $class {
            /// Adds what only a 2D fighter has.
            fn fit(&self, authored: &mut Properties) {
                authored.fighter.traits.drawn_facing_left = self.drawn_facing_left;
                authored.settings.mirror_visuals = self.mirror_visuals;
                authored.view = View::of(&self.base());
            }
        }
    };
}
pub(crate) use dimension_class;
