//! The files of a new boss: its scene, a resource for each phase and attack, and a trial scene.

use std::collections::{HashSet, VecDeque};
use std::error::Error;

use bosskit_core::math::Bounds;
use godot::builtin::{AnyArray, AnyDictionary};
use godot::classes::packed_scene::GenEditState;
use godot::classes::resource_loader::CacheMode;
use godot::classes::{FileAccess, ProjectSettings, ResourceLoader, ResourceSaver};
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;

use super::file_names;
use super::starter::{self, Draft};
use crate::components::Arena;
use crate::editor::widgets::{call_soon, editor};
use crate::engine::dimension::{Spatial, either};
use crate::engine::disk::{self, Backup, WriteError};
use crate::resources::BossPhase;
use crate::runtime::driver_of;

/// Pixels that the trial's arena leaves around the boss's start and anchors.
const ARENA_MARGIN: f64 = 96.0;

pub struct BossFiles {
    draft: Draft,
    /// Each resource with its path. A resource comes after those that it refers to.
    resources: Vec<(Gd<Resource>, String)>,
    scene: String,
    trial: String,
}

impl BossFiles {
    /// Plans the files in a new folder below `parent`, named after the boss.
    pub fn of(mut draft: Draft, parent: &GString) -> Result<Self, String> {
        let parent =
            ProjectSettings::singleton().localize_path(&parent.strip_edges()).simplify_path();
        let mut stem_of = |name: &GString, kind: &str| {
            let (stem, remark) = file_names::stem(name, kind);
            draft.remarks.extend(remark);
            stem
        };
        let stem = stem_of(&draft.name, "boss");
        file_names::check_folder(&parent.path_join(&stem))?;
        let (folder, mut taken) = (parent.path_join(&stem), HashSet::new());
        let mut place = |resource: Gd<Resource>, kind: &str, name: GString| {
            let path = format!("{folder}/{kind}s/{}", stem_of(&name, kind));
            let numbered = (2..).map(|count| format!("{path}_{count}"));
            let free =
                std::iter::once(path.clone()).chain(numbered).find(|it| taken.insert(it.clone()));
            (resource, format!("{}.tres", free.unwrap_or_default()))
        };
        let scan = driver_of(draft.boss.0.clone()).and_then(|it| it.scan());
        let attacks = scan.map(|scan| scan.setup.attacks).unwrap_or_default();
        let mut resources = Vec::new();
        for attack in attacks {
            resources.push(place(attack.clone().upcast(), "attack", attack.get("id").stringify()));
        }
        for phase in draft.boss.0.get("phases").to::<AnyArray>().iter_shared() {
            let Ok(phase) = phase.try_to::<Gd<BossPhase>>() else { continue };
            let name = phase.get("display_name").stringify();
            resources.push(place(phase.upcast(), "phase", name));
        }
        let scene = format!("{folder}/{stem}.tscn");
        Ok(Self { draft, resources, trial: trial_of(&scene), scene })
    }

    pub fn summary(&self) -> String {
        let made = format!(
            "Makes {}, {} phase and attack files, and a scene to try it in.",
            self.scene,
            self.resources.len()
        );
        let clash = (!self.existing_files().is_empty())
            .then(|| "Some of them exist, so it will ask first.".to_owned());
        let lines = [made].into_iter().chain(clash).chain(self.draft.remarks.iter().cloned());
        lines.collect::<Vec<_>>().join("\n")
    }

    pub fn existing_files(&self) -> Vec<String> {
        self.paths().filter(|path| FileAccess::file_exists(*path)).map(String::from).collect()
    }

    /// Writes every file, or leaves them all as they were.
    pub fn write(&self) -> Result<(), String> {
        let backup =
            Backup::of(self.paths()).map_err(|why| format!("Nothing was changed: {why}."))?;
        let Err(why) = self.write_each() else { return Ok(()) };
        let restored = backup.restore();
        self.paths().filter(|path| FileAccess::file_exists(*path)).for_each(refresh);
        editor().get_resource_filesystem().inspect(|files| files.clone().scan());
        Err(match restored {
            Ok(()) => format!("Nothing was changed: {why}."),
            Err(worse) => format!("Some files were replaced: {why}, and {worse}."),
        })
    }

    fn paths(&self) -> impl Iterator<Item = &str> {
        let resources = self.resources.iter().map(|(_, path)| path);
        [&self.scene, &self.trial].into_iter().chain(resources).map(String::as_str)
    }

    fn write_each(&self) -> Result<(), Box<dyn Error>> {
        for (resource, path) in &self.resources {
            // With no name, the inspector's caption follows the resource's fields.
            resource.clone().set_name("");
            save(resource.clone(), path)?;
        }
        pack(&self.draft.boss.0, &self.scene)?;
        let trial = starter::trial(self.draft.view)?;
        self.add_boss_to(trial.0.clone())?;
        Ok(pack(&trial.0, &self.trial)?)
    }

