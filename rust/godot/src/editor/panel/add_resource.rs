//! Adds a phase or an attack to the fighter.
//!
//! Godot saves a built-in resource into each file that refers to it, and loads those as copies. So
//! an attack is shared only if it has its own file, or both its holders are in the same file.

use std::collections::HashMap;

use bosskit_core::spec::AttackIndex;
use godot::builtin::AnyArray;
use godot::classes::{FileAccess, ResourceSaver};
use godot::prelude::*;

use crate::editor::edit::{Field, commit, inspect, other_scene_of, own_file};
use crate::editor::edited_fighter::EditedFighter;
use crate::editor::widgets::editor;
use crate::engine::convert::name;
use crate::engine::disk;
use crate::resources::{AttackDef, BossPhase};

/// The fields of a phase that hold one attack.
const SINGLE_ATTACKS: [&str; 4] =
    ["opening_attack", "shift_attack", "air_attack", "landing_attack"];

/// The fighter's `phases`, if it has that field and this scene may edit it.
pub fn phase_list(edited: &EditedFighter) -> Option<Field> {
    edited.has_phases().then(|| Field::new(&edited.object(), "phases")).filter(is_editable)
}

/// The `attacks` of the phase in `slot`, if this scene may edit them.
pub fn attack_list(edited: &EditedFighter, slot: usize) -> Option<Field> {
    let holder = edited.phase(edited.def().phase(slot).moveset);
    (!edited.has_no_phase()).then(|| Field::new(&holder, "attacks")).filter(is_editable)
}

/// Appends a copy of the last phase that has its own attacks, entered at half the lowest threshold.
pub fn add_phase(edited: &EditedFighter) {
    let (def, Some(list)) = (edited.def(), phase_list(edited)) else { return };
    let last = def.phases().last().map(|phase| edited.phase(phase.moveset));
    let last = last.and_then(|it| it.try_cast::<BossPhase>().ok());
    let mut phase = last.as_ref().map_or_else(BossPhase::new_gd, |it| it.duplicate_resource());
    let (home, mut copies) =
        (last.as_ref().and_then(|it| file_of(&it.clone().upcast())), HashMap::new());
    let mut reuse = |attack: Variant| match attack.try_to::<Gd<Object>>() {
        Ok(it) => copies
            .entry(it.instance_id())
            .or_insert_with(|| share_or_copy(it, &home, &None))
            .to_variant(),
        Err(_) => attack,
    };
    let attacks: VarArray =
        phase.get("attacks").to::<AnyArray>().iter_shared().map(&mut reuse).collect();
    for field in SINGLE_ATTACKS {
        let attack = reuse(phase.get(field));
        phase.set(field, &attack);
    }
    let is_free =
        |title: &String| def.phases().iter().all(|phase| phase.spec.display_name != *title);
    let first = list.get().to::<AnyArray>().len() + 1;
    let title = (first..).map(|count| format!("Phase {count}")).find(is_free).unwrap_or_default();
    let lowest = def.thresholds().fold(1.0, f64::min);
    let ratio = if last.is_some() { (lowest * 50.0).ceil() / 100.0 } else { 1.0 };
    phase.set_name("");
    phase.set("attacks", &attacks.to_variant());
    phase.set("display_name", &name(&title).to_variant());
    phase.set("enter_at_health_ratio", &ratio.to_variant());
    phase.set("enter_after_time", &0.0.to_variant());
    append("Add phase", list, &phase.upcast());
}

/// The fighter's attacks that the phase in `slot` cannot pick.
pub fn unused_attacks(edited: &EditedFighter, slot: usize) -> Vec<AttackIndex> {
    let mut listed: Vec<_> =
        edited.def().phase(slot).attacks.iter().map(|it| &edited.def().attack(*it).id).collect();
    let mut unused_attacks = Vec::new();
    for (index, attack) in edited.def().attacks() {
        if !listed.contains(&&attack.id) && other_scene_of(&edited.attack(index)).is_none() {
            listed.push(&attack.id);
            unused_attacks.push(index);
        }
    }
    unused_attacks
}

/// Adds `known` to the phase in `slot`, or else a new attack.
pub fn add_attack(edited: &EditedFighter, slot: usize, known: Option<AttackIndex>) {
    let (def, Some(list)) = (edited.def(), attack_list(edited, slot)) else { return };
    let attack = match known {
        Some(index) => {
            let holder =
                def.phases().iter().find(|it| def.moveset(it).iter().any(|(it, _)| *it == index));
            let home = holder.and_then(|phase| file_of(&edited.phase(phase.moveset)));
            share_or_copy(edited.attack(index), &home, &file_of(&list.object))
        }
        None => new_attack(edited, file_of(&list.object)).upcast(),
    };
    append("Add attack", list, &attack);
}

/// If the phase has a `file`, the attack gets one too, beside the other attacks or else the phase.
fn new_attack(edited: &EditedFighter, file: Option<GString>) -> Gd<AttackDef> {
    let sibling = edited.def().attacks().find_map(|(index, _)| own_file(&edited.attack(index)));
    let folder = file.map(|file| sibling.unwrap_or(file).get_base_dir());
    let path_of =
        |id: &String| folder.as_ref().map(|folder| folder.path_join(&format!("{id}.tres")));
    let is_free = |id: &String| {
        edited.def().attacks().all(|(_, attack)| attack.id != *id)
            && !path_of(id).is_some_and(|it| FileAccess::file_exists(&it))
    };
    let id = (1..).map(|count| format!("attack_{count}")).find(is_free).unwrap_or_default();
    let mut attack = AttackDef::new_gd();
    attack.set("id", &name(&id).to_variant());
    let is_saved = |path: &GString| {
        disk::save(&path.to_string(), || {
            ResourceSaver::singleton().save_ex(&attack).path(path).done()
        })
        .map_err(|why| godot_error!("The new attack stays built in: {why}."))
        .is_ok()
    };
    if let Some(path) = path_of(&id).filter(is_saved) {
        attack.take_over_path(&path);
        editor().get_resource_filesystem().inspect(|files| files.clone().update_file(&path));
    }
    attack
}

/// Returns `attack`, or a copy if it is built into another file than `to`. `None` means the scene.
fn share_or_copy(attack: Gd<Object>, from: &Option<GString>, to: &Option<GString>) -> Gd<Object> {
    match attack.clone().try_cast::<Resource>() {
        Ok(built_in) if from != to && own_file(&attack).is_none() => {
            built_in.duplicate_resource_ex().deep_internal().done().upcast()
        }
        _ => attack,
    }
}

/// The resource file that `holder` is saved in, unless that is the scene.
fn file_of(holder: &Gd<Object>) -> Option<GString> {
    let path = holder.clone().try_cast::<Resource>().ok()?.get_path().get_slice("::", 0)?;
    (path.ends_with(".tres") || path.ends_with(".res")).then_some(path)
}

/// Whether `list` is safe to edit. Saving it would turn entries from another scene into copies.
fn is_editable(list: &Field) -> bool {
    let entries = list.get().to::<AnyArray>();
    let entries = entries.iter_shared().filter_map(|it| it.try_to::<Gd<Object>>().ok());
    entries.chain([list.object.clone()]).all(|it| other_scene_of(&it).is_none())
}

/// Appends to a copy of the list, because the undo history keeps the old one.
fn append(action: &str, list: Field, resource: &Gd<Object>) {
    let mut longer: VarArray = list.get().to::<AnyArray>().iter_shared().collect();
    longer.push(&resource.to_variant());
    commit(action, &[(list, longer.to_variant())]);
    inspect(resource);
}
