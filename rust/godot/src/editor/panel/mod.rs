//! The Fight panel at the bottom of the editor.

mod additions;
mod audit;
mod charts;
mod notes;
mod player;
mod scrubber;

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
pub use player::{project_options, register_settings};

use self::audit::Audit;
use self::scrubber::Scrubber;
use super::chart::BosskitChart;
use super::debugger;
use super::desk::Desk;
use super::widgets::{add, button, caption, expanded, label, named, on, scaled, toggle, tool};
use super::wizard::{Wizards, run_trial};

const READOUT_WIDTH: real = 220.0;
const HEIGHT: real = 280.0;
/// The id of "New Attack" in its menu, in which the others have their attack's index.
const NEW_ATTACK: i32 = i32::MAX;
const WELCOME: &str =
    "This scene has no Boss or BosskitEnemy. Create a boss, or import one from a fight table.";

const NO_PHASE: &str = "This boss has no phase yet. Add one with + Phase.";

pub struct Panel {
    pub root: Gd<VBoxContainer>,
    pub guides: Gd<Button>,
    pub scrubber: Rc<Scrubber>,
    desk: Rc<Desk>,
    audit: Rc<Audit>,
    title: Gd<Label>,
    try_out: Gd<Button>,
    add_phase: Gd<Button>,
    add_attack: Gd<MenuButton>,
    welcome: Gd<Label>,
    body: Gd<HSplitContainer>,
    health: Gd<BosskitChart>,
    bands: Gd<BosskitChart>,
    shown: Cell<Option<u64>>,
}

impl Panel {
    pub fn new(desk: &Rc<Desk>, wizards: &Wizards) -> Rc<Self> {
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
        let tooltip = "Draw aggro, bands, arcs, anchors and the arena in the viewport.";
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
        let bands = add(&scroll, expanded(named("Bands", BosskitChart::new_alloc())));
        let scrubber = Scrubber::new(desk, &column, readout);
        let tooltip = "Run the boss's trial scene, or else this one.";
        let try_out = add(&toolbar, button("Try", "PlayScene", tooltip));
        let audit = Audit::new(desk, &toolbar, &body);

        add(&toolbar, VSeparator::new_alloc());
        wizards.add_buttons(&toolbar);
        let (desk, shown) = (desk.clone(), Cell::default());
        let panel = Rc::new(Self {
            root,
            guides,
            scrubber,
            desk,
            audit,
            title,
            try_out,
            add_phase,
            add_attack,
            welcome,
            body,
            health,
            bands,
            shown,
        });
        panel.connect();
        panel
    }

    pub fn update(&self, delta: f64) {
        let (is_visible, revision) = (self.root.is_visible_in_tree(), Some(self.desk.revision()));
        let is_stale = is_visible && self.shown.replace(revision) != revision;
        if is_stale {
            self.show_subject();
        }
        self.audit.update(is_stale);
        self.scrubber.update(delta, is_visible, is_stale);
    }

    fn connect(self: &Rc<Self>) {
        on(&self.root, "theme_changed", self, |panel, _| panel.desk.revise());
        on(&self.guides, "toggled", self, |panel, _| panel.desk.revise());
        on(&self.try_out, "pressed", self, |_, _| {
            debugger::open_on_next_run();
            run_trial();
        });
        on(&self.add_phase, "pressed", self, |panel, _| {
            panel.desk.subject().inspect(|subject| additions::add_phase(subject));
        });
        let Some(menu) = self.add_attack.get_popup() else { return };
        on(&menu, "id_pressed", self, |panel, arguments| {
            let Some(subject) = panel.desk.subject() else { return };
            let id = Some(arguments[0].to::<i32>()).filter(|id| *id != NEW_ATTACK);
            additions::add_attack(
                &subject,
                panel.desk.slot(&subject),
                id.map(|id| AttackIndex(id as usize)),
            );
        });
    }

    fn show_subject(&self) {
        let subject = self.desk.subject();
        let name = subject.as_ref().map(|it| GString::from(&it.fighter.get_name()));
        self.title.clone().set_text(&name.unwrap_or_default());
        let is_blank = subject.as_ref().is_none_or(|it| it.is_blank());
        self.welcome.clone().set_text(if subject.is_some() { NO_PHASE } else { WELCOME });
        self.welcome.clone().set_visible(is_blank);
        self.body.clone().set_visible(!is_blank);
        self.try_out.clone().set_disabled(is_blank);
        let attacks =
            subject.as_ref().and_then(|it| additions::attack_list(it, self.desk.slot(it)));
        self.add_phase
            .clone()
            .set_disabled(subject.as_deref().and_then(additions::phase_list).is_none());
        self.add_attack.clone().set_disabled(attacks.is_none());
        let (Some(subject), Some(mut menu)) = (subject, self.add_attack.get_popup()) else {
            return;
        };
        menu.clear();
        menu.add_item_ex("New Attack").id(NEW_ATTACK).done();
        for index in additions::strangers(&subject, self.desk.slot(&subject)) {
            menu.add_item_ex(subject.def().attack(index).id.as_str()).id(index.0 as i32).done();
        }
        self.health.clone().set_visible(subject.has_phases());
        self.health.clone().bind_mut().show_model(charts::health(&self.desk, &subject));
        self.bands.clone().bind_mut().show_model(charts::bands(&self.desk, &subject));
    }
}
