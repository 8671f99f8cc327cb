//! Runs an encounter on a node: describes its fighters to the core, and acts on the answers.
//!
//! Whatever is done to a fighter may run game code, which may reset or free the encounter. So nothing
//! stays borrowed meanwhile.

mod cast;
mod member;
mod restart;
mod roster;
mod snapshot;
mod stowed;
mod template;
mod trigger;

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use bosskit_core::Fight;
use bosskit_core::encounter::{self, Encounter, Progress, Stage};
use bosskit_core::summon::Summons;
use godot::prelude::*;
use once_cell::unsync::OnceCell;

pub use self::cast::Cast;
use self::roster::Roster;
use self::trigger::Trigger;
use super::driver::{Keeper, Lineage, ReentryGuard, Spawner, Stray, SummonNodes, seed};
use crate::engine::node_ref::NodeRef;
use crate::engine::physics::frame;
use crate::engine::ticker::Ticker;

/// The encounter node's exported properties.
pub struct Settings {
    pub shared_health: bool,
    pub auto_start: bool,
    pub random_seed: i64,
    pub trigger_path: NodePath,
    pub fighter_paths: Array<NodePath>,
}

pub struct EncounterDriver {
    this: Weak<Self>,
    node: NodeRef<Node>,
    settings: Box<dyn Fn() -> Settings>,
    encounter: RefCell<Encounter>,
    roster: Roster,
    strays: SummonNodes,
    ticker: OnceCell<Ticker>,
    trigger: Trigger,
    /// How many calls are waiting for the end of the frame.
    deferred_calls: Cell<u32>,
    /// The fighters are being brought in line, and what that makes them announce is no news.
    syncing: ReentryGuard,
}

impl EncounterDriver {
    pub fn new(node: &Gd<Node>, settings: impl Fn() -> Settings + 'static) -> Rc<Self> {
        Rc::new_cyclic(|this| Self {
            this: this.clone(),
            node: NodeRef::new(node),
            settings: Box::new(settings),
            encounter: RefCell::new(Encounter::new(seed(0))),
            roster: Roster::default(),
            strays: SummonNodes::default(),
            ticker: OnceCell::new(),
            trigger: Trigger::default(),
            deferred_calls: Cell::new(0),
            syncing: ReentryGuard::default(),
        })
    }

    /// Copies the fighters, before their scripts have added anything to them.
    pub fn enter_tree(&self) {
        self.enlist();
    }

    /// Holds the fighters back, and starts its ticks, once its node is ready.
    pub fn begin(&self) {
        let (Some(mut node), this) = (self.node.get(), self.this.clone()) else { return };
        self.ticker.get_or_init(|| {
            Ticker::below(&mut node, move |delta| _ = this.upgrade().inspect(|it| it.tick(delta)))
        });
        self.enlist();
        self.stage_waves();
        self.sync();
    }

    /// Lets go of the fighters that are elsewhere in the scene, and lets a tick that is running outlive the node.
    pub fn before_deletion(&self, node: &mut Node) {
        self.roster.release(node);
        self.ticker.get().inspect(|ticker| ticker.detach(node));
    }

    pub fn stage(&self) -> Stage {
        self.encounter.borrow().stage()
    }

    pub fn waves_entered(&self) -> usize {
        self.encounter.borrow().waves_entered()
    }

    /// The health of all its fighters together, and the most that they can have.
    pub fn health(&self) -> [f64; 2] {
        self.follow_edits();
        self.roster.drivers().iter().for_each(|it| it.refresh());
        let members = self.describe();
        [members.iter().map(|it| it.health).sum(), members.iter().map(|it| it.max_health).sum()]
    }

    /// The fighters that have entered and are standing.
    pub fn fighters(&self) -> Vec<Gd<Node>> {
        self.follow_edits();
        let is_in =
            |it: &encounter::Member| it.is_standing && self.encounter.borrow().has_entered(it.wave);
        let members = self.roster.members().into_iter().filter(|it| is_in(&it.describe()));
        members.filter_map(|it| Some(it.driver()?.actor.body.node())).collect()
    }

    pub fn problems(&self) -> Vec<String> {
        let Some(node) = self.node.get() else { return Vec::new() };
        let settings = (self.settings)();
        let mut problems = Roster::problems(&node, &settings.fighter_paths);
        problems.extend(Trigger::problem(&node, &settings.trigger_path, &self.roster.drivers()));
        problems
    }

    pub fn start(&self) {
        self.when_safe("start", |this| {
            this.follow_edits();
            this.settle();
            if this.encounter.borrow_mut().start() {
                this.roster.has_run.set(true);
                this.sync();
                this.emit("started", &[]);
            }
        });
    }

