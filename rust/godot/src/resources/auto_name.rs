//! Labels a resource in the inspector's lists, which show `resource_name`. That name follows the
//! resource's own properties, and is not saved, until the designer types another.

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

/// Keeps `resource_name` out of saved files while it is the `generated` name.
pub fn keep_unsaved(resource: &Resource, generated: &GString, property: &mut PropertyInfo) {
    if property.property_name == "resource_name" && resource.get_name() == *generated {
        property.usage = PropertyUsageFlags::EDITOR;
    }
}
