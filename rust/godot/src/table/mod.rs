//! The `BosskitTable` class.

pub mod configure;
mod file;
mod visuals;

use std::collections::HashSet;

use bosskit_table::{Edit, Finding, PIXELS_PER_UNIT, Refusal, Table};
use glam::DVec3;
use godot::global::Error;
use godot::prelude::*;
pub use visuals::PartScenes;

use crate::engine::disk;
use crate::nodes::AnyBoss;
use crate::runtime::driver_of;

/// A fight table: bosses as data, in the format `boss_arenas.json`, version 2.
///
/// [method configure] turns one of the table's bosses into ordinary [BossPhase] and [AttackDef]
/// resources. The table keeps its file's text, so saving changes only what was edited. A method
/// that returns an error also logs the cause, and changes nothing.
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct BosskitTable {
    /// How many pixels make one of the table's units: 32 by default. Set this before
    /// [method configure]. For a [Boss3D], a unit is always a metre.
    #[var]
    pixels_per_unit: f64,

    /// The scene to use for each name in [method get_part_ids]. Fill this in before
    /// [method configure].
    #[var]
    part_scenes: PartScenes,

    pub table: Table,
    /// What its messages begin with: its file, if it has one.
    source: String,
    /// The bosses whose warnings have been logged.
    warned: HashSet<String>,
}

#[godot_api]
impl BosskitTable {
    /// Reads the table at `path`. Never returns null and logs nothing: check [method get_errors].
    #[func]
    pub fn from_file(path: GString) -> Gd<Self> {
        Self::of(file::read(&path), format!("{path}: "))
    }

    /// Like [method from_file], but takes the file's text.
    #[func]
    fn from_json(text: GString) -> Gd<Self> {
        Self::of(Table::from_bytes(text.to_string().as_bytes()), String::new())
    }

    /// Returns the errors that stop some or all bosses from fighting, each with its place in the
    /// file and its fix.
    #[func]
    fn get_errors(&self) -> PackedStringArray {
        self.describe(self.table.errors())
    }

    /// Returns likely mistakes, such as a misspelt key, each with its place in the file and its
    /// fix. These do not stop a boss from fighting.
    #[func]
    fn get_warnings(&self) -> PackedStringArray {
        self.describe(self.table.warnings())
    }

    /// Returns the id of every boss in the file's order, including bosses with errors.
    #[func]
    fn get_boss_ids(&self) -> PackedStringArray {
        self.table.boss_ids().map(GString::from).collect()
    }

    /// Returns the `model_id` of each form of the boss `id`, or else the boss's own. These are the
    /// rigs to add before [method configure].
    #[func]
    fn get_model_ids(&self, id: GString) -> PackedStringArray {
        self.table.model_ids(&id.to_string()).into_iter().map(GString::from).collect()
    }

    /// Returns the names of the `parts` of the boss `id`.
    #[func]
    fn get_part_ids(&self, id: GString) -> PackedStringArray {
        self.table.part_ids(&id.to_string()).into_iter().map(GString::from).collect()
    }

    /// Returns whether the boss `id` exists and no error stops it from fighting.
    #[func]
    fn can_configure(&self, id: GString) -> bool {
        self.table.check(&id.to_string()).is_ok()
    }