    fn tick(&self, delta: f64) {
        // The room is about to be replaced, and must not be cleared first.
        if self.deferred_calls.get() > 0 {
            return;
        }
        self.follow_edits();
        self.settle();
        self.stage_waves();
        self.strays.check(self);
        self.sync();
        let Some((node, settings)) = self.node.get().zip(self.settings()) else { return };
        let (members, next) = (self.describe(), self.roster.wave(self.waves_entered()));
        // A game may add the fighters later.
        if members.is_empty() && next.is_none() {
            return;
        }
        if self.stage() == Stage::Waiting {
            let is_due = match &settings.trigger_path {
                path if path.is_empty() => settings.auto_start,
                path => self.trigger.is_entered(&node, path, &self.roster.drivers()),
            };
            if is_due {
                self.start();
            }
            return;
        }
        let strays = self.strays.standing(&self.encounter.borrow().strays);
        let progress = self.encounter.borrow_mut().advance(delta, next.as_ref(), &members, strays);
        self.show_strays();
        match progress {
            Some(Progress::WaveStarted(index)) => {
                self.stage_waves();
                self.sync();
                self.emit("wave_started", vslice![index as i64]);
            }
            Some(Progress::Cleared) => self.emit("cleared", &[]),
            None => {}
        }
    }

    /// Its node's properties, unless that is gone.
    fn settings(&self) -> Option<Settings> {
        self.node.get().map(|_| (self.settings)())
    }

    /// Shares out the health, and tells each fighter its part. It runs no game code.
    fn sync(&self) {
        let Some((_syncing, settings)) = self.syncing.enter().zip(self.settings()) else { return };
        if settings.shared_health {
            self.share_health();
        }
        let described = self.describe();
        let roles =
            Vec::from_iter(self.encounter.borrow().roles(&described, settings.shared_health));
        for (member, role) in self.roster.members().iter().zip(roles) {
            member.driver().inspect(|it| it.set_role(role));
        }
    }

    fn share_health(&self) {
        let described = self.describe();
        let share = self.encounter.borrow_mut().level_health(&described);
        for (member, described) in self.roster.members().iter().zip(described) {
            member.is_sharing.set(self.encounter.borrow().shares(&described));
            let health =
                share.filter(|_| member.is_sharing.get()).and_then(|it| described.health_at(it));
            match member.driver().zip(health) {
                Some((driver, 0.0)) => driver.command_later(Fight::kill),
                Some((driver, health)) => driver.command_later(|it| _ = it.set_health(health)),
                None => {}
            }
        }
    }

    fn describe(&self) -> Vec<encounter::Member> {
        self.roster.members().iter().map(|it| it.describe()).collect()
    }

    fn follow_edits(&self) {
        if self.roster.is_out_of_date() {
            self.enlist();
        }
    }

    fn enlist(&self) {
        if let Some(node) = self.node.get() {
            self.roster.enlist(
                &node,
                &(self.settings)().fighter_paths,
                self.strays.family(),
                self.this.clone(),
            );
            self.encounter.borrow_mut().unlist(self.roster.drop_the_gone());
        }
    }

    /// Before the first tick a game may still move the room and the fighters. After that, their places are noted.
    fn settle(&self) {
        if self.roster.settle()
            && let Some(node) = self.node.get()
        {
            self.encounter.replace(Encounter::new(seed((self.settings)().random_seed)));
            self.problems().iter().for_each(|it| godot_warn!("{}: {it}", node.get_name()));
        }
    }

    fn stage_waves(&self) {
        self.roster.stage(self.waves_entered());
    }

    fn show_strays(&self) {
        self.strays.end_the_dead(self);
        if let Some(node) = self.node.get().filter(|it| it.is_node_ready()) {
            let lineage = Lineage { keeper: Some(self.this.clone()), ..Lineage::default() };
            self.strays.spawn(
                self,
                &Spawner { owner: node.clone(), parent: node, lineage, summoner: None },
                |_| (),
            );
        }
    }

    /// Runs `act` now or, if bodies cannot be added or disabled now, at the end of the frame.
    fn when_safe(&self, method: &str, act: impl FnOnce(&Self) + 'static) {
        let Some(node) = self.node.get() else { return };
        if !node.is_inside_tree() {
            return godot_error!(
                "{}.{method}: the encounter is not in the scene tree.",
                node.get_name()
            );
        }
        let is_busy = self.syncing.is_entered() || frame::is_flushing_queries(&node.get_tree());
        if self.ticker.get().is_some() && !is_busy {
            return act(self);
        }
        self.later(act);
    }

    fn later(&self, act: impl FnOnce(&Self) + 'static) {
        let (this, mut act) = (self.this.clone(), Some(act));
        self.deferred_calls.set(self.deferred_calls.get() + 1);
        let later = Callable::from_fn("encounter", move |_| {
            if let Some((this, act)) =
                this.upgrade().filter(|it| it.node.get().is_some()).zip(act.take())
            {
                this.deferred_calls.set(this.deferred_calls.get() - 1);
                act(&this);
            }
        });
        later.call_deferred(&[]);
    }

    fn emit(&self, signal: &str, arguments: &[Variant]) {
        self.node.get().map(|mut it| it.emit_signal(signal, arguments));
    }
}

impl Keeper for EncounterDriver {
    fn with_summons(&self, act: &mut dyn FnMut(&mut Summons)) {
        act(&mut self.encounter.borrow_mut().strays);
    }

    fn adopt(&self, strays: Vec<Stray>, _ends_with_owner: bool) {
        self.strays.adopt(self, self.this.clone(), strays, false);
    }

    fn notice_health(&self) {
        // The next tick is soon enough for all else.
        if self.ticker.get().is_some() && self.settings().is_some_and(|it| it.shared_health) {
            self.sync();
        }
    }
}
