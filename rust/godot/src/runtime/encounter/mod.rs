//! Runs an encounter on a node: describes its fighters to the core, and acts on the answers.
//!
//! Whatever is done to a fighter may run game code, which may reset or free the encounter. So nothing
//! stays borrowed meanwhile.

mod cast;
mod member;
mod roster;
mod snapshot;
mod template;

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use bosskit_core::Fight;
use bosskit_core::encounter::{self, Encounter, Progress, Stage};
use bosskit_core::fight::Role;
use bosskit_core::summon::Summons;
use godot::prelude::*;
use once_cell::unsync::OnceCell;

use self::member::Member;
use self::roster::Roster;
use super::driver::{Driver, Keeper, Lineage, ReentryGuard, Spawner, Stray, SummonNodes, seed};
use super::target::named_target;
use crate::engine::dimension::{Area, either};
use crate::engine::node_ref::{NodeRef, self_and_ancestors};
use crate::engine::physics::frame;
use crate::engine::ticker::Ticker;

/// The ticks after a reset or a load for which the trigger may still list a player who has been moved away.
const STALE_OVERLAP_TICKS: u32 = 3;

/// The encounter node's exported properties.
pub struct Settings {
    pub shared_health: bool,
    pub auto_start: bool,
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
    ticks_to_ignore_trigger: Cell<u32>,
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
            ticks_to_ignore_trigger: Cell::new(0),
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
        self.assign_roles();
    }

    /// Lets go of the fighters that are elsewhere in the scene, and lets a tick that is running outlive the node.
    pub fn before_deletion(&self, node: &mut Node) {
        self.roster.drivers().iter().for_each(|it| it.set_role(Role::default()));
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
        let has_entered = |it: &&Rc<Member>| self.encounter.borrow().has_entered(it.wave.get());
        let drivers = Vec::from_iter(
            self.roster.members().iter().filter(has_entered).filter_map(|it| it.driver()),
        );
        drivers.iter().filter(|it| !it.fight().has_died()).map(|it| it.actor.body.node()).collect()
    }

    pub fn problems(&self) -> Vec<String> {
        let Some(node) = self.node.get() else { return Vec::new() };
        let settings = (self.settings)();
        let mut problems = Roster::problems(&node, &settings.fighter_paths);
        if !settings.trigger_path.is_empty() && self.trigger(&settings).is_none() {
            problems.push(format!(
                "`trigger_path` is \"{}\", but no Area2D or Area3D is there, so only `start()` starts the encounter.",
                settings.trigger_path
            ));
        }
        problems
    }

    pub fn start(&self) {
        self.when_safe("start", |this| {
            this.follow_edits();
            this.settle();
            if this.encounter.borrow_mut().start() {
                this.sync();
                this.emit("started", &[]);
            }
        });
    }

    pub fn reset(&self) {
        self.when_safe("reset", |this| {
            this.start_over(Encounter::new(seed(0)), |_| true, Member::reset);
            this.emit("was_reset", &[]);
        });
    }

    /// Replaces the state with `encounter`. Each fighter that `exists` in it is brought in line by `restore`.
    fn start_over(
        &self,
        encounter: Encounter,
        exists: impl Fn(&Member) -> bool,
        restore: impl Fn(&Member),
    ) {
        self.enlist();
        self.settle();
        let syncing = self.syncing.enter();
        self.encounter.replace(encounter);
        self.strays.discard();
        self.ticks_to_ignore_trigger.set(STALE_OVERLAP_TICKS);
        let (kept, gone): (Vec<_>, Vec<_>) =
            self.roster.members().into_iter().partition(|it| exists(it));
        gone.iter().for_each(|it| it.free());
        let respawned = Vec::from_iter(kept.iter().filter_map(|it| it.respawn(self.this.clone())));
        // A fighter that is still out of the game could not bring back its summons.
        self.enlist();
        self.stage_waves();
        for member in &kept {
            member.is_sharing.set(false);
            restore(member);
        }
        respawned
            .iter()
            .filter(|it| it.is_instance_valid())
            .for_each(|it| self.emit("fighter_respawned", vslice![*it]));
        drop(syncing);
        self.sync();
    }

    fn tick(&self, delta: f64) {
        self.follow_edits();
        self.settle();
        self.stage_waves();
        self.strays.check(self);
        self.sync();
        let Some(settings) = self.node.get().map(|_| (self.settings)()) else { return };
        let (members, next) = (self.describe(), self.roster.wave(self.waves_entered()));
        // A game may add the fighters later.
        if members.is_empty() && next.is_none() {
            return;
        }
        if self.stage() == Stage::Waiting {
            if self.is_triggered(&settings) {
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

    fn is_triggered(&self, settings: &Settings) -> bool {
        if settings.trigger_path.is_empty() {
            return settings.auto_start;
        }
        let left = self
            .ticks_to_ignore_trigger
            .replace(self.ticks_to_ignore_trigger.get().saturating_sub(1));
        let Some(trigger) =
            self.trigger(settings).filter(|it| left == 0 && either!(it, it => it.is_monitoring()))
        else {
            return false;
        };
        let inside: Vec<Gd<Node>> = either!(&trigger, it => {
            let bodies = it.get_overlapping_bodies();
            let areas = it.get_overlapping_areas();
            bodies.iter_shared().map(Gd::upcast).chain(areas.iter_shared().map(Gd::upcast)).collect()
        });
        let drivers = self.roster.drivers();
        let is_a_target_of = |node: &Gd<Node>, driver: &Driver| {
            let group = driver.actor.setup().settings.target_group.clone();
            (!group.is_empty() && node.is_in_group(&group))
                || named_target(&driver.actor).is_some_and(|it| it.node() == *node)
        };
        // A player's body counts, but not the sword or the shot that is below it.
        let is_a_target = |node: &Gd<Node>| {
            let depth = if Area::of(node.clone()).is_some() { 1 } else { usize::MAX };
            self_and_ancestors(node.clone())
                .take(depth)
                .any(|it| drivers.iter().any(|driver| is_a_target_of(&it, driver)))
        };
        inside.iter().any(is_a_target)
    }

    fn trigger(&self, settings: &Settings) -> Option<Area> {
        Area::of(self.node.get()?.get_node_or_null(&settings.trigger_path)?)
    }

    /// Shares out the health, and tells each fighter its part.
    fn sync(&self) {
        let Some(_syncing) = self.syncing.enter().filter(|_| self.node.get().is_some()) else {
            return;
        };
        if (self.settings)().shared_health {
            self.share_health();
        }
        self.assign_roles();
    }

    fn share_health(&self) {
        let members = self.roster.members();
        let has_one_died = members.iter().any(|it| it.is_sharing.get() && it.is_dead());
        let described = self.describe();
        let share = self.encounter.borrow_mut().level_health(&described, has_one_died);
        let mut changed = Vec::new();
        for (member, described) in members.iter().zip(described) {
            let is_sharing = self.encounter.borrow().shares(&described);
            member.is_sharing.set(is_sharing && share != Some(0.0));
            let health = share
                .map(|it| it * described.max_health)
                .filter(|it| is_sharing && *it != described.health);
            let Some((driver, health)) = member.driver().zip(health) else { continue };
            // No listener runs until all have their new health.
            driver.quietly(|it| {
                if health > 0.0 { it.set_health(health) } else { it.command(Fight::kill) }
            });
            changed.push(driver);
        }
        changed.iter().for_each(|it| it.command(|_| ()));
    }

    fn assign_roles(&self) {
        let Some(settings) = self.node.get().map(|_| (self.settings)()) else { return };
        let described = self.describe();
        let roles =
            Vec::from_iter(self.encounter.borrow().roles(&described, settings.shared_health));
        for (member, role) in self.roster.members().iter().zip(roles) {
            member.driver().inspect(|it| it.set_role(role));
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
        }
    }

    /// Before the first tick a game may still move the room and the fighters. After that, their places are noted.
    fn settle(&self) {
        if self.roster.settle()
            && let Some(node) = self.node.get()
        {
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
        let (this, mut act) = (self.this.clone(), Some(act));
        let later = Callable::from_fn("encounter", move |_| {
            if let Some((this, act)) =
                this.upgrade().filter(|it| it.node.get().is_some()).zip(act.take())
            {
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
        if self.ticker.get().is_some()
            && self.node.get().is_some()
            && (self.settings)().shared_health
        {
            self.sync();
        }
    }
}
