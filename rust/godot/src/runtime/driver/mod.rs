//! The driver: owns one fighter's parts, and keeps its fight, its nodes and its listeners in step.

mod commands;
mod editor;
mod host;
mod lifecycle;
mod refresh;
mod snapshot;
mod summons;
mod tick;

use std::any::Any;
use std::cell::{Cell, Ref, RefCell};
use std::collections::BTreeSet;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use bosskit_core::fight::{Event, hold_token};
use bosskit_core::spec::{FighterSpec, Scene};
use bosskit_core::{Definition, Fight};
use glam::DVec3;
use godot::classes::RandomNumberGenerator;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;
use once_cell::unsync::OnceCell;
use smol_str::SmolStr;

pub use self::snapshot::error_code;
pub use self::summons::{Keeper, Lineage, SavedSummon, Spawner, Stray, SummonNodes};
use super::delivery::Delivery;
use super::edits::Edits;
use super::recorder::Recorder;
use super::scripts::Behavior;
use super::signals::{Signal, Signals};
use super::surroundings::Surroundings;
use super::target::TargetFinder;
use super::weapons::Weapons;
use crate::actor::{Actor, TreeState};
use crate::components::as_fighter;
use crate::crowd::Sleeper;
use crate::engine::dimension::{Body, either};
use crate::engine::in_editor;
use crate::engine::physics::mover::Mover;
use crate::engine::physics::{MutedMove, NearWalls, frame};
use crate::engine::ticker::Ticker;
use crate::present::marks::Marks;
use crate::present::{Cues, DebugDraw, Rig};
use crate::scan::Properties;

/// After this many signals in one go, their handlers are taken to be setting each other off for ever.
const CHAIN_LIMIT: usize = 100_000;
const FIGHTER_CLASSES: [&str; 4] = ["Boss", "Boss3D", "BosskitEnemy", "BosskitEnemy3D"];

pub struct Driver {
    this: Weak<Self>,
    pub actor: Rc<Actor>,
    /// Reads the node's exported properties.
    properties: Box<dyn Fn() -> Properties>,
    edits: Edits,
    targets: TargetFinder,
    behavior: Behavior,
    delivery: Delivery,
    surroundings: RefCell<Surroundings>,
    weapons: Weapons,
    signals: Signals,
    mover: RefCell<Mover>,
    near_walls: RefCell<NearWalls>,
    muted_move: Option<RefCell<MutedMove>>,
    rig: Rig,
    marks: RefCell<Marks>,
    cues: Cues,
    debug_draw: DebugDraw,
    pub summons: SummonNodes,
    /// Its summoner or its encounter, if it has either.
    pub lineage: RefCell<Lineage>,
    /// The paths of the hitboxes that the effects of scripts have struck with.
    script_hitboxes: RefCell<BTreeSet<SmolStr>>,
    recorder: RefCell<Option<Box<Recorder>>>,
    /// It exists from when the node is first ready.
    ticker: OnceCell<Ticker>,
    /// Whether it took room in its crowd when it last decided.
    took_room: Cell<bool>,
    is_asleep: Cell<bool>,
    /// The engine is running its tick.
    is_in_its_turn: Cell<bool>,
    /// Something has happened since its last turn began that would have woken it.
    ends_coast: Cell<bool>,
    /// A fight is about to begin or resume. Scripts may move and edit the fighter until its next tick.
    scans_on_next_tick: Cell<bool>,
    /// The nodes are behind the fight.
    needs_showing: Cell<bool>,
    /// The marks on show are from before a snapshot was loaded.
    are_marks_void: Cell<bool>,
    /// Signals are waiting for the engine to finish reporting overlaps.
    is_postponing: Cell<bool>,
    ticking: ReentryGuard,
    flushing: ReentryGuard,
}

/// The driver of `node`, if that is a fighter.
pub fn driver_of(node: Gd<Node>) -> Option<Rc<Driver>> {
    (as_fighter(node)? as Rc<dyn Any>).downcast().ok()
}

/// The fighters below `root`: the bosses, and then the enemies.
pub fn fighters_below(root: &Node) -> Vec<Gd<Node>> {
    let of_class = |class: &str| {
        Vec::from_iter(root.find_children_ex("*").type_(class).owned(false).done().iter_shared())
    };
    FIGHTER_CLASSES.map(of_class).concat()
}

