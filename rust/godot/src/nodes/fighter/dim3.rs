//! What the macros of a 3D fighter expand to.

use bosskit_table::PIXELS_PER_UNIT;
pub use godot::builtin::Vector3 as Vector;
pub use godot::classes::character_body_3d::MotionMode;
pub use godot::classes::notify::Node3DNotification as Notification;
pub use godot::classes::{CharacterBody3D, ICharacterBody3D, Node3D as Target};
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo};

pub use super::surface::*;

/// `traits` with each distance that is not negative `factor` times as large.
pub const fn scaled(mut traits: Traits, factor: f64) -> Traits {
    const fn scale(distance: &mut f64, factor: f64) {
        if *distance > 0.0 {
            *distance *= factor;
        }
    }
    scale(&mut traits.gravity, factor);
    scale(&mut traits.aggro_radius, factor);
    scale(&mut traits.leash_radius, factor);
    scale(&mut traits.spacing, factor);
    scale(&mut traits.apply_hit_knockback, factor);
    traits
}

/// The properties are declared for 2D: this has the inspector offer 3D layers and nodes, and metres.
pub fn adapt(property: &mut PropertyInfo) {
    let PropertyHintInfo { hint, hint_string } = &mut property.hint_info;
    let text = hint_string.to_string();
    let adapted = match *hint {
        PropertyHint::LAYERS_2D_PHYSICS => return *hint = PropertyHint::LAYERS_3D_PHYSICS,
        PropertyHint::NODE_PATH_VALID_TYPES => {
            text.replace(",AnimatedSprite2D", "").replace("2D", "3D").replace("Arena", "Arena3D")
        }
        PropertyHint::RANGE => {
            let most = text.split(',').nth(1).and_then(|most| most.parse::<f64>().ok());
            let Some((most, (_, per))) = most.zip(text.split_once("suffix:px")) else { return };
            format!("0,{},0.01,or_greater,suffix:m{per}", (most / PIXELS_PER_UNIT).ceil())
        }
        _ => return,
    };
    *hint_string = adapted.as_str().into();
}

/// Declares the class of a 3D fighter.
macro_rules! dimension_class {
    (
        $(#[$($attribute:tt)*])*
        $class:ident from $traits:ident, $motion_mode:ident { $($fields:tt)* }
        setters { $($setters:tt)* }
        $($signals:tt)*
    ) => {
        fighter_class! {
            $(#[$($attribute)*])*
            $class: CharacterBody3D from $traits, $motion_mode {
                $($fields)*

                /// The pixels of its phases and attacks that make one metre. Its own properties are metres.
                #[export(range = (1.0, 200.0, 0.01, or_greater, or_less))]
                #[var(set)]
                #[init(val = bosskit_table::PIXELS_PER_UNIT)]
                pixels_per_unit: f64,
            }
            rig {
                /// Whether the model and hitboxes face -Z, as a camera does. Imported models face +Z.
                #[export]
                #[var(set)]
                drawn_facing_back: bool,
            }
            setters {
                set_drawn_facing_back => drawn_facing_back: bool,
                $($setters)*
            }

            #[func]
            fn set_pixels_per_unit(&mut self, value: f64) {
                if value > 0.0 && value.is_finite() {
                    self.pixels_per_unit = value;
                    self.edited();
                } else {
                    let name = self.base().get_name();
                    godot_error!("{name}.pixels_per_unit: {value} is not a number above 0.");
                }
            }

            $($signals)*
        }

        impl $class {
            /// Adds what only a 3D fighter has.
            fn fit(&self, authored: &mut Properties) {
                let traits = Traits { drawn_facing_left: self.drawn_facing_back, ..authored.fighter.traits };
                authored.fighter.traits = scaled(traits, self.pixels_per_unit);
                authored.view = View::ThreeD(self.pixels_per_unit);
            }
        }
    };
}
pub(crate) use dimension_class;
