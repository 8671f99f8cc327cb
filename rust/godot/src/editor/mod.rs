//! The editor's tools. They start with the extension, so there is no plugin to enable.
//!
//! The [`Selection`] holds what is being edited. Views never notify each other: they edit the
//! designer's objects, and on the next frame each one redraws from the selection.

mod chart;
mod debugger;
mod edit;
mod edited_fighter;
mod guides;
mod import_crash;
mod inspector;
mod painter;
mod panel;
mod preview;
mod selection;
mod timeline;
mod widgets;
mod wizard;

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::{Control, EditorPlugin, IEditorPlugin, SubViewport};
use godot::prelude::*;

use self::debugger::BosskitDebuggerPlugin;
use self::guides::{Guides, Projector};
use self::inspector::BosskitInspectorPlugin;
use self::painter::Painter;
use self::panel::Panel;
use self::selection::{Selection, selected_nodes};
use self::widgets::editor;
use self::wizard::Wizards;
use crate::components::Arena;
use crate::engine::dimension::Spatial;
use crate::engine::node_ref::self_and_ancestors;
use crate::runtime::driver_of;

const VIEWPORTS_3D: i32 = 4;

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct BosskitEditorPlugin {
    tools: Option<Rc<Tools>>,
    base: Base<EditorPlugin>,
}

struct Tools {
    selection: Rc<Selection>,
    panel: Rc<Panel>,
    wizards: Wizards,
    inspector: Gd<BosskitInspectorPlugin>,
    debugger: Gd<BosskitDebuggerPlugin>,
    /// What the overlay was last drawn for: the selection's revision, the preview's tick, whether
    /// the panel was open, and the 3D transforms.
    drawn: RefCell<(u64, Option<usize>, bool, Vec<Transform3D>)>,
}

#[godot_api]
impl IEditorPlugin for BosskitEditorPlugin {
    fn get_plugin_name(&self) -> GString {
        "Bosskit".into()
    }

    fn enter_tree(&mut self) {
        panel::register_settings();
        let mut plugin = self.base_mut();
        let (selection, wizards) = (Rc::default(), Wizards::new(&mut plugin));
        let panel = Panel::new(&selection, &wizards);
        let (inspector, debugger) =
            (BosskitInspectorPlugin::new_gd(), BosskitDebuggerPlugin::new_gd());
        plugin.add_control_to_bottom_panel(&panel.root, "Fight");
        plugin.add_inspector_plugin(&inspector);
        plugin.add_debugger_plugin(&debugger);
        plugin.set_force_draw_over_forwarding_enabled();
        drop(plugin);
        import_crash::wait_for_help();
        self.tools = Some(Rc::new(Tools {
            selection,
            panel,
            wizards,
            inspector,
            debugger,
            drawn: RefCell::default(),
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
        tools.selection.update(delta);
        tools.panel.update(delta);
        let added_controls = tools.inspector.bind().added_controls.clone();
        added_controls.update(&tools.selection);
        let tick = tools.panel.scrubber.preview().as_ref().map(|preview| preview.tick());
        let now = (
            tools.selection.revision(),
            tick,
            tools.panel.root.is_visible_in_tree(),
            transforms_3d(&tools.selection),
        );
        if tools.drawn.replace(now.clone()) != now {
            plugin.update_overlays();
        }
    }

    fn handles(&self, object: Gd<Object>) -> bool {
        object.try_cast().is_ok_and(|node| driver_of(node).is_some())
    }

    fn make_visible(&mut self, is_visible: bool) {
        // While the game runs, do not cover the debugger panel.
        if let Some(tools) =
            self.tools.clone().filter(|_| is_visible && !editor().is_playing_scene())
        {
            self.base_mut().make_bottom_panel_item_visible(&tools.panel.root);
        }
    }

    fn forward_canvas_force_draw_over_viewport(&mut self, overlay: Option<Gd<Control>>) {
        let projector = editor()
            .get_editor_viewport_2d()
            .map(|it| Projector::Canvas(it.get_global_canvas_transform()));
        self.draw_guides(overlay, projector);
    }

    fn forward_3d_force_draw_over_viewport(&mut self, overlay: Option<Gd<Control>>) {
        let projector = overlay.as_ref().and_then(|overlay| {
            let holder = overlay.get_parent()?;
            let viewport = viewports_3d().find(|it| holder.is_ancestor_of(it))?;
            Some(Projector::Camera(
                viewport.get_camera_3d()?,
                overlay.get_size().x / viewport.get_size().x as real,
            ))
        });
        self.draw_guides(overlay, projector);
    }
}

impl BosskitEditorPlugin {
    /// A fighter's guides show while the panel is open, or the fighter or a child is selected.
    fn draw_guides(&self, overlay: Option<Gd<Control>>, projector: Option<Projector>) {
        let (Some(tools), Some(painter), Some(projector)) =
            (&self.tools, overlay.and_then(Painter::on), projector)
        else {
            return;
        };
        let (mut guides, panel) = (Guides::new(painter, projector), &tools.panel);
        let (selected, are_on) = (selected_nodes(), panel.guides.is_pressed());
        Arena::among(selected.clone()).filter(|_| are_on).for_each(|arena| guides.arena(&arena));
        let Some(edited) = tools.selection.edited().filter(|edited| guides.fit(edited)) else {
            return;
        };
        let is_selected =
            selected.into_iter().flat_map(self_and_ancestors).any(|it| it == edited.fighter.node());
        let preview = panel.scrubber.preview();
        if are_on && (is_selected || panel.root.is_visible_in_tree()) {
            guides.fighter(&edited, &tools.selection, preview.is_some());
        }
        if let Some(preview) = &*preview {
            guides.preview(
                &edited,
                preview,
                &panel::project_options(&edited.fighter).unwrap_or_default().profile,
            );
        }
    }
}

fn viewports_3d() -> impl Iterator<Item = Gd<SubViewport>> {
    (0..VIEWPORTS_3D).filter_map(|index| editor().get_editor_viewport_3d_ex().idx(index).done())
}

/// The transforms that move a 3D guide on screen, for which the editor does not redraw.
fn transforms_3d(selection: &Selection) -> Vec<Transform3D> {
    let fighter = selection.edited().map(|it| it.fighter.up()).filter(Spatial::is_3d);
    let arenas = Arena::among(selected_nodes()).map(|it| it.up()).filter(Spatial::is_3d);
    let mut places: Vec<_> = arenas.chain(fighter).map(|it| it.place().as_3d()).collect();
    if !places.is_empty() {
        places.extend(
            viewports_3d().filter_map(|it| Some(it.get_camera_3d()?.get_global_transform())),
        );
    }
    places
}
