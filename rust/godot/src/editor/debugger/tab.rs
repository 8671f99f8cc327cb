//! The Fight tab of one debugger session. The tab polls the game only while it is visible.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::{
    Button, EditorDebuggerSession, HBoxContainer, HSplitContainer, Label, MenuButton, OptionButton,
    Timer, TreeItem, VBoxContainer,
};
use godot::prelude::*;

use super::tables::{AttackChances, History, Meters};
use crate::editor::widgets::{
    add, button, caption, expanded, named, number, on, scaled, toggle, tool,
};
use crate::runtime::debug_messages::{Listing, MESSAGE, Reply, Report, Request, encode};

/// Seconds between requests for a report. Every tenth poll also asks for the list of fighters.
const POLL_INTERVAL: f64 = 0.1;
const POLLS_PER_ROSTER: u32 = 10;
const NO_GAME: &str = "Run a scene with a Boss or a BosskitEnemy.";

thread_local! {
    /// Whether to show this tab when the next game connects. Godot switches tabs on each run.
    static SHOW_ON_CONNECT: Cell<bool> = const { Cell::new(false) };
}

pub fn open_on_next_run() {
    SHOW_ON_CONNECT.set(true);
}

pub struct Tab {
    session: Gd<EditorDebuggerSession>,
    root: Gd<VBoxContainer>,
    fighters: Gd<OptionButton>,
    pause: Gd<Button>,
    step: Gd<Button>,
    phases: Gd<MenuButton>,
    status: Gd<Label>,
    timer: Gd<Timer>,
    chances: AttackChances,
    meters: Meters,
    history: History,
    is_listening: Cell<bool>,
    polls: Cell<u32>,
    roster: RefCell<Vec<Listing>>,
    watched: Cell<Option<i64>>,
}

impl Tab {
    pub fn new(mut session: Gd<EditorDebuggerSession>) -> Rc<Self> {
        let root = named("Fight", VBoxContainer::new_alloc());
        let toolbar = add(&root, HBoxContainer::new_alloc());
        let mut fighters = add(&toolbar, named("Fighters", OptionButton::new_alloc()));
        fighters.set_fit_to_longest_item(false);
        fighters.set_clip_text(true);
        fighters.set_custom_minimum_size(Vector2::new(scaled(180.0), 0.0));
        let pause = add(
            &toolbar,
            toggle("Pause", "Pause", "Hold this fighter still. The rest of the game goes on."),
        );
        let step = add(&toolbar, button("Step", "DebugNext", "Let this fighter take one tick."));
        let phases = add(
            &toolbar,
            tool(MenuButton::new_alloc(), "Force Phase", "Forward", "Shift to a phase now."),
        );
        let status = add(&toolbar, named("Status", caption()));
        let split = add(&root, expanded(HSplitContainer::new_alloc()));
        // A split container takes only two children.
        let left = add(&split, expanded(HBoxContainer::new_alloc())).upcast();
        let (chances, meters, history) =
            (AttackChances::new(&left), Meters::new(&left), History::new(&split.upcast()));
        let mut timer = add(&root, Timer::new_alloc());
        timer.set_wait_time(POLL_INTERVAL);
        session.add_session_tab(&root);
        let tab = Rc::new(Self {
            session,
            root,
            fighters,
            pause,
            step,
            phases,
            status,
            timer,
            chances,
            meters,
            history,
            is_listening: Cell::default(),
            polls: Cell::default(),
            roster: RefCell::default(),
            watched: Cell::default(),
        });
        tab.connect();
        tab.disable(NO_GAME);
        tab
    }

    pub fn receive(&self, reply: Reply) {
        match reply {
            Reply::Hello => {
                self.is_listening.set(true);
                self.watch(None);
                self.roster.take();
                if SHOW_ON_CONNECT.take() {
                    self.root.clone().show();
                }
                self.start_or_stop();
            }
            Reply::Roster(roster) => self.show_roster(roster),
            Reply::Report(report) if Some(report.id) == self.watched.get() => {
                self.show_report(*report)
            }
            Reply::Report(_) => {}
        }
    }

