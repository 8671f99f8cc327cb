//! Edits that can be undone, and the way to a field in the inspector.

use godot::classes::EditorProperty;
use godot::global::type_convert;
use godot::prelude::*;

use super::widgets::{editor, shortly};
use crate::engine::node_ref::{NodeRef, lineage, only};

/// One property of one object.
#[derive(Clone)]
pub struct Field {
    pub object: Gd<Object>,
    pub name: StringName,
}

impl Field {
    pub fn new(object: &Gd<impl Inherits<Object>>, name: &str) -> Self {
        Self { object: object.clone().upcast(), name: name.into() }
    }

    pub fn get(&self) -> Variant {
        self.object.get(&self.name)
    }

    /// Sets it behind the history's back, as a drag does until it ends.
    pub fn set(&self, value: &Variant) {
        self.object.clone().set(&self.name, value);
    }

    /// `value`, as the type of number that it holds.
    pub fn number(&self, value: f64) -> Variant {
        type_convert(&value.to_variant(), self.get().get_type().ord().into())
    }

    /// Shows it in the inspector, unfolded and selected.
    pub fn reveal(&self) {
        inspect(&self.object);
        let Some(inspector) = editor().get_inspector() else { return };
        let rows = inspector.find_children_ex("*").type_("EditorProperty").owned(false).done();
        let is_it = |row: &Gd<EditorProperty>| {
            row.get_edited_property() == self.name
                && row.get_edited_object().as_ref() == Some(&self.object)
        };
        let Some(mut row) = only(rows.iter_shared()).find(is_it) else { return };
        for mut section in lineage(row.clone().upcast()) {
            if section.is_class("EditorInspectorSection") {
                section.call("unfold", &[]);
            }
        }
        row.select();
        // The row has its place only once the sections have been laid out.
        let (mut inspector, row) = (inspector, NodeRef::new(&row));
        shortly(move || _ = row.get().inspect(|row| inspector.ensure_control_visible(row)));
    }
}

pub fn inspect(object: &Gd<impl Inherits<Object>>) {
    editor().inspect_object_ex(&object.clone().upcast()).inspector_only(true).done();
}

/// Gives each field its value, as one step of the editor's history.
pub fn commit(action: &str, changes: &[(Field, Variant)]) {
    let (Some(mut history), Some((first, _))) = (editor().get_editor_undo_redo(), changes.first())
    else {
        return;
    };
    history.create_action_ex(action).custom_context(&first.object).done();
    for (field, value) in changes {
        // A scene's own resources have one history and files another, and a step can be in only one.
        history.force_fixed_history();
        history.add_do_property(&field.object, &field.name, value);
        history.add_undo_property(&field.object, &field.name, &field.get());
    }
    history.commit_action();
}

/// The scene that has to be opened to edit `object`, if it is built into one that is not on show.
/// An edit from here would never be saved.
pub fn foreign_scene(object: &Gd<impl Inherits<Object>>) -> Option<String> {
    let path = object.clone().upcast().try_cast::<Resource>().ok()?.get_path().to_string();
    let (file, _) = path.split_once("::")?;
    let edited = editor().get_edited_scene_root().map(|root| root.get_scene_file_path());
    let is_scene = file.ends_with(".tscn") || file.ends_with(".scn");
    (is_scene && edited.is_none_or(|edited| edited != file)).then(|| file.to_owned())
}
