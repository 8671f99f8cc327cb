//! The types and properties that are particular to a 3D fighter.

use bosskit_table::PIXELS_PER_UNIT;
pub use godot::builtin::Vector3 as Vector;
pub use godot::classes::character_body_3d::MotionMode;
pub use godot::classes::notify::Node3DNotification as Notification;
pub use godot::classes::{CharacterBody3D, ICharacterBody3D, Node3D as Target};
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo};

pub use super::prelude::*;

/// Changes a property that is declared for 2D to offer 3D layers, 3D nodes and metres.
pub fn adapt(property: &mut PropertyInfo) {
    let PropertyHintInfo { hint, hint_string } = &mut property.hint_info;
    let text = hint_string.to_string();
    let adapted = match *hint {
        PropertyHint::LAYERS_2D_PHYSICS => return *hint = PropertyHint::LAYERS_3D_PHYSICS,
        PropertyHint::NODE_PATH_VALID_TYPES => {
            text.replace(",AnimatedSprite2D", "").replace("2D", "3D").replace("Arena", "Arena3D")
        }
        PropertyHint::RANGE => {
            let max = text.split(',').nth(1).and_then(|max| max.parse::<f64>().ok());
            let Some((max, (_, per_time))) = max.zip(text.split_once("suffix:px")) else { return };
            format!("0,{},0.01,or_greater,suffix:m{per_time}", (max / PIXELS_PER_UNIT).ceil())
        }
        _ => return,
    };
    *hint_string = adapted.as_str().into();
}

/// Declares the class of a 3D fighter.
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
            pub struct $class(CharacterBody3D), mirrors $spec = $defaults;
            motion_mode = $motion_mode;
            exports {
                $($exports)*

                /// How many pixels in the fighter's resources make one metre. The fighter's own
                /// properties are already in metres.
                #[export(range = (1.0, 200.0, 0.01, or_greater, or_less))]
                pixels_per_unit: f64 = bosskit_table::PIXELS_PER_UNIT, checked by is_valid_scale;
            }
            rig {
                /// Whether the model and the hitboxes face -Z, as a camera does. Imported models
                /// face +Z.
                drawn_facing_back: bool => fighter.traits.drawn_facing_left;
            }
            $($rest)*
        }

        impl $class {
            fn view(&self) -> View {
                View::three_d(self.pixels_per_unit)
            }

            /// Logs an error if `value` is not valid.
            fn is_valid_scale(&self, &value: &f64) -> bool {
                let is_valid = value > 0.0 && value.is_finite();
                if !is_valid {
                    let name = self.base().get_name();
                    godot_error!("{name}.pixels_per_unit: {value} is not a number above 0.");
                }
                is_valid
            }
        }
    };
}
pub(crate) use dimension_class;