    /// Sets up `boss`, a [Boss] or a [Boss3D], as the table's boss `id`, and resets it. Add the rig
    /// first. For the table's `spawn_pos` to apply, put the boss in its arena first too. Returns
    /// `OK` or one of these:
    ///
    /// - `ERR_DOES_NOT_EXIST`: the table has no boss `id`.
    /// - `ERR_INVALID_DATA`: that boss or the file has errors.
    /// - `ERR_INVALID_PARAMETER`: `boss` is null or not a boss, or [member pixels_per_unit] is
    ///   invalid.
    /// - `ERR_BUSY`: `boss` is leaving the scene tree.
    #[func(gd_self)]
    fn configure(mut this: Gd<Self>, boss: Option<Gd<Node>>, id: GString) -> Error {
        let Some(boss) = boss.clone().and_then(AnyBoss::of) else {
            let what = if boss.is_some() { "neither a Boss nor a Boss3D" } else { "null" };
            godot_error!("BosskitTable.configure: the boss is {what}.");
            return Error::ERR_INVALID_PARAMETER;
        };
        if driver_of(boss.node()).is_some_and(|driver| driver.actor.is_leaving()) {
            godot_error!(
                "BosskitTable.configure: the boss is leaving the scene tree. Use `call_deferred`."
            );
            return Error::ERR_BUSY;
        }
        let (id, host) = (id.to_string(), configure::host(&boss, this.bind().pixels_per_unit));
        let blueprint = this.bind().table.blueprint(&id, &host);
        match blueprint {
            Ok(blueprint) => {
                this.bind_mut().log_warnings(id);
                // Nothing may be borrowed here, because the boss's signals run game code.
                let scenes = this.bind().part_scenes.clone();
                configure::apply(blueprint, &boss, &scenes);
                Error::OK
            }
            Err(refusal) => this.bind().refuse("configure", &refusal),
        }
    }

    /// Sets the `spawn_pos` of the boss `id`, in the table's units.
    #[func]
    fn set_spawn(&mut self, id: GString, position: Vector3) -> Error {
        self.edit("set_spawn", id, Edit::Spawn(point(position)))
    }

    /// Moves or adds the anchor `name` of the boss `id`. `position` is in the table's units.
    #[func]
    fn set_anchor(&mut self, id: GString, name: GString, position: Vector3) -> Error {
        self.edit("set_anchor", id, Edit::Anchor(&name.to_string(), point(position)))
    }

    /// Removes the anchor `name` of the boss `id`. Fails if an attack uses the anchor.
    #[func]
    fn remove_anchor(&mut self, id: GString, name: GString) -> Error {
        self.edit("remove_anchor", id, Edit::RemoveAnchor(&name.to_string()))
    }

    /// Returns the table's text as it was read, with any edits. Empty if the file could not be
    /// read.
    #[func]
    fn to_json(&self) -> GString {
        self.table.text().unwrap_or_default().into()
    }

    /// Writes [method to_json] to `path` as UTF-8. The file is replaced completely or not at all.
    #[func]
    fn save(&self, path: GString) -> Error {
        let Some(text) = self.table.text() else {
            return self.refuse("save", &Refusal::Faulty(self.table.errors().to_vec()));
        };
        disk::to_script_error("BosskitTable.save", disk::replace(&[(&path, text)]))
    }
}

impl BosskitTable {
    fn of(table: Table, source: String) -> Gd<Self> {
        let warned = HashSet::new();
        Gd::from_object(Self {
            pixels_per_unit: PIXELS_PER_UNIT,
            part_scenes: PartScenes::new(),
            table,
            source,
            warned,
        })
    }

    fn describe(&self, findings: &[Finding]) -> PackedStringArray {
        findings.iter().map(|it| GString::from(&format!("{}{it}", self.source))).collect()
    }

    fn edit(&mut self, method: &str, id: GString, edit: Edit) -> Error {
        match self.table.edit(&id.to_string(), edit) {
            Ok(()) => Error::OK,
            Err(refusal) => self.refuse(method, &refusal),
        }
    }

    fn refuse(&self, method: &str, refusal: &Refusal) -> Error {
        godot_error!("BosskitTable.{method}: {}{refusal}", self.source);
        match refusal {
            Refusal::UnknownBoss { .. } | Refusal::UnknownAnchor(_) => Error::ERR_DOES_NOT_EXIST,
            Refusal::Faulty(_) => Error::ERR_INVALID_DATA,
            Refusal::BadNumber(_) => Error::ERR_INVALID_PARAMETER,
        }
    }

    fn log_warnings(&mut self, id: String) {
        if !self.warned.contains(&id) {
            for warning in self.table.warnings().iter().filter(|it| it.boss() == Some(&id)) {
                godot_warn!("{}{warning}", self.source);
            }
            self.warned.insert(id);
        }
    }
}

fn point(position: Vector3) -> DVec3 {
    DVec3::from_array(position.to_array().map(f64::from))
}
