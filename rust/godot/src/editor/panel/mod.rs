//! The Fight panel at the bottom of the editor.

mod add_resource;
mod audit;
mod charts;
mod lab_notes;
mod notes;
mod player_settings;
mod scrubber;
mod tune_dialog;

use std::cell::Cell;
use std::rc::Rc;

use bosskit_core::spec::AttackIndex;
use godot::classes::scroll_container::ScrollMode;
use godot::classes::{
    Button, HFlowContainer, HSplitContainer, Label, MenuButton, ScrollContainer, VBoxContainer,
    VSeparator,
};
use godot::global::{HorizontalAlignment, VerticalAlignment};
use godot::prelude::*;
pub use player_settings::{project_options, register_settings};

use self::audit::Audit;
use self::scrubber::Scrubber;
use super::chart::BosskitChart;
use super::debugger;
use super::selection::Selection;
use super::widgets::{add, button, caption, expanded, label, named, on, scaled, toggle, tool};
use super::wizard::{Wizards, run_trial};

const READOUT_WIDTH: real = 220.0;
const HEIGHT: real = 280.0;
/// The menu id of "New Attack". The other items use their attack's index.
const NEW_ATTACK: i32 = i32::MAX;
const WELCOME: &str =
    "This scene has no Boss or BosskitEnemy. Create a boss, or import one from a fight table.";

const NO_PHASE: &str = "This boss has no phase yet. Add one with + Phase.";

pub struct Panel {
    pub root: Gd<VBoxContainer>,
    pub guides: Gd<Button>,
    pub scrubber: Rc<Scrubber>,
    selection: Rc<Selection>,
    audit: Rc<Audit>,
    title: Gd<Label>,
    try_button: Gd<Button>,
    add_phase: Gd<Button>,
    add_attack: Gd<MenuButton>,
    welcome: Gd<Label>,
    body: Gd<HSplitContainer>,
    health: Gd<BosskitChart>,
    ranges: Gd<BosskitChart>,
    shown: Cell<Option<u64>>,
}

impl Panel {
    pub fn new(selection: &Rc<Selection>, wizards: &Wizards) -> Rc<Self> {
        let mut root = named("Fight", VBoxContainer::new_alloc());
        root.set_custom_minimum_size(Vector2::new(0.0, scaled(HEIGHT)));
        let toolbar = add(&root, HFlowContainer::new_alloc());
        let mut title = add(&toolbar, label(""));
        title.set_theme_type_variation("HeaderSmall");
        let mut readout = add(&toolbar, named("Readout", caption()));
        readout.set_custom_minimum_size(Vector2::new(scaled(READOUT_WIDTH), 0.0));
        let add_phase =
            add(&toolbar, button("Phase", "Add", "Add a phase, as a copy of the last."));
        let menu =
            tool(MenuButton::new_alloc(), "Attack", "Add", "Add an attack to the open phase.");
        let add_attack = add(&toolbar, menu);
        let tooltip = "Draw aggro, ranges, arcs, anchors and the arena in the viewport.";
        let mut guides = add(&toolbar, toggle("Guides", "Ruler", tooltip));
        guides.set_pressed(true);
        add(&toolbar, VSeparator::new_alloc());

        let mut welcome = add(&root, expanded(label(WELCOME)));
        welcome.set_horizontal_alignment(HorizontalAlignment::CENTER);
        welcome.set_vertical_alignment(VerticalAlignment::CENTER);
        welcome.set_clip_text(true);
        let body = add(&root, expanded(HSplitContainer::new_alloc()));
        let mut column = add(&body, expanded(VBoxContainer::new_alloc()));
        column.set_stretch_ratio(2.6);
        let health = add(&column, named("Health", BosskitChart::new_alloc()));
        let mut scroll = add(&column, expanded(ScrollContainer::new_alloc()));
        scroll.set_horizontal_scroll_mode(ScrollMode::DISABLED);
        let ranges = add(&scroll, expanded(named("Bands", BosskitChart::new_alloc())));
        let scrubber = Scrubber::new(selection, &column, readout);
        let tooltip = "Run the boss's trial scene, or else this one.";
        let try_button = add(&toolbar, button("Try", "PlayScene", tooltip));
        let audit = Audit::new(selection, &toolbar, &body);

        add(&toolbar, VSeparator::new_alloc());
        wizards.add_buttons(&toolbar);
        let (selection, shown) = (selection.clone(), Cell::default());
        let panel = Rc::new(Self {
            root,
            guides,
            scrubber,
            selection,
            audit,
            title,
            try_button,
            add_phase,
            add_attack,
            welcome,
            body,
            health,
            ranges,
            shown,
        });
        panel.connect();
        panel
    }

    pub fn update(&self, delta: f64) {
        let (is_visible, revision) =
            (self.root.is_visible_in_tree(), Some(self.selection.revision()));
        let is_stale = is_visible && self.shown.replace(revision) != revision;
        if is_stale {
            self.show_fighter();
        }
        self.audit.update(is_stale);
        self.scrubber.update(delta, is_visible, is_stale);
    }

    fn connect(self: &Rc<Self>) {
        on(&self.root, "theme_changed", self, |panel, _| panel.selection.mark_changed());
        on(&self.guides, "toggled", self, |panel, _| panel.selection.mark_changed());
        on(&self.try_button, "pressed", self, |_, _| {
            debugger::open_on_next_run();
            run_trial();
        });
        on(&self.add_phase, "pressed", self, |panel, _| {
            panel.selection.edited().inspect(|edited| add_resource::add_phase(edited));
        });
        let Some(menu) = self.add_attack.get_popup() else { return };
        on(&menu, "id_pressed", self, |panel, arguments| {
            let Some(edited) = panel.selection.edited() else { return };
            let id = arguments[0].to::<i32>();
            let known = (id != NEW_ATTACK).then_some(AttackIndex(id as usize));
            add_resource::add_attack(&edited, panel.selection.slot(&edited), known);
        });
    }

    fn show_fighter(&self) {
        let edited = self.selection.edited();
        let name = edited.as_ref().map(|it| GString::from(&it.fighter.get_name()));
        self.title.clone().set_text(&name.unwrap_or_default());
        let has_no_phase = edited.as_ref().is_none_or(|it| it.has_no_phase());
        self.welcome.clone().set_text(if edited.is_some() { NO_PHASE } else { WELCOME });
        self.welcome.clone().set_visible(has_no_phase);
        self.body.clone().set_visible(!has_no_phase);
        self.try_button.clone().set_disabled(has_no_phase);
        let attacks =
            edited.as_ref().and_then(|it| add_resource::attack_list(it, self.selection.slot(it)));
        let phases = edited.as_deref().and_then(add_resource::phase_list);
        self.add_phase.clone().set_disabled(phases.is_none());
        self.add_attack.clone().set_disabled(attacks.is_none());
        let (Some(edited), Some(mut menu)) = (edited, self.add_attack.get_popup()) else {
            return;
        };
        menu.clear();
        menu.add_item_ex("New Attack").id(NEW_ATTACK).done();
        for index in add_resource::unused_attacks(&edited, self.selection.slot(&edited)) {
            menu.add_item_ex(edited.def().attack(index).id.as_str()).id(index.0 as i32).done();
        }
        self.health.clone().set_visible(edited.has_phases());
        self.health.clone().bind_mut().show_model(charts::health(&self.selection, &edited));
        self.ranges.clone().bind_mut().show_model(charts::ranges(&self.selection, &edited));
    }
}
