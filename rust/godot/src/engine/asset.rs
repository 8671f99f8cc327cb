//! Names a resource with text, so that the core can carry it and a snapshot can store it.

use godot::classes::ResourceLoader;
use godot::prelude::*;
use smol_str::{SmolStr, format_smolstr};

/// The resource's id, which finds it in this process, and its path, which finds it in any.
pub fn name_of<T: Inherits<Resource>>(resource: &Option<Gd<T>>) -> SmolStr {
    let name = |it: &Gd<T>| format_smolstr!("{} {}", it.instance_id(), it.upcast_ref().get_path());
    resource.as_ref().map(name).unwrap_or_default()
}

/// The resource that has this `name`. A snapshot is a player's file, so only the game's own files are loaded.
pub fn named<T: Inherits<Resource>>(name: &str) -> Option<Gd<T>> {
    let (id, path) = name.split_once(' ')?;
    let alive = id
        .parse()
        .ok()
        .and_then(InstanceId::try_from_i64)
        .and_then(|it| Gd::<T>::try_from_instance_id(it).ok());
    let is_in_the_game = || {
        path.starts_with("res://")
            && !path.contains("..")
            && ResourceLoader::singleton().exists(path)
    };
    let is_the_same = |it: &Gd<T>| path.is_empty() || it.upcast_ref().get_path() == path;
    alive.filter(is_the_same).or_else(|| is_in_the_game().then(|| try_load(path).ok())?)
}