impl Driver {
    pub fn new(body: Body, properties: impl Fn() -> Properties + 'static) -> Rc<Self> {
        let (unscanned, _) = Definition::compile(&FighterSpec::DEFAULT, &Scene::default());
        let rig = Rig::new(&body);
        Rc::new_cyclic(|this: &Weak<Self>| Self {
            this: this.clone(),
            properties: Box::new(properties),
            edits: Edits::new(),
            targets: TargetFinder::default(),
            behavior: Behavior::default(),
            delivery: Delivery::default(),
            surroundings: RefCell::default(),
            weapons: Weapons::default(),
            signals: Signals::default(),
            mover: RefCell::new(Mover::new(body.clone(), {
                let this = this.clone();
                move || _ = this.upgrade().inspect(|this| this.wake())
            })),
            marks: RefCell::new(Marks::new(this.clone(), rig.visuals.clone())),
            rig,
            muted_move: body.as_2d().map(|it| MutedMove::new(it).into()),
            near_walls: RefCell::default(),
            cues: Cues::default(),
            summons: SummonNodes::default(),
            lineage: RefCell::default(),
            debug_draw: DebugDraw::default(),
            script_hitboxes: RefCell::default(),
            recorder: RefCell::default(),
            ticker: OnceCell::new(),
            took_room: Cell::new(true),
            is_asleep: Cell::new(false),
            is_in_its_turn: Cell::new(false),
            ends_coast: Cell::new(false),
            scans_on_next_tick: Cell::new(true),
            needs_showing: Cell::new(true),
            are_marks_void: Cell::new(false),
            is_postponing: Cell::new(false),
            ticking: ReentryGuard::default(),
            flushing: ReentryGuard::default(),
            actor: Rc::new(Actor::new(body, Fight::new(Arc::new(unscanned), seed(0)))),
        })
    }

