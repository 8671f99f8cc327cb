//! The dialog that asks what to make, and asks again before it replaces a file.

use std::cell::RefCell;
use std::rc::Rc;

use bosskit_table::PIXELS_PER_UNIT;
use godot::classes::text_server::AutowrapMode;
use godot::classes::{ConfirmationDialog, Label, LineEdit, OptionButton, SpinBox, VBoxContainer};
use godot::prelude::*;

use super::boss_files::BossFiles;
use super::form::{Form, PathKind};
use super::{scale, starter};
use crate::editor::widgets::{Tone, add, editor, label, named, on, scaled};
use crate::engine::View;
use crate::table::BosskitTable;

const WIDTH: real = 520.0;
/// The most lines shown of the files to replace, or of a table's errors.
const MAX_LINES: usize = 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Create,
    Import,
}

pub struct Dialog {
    pub window: Gd<ConfirmationDialog>,
    question: Gd<ConfirmationDialog>,
    _form: Rc<Form>,
    source: Source,
    view: Gd<OptionButton>,
    folder: Gd<LineEdit>,
    status: Gd<Label>,
    /// The files to write once the user agrees to replace the existing ones.
    pending: RefCell<Option<BossFiles>>,
}

enum Source {
    Starter { name: Gd<LineEdit> },
    Table { file: Gd<LineEdit>, boss: Gd<OptionButton>, scale: Gd<SpinBox>, rigs: Gd<LineEdit> },
}

impl Dialog {
    pub fn new(purpose: Purpose) -> Rc<Self> {
        let (title, verb) = match purpose {
            Purpose::Create => ("Create Boss", "Create"),
            Purpose::Import => ("Import Fight Table", "Import"),
        };
        let mut window = named(title, ConfirmationDialog::new_alloc());
        window.set_title(title);
        window.set_ok_button_text(verb);
        window.set_hide_on_ok(false);
        let (column, form) = (add(&window, VBoxContainer::new_alloc()), Form::new());
        add(&column, form.grid.clone());
        let source = Source::new(purpose, &form);
        let mut view = form.choice("View", &["Side view", "Top-down", "3D"]);
        view.select(i32::from(purpose == Purpose::Import));
        let folder = form.path("Folder", "res://bosses", PathKind::ProjectFolder);
        let mut status = add(&column, named("Verdict", label("")));
        status.set_autowrap_mode(AutowrapMode::WORD_SMART);
        status.set_max_lines_visible(MAX_LINES as i32);
        status.set_custom_minimum_size(Vector2::new(scaled(WIDTH), scaled(64.0)));
        let mut question = add(&window, named("Question", ConfirmationDialog::new_alloc()));
        question.set_title("Replace Files?");
        question.set_ok_button_text("Replace");
        editor().get_base_control().inspect(|base| _ = add(base, window.clone()));
        let pending = RefCell::default();
        let dialog =
            Rc::new(Self { window, question, _form: form, source, view, folder, status, pending });
        dialog.connect();
        dialog
    }

    pub fn open(&self) {
        self.read_table();
        self.review();
        self.window.clone().reset_size();
        self.window.clone().popup_centered();
        let mut first = self.source.first_field();
        first.grab_focus();
        first.select_all();
    }

    fn connect(self: &Rc<Self>) {
        let mut fields = vec![self.folder.clone(), self.source.first_field()];
        if let Source::Table { file, boss, rigs, .. } = &self.source {
            on(file, "text_changed", self, |dialog, _| dialog.read_table());
            on(boss, "item_selected", self, |dialog, _| dialog.review());
            fields.push(rigs.clone());
        }
        for field in &fields {
            self.window.clone().register_text_enter(field);
            on(field, "text_changed", self, |dialog, _| dialog.review());
        }
        on(&self.window, "confirmed", self, |dialog, _| dialog.confirm());
        on(&self.question, "confirmed", self, |dialog, _| {
            dialog.pending.take().into_iter().for_each(|files| dialog.write(files));
        });
        on(&self.question, "canceled", self, |dialog, _| _ = dialog.pending.take());
    }

