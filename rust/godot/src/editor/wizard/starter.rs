//! Makes a boss from the addon's starter scenes, either unchanged or with a fight from a table.

use bosskit_core::math::Plane;
use glam::DVec3;
use godot::classes::character_body_2d::MotionMode;
use godot::classes::packed_scene::GenEditState;
use godot::classes::resource_loader::CacheMode;
use godot::classes::{DirAccess, ResourceLoader};
use godot::prelude::*;

use super::scale;
use crate::components::Part;
use crate::engine::View;
use crate::engine::node_ref::descendants;
use crate::nodes::AnyBoss;
use crate::table::{BosskitTable, PartScenes, configure};

const RIG_TYPES: [&str; 3] = ["tscn", "glb", "gltf"];
const FOLDER: &str = "res://addons/bosskit/starter";

/// Owns a node that is outside the tree, and frees it on drop.
pub struct Orphan(pub Gd<Node>);

impl Drop for Orphan {
    fn drop(&mut self) {
        self.0.clone().free();
    }
}

/// A boss that has no files yet.
pub struct Draft {
    pub boss: Orphan,
    pub view: View,
    /// The name that the boss's files are given.
    pub name: GString,
    /// The boss's start position in its arena, if the table gives one.
    pub spawn: Option<DVec3>,
    pub remarks: Vec<String>,
}

pub fn create(name: &GString, view: View) -> Result<Draft, String> {
    let node_name = name.to_pascal_case().validate_node_name();
    if node_name.is_empty() {
        return Err("Give it a name.".into());
    }
    let mut boss = instance(if view.is_3d() { "boss_3d.tscn" } else { "boss.tscn" })?;
    boss.0.set_name(&node_name);
    if view.is_top_down() {
        boss.0.set("motion_mode", &MotionMode::FLOATING.to_variant());
    }
    scale::boss(&boss.0, view.scale());
    Ok(Draft { boss, view, name: name.clone(), spawn: None, remarks: Vec::new() })
}

pub fn import(
    file: GString,
    id: &str,
    pixels_per_unit: f64,
    rigs: &GString,
    view: View,
) -> Result<Draft, String> {
    let table = BosskitTable::from_file(file);
    let table = &table.bind().table;
    if table.boss_ids().next().is_none() {
        let errors: Vec<_> = table.errors().iter().map(ToString::to_string).collect();
        return Err(if errors.is_empty() {
            "The table has no boss.".into()
        } else {
            errors.join("\n")
        });
    }
    table.check(id).map_err(|refusal| refusal.to_string())?;
    if !rigs.is_empty() && !DirAccess::dir_exists_absolute(rigs) {
        return Err(format!("There is no folder {rigs} for the rigs."));
    }
    let mut draft = create(&id.into(), view)?;
    draft.remarks.extend(swap_rig(&draft.boss.0, &table.model_ids(id), rigs)?);
    let warnings = table.warnings().iter().filter(|it| it.boss() == Some(id));
    draft.remarks.extend(warnings.map(ToString::to_string));
    let boss = AnyBoss::of(draft.boss.0.clone()).ok_or("The starter boss is no boss.")?;
    let host = configure::host(&boss, pixels_per_unit);
    let blueprint = table.blueprint(id, &host).map_err(|refusal| refusal.to_string())?;
    let mut scenes = PartScenes::new();
    table.part_ids(id).into_iter().for_each(|part| scenes.set(part, rig_in(rigs, part).as_ref()));
    draft.spawn = blueprint.spawn;
    configure::apply(blueprint, &boss, &scenes);
    for part in Part::among(boss.get_children().iter_shared()) {
        part.node().set_owner(&boss.node());
        part.get_children().iter_shared().for_each(|mut node| node.set_owner(&boss.node()));
    }
    Ok(draft)
}

pub fn trial(view: View) -> Result<Orphan, String> {
    let trial = instance(match view.plane() {
        Plane::Side => "side_view.tscn",
        Plane::TopDown => "top_down.tscn",
        Plane::ThreeD => "space.tscn",
    })?;
    scale::trial(&trial.0, view.scale());
    Ok(trial)
}

/// Gives `boss` a scene from `rigs` for each of `models`, and returns a remark if any is missing. A
/// missing one gets the starter's art without its clips, whose names would not match the table's.
fn swap_rig(boss: &Gd<Node>, models: &[&str], rigs: &GString) -> Result<Option<String>, String> {
    let mut boss = boss.clone();
    let mut take = |name: &str| {
        let part = boss.get_node_or_null(name).ok_or(format!("The starter boss has no {name}."))?;
        boss.remove_child(&part);
        Ok::<_, String>(Orphan(part))
    };
    let (art, _, _) = (take("Art")?, take("AnimationPlayer")?, take("Hitbox")?);
    let mut has_stand_in = false;
    for model in if models.is_empty() { &["Art"] } else { models } {
        let own = rig_in(rigs, model)
            .and_then(|scene| scene.instantiate_ex().edit_state(GenEditState::INSTANCE).done());
        let is_stand_in = own.is_none();
        let mut rig = own.unwrap_or_else(|| art.0.duplicate_node());
        rig.set_name(*model);
        boss.add_child(&rig);
        let parts = if is_stand_in { descendants(&rig) } else { Vec::new() };
        parts.into_iter().chain([rig]).for_each(|mut part| part.set_owner(&boss));
        has_stand_in |= is_stand_in;
    }
    Ok(has_stand_in
        .then(|| "It gets stand-in art, so each clip of an attack counts as 0.8 s.".into()))
}

/// Loads the scene or model `name` from `folder`. `name` is untrusted, so a path is refused.
fn rig_in(folder: &GString, name: &str) -> Option<Gd<PackedScene>> {
    let paths = RIG_TYPES.iter().map(|extension| folder.path_join(&format!("{name}.{extension}")));
    let mut paths = paths.filter(|_| !folder.is_empty() && GString::from(name).is_valid_filename());
    try_load(&paths.find(|path| ResourceLoader::singleton().exists(path))?).ok()
}

/// Instantiates a starter scene with its own copies of its resources.
fn instance(file: &str) -> Result<Orphan, String> {
    let (path, mut loader) = (format!("{FOLDER}/{file}"), ResourceLoader::singleton());
    let scene =
        loader.exists(&path).then(|| loader.load_ex(&path).cache_mode(CacheMode::IGNORE).done());
    let root = scene.flatten().and_then(|it| it.try_cast::<PackedScene>().ok()?.instantiate());
    let root = root.ok_or(format!("Cannot load {path}. Install the addon again."))?;
    root.clone().set_scene_file_path("");
    Ok(Orphan(root))
}