    /// Opens the boss's scene, and selects the boss.
    pub fn open(&self) {
        editor().get_resource_filesystem().inspect(|files| files.clone().scan());
        editor().set_main_screen_editor(self.draft.view.plane().suffix());
        let [trial, scene] = [&self.trial, &self.scene].map(GString::from);
        let reload = |path: GString| -> Step {
            Box::new(move || {
                if editor().get_open_scenes().contains(&path) {
                    // Otherwise Godot 4.6 goes on to use the selected node, which the reload frees.
                    editor().get_selection().inspect(|selection| selection.clone().clear());
                    editor().inspect_object(Gd::null_arg());
                    editor().reload_scene_from_path(&path);
                }
            })
        };
        run_in_order(VecDeque::from([
            reload(scene.clone()),
            reload(trial),
            Box::new(move || editor().open_scene_from_path(&scene)),
            Box::new(|| {
                _ = editor().get_edited_scene_root().inspect(|boss| editor().edit_node(boss))
            }),
        ]));
    }

    /// Adds the boss to `arena`, and grows the arena to hold the boss's anchors.
    fn add_boss_to(&self, mut arena: Gd<Node>) -> Result<(), String> {
        let scene = try_load::<PackedScene>(&self.scene).map_err(|why| why.to_string())?;
        let boss = scene.instantiate_ex().edit_state(GenEditState::INSTANCE).done();
        let boss = boss.and_then(Spatial::of);
        let (Some(mut boss), Some(mut bar)) = (boss, arena.get_node_or_null("Hud/HealthBar"))
        else {
            return Err(format!("cannot put {} into its trial", self.scene));
        };
        let view = self.draft.view;
        either!(&mut boss, boss => boss.set_position(view.from_core(self.draft.spawn.unwrap_or_default())));
        arena.add_child_ex(&boss.node()).force_readable_name(true).done();
        boss.set_owner(&arena);
        let path = bar.get_path_to(&boss.node());
        bar.set("boss_path", &path.to_variant());
        let anchors = boss.get("anchors").to::<AnyDictionary>();
        let places =
            anchors.values_shared().filter_map(|it| view.of_script(&it)).chain(self.draft.spawn);
        let places = places.map(|place| Bounds::between(place, place).grown(ARENA_MARGIN));
        let bounds = places
            .chain(Arena::of(arena.clone()).and_then(|it| it.bounds(view)))
            .reduce(Bounds::union);
        let Some(Bounds { min, max }) = bounds else { return Ok(()) };
        let grown = match view.is_3d() {
            true => Aabb::from_position_end(view.to_world(min), view.to_world(max)).to_variant(),
            false => Rect2::from_position_end(view.to_screen(min), view.to_screen(max))
                .abs()
                .to_variant(),
        };
        arena.set("bounds", &grown);
        Ok(())
    }
}

type Step = Box<dyn FnOnce()>;

/// Runs the steps a frame apart, as the editor needs a frame to finish each change of scene.
fn run_in_order(mut steps: VecDeque<Step>) {
    let Some(step) = steps.pop_front() else { return };
    step();
    call_soon(move || run_in_order(steps));
}

pub fn trial_of(scene: &str) -> String {
    format!("{}_trial.tscn", GString::from(scene).get_basename())
}

fn pack(root: &Gd<Node>, path: &str) -> Result<(), WriteError> {
    let mut scene = PackedScene::new_gd();
    disk::check(scene.pack(root), path)?;
    save(scene.upcast(), path)
}

fn save(mut resource: Gd<Resource>, path: &str) -> Result<(), WriteError> {
    disk::make_folder_for(path)?;
    // Let other resources refer to this file, without displacing an open copy from the cache.
    resource.set_path_cache(path);
    disk::confirm(ResourceSaver::singleton().save_ex(&resource).path(path).done(), path)?;
    refresh(path);
    Ok(())
}

/// Reloads the resource at `path` if it is open in the editor. This copies the stored properties,
/// because the engine's reload keeps old values where the file has defaults.
fn refresh(path: &str) {
    let mut loader = ResourceLoader::singleton();
    let Some(mut open) = loader.get_cached_ref(path) else { return };
    let Some(fresh) = loader.load_ex(path).cache_mode(CacheMode::IGNORE).done() else { return };
    for property in fresh.get_property_list().iter_shared() {
        let usage = PropertyUsageFlags::from_ord(property.at("usage").to::<i64>() as u64);
        if usage.is_set(PropertyUsageFlags::STORAGE) {
            let name = StringName::from(&property.at("name").stringify());
            open.set(&name, &fresh.get(&name));
        }
    }
}
