//! Shows the project settings of the lab's simulated player in the inspector.

use bosskit_lab::{Options, ProfileName};
use godot::classes::ProjectSettings;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};
use strum::VariantNames;

use crate::engine::dimension::Body;
use crate::engine::disk;
use crate::lab::settings::{BY_VIEW, defaults, options_for, path_of};

#[derive(GodotClass)]
#[class(tool, init, internal, base = RefCounted)]
pub struct BosskitLabSettings;

#[godot_api]
impl IRefCounted for BosskitLabSettings {
    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        defaults().iter_shared().map(|(option, value)| describe(&option, &value)).collect()
    }

    fn on_get(&self, property: StringName) -> Option<Variant> {
        default_value(&property)?;
        Some(ProjectSettings::singleton().get_setting(&path_of(&property.to_variant())))
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        let is_an_option = default_value(&property).is_some();
        if is_an_option {
            let mut settings = ProjectSettings::singleton();
            settings.set_setting(&path_of(&property.to_variant()), &value);
            let saved = disk::save("res://project.godot", || settings.save());
            _ = saved.map_err(|why| godot_error!("The player's numbers are not saved: {why}."));
        }
        is_an_option
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        default_value(&property)
    }
}

/// Adds the options to the Project Settings. An option at its default value is not saved.
pub fn register_settings() {
    let mut settings = ProjectSettings::singleton();
    for (option, value) in defaults().iter_shared() {
        let (path, info) = (path_of(&option), describe(&option, &value));
        if !settings.has_setting(&path) {
            settings.set_setting(&path, &value);
        }
        settings.set_initial_value(&path, &value);
        settings.set_as_basic(&path, true);
        let PropertyHintInfo { hint, hint_string } = info.hint_info;
        let mut info = vdict! { "name" => &path, "type" => value.get_type().ord() };
        info.set("hint", hint.ord());
        info.set("hint_string", &hint_string);
        settings.add_property_info(&info);
    }
}

pub fn project_options(fighter: &Body) -> Result<Options, String> {
    options_for(fighter, &VarDictionary::new())
        .map_err(|why| format!("Among the Player settings, {why}"))
}

fn default_value(option: &StringName) -> Option<Variant> {
    defaults().get(&GString::from(option))
}

fn describe(option: &Variant, default: &Variant) -> PropertyInfo {
    let name = option.to_string();
    let range = match (name.as_str(), default.get_type()) {
        (_, VariantType::INT) => "0,1000,1,or_greater",
        (name, _) if BY_VIEW.contains(&name) => "-1,2000,0.1,or_greater",
        ("speed" | "shot_speed", _) => "0,1000,0.1,or_greater,suffix:px/s",
        ("health" | "attack_damage", _) => "0,100,0.01,or_greater",
        (name, _) if name.ends_with("_time") || name.ends_with("_cooldown") => {
            "0,2,0.001,or_greater,suffix:s"
        }
        (_, VariantType::FLOAT) => "0,500,0.1,or_greater,suffix:px",
        _ => "",
    };
    let (hint, hint_string) = match (name.as_str(), range) {
        ("profile", _) => (PropertyHint::ENUM, ProfileName::VARIANTS.join(",")),
        (_, "") => (PropertyHint::NONE, String::new()),
        _ => (PropertyHint::RANGE, range.to_owned()),
    };
    PropertyInfo {
        variant_type: default.get_type(),
        class_name: StringName::default(),
        property_name: name.as_str().into(),
        hint_info: PropertyHintInfo { hint, hint_string: hint_string.as_str().into() },
        usage: PropertyUsageFlags::EDITOR,
    }
}
