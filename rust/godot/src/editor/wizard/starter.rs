//! Makes a boss from the addon's starter scenes: as it is there, or with the fight of a table.

use godot::classes::character_body_2d::MotionMode;
use godot::classes::resource_loader::CacheMode;
use godot::classes::{DirAccess, ResourceLoader};
use godot::prelude::*;

use crate::node_ref::descendants;
use crate::nodes::Boss;
use crate::physics::View;
use crate::table::{BosskitTable, fitting};

const FOLDER: &str = "res://addons/bosskit/starter";

/// A node outside the tree, which is freed with this.
pub struct Orphan<T: Inherits<Node>>(pub Gd<T>);

impl<T: Inherits<Node>> Drop for Orphan<T> {
    fn drop(&mut self) {
        self.0.clone().upcast().free();
    }
}

/// A boss that has no files yet.
pub struct Draft {
    pub boss: Orphan<Boss>,
    /// What its files are named after.
    pub name: GString,
    /// Where it starts in its arena, if that is given.
    pub spawn: Option<Vector2>,
    /// What else the designer should know.
    pub remarks: Vec<String>,
}

pub struct Import {
    pub file: GString,
    pub id: String,
    pub pixels_per_unit: f64,
    pub rigs: GString,
}

pub fn create(name: &GString, view: View) -> Result<Draft, String> {
    let node_name = name.to_pascal_case().validate_node_name();
    if node_name.is_empty() {
        return Err("Give it a name.".into());
    }
    let mut boss = instance::<Boss>("boss.tscn")?;
    boss.0.set_name(&node_name);
    boss.0.set_motion_mode(if view == View::Side {
        MotionMode::GROUNDED
    } else {
        MotionMode::FLOATING
    });
    Ok(Draft { boss, name: name.clone(), spawn: None, remarks: Vec::new() })
}

pub fn import(
    Import { file, id, pixels_per_unit, rigs }: Import,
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
    table.check(&id).map_err(|refusal| refusal.to_string())?;
    if !rigs.is_empty() && !DirAccess::dir_exists_absolute(&rigs) {
        return Err(format!("There is no folder {rigs} for the rigs."));
    }
    let mut draft = create(&id.as_str().into(), view)?;
    draft.remarks.extend(swap_rig(&draft.boss.0, &table.model_ids(&id), &rigs)?);
    let warnings = table.warnings().iter().filter(|it| it.boss() == Some(&id));
    draft.remarks.extend(warnings.map(ToString::to_string));
    let host = fitting::host(&draft.boss.0, pixels_per_unit);
    let blueprint = table.blueprint(&id, &host).map_err(|refusal| refusal.to_string())?;
    draft.spawn = blueprint.spawn.map(|spawn| view.to_screen(spawn));
    fitting::apply(blueprint, draft.boss.0.clone());
    Ok(draft)
}

/// The scene to try a boss of this `view` in.
pub fn trial(view: View) -> Result<Orphan<Node2D>, String> {
    instance(if view == View::Side { "side_view.tscn" } else { "top_down.tscn" })
}

/// Gives `boss` a scene from `rigs` for each of `models`, or else the starter's art without its
/// clips, whose names are not the table's. It says so if any is missing.
fn swap_rig(boss: &Gd<Boss>, models: &[&str], rigs: &GString) -> Result<Option<String>, String> {
    let mut boss = boss.clone().upcast::<Node>();
    let mut take = |name: &str| {
        let part =
            boss.get_node_or_null(name).ok_or(format!("{FOLDER}/boss.tscn has no {name}."))?;
        boss.remove_child(&part);
        Ok::<_, String>(Orphan(part))
    };
    let (art, _, _) = (take("Art")?, take("AnimationPlayer")?, take("Hitbox")?);
    let mut has_stand_in = false;
    for model in if models.is_empty() { &["Art"] } else { models } {
        let (model, path) = (GString::from(*model), rigs.path_join(&format!("{model}.tscn")));
        let is_there = !rigs.is_empty()
            && model.is_valid_filename()
            && ResourceLoader::singleton().exists(&path);
        let own = is_there.then(|| try_load::<PackedScene>(&path).ok()).flatten();
        let own = own.and_then(|scene| {
            scene
                .instantiate_ex()
                .edit_state(godot::classes::packed_scene::GenEditState::INSTANCE)
                .done()
        });
        let is_stand_in = own.is_none();
        let mut rig = own.unwrap_or_else(|| art.0.duplicate_node());
        rig.set_name(&model);
        boss.add_child(&rig);
        let parts = if is_stand_in { descendants(&rig) } else { Vec::new() };
        parts.into_iter().chain([rig]).for_each(|mut part| part.set_owner(&boss));
        has_stand_in |= is_stand_in;
    }
    Ok(has_stand_in
        .then(|| "It gets stand-in art, so each clip of an attack counts as 0.8 s.".into()))
}

/// A starter scene, with resources that nothing else has.
fn instance<T: Inherits<Node>>(file: &str) -> Result<Orphan<T>, String> {
    let (path, mut loader) = (format!("{FOLDER}/{file}"), ResourceLoader::singleton());
    let scene =
        loader.exists(&path).then(|| loader.load_ex(&path).cache_mode(CacheMode::IGNORE).done());
    let root =
        scene.flatten().and_then(|it| it.try_cast::<PackedScene>().ok()?.try_instantiate_as::<T>());
    let root = root.ok_or(format!("Cannot load {path}. Install the addon again."))?;
    root.clone().upcast().set_scene_file_path("");
    Ok(Orphan(root))
}
