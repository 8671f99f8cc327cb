//! The "Create Boss" and "Import Fight Table" wizards.

mod boss_files;
mod dialog;
mod file_names;
mod form;
mod scale;
mod starter;

use std::rc::Rc;

use godot::classes::{EditorPlugin, FileAccess, HFlowContainer};
use godot::prelude::*;

use self::dialog::{Dialog, Purpose};
use super::widgets::{add, button, editor, on};

const CREATE: &str = "Create Boss...";
const IMPORT: &str = "Import Fight Table...";

pub struct Wizards {
    create: Rc<Dialog>,
    import: Rc<Dialog>,
}

impl Wizards {
    /// Adds both wizards to Project > Tools.
    pub fn new(plugin: &mut EditorPlugin) -> Self {
        let wizards =
            Self { create: Dialog::new(Purpose::Create), import: Dialog::new(Purpose::Import) };
        for (title, dialog) in wizards.both() {
            let dialog = Rc::downgrade(dialog);
            let open =
                Callable::from_fn(title, move |_| _ = dialog.upgrade().inspect(|it| it.open()));
            plugin.add_tool_menu_item(title, &open);
        }
        wizards
    }

    pub fn add_buttons(&self, toolbar: &Gd<HFlowContainer>) {
        let create = button(
            "Create...",
            "New",
            "Make a boss that is ready to fight, and a scene to try it in.",
        );
        let import =
            button("Import...", "Load", "Turn a boss of a fight table into a scene and resources.");
        on(&add(toolbar, create), "pressed", &self.create, |dialog, _| dialog.open());
        on(&add(toolbar, import), "pressed", &self.import, |dialog, _| dialog.open());
    }

    pub fn remove(&self, plugin: &mut EditorPlugin) {
        for (title, dialog) in self.both() {
            plugin.remove_tool_menu_item(title);
            dialog.window.clone().free();
        }
    }

    fn both(&self) -> [(&'static str, &Rc<Dialog>); 2] {
        [(CREATE, &self.create), (IMPORT, &self.import)]
    }
}

/// Runs the edited scene's trial scene, or the edited scene if it has none.
pub fn run_trial() {
    let scene = editor().get_edited_scene_root().map(|root| root.get_scene_file_path());
    let trial = scene.map(|scene| boss_files::trial_of(&scene.to_string()));
    match trial.filter(|trial| FileAccess::file_exists(trial)) {
        Some(trial) => editor().play_custom_scene(&trial),
        None => editor().play_current_scene(),
    }
}
