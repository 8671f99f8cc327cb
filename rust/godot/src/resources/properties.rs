//! What the exported properties of every class have in common.

use godot::builtin::{AnyArray, AnyDictionary};
use godot::meta::{AsArg, Element};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo};

/// Declares a class's primary `#[godot_api]` block, with setters that store the value and then
/// call `self.edited()`. The ones that gdext generates tell nobody, so a running fight would never
/// hear of an edit. A setter may name a method of the base class to call as well. Signals and hand-written accessors come after them, because gdext allows both
/// only in the primary block.
macro_rules! setters {
    ($class:ident { $($setter:ident => $field:ident: $type:ty $(=> $also:ident)?,)+ } $($rest:tt)*) => {
        #[godot_api]
        impl $class {
            $(
                #[func]
                fn $setter(&mut self, value: $type) {
                    self.$field = value;
                    $(self.base_mut().$also();)?
                    self.edited();
                }
            )+
            $($rest)*
        }
    };
}
pub(crate) use setters;

/// Declares an enum property's type: a copy of a core enum, with conversions both ways.
/// The numbers are stored in users' files.
macro_rules! mirrored_enum {
    ($name:ident = $core:ty { $($variant:ident = $number:literal,)+ }) => {
        #[derive(GodotConvert, Var, Export, Clone, Copy, Debug, PartialEq, Eq)]
        #[godot(via = i64)]
        pub enum $name {
            $($variant = $number,)+
        }

        impl From<$name> for $core {
            fn from(value: $name) -> Self {
                match value {
                    $($name::$variant => Self::$variant,)+
                }
            }
        }

        impl $crate::resources::Mirror<$core> for $name {
            fn to_core(&self) -> $core {
                (*self).into()
            }

            fn from_core(value: &$core) -> Self {
                (*value).into()
            }
        }

        impl From<$core> for $name {
            fn from(value: $core) -> Self {
                type Core = $core;
                match value {
                    $(Core::$variant => Self::$variant,)+
                }
            }
        }
    };
}
pub(crate) use mirrored_enum;

/// An exported list of resources. The inspector adds slots empty.
pub type Slots<T> = Array<Option<Gd<T>>>;

/// A typed copy of an untyped array of `T`, such as `set("attacks", [swipe])` passes.
/// Anything else is left to the property's own setter, which takes it or names the fault.
pub fn retyped<T: GodotClass>(value: &Variant) -> Option<Slots<T>> {
    if value.try_to::<Slots<T>>().is_ok() {
        return None;
    }
    let untyped = value.try_to::<AnyArray>().ok()?;
    untyped.iter_shared().map(|element| element.try_to().ok()).collect()
}

/// An exported set of named places.
pub type Places<V> = Dictionary<StringName, V>;

/// As [`retyped`], for a dictionary literal.
pub fn retyped_places<V: Element + FromGodot + AsArg<V>>(value: &Variant) -> Option<Places<V>> {
    if value.try_to::<Places<V>>().is_ok() {
        return None;
    }
    let mut places = Places::new();
    for (name, place) in value.try_to::<AnyDictionary>().ok()?.iter_shared() {
        places.set(&name.try_to_relaxed::<StringName>().ok()?, place.try_to_relaxed::<V>().ok()?);
    }
    Some(places)
}

/// Has the inspector show an enum's `BeamSweep` as `Beam Sweep`.
pub fn spell_out(property: &mut PropertyInfo) {
    let PropertyHintInfo { hint, hint_string } = &mut property.hint_info;
    let is_ours = property.variant_type == VariantType::INT && property.class_name.is_empty();
    if *hint == PropertyHint::ENUM && is_ours {
        let options = hint_string.to_string();
        let spelt = options.split(',').map(|option| match option.split_once(':') {
            Some((label, number)) if !label.contains(' ') => {
                format!("{}:{number}", GString::from(label).capitalize()).replace("Aoe", "AoE")
            }
            _ => option.to_owned(),
        });
        *hint_string = spelt.collect::<Vec<_>>().join(",").as_str().into();
    }
}