    fn read_table(&self) {
        let Source::Table { file, boss, .. } = &self.source else { return };
        let (mut boss, table) = (boss.clone(), BosskitTable::from_file(file.get_text()));
        let chosen = boss.get_text();
        boss.clear();
        for (index, id) in (0..).zip(table.bind().table.boss_ids()) {
            boss.add_item(id);
            if chosen == id {
                boss.select(index);
            }
        }
    }

    /// Shows what would be created, or why nothing can be.
    fn review(&self) {
        let plan = self.files().map(|files| files.summary());
        self.window.get_ok_button().inspect(|ok| ok.clone().set_disabled(plan.is_err()));
        self.show_status(plan);
    }

    fn show_status(&self, status: Result<String, String>) {
        let (tone, text) = status.map_or_else(|why| (Tone::Danger, why), |text| (Tone::Good, text));
        self.status.clone().set_text(&text);
        self.status.clone().add_theme_color_override("font_color", tone.color());
    }

    fn files(&self) -> Result<BossFiles, String> {
        let view = [View::SIDE, View::TOP_DOWN, View::three_d(PIXELS_PER_UNIT)]
            [self.view.get_selected() as usize];
        let draft = match &self.source {
            Source::Starter { name } => {
                starter::create(&name.get_text().strip_edges(), scale::for_viewport(view))?
            }
            Source::Table { file, .. } if file.get_text().is_empty() => {
                return Err("Choose a table.".into());
            }
            Source::Table { file, boss, scale, rigs } => {
                let id = boss.get_text().to_string();
                starter::import(file.get_text(), &id, scale.get_value(), &rigs.get_text(), view)?
            }
        };
        BossFiles::of(draft, &self.folder.get_text())
    }

    fn confirm(&self) {
        let files = match self.files() {
            Ok(files) => files,
            Err(why) => return self.show_status(Err(why)),
        };
        let mut lines = files.existing_files();
        if lines.is_empty() {
            return self.write(files);
        }
        let more = lines.drain(MAX_LINES.min(lines.len())..).count();
        lines.extend((more > 0).then(|| format!("and {more} more")));
        let mut question = self.question.clone();
        question.set_text(&format!(
            "These files exist. Replacing them cannot be undone.\n\n{}",
            lines.join("\n")
        ));
        self.pending.replace(Some(files));
        question.reset_size();
        question.popup_centered();
        // Focus Cancel, so that pressing Enter twice does not replace files.
        question.get_cancel_button().inspect(|cancel| cancel.clone().grab_focus());
    }

    fn write(&self, files: BossFiles) {
        match files.write() {
            Ok(()) => {
                self.window.clone().hide();
                files.open();
            }
            Err(why) => self.show_status(Err(why)),
        }
    }
}

impl Source {
    fn new(purpose: Purpose, form: &Rc<Form>) -> Self {
        if purpose == Purpose::Create {
            return Self::Starter { name: form.text("Name", "Golem") };
        }
        let (file, boss) = (form.path("Table", "", PathKind::AnyTable), form.choice("Boss", &[]));
        let mut scale = form.row("Pixels per unit", SpinBox::new_alloc());
        scale.set_step(0.01);
        scale.set_min(0.01);
        scale.set_allow_greater(true);
        scale.set_value(PIXELS_PER_UNIT);
        let mut rigs = form.path("Rigs", "", PathKind::ProjectFolder);
        rigs.set_placeholder("Optional: a folder with a scene for each model_id and part");
        Self::Table { file, boss, scale, rigs }
    }

    fn first_field(&self) -> Gd<LineEdit> {
        let (Self::Starter { name: field } | Self::Table { file: field, .. }) = self;
        field.clone()
    }
}
