//! Declares a class's exported properties, each in one place.

use godot::builtin::{AnyArray, AnyDictionary};
use godot::meta::{AsArg, Element};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};

/// A class whose properties mirror the fields of a plain struct, its spec. [`properties!`]
/// implements this.
pub trait Exported: GodotClass {
    type Spec;

    /// A new instance, for the class's `init`.
    fn with_defaults(base: Base<Self::Base>) -> Self;

    /// The default spec, with each mirrored property copied into it.
    fn to_spec(&self) -> Self::Spec;

    /// Sets each mirrored property from `spec`, without announcing a change.
    fn copy_from(&mut self, spec: Self::Spec);

    /// Whether the inspector should show `property`, given the values of the others.
    fn is_shown(&self, property: &str) -> bool;

    /// A bit for each property, which is set if the inspector hides it.
    fn hidden_properties(&self) -> u64;

    /// For `on_validate_property`. A hidden property is still saved.
    fn hide_if_unused(&self, property: &mut PropertyInfo) {
        if !self.is_shown(&property.property_name.to_string()) {
            property.usage = PropertyUsageFlags::NO_EDITOR;
        }
    }
}

/// Declares a Godot class: its struct, its setters and its [`Exported`] implementation.
///
/// ```ignore
/// properties! {
///     /// The class's help.
///     pub struct AttackDef(Resource) as attack, mirrors AttackSpec = AttackSpec::DEFAULT;
///
///     exports {
///         /// The property's help.
///         #[export(range = (1.0, 16.0))]
///         volley: u32 => kind.volley, shown if attack.is(&[Projectile]);
///     }
///
///     fields {
///         // Other fields. Each starts at its type's default.
///     }
///
///     // Signals and hand-written accessors, which gdext needs in the same block as the setters.
/// }
/// ```
///
/// An export needs a doc comment, which gdext's `#[export_group(..)]` and `#[export(..)]` may
/// follow. After the type come any of these clauses, in this order:
///
/// | Clause | Meaning |
/// |---|---|
/// | `= value` | The default. Without it, the spec's default is used, or else the type's. |
/// | `=> path.in.spec` | The field of the spec that the property mirrors. |
/// | `, shown if condition` | When the inspector shows it. The name after `as` is the instance. |
/// | `, checked by method` | The setter ignores a value for which this method returns false. |
/// | `, accessor prefix fall_` | Names the accessors `get_fall_gravity` and `set_fall_gravity`. |
///
/// gdext's own setters notify nobody, so a running fight would miss an edit. These setters end by
/// calling the class's `edited` method. For a fighter's trait they call `Driver::edit_traits`
/// instead.
macro_rules! properties {
    (
        $(#[$($class_attribute:tt)*])*
        pub struct $class:ident($base:ident) as $this:ident, mirrors $spec:ty = $defaults:expr;

        exports {$(
            $(#[doc = $doc:tt])+
            $(#[export_group $group:tt])?
            $(#[export $hint:tt])?
            $visibility:vis $name:ident: $type:ty $(= $default:expr)? $(=> $($path:ident).+)?
            $(, shown if $is_shown:expr)?
            $(, checked by $check:ident)?
            $(, accessor prefix $prefix:ident)?;
        )+}

        fields { $($(#[$($field_attribute:tt)*])* $field:ident: $field_type:ty,)* }

        $($api:tt)*
    ) => {
        pastey::paste! {
            #[derive(GodotClass)]
            #[class(tool, base = $base)]
            $(#[$($class_attribute)*])*
            pub struct $class {
                $(
                    $(#[doc = $doc])+
                    $(#[export_group $group])?
                    #[export $($hint)?]
                    #[var($(get = [<get_ $prefix $name>],)? set = [<set_ $($prefix)? $name>])]
                    $visibility $name: $type,
                )+
                $($(#[$($field_attribute)*])* $field: $field_type,)*
                base: Base<$base>,
            }

            #[godot_api]
            impl $class {
                $(
                    #[func]
                    fn [<set_ $($prefix)? $name>](&mut self, value: $type) {
                        $(if !self.$check(&value) { return; })?
                        self.$name = value;
                        properties!(@notify self.$name $(=> $($path).+)?);
                    }

                    $(
                        #[func]
                        fn [<get_ $prefix $name>](&self) -> $type {
                            self.$name
                        }
                    )?
                )+
                $($api)*
            }
        }

        const _: () = {
            use $crate::resources::mirror::Mirror;

            impl $crate::resources::properties::Exported for $class {
                type Spec = $spec;

                fn with_defaults(base: Base<$base>) -> Self {
                    let spec = $defaults;
                    Self {
                        $($name: properties!(@default $(= $default)? $(=> spec.$($path).+)?),)+
                        $($field: Default::default(),)*
                        base,
                    }
                }

                fn to_spec(&self) -> $spec {
                    let mut spec = $defaults;
                    $($(spec.$($path).+ = self.$name.to_core();)?)+
                    spec
                }

                fn copy_from(&mut self, spec: $spec) {
                    $($(self.$name = Mirror::from_core(spec.$($path).+);)?)+
                }

                fn hidden_properties(&self) -> u64 {
                    let hidden = [$(!self.is_shown(stringify!($name))),+];
                    hidden.into_iter().fold(0, |bits: u64, it| bits.rotate_left(1) ^ u64::from(it))
                }

                #[allow(unused_variables)] // A condition need not read the instance.
                fn is_shown(&self, property: &str) -> bool {
                    match property {
                        $($(stringify!($name) => { let $this = self; $is_shown })?)+
                        _ => true,
                    }
                }
            }
        };
    };

    (@default = $value:expr $(=> $in_spec:expr)?) => { $value };
    (@default => $in_spec:expr) => { Mirror::from_core($in_spec) };
    (@default) => { Default::default() };

    (@notify $this:ident.$name:ident => fighter.traits.$field:ident) => {
        if let Some(driver) = $this.driver.get() {
            let value = $crate::resources::mirror::Mirror::to_core(&$this.$name);
            driver.edit_traits(|traits| traits.$field = value);
        }
    };
    (@notify $this:ident.$($rest:tt)+) => { $this.edited() };
}
pub(crate) use properties;

/// An exported list of resources. A slot that the inspector adds starts as null.
pub type Slots<T> = Array<Option<Gd<T>>>;

/// A typed copy of an untyped array of `T`, such as `set("attacks", [swipe])` passes.
/// Anything else is left to the property's own setter, which accepts it or logs an error.
pub fn retyped<T: Element + FromGodot>(value: &Variant) -> Option<Array<T>> {
    if value.try_to::<Array<T>>().is_ok() {
        return None;
    }
    let untyped = value.try_to::<AnyArray>().ok()?;
    untyped.iter_shared().map(|element| element.try_to().ok()).collect()
}

/// An exported dictionary of named positions.
pub type Places<V> = Dictionary<StringName, V>;

/// As [`retyped`], for a dictionary literal.
pub fn retyped_dictionary<V: Element + FromGodot + AsArg<V>>(
    value: &Variant,
) -> Option<Dictionary<StringName, V>> {
    if value.try_to::<Dictionary<StringName, V>>().is_ok() {
        return None;
    }
    let mut typed = Dictionary::new();
    for (name, it) in value.try_to::<AnyDictionary>().ok()?.iter_shared() {
        typed.set(&name.try_to_relaxed::<StringName>().ok()?, it.try_to_relaxed::<V>().ok()?);
    }
    Some(typed)
}

/// Makes the inspector show an enum's `BeamSweep` as `Beam Sweep`.
pub fn spell_out(property: &mut PropertyInfo) {
    let PropertyHintInfo { hint, hint_string } = &mut property.hint_info;
    let is_ours = property.variant_type == VariantType::INT && property.class_name.is_empty();
    if *hint == PropertyHint::ENUM && is_ours {
        let options = hint_string.to_string();
        let spelt = options.split(',').map(|option| match option.split_once(':') {
            Some((label, number)) if !label.contains(' ') => {
                // `Self` cannot be the name of a variant.
                let label = if label == "Own" { "Self" } else { label };
                format!("{}:{number}", GString::from(label).capitalize()).replace("Aoe", "AoE")
            }
            _ => option.to_owned(),
        });
        *hint_string = spelt.collect::<Vec<_>>().join(",").as_str().into();
    }
}
