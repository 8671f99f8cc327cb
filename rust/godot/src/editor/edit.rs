//! Undoable edits to properties, and showing a property in the inspector.

use godot::classes::EditorProperty;
use godot::global::type_convert;
use godot::prelude::*;

use super::widgets::{call_soon, editor};
use crate::engine::disk;
use crate::engine::node_ref::{NodeRef, only, self_and_ancestors};

#[derive(Clone, PartialEq)]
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

    /// Sets the field without an undo step, as a drag does until it ends.
    pub fn set(&self, value: &Variant) {
        self.object.clone().set(&self.name, value);
    }

    /// Converts `value` to the field's type, int or float.
    pub fn number(&self, value: f64) -> Variant {
        type_convert(&value.to_variant(), self.get().get_type().ord().into())
    }

    /// Shows the field in the inspector, unfolded and selected.
    pub fn reveal(&self) {
        inspect(&self.object);
        let Some(inspector) = editor().get_inspector() else { return };
        let rows = inspector.find_children_ex("*").type_("EditorProperty").owned(false).done();
        let is_match = |row: &Gd<EditorProperty>| {
            row.get_edited_property() == self.name
                && row.get_edited_object().as_ref() == Some(&self.object)
        };
        let Some(mut row) = only(rows.iter_shared()).find(is_match) else { return };
        for mut section in self_and_ancestors(row.clone().upcast()) {
            if section.is_class("EditorInspectorSection") {
                section.call("unfold", &[]);
            }
        }
        row.select();
        // The row has no position until the sections have been laid out.
        let (mut inspector, row) = (inspector, NodeRef::new(&row));
        call_soon(move || _ = row.get().inspect(|row| inspector.ensure_control_visible(row)));
    }
}

pub fn inspect(object: &Gd<impl Inherits<Object>>) {
    editor().inspect_object_ex(&object.clone().upcast()).inspector_only(true).done();
}

/// Sets all the fields in one undo step.
pub fn commit(action: &str, changes: &[(Field, Variant)]) {
    let (Some(mut history), Some((first, _))) = (editor().get_editor_undo_redo(), changes.first())
    else {
        return;
    };
    history.create_action_ex(action).custom_context(&first.object).done();
    for (field, value) in changes {
        // Built-in resources and files have separate histories, and a step must stay in one.
        history.force_fixed_history();
        history.add_do_property(&field.object, &field.name, value);
        history.add_undo_property(&field.object, &field.name, &field.get());
    }
    history.commit_action();
}

/// The path of the file that holds only `object`, if it is a resource and has one.
pub fn own_file(object: &Gd<Object>) -> Option<GString> {
    disk::own_file(&*object.clone().try_cast::<Resource>().ok()?)
}

/// The path of the scene that `object` is built into, unless that is the edited scene. An edit to
/// such an object would never be saved.
pub fn other_scene_of(object: &Gd<Object>) -> Option<String> {
    let path = object.clone().try_cast::<Resource>().ok()?.get_path().to_string();
    let (file, _) = path.split_once("::")?;
    let edited = editor().get_edited_scene_root().map(|root| root.get_scene_file_path());
    let is_scene = file.ends_with(".tscn") || file.ends_with(".scn");
    (is_scene && edited.is_none_or(|edited| edited != file)).then(|| file.to_owned())
}
