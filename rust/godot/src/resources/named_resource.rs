//! What every resource shares: the engine's callbacks, and its label in the inspector's lists.
//!
//! The label is `resource_name`. It follows the resource's own properties, and is not saved, until
//! the designer types another.

use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

/// Announces an edit that changed the generated name from `old` to `new`. The resource takes that
/// name unless the designer typed its current one. Either way it emits `changed` once.
pub fn announce_edit(resource: &mut Resource, old: &GString, new: &GString) {
    let current = resource.get_name();
    if (current.is_empty() || current == *old) && current != *new {
        resource.set_name(new);
    } else {
        resource.emit_changed();
    }
}

/// A bit for each property that the inspector hides, as of the last edit.
pub type Layout = Option<u64>;

/// Implements the engine's callbacks for a resource that `properties!` declared, with the field
/// `generated_name`. Its method `caption` labels it, and its `slots` also take untyped arrays.
/// It also needs the field `layout`: an edit that shows or hides a property tells the inspector.
macro_rules! named_resource {
    ($class:ident $(, slots $slots:ident)*) => {
        #[godot_api]
        impl IResource for $class {
            fn init(base: Base<Resource>) -> Self {
                let new = Self::with_defaults(base);
                Self { layout: Some(new.hidden_properties()), ..new }
            }

            #[allow(unused_variables)] // Some classes have no slots.
            fn on_set(&mut self, property: StringName, value: Variant) -> bool {
                $(if property == stringify!($slots) && let Some(slots) = $crate::resources::properties::retyped(&value) {
                    pastey::paste!(self.[<set_ $slots>](slots));
                    return true;
                })*
                false
            }

            fn on_validate_property(&self, property: &mut godot::register::info::PropertyInfo) {
                $crate::resources::properties::spell_out(property);
                $crate::resources::named_resource::keep_unsaved(&self.base(), &self.generated_name, property);
                self.hide_if_unused(property);
            }
        }

        impl $class {
            pub(in crate::resources) fn edited(&mut self) {
                let layout = Some(self.hidden_properties());
                if std::mem::replace(&mut self.layout, layout) != layout {
                    self.base_mut().notify_property_list_changed();
                }
                let name = GString::from(&self.caption());
                let old = std::mem::replace(&mut self.generated_name, name.clone());
                $crate::resources::named_resource::announce_edit(&mut self.base_mut(), &old, &name);
            }
        }
    };
}
pub(super) use named_resource;

/// Keeps `resource_name` out of saved files while it is the `generated` name.
pub fn keep_unsaved(resource: &Resource, generated: &GString, property: &mut PropertyInfo) {
    if property.property_name == "resource_name" && resource.get_name() == *generated {
        property.usage = PropertyUsageFlags::EDITOR;
    }
}
