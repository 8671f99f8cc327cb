//! The editor's tools. They start with the extension, so there is no plugin to enable.
//!
//! The [`Desk`] holds what is being worked on. Views never tell each other of a change: they edit
//! the designer's objects, and on the next frame each draws what the desk then holds.

mod chart;
mod debugger;
mod desk;
mod edit;
mod guides;
mod panel;
mod pen;
mod preview;
mod subject;
mod timeline;
mod widgets;
mod wizard;

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::{Control, EditorPlugin, IEditorPlugin};
use godot::prelude::*;

use self::debugger::BosskitDebuggerPlugin;
use self::desk::{Desk, selected_nodes};
use self::guides::Guides;
use self::panel::Panel;
use self::pen::Pen;
use self::timeline::BosskitInspectorPlugin;
use self::wizard::Wizards;
use crate::node_ref::{lineage, only};
use crate::nodes::driver_of;

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct BosskitEditorPlugin {
    tools: Option<Rc<Tools>>,
    base: Base<EditorPlugin>,
}

struct Tools {
    desk: Rc<Desk>,
    panel: Rc<Panel>,
    wizards: Wizards,
    inspector: Gd<BosskitInspectorPlugin>,
    debugger: Gd<BosskitDebuggerPlugin>,
    /// What the viewport last showed: the desk's revision, the preview's tick, and whether the
    /// panel was open.
    drawn: Cell<(u64, Option<usize>, bool)>,
}

#[godot_api]
impl IEditorPlugin for BosskitEditorPlugin {
    fn get_plugin_name(&self) -> GString {
        "Bosskit".into()
    }

    fn enter_tree(&mut self) {
        panel::register_settings();
        let mut plugin = self.base_mut();
        let (desk, wizards) = (Rc::default(), Wizards::new(&mut plugin));
        let panel = Panel::new(&desk, &wizards);
        let (inspector, debugger) =
            (BosskitInspectorPlugin::new_gd(), BosskitDebuggerPlugin::new_gd());
        plugin.add_control_to_bottom_panel(&panel.root, "Fight");
        plugin.add_inspector_plugin(&inspector);
        plugin.add_debugger_plugin(&debugger);
        plugin.set_force_draw_over_forwarding_enabled();
        drop(plugin);
        self.tools = Some(Rc::new(Tools {
            desk,
            panel,
            wizards,
            inspector,
            debugger,
            drawn: Cell::default(),
        }));
    }

    fn exit_tree(&mut self) {
        let Some(tools) = self.tools.take() else { return };
        let (mut plugin, root) = (self.base_mut(), tools.panel.root.clone());
        plugin.remove_inspector_plugin(&tools.inspector);
        plugin.remove_debugger_plugin(&tools.debugger);
        plugin.remove_control_from_bottom_panel(&root);
        tools.wizards.remove(&mut plugin);
        drop(tools);
        root.free();
    }

    fn process(&mut self, delta: f64) {
        let Some(tools) = self.tools.clone() else { return };
        let plugin = self.base_mut();
        tools.desk.update(delta);
        tools.panel.update(delta);
        let timelines = tools.inspector.bind().timelines.clone();
        timelines.update(&tools.desk);
        let tick = tools.panel.scrubber.preview().as_ref().map(|preview| preview.tick());
        let now = (tools.desk.revision(), tick, tools.panel.root.is_visible_in_tree());
        if tools.drawn.replace(now) != now {
            plugin.update_overlays();
        }
    }

    fn handles(&self, object: Gd<Object>) -> bool {
        object.try_cast().is_ok_and(|node| driver_of(node).is_some())
    }

    fn make_visible(&mut self, is_visible: bool) {
        if let Some(tools) = self.tools.clone().filter(|_| is_visible) {
            self.base_mut().make_bottom_panel_item_visible(&tools.panel.root);
        }
    }

    fn forward_canvas_force_draw_over_viewport(&mut self, overlay: Option<Gd<Control>>) {
        if let Some((tools, pen)) = self.tools.as_ref().zip(overlay.and_then(Pen::on)) {
            tools.draw_guides(pen);
        }
    }
}

impl Tools {
    /// Those of the fighter show while its panel is open, or it or a part of it is selected.
    fn draw_guides(&self, pen: Pen) {
        let Some(viewport) = widgets::editor().get_editor_viewport_2d() else { return };
        let mut guides = Guides { pen, to_screen: viewport.get_global_canvas_transform() };
        let (selected, are_on) = (selected_nodes(), self.panel.guides.is_pressed());
        only(selected.clone()).filter(|_| are_on).for_each(|arena| guides.arena(&arena));
        let Some(subject) = self.desk.subject() else { return };
        let is_selected = selected
            .into_iter()
            .flat_map(lineage)
            .any(|it| it.instance_id() == subject.fighter.instance_id());
        let preview = self.panel.scrubber.preview();
        if are_on && (is_selected || self.panel.root.is_visible_in_tree()) {
            guides.fighter(&subject, &self.desk, preview.is_some());
        }
        if let Some(preview) = &*preview {
            guides.preview(
                &subject,
                preview,
                &panel::project_options().unwrap_or_default().profile,
            );
        }
    }
}