    fn connect(self: &Rc<Self>) {
        on(&self.timer, "timeout", self, |tab, _| tab.poll());
        on(&self.root, "visibility_changed", self, |tab, _| tab.start_or_stop());
        on(&self.session, "stopped", self, |tab, _| {
            if tab.is_listening.replace(false) {
                SHOW_ON_CONNECT.set(tab.root.is_visible());
            }
            tab.start_or_stop();
            tab.disable(NO_GAME);
        });
        on(&self.fighters, "item_selected", self, |tab, arguments| {
            let id = tab.roster.borrow().get(arguments[0].to::<u32>() as usize).map(|it| it.id);
            tab.watch(id);
        });
        on(&self.pause, "toggled", self, |tab, arguments| {
            tab.send(&Request::Pause(arguments[0].to()))
        });
        on(&self.step, "pressed", self, |tab, _| tab.send(&Request::Step));
        on(&self.chances.tree, "button_clicked", self, |tab, arguments| {
            let Ok(row) = arguments[0].try_to::<Gd<TreeItem>>() else { return };
            tab.send(&Request::Attack(row.get_text(0).to_string()));
        });
        let Some(menu) = self.phases.get_popup() else { return };
        on(&menu, "id_pressed", self, |tab, arguments| {
            tab.send(&Request::Phase(arguments[0].to::<u32>() as usize))
        });
    }

    fn send(&self, request: &Request) {
        if self.is_listening.get() && self.session.is_active() {
            self.session.clone().send_message_ex(MESSAGE).data(&encode(request)).done();
        }
    }

    fn start_or_stop(&self) {
        let is_wanted = self.is_listening.get() && self.root.is_visible_in_tree();
        match (is_wanted, self.timer.is_stopped()) {
            (true, true) => {
                self.polls.set(0);
                self.timer.clone().start();
            }
            (false, false) => {
                self.timer.clone().stop();
                self.send(&Request::Close);
            }
            _ => {}
        }
    }

    /// Does nothing at a breakpoint, where the game cannot answer and requests would pile up.
    fn poll(&self) {
        if self.session.is_breaked() || self.timer.is_stopped() {
            return;
        }
        if self.polls.replace(self.polls.get().wrapping_add(1)).is_multiple_of(POLLS_PER_ROSTER) {
            self.send(&Request::List);
        }
        self.watched.get().inspect(|id| self.send(&Request::Look(*id)));
    }

    fn watch(&self, id: Option<i64>) {
        if self.watched.replace(id) != id {
            self.history.clear();
        }
    }

    /// Keeps the history, so that it can be read after the game or the fighter has ended.
    fn disable(&self, why: &str) {
        self.status.clone().set_text(why);
        self.set_enabled(false);
        self.chances.show(None, &[]);
        self.meters.show(&[]);
    }

    fn set_enabled(&self, is_enabled: bool) {
        for mut button in [self.pause.clone(), self.step.clone(), self.phases.clone().upcast()] {
            button.set_disabled(!is_enabled);
        }
    }

    fn show_roster(&self, roster: Vec<Listing>) {
        let place = roster.iter().position(|it| Some(it.id) == self.watched.get());
        match (place, roster.first()) {
            (Some(_), _) => {}
            (None, Some(first)) => self.watch(Some(first.id)),
            (None, None) => self.disable("The game has no fighter now."),
        }
        let mut fighters = self.fighters.clone();
        let is_open = fighters.get_popup().is_some_and(|popup| popup.is_visible());
        if !is_open && *self.roster.borrow() != roster {
            fighters.clear();
            roster.iter().for_each(|it| fighters.add_item(&it.path));
            roster.first().inspect(|_| fighters.select(place.unwrap_or(0) as i32));
            self.roster.replace(roster);
        }
    }

    fn show_report(&self, report: Report) {
        self.set_enabled(true);
        self.pause.clone().set_pressed_no_signal(report.is_paused);
        self.phases.clone().set_disabled(report.phases.is_empty());
        if let Some(mut menu) = self.phases.get_popup().filter(|menu| !menu.is_visible()) {
            menu.clear();
            for (slot, name) in &report.phases {
                menu.add_item_ex(name).id(*slot as i32).done();
            }
        }
        self.status.clone().set_text(&status(&report));
        self.chances.show(report.hold.as_deref(), &report.verdicts);
        self.meters.show(&report.meters);
        report.entries.iter().for_each(|entry| self.history.add(entry));
    }
}

fn status(report: &Report) -> String {
    let [health, max_health] = report.health.map(|it| number(it, 1));
    let phase = report.phases.iter().find(|(slot, _)| *slot == report.phase);
    let parts = [
        Some(format!("Health {health} of {max_health}")),
        phase.map(|(_, name)| name.clone()),
        Some(match &report.target {
            Some((name, distance)) => format!("{name} at {distance:.0} px"),
            None => "no target".into(),
        }),
        Some(match &report.attack {
            Some(attack) => format!("{} of {attack}", report.state),
            None => report.state.clone(),
        }),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("  ·  ")
}
