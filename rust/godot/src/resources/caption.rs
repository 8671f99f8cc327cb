//! Has a resource in a list show what it is. The inspector shows `resource_name`, so that follows
//! the resource's own fields until the designer sets it, and is not saved meanwhile.

use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

/// The name that a resource was last given here.
#[derive(Default)]
pub struct Caption(GString);

impl Caption {
    /// Notes `text` as the caption, and returns it if a resource now `named` so should take it.
    pub fn replace(&mut self, named: &GString, text: GString) -> Option<GString> {
        let is_ours = named.is_empty() || *named == self.0;
        self.0 = text.clone();
        (is_ours && *named != text).then_some(text)
    }

    pub fn keep_unsaved(&self, resource: &Resource, property: &mut PropertyInfo) {
        if property.property_name == "resource_name" && resource.get_name() == self.0 {
            property.usage = PropertyUsageFlags::EDITOR;
        }
    }
}
