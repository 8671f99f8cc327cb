//! Labels a resource in the inspector's lists, which show `resource_name`. That name follows the
//! resource's own properties, and is not saved, until the designer types another.

use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

/// The last name that was generated for a resource.
#[derive(Default)]
pub struct AutoName(GString);

/// An edit to a resource that its listeners have yet to hear of.
#[must_use]
pub struct Change {
    new_name: Option<GString>,
}

impl AutoName {
    /// Records the `generated` name. It replaces the `current` one unless the designer typed that.
    pub fn update(&mut self, current: &GString, generated: GString) -> Change {
        let is_automatic = current.is_empty() || *current == self.0;
        self.0 = generated.clone();
        Change { new_name: (is_automatic && *current != generated).then_some(generated) }
    }

    /// Keeps a generated `resource_name` out of saved files.
    pub fn keep_unsaved(&self, resource: &Resource, property: &mut PropertyInfo) {
        if property.property_name == "resource_name" && resource.get_name() == self.0 {
            property.usage = PropertyUsageFlags::EDITOR;
        }
    }
}

impl Change {
    /// Emits `changed` once, which renaming a resource does by itself.
    pub fn announce(self, resource: &mut Resource) {
        match self.new_name {
            Some(name) => resource.set_name(&name),
            None => resource.emit_changed(),
        }
    }
}
