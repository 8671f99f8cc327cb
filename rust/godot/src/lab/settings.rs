//! Where the lab's options come from: the project's settings, a fighter's metadata, and the call.

use bosskit_core::math::Plane;
use bosskit_core::spec::AUTO;
use bosskit_lab::Options;
use godot::builtin::AnyDictionary;
use godot::classes::ProjectSettings;
use godot::prelude::*;
use serde_json::{Map, json};

use super::json::{from_godot, to_godot};
use crate::engine::View;
use crate::engine::dimension::Body;

/// The options that are not settings, because they describe one run and not the game.
const UNSTORED: [&str; 2] = ["threads", "pixels_per_unit"];
/// Those of a tuning.
const TARGETS: [&str; 3] = ["skill", "win_rate", "seconds"];
/// The settings whose default depends on the view.
pub const BY_VIEW: [&str; 2] = ["jump_height", "gravity"];
/// The metadata of a fighter that holds its own options.
const OWN_OPTIONS: &str = "lab_options";

/// Each option that can be a setting, with its default value.
pub fn defaults() -> VarDictionary {
    let mut defaults = to_godot(&json!(Options::default())).to::<VarDictionary>();
    UNSTORED.into_iter().chain(TARGETS).for_each(|option| _ = defaults.remove(option));
    BY_VIEW.into_iter().for_each(|option| defaults.set(option, AUTO));
    ["ignore", "attack_tags"]
        .into_iter()
        .for_each(|option| defaults.set(option, &PackedStringArray::new().to_variant()));
    defaults
}

pub fn path_of(option: &Variant) -> GString {
    format!("bosskit/lab/{option}").as_str().into()
}

/// The options that the project sets. One at its default is left to the profile.
fn stored() -> VarDictionary {
    let (settings, mut stored) = (ProjectSettings::singleton(), VarDictionary::new());
    for (option, default) in defaults().iter_shared() {
        let value = settings.get_setting_ex(&path_of(&option)).default_value(&default).done();
        if value != default {
            stored.set(&option, &value);
        }
    }
    stored
}

/// The defaults for the view of `fighter`, overridden by the project's settings, then by the fighter's own
/// options, and then by `options`.
pub fn options_for(fighter: &Body, options: &AnyDictionary) -> Result<Options, String> {
    let own = fighter.has_meta(OWN_OPTIONS).then(|| fighter.get_meta(OWN_OPTIONS));
    if own.as_ref().is_some_and(|it| it.get_type() != VariantType::DICTIONARY) {
        return Err(format!("the metadata `{OWN_OPTIONS}` has to be a dictionary"));
    }
    let plane = fighter.as_2d().map_or(Plane::ThreeD, |it| View::of(it).plane());
    if let Some(own) = &own {
        Options::from_json(from_godot::<Map<_, _>>(own)?, plane)
            .map_err(|why| format!("in the metadata `{OWN_OPTIONS}`, {why}"))?;
    }
    options_in(plane, own.into_iter().chain([options.to_variant()]))
}

/// The defaults for `plane`, overridden by the project's settings and then by each of these dictionaries.
pub fn options_in(
    plane: Plane,
    overrides: impl IntoIterator<Item = Variant>,
) -> Result<Options, String> {
    let given =
        [stored().to_variant()].into_iter().chain(overrides).map(|it| from_godot::<Map<_, _>>(&it));
    Options::from_json(given.collect::<Result<Vec<_>, _>>()?.into_iter().flatten(), plane)
        .map_err(|why| why.to_string())
}
