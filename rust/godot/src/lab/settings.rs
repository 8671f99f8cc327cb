//! The lab's options as project settings, so that the editor, scripts and CI use the same player.

use bosskit_lab::Options;
use godot::classes::ProjectSettings;
use godot::prelude::*;
use serde_json::json;

/// The options that are not settings, because they describe one run and not the game.
const UNSTORED: [&str; 2] = ["threads", "pixels_per_unit"];

/// Each option that can be a setting, with its default value.
pub fn defaults() -> VarDictionary {
    let mut defaults = super::to_godot(&json!(Options::default())).to::<VarDictionary>();
    UNSTORED.into_iter().for_each(|option| _ = defaults.remove(option));
    defaults.set("ignore", &PackedStringArray::new().to_variant());
    defaults
}

pub fn path_of(option: &Variant) -> GString {
    format!("bosskit/lab/{option}").as_str().into()
}

/// The options that the project sets.
pub fn stored() -> VarDictionary {
    let (settings, mut stored) = (ProjectSettings::singleton(), VarDictionary::new());
    for option in defaults().keys_shared().filter(|option| settings.has_setting(&path_of(option))) {
        stored.set(&option, &settings.get_setting(&path_of(&option)));
    }
    stored
}
