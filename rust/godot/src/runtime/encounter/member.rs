//! One of an encounter's fighters, which outlasts its node.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use bosskit_core::encounter;
use godot::prelude::*;

use super::template::Template;
use crate::actor::TreeState;
use crate::engine::Placement;
use crate::engine::node_ref::retire;
use crate::runtime::driver::{Driver, Keeper, driver_of};

pub struct Member {
    /// Its path from the encounter, by which a snapshot knows it.
    pub path: String,
    pub wave: Cell<Option<usize>>,
    /// Whether it was among those that health was last shared out to.
    pub is_sharing: Cell<bool>,
    /// Whether its node is new, and the game has yet to hear of that.
    pub is_respawned: Cell<bool>,
    start: Cell<Option<Start>>,
    driver: RefCell<Weak<Driver>>,
    max_health: Cell<f64>,
    /// One that the game has added during the fight has none, and never comes back.
    template: Option<Template>,
}

/// Where a fighter stood as the encounter began.
#[derive(Clone, Copy)]
struct Start {
    in_its_parent: Placement,
    in_the_world: Placement,
}

impl Member {
    pub fn new(
        path: String,
        fighter: &Gd<Node>,
        comes_back: bool,
        keeper: Weak<dyn Keeper>,
    ) -> Self {
        let member = Self {
            path,
            wave: Cell::default(),
            is_sharing: Cell::default(),
            is_respawned: Cell::default(),
            start: Cell::default(),
            driver: RefCell::default(),
            max_health: Cell::default(),
            template: comes_back.then(|| Template::of(fighter)),
        };
        member.take_on(fighter, keeper);
        member
    }

    /// Its driver, even if the node is about to be freed.
    pub fn last_driver(&self) -> Option<Rc<Driver>> {
        self.driver.borrow().upgrade().filter(|it| it.actor.body.is_instance_valid())
    }

    pub fn driver(&self) -> Option<Rc<Driver>> {
        self.last_driver().filter(|it| !it.actor.body.is_queued_for_deletion())
    }

    /// Its driver, or else that of the copy that would replace it.
    pub fn driver_or_template(&self) -> Option<Rc<Driver>> {
        self.driver().or_else(|| driver_of(self.template.as_ref()?.node()))
    }

    /// Whether a reset brings it back.
    pub fn comes_back(&self) -> bool {
        self.template.is_some()
    }

    /// Notes where it stands as its start, unless it has one.
    pub fn settle(&self) {
        if self.start.get().is_none()
            && let Some(driver) = self.driver().filter(|it| it.actor.body.is_inside_tree())
        {
            let body = &driver.actor.body;
            self.start
                .set(Some(Start { in_its_parent: body.local_place(), in_the_world: body.place() }));
        }
    }

    pub fn describe(&self) -> encounter::Member {
        // A game that pools its enemies takes them out of their parents.
        let driver = self.driver().filter(|it| {
            it.actor.tree_state.get() != TreeState::Left || it.actor.body.get_parent().is_some()
        });
        let last = self.last_driver();
        last.as_ref().inspect(|it| self.max_health.set(it.fight().traits().max_health));
        encounter::Member {
            wave: self.wave.get(),
            health: driver.as_ref().map_or(0.0, |it| it.fight().health()),
            max_health: self.max_health.get(),
            is_dead: last.as_ref().is_some_and(|it| it.fight().health() == 0.0),
            was_sharing: self.is_sharing.get(),
            is_standing: driver.is_some_and(|it| !it.fight().has_died()),
            summons: last.map_or(0, |it| it.standing_summons()),
        }
    }

    /// Replaces a fighter that the game has freed, below `encounter` if its parent is gone too.
    pub fn respawn(&self, encounter: &Gd<Node>, keeper: Weak<dyn Keeper>) {
        let Some(template) = self.template.as_ref().filter(|_| self.driver().is_none()) else {
            return;
        };
        self.free();
        let parent = template.parent().unwrap_or_else(|| {
            self.start
                .set(self.start.get().map(|it| Start { in_its_parent: it.in_the_world, ..it }));
            encounter.clone()
        });
        template.spawn(parent, |fighter| {
            self.take_on(fighter, keeper);
            self.move_to_start();
        });
        self.is_respawned.set(self.driver().is_some());
    }

    /// Frees its node and its summons, and makes room for another of its name.
    pub fn free(&self) {
        if let Some(driver) = self.last_driver() {
            driver.summons.discard();
            retire(driver.actor.body.node());
        }
        self.driver.take();
    }

    pub fn reset(&self) {
        if let Some(driver) = self.driver() {
            driver.refresh();
            driver.reset();
        }
        self.move_to_start();
    }

    fn move_to_start(&self) {
        if let Some((driver, start)) = self.driver().zip(self.start.get()) {
            let mut body = driver.actor.body.clone();
            body.set_local_place(start.in_its_parent);
            if body.is_inside_tree() {
                body.reset_physics_interpolation();
            }
        }
    }

    fn take_on(&self, fighter: &Gd<Node>, keeper: Weak<dyn Keeper>) {
        if let Some(driver) = driver_of(fighter.clone()) {
            driver.lineage.borrow_mut().keeper = Some(keeper);
            self.driver.replace(Rc::downgrade(&driver));
        }
    }
}