    /// The fight, to read.
    pub fn fight(&self) -> Ref<'_, Fight> {
        self.actor.fight()
    }

    /// Runs `act`, and leaves showing and signalling what it did to a deferred call or the next tick.
    pub fn quietly(&self, act: impl FnOnce(&Self)) {
        let is_first = self.flushing.enter();
        act(self);
        is_first.inspect(|_| self.flush_later().call_deferred(&[]));
    }

    /// Changes the fight, and runs no game code. A deferred call or the next tick sends the signals.
    pub fn command_later(&self, change: impl FnOnce(&mut Fight)) {
        let is_first = self.signals.len() == 0;
        self.change(change);
        self.wake();
        if is_first && self.signals.len() > 0 {
            self.flush_later().call_deferred(&[]);
        }
    }

    /// Changes the fight, and queues a signal for each event. [`flush`](Self::flush) sends them.
    fn change<R>(&self, change: impl FnOnce(&mut Fight) -> R) -> R {
        let result = change(&mut self.actor.fight_mut());
        if self.actor.follow_target() {
            self.edits.note(|it| it.target = true);
        }
        let (mut placed, mut has_events, mut has_new_health) = (None, false, false);
        while let Some(event) = { self.actor.fight_mut().next_event() } {
            placed = if let Event::Placed(position) = event { Some(position) } else { placed };
            has_events = true;
            has_new_health |= matches!(event, Event::HealthChanged { .. });
            self.signals.push_event(&self.actor, event);
        }
        if has_events {
            hold_token(&mut self.as_host());
            // This happens at once, as the caller of `reset` may go on to put the body somewhere else.
            placed.inspect(|position| self.put_body(*position));
        }
        if has_new_health {
            self.tell_keeper();
        }
        result
    }

    /// A body that a script has already put somewhere stays there.
    fn put_body(&self, position: DVec3) {
        let (body, view) = (&self.actor.body, self.actor.view());
        let mover = self.mover.try_borrow_mut().ok();
        if let Some(mut mover) =
            mover.filter(|it| body.is_instance_valid() && it.is_at_last_placement(view))
        {
            mover.put(view, position);
            self.actor.placement.set(body.place());
            body.node().reset_physics_interpolation();
        }
    }

    /// Wakes the fighter, shows the fight and sends the signals.
    fn flush(&self) {
        self.wake();
        self.show_and_signal(0.0);
    }

    fn flush_signals(&self) {
        if self.signals.len() > 0 {
            self.flush();
        }
    }

    fn flush_later(&self) -> Callable {
        let this = self.this.clone();
        Callable::from_fn("flush", move |_| {
            if let Some(this) = this.upgrade() {
                this.is_postponing.set(false);
                this.flush();
            }
        })
    }

    /// Shows the fight as it is `delta` seconds on, and then sends the signals. Inside a handler, it
    /// leaves both to the call that is already running.
    fn show_and_signal(&self, mut delta: f64) {
        self.needs_showing.set(true);
        let Some(_flushing) = self.flushing.enter() else { return };
        for _ in 0..CHAIN_LIMIT {
            let is_done = !self.needs_showing.get() && self.signals.len() == 0;
            if is_done || !(self.is_freshly_checked() || self.actor.body.is_instance_valid()) {
                return;
            }
            if self.needs_showing.take() {
                self.show(std::mem::take(&mut delta));
                continue;
            }
            let Some(signal) = (!self.postpones()).then(|| self.signals.pop()).flatten() else {
                return;
            };
            self.with_recorder(|it| it.record(&self.fight(), &signal));
            signal.send(&self.actor);
        }
        self.signals.clear();
        let why = "its handlers keep setting each other off, so the rest were dropped";
        self.actor.refuse("signals", why);
    }

    /// Shows a fighter that coasts or sleeps, `delta` seconds on.
    fn show_steady(&self, delta: f64) {
        let (actor, is_swinging) = (&*self.actor, self.fight().is_swinging());
        if self.signals.len() > 0 {
            return self.show_and_signal(delta);
        }
        let gap = if is_swinging { self.gap_with_marks() } else { actor.screen_gap() };
        if gap.is_some_and(|gap| self.rig.postpone_showing(actor, delta, gap)) {
            return;
        }
        let is_shown = !is_swinging
            && self.flushing.enter().is_some_and(|_flushing| self.rig.carry_on(actor, delta));
        if !is_shown || self.needs_showing.get() || self.signals.len() > 0 {
            self.show_and_signal(if is_shown { 0.0 } else { delta });
        }
    }

    /// The fighter's [gap from the screen](Actor::screen_gap), unless its marks could be seen.
    fn gap_with_marks(&self) -> Option<real> {
        self.actor
            .screen_gap()
            .filter(|gap| self.marks.try_borrow().is_ok_and(|it| it.are_hidden_at(*gap)))
    }

    fn show(&self, delta: f64) {
        let actor = &*self.actor;
        // The fighter's own tick has just made sure of all this.
        if !self.is_freshly_checked() || self.edits.is_anything_pending() {
            if in_editor() || !actor.body.is_node_ready() {
                return;
            }
            self.refresh();
        }
        if self.shows_another_form() {
            self.rescan();
        }
        self.rig.show(actor, delta);
        if !actor.body.is_instance_valid() {
            actor.ran_game_code.set(true);
        } else if !self.postpones() {
            self.debug_draw.show(actor);
            self.show_marks();
            self.show_hurtboxes();
            self.show_summons();
            if actor.body.is_instance_valid() && self.behavior.follow_phase(actor) {
                self.needs_showing.set(true);
            }
        }
    }

    /// Whether the fighter's own tick is running, and no game code has run since that last checked.
    fn is_freshly_checked(&self) -> bool {
        self.ticking.is_entered() && !self.actor.ran_game_code.get()
    }

    fn shows_another_form(&self) -> bool {
        !self.actor.setup.borrow().shows_form(&self.fight().shown_phase().spec.form_path)
    }

    fn show_marks(&self) {
        let Ok(mut marks) = self.marks.try_borrow_mut() else { return };
        let starts_over = self.are_marks_void.take();
        self.cues.show(&self.actor, starts_over);
        if !self.actor.body.is_instance_valid() {
            return;
        }
        for (mark, is_new) in marks.show(&self.actor, starts_over) {
            let signal = if is_new { Signal::MarkAdded } else { Signal::MarkRemoved };
            self.signals.push(signal(mark));
        }
    }

    fn show_hurtboxes(&self) {
        if self.actor.setup.borrow().hiding_hurtboxes.is_empty() {
            return;
        }
        for (hurtbox, only_if) in &self.actor.setup().hiding_hurtboxes {
            let is_open = self.fight().is_hurtbox_open(only_if);
            if let Some(mut hurtbox) =
                hurtbox.get().filter(|it| either!(it, it => it.is_visible()) != is_open)
            {
                self.actor.ran_game_code.set(true);
                either!(&mut hurtbox, it => it.set_visible(is_open));
            }
        }
    }

    /// Whether game code has to wait, because the call comes from a signal such as `body_entered`,
    /// where a handler could add no body or area. If so, it runs before the frame's first turn.
    fn postpones(&self) -> bool {
        if self.ticking.is_entered() || self.actor.tree_state.get() == TreeState::Left {
            return false;
        }
        let tree = self.actor.body.is_inside_tree().then(|| self.actor.body.get_tree());
        let Some(mut tree) = tree.filter(|tree| frame::is_flushing_queries(tree)) else {
            return false;
        };
        if !self.is_postponing.replace(true) {
            tree.connect_flags("physics_frame", &self.flush_later(), ConnectFlags::ONE_SHOT);
        }
        true
    }

    /// Uses the debugger's recorder, if the fighter is being watched.
    pub fn with_recorder<R>(&self, act: impl FnOnce(&mut Recorder) -> R) -> Option<R> {
        self.recorder.borrow_mut().as_deref_mut().map(act)
    }
}

/// The generator's seed for a `random_seed` property. 0 picks one, without drawing from the
/// game's own generator.
pub fn seed(random_seed: i64) -> u64 {
    if random_seed == 0 { RandomNumberGenerator::new_gd().get_seed() } else { random_seed as u64 }
}

/// Marks a stretch of code that game code must not re-enter.
#[derive(Default)]
pub struct ReentryGuard(Cell<bool>);

impl ReentryGuard {
    /// The stretch lasts until the result is dropped. There is none if it has already been entered.
    pub fn enter(&self) -> Option<impl Drop> {
        (!self.0.replace(true)).then(|| scopeguard::guard(&self.0, |it| it.set(false)))
    }

    pub fn is_entered(&self) -> bool {
        self.0.get()
    }
}
