//! A two-column form of labelled fields.

use std::rc::Rc;

use godot::classes::control::SizeFlags;
use godot::classes::file_dialog::{Access, FileMode};
use godot::classes::{
    Control, EditorFileDialog, GridContainer, HBoxContainer, LineEdit, OptionButton,
};
use godot::prelude::*;

use crate::editor::widgets::{add, button, label, named, on};

pub struct Form {
    pub grid: Gd<GridContainer>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum PathKind {
    ProjectFolder,
    AnyTable,
}

impl Form {
    pub fn new() -> Rc<Self> {
        let mut grid = GridContainer::new_alloc();
        grid.set_columns(2);
        Rc::new(Self { grid })
    }

    pub fn row<T: Inherits<Control> + Inherits<Node>>(&self, title: &str, field: Gd<T>) -> Gd<T> {
        add(&self.grid, label(title));
        field.clone().upcast::<Control>().set_h_size_flags(SizeFlags::EXPAND_FILL);
        add(&self.grid, named(title, field))
    }

    pub fn text(&self, title: &str, text: &str) -> Gd<LineEdit> {
        let mut field = self.row(title, LineEdit::new_alloc());
        field.set_text(text);
        field
    }

    pub fn choice(&self, title: &str, options: &[&str]) -> Gd<OptionButton> {
        let mut field = self.row(title, OptionButton::new_alloc());
        options.iter().for_each(|option| field.add_item(*option));
        field
    }

    /// A line of text, with a button that fills it from a file dialog.
    pub fn path(self: &Rc<Self>, title: &str, text: &str, wanted: PathKind) -> Gd<LineEdit> {
        let row = self.row(title, HBoxContainer::new_alloc());
        let mut field = add(&row, LineEdit::new_alloc());
        field.set_h_size_flags(SizeFlags::EXPAND_FILL);
        field.set_text(text);
        // Set properties by name, as this class's base differs between versions of Godot.
        let mut browser = add(&row, EditorFileDialog::new_alloc().upcast::<Node>());
        let (mode, access, signal) = match wanted {
            PathKind::ProjectFolder => (FileMode::OPEN_DIR, Access::RESOURCES, "dir_selected"),
            PathKind::AnyTable => (FileMode::OPEN_FILE, Access::FILESYSTEM, "file_selected"),
        };
        browser.set("file_mode", &mode.to_variant());
        browser.set("access", &access.to_variant());
        if wanted == PathKind::AnyTable {
            browser.call("add_filter", vslice!["*.json", "Fight table"]);
        }
        let filled = field.clone();
        on(&browser, signal, self, move |_, arguments| {
            filled.clone().set_text(&arguments[0].to::<GString>());
            filled.clone().emit_signal("text_changed", &[arguments[0].clone()]);
        });
        let browse = add(&row, button("", "Folder", "Browse"));
        on(&browse, "pressed", self, move |_, _| {
            _ = browser.clone().call("popup_file_dialog", &[])
        });
        field
    }
}
