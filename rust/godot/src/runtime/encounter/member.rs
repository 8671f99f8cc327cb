//! One of an encounter's fighters, which outlasts its node.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use bosskit_core::encounter;
use godot::prelude::*;

use super::template::Template;
use crate::engine::Placement;
use crate::runtime::driver::{Driver, Keeper, driver_of};

pub struct Member {
    /// Its path from the encounter, by which a snapshot knows it.
    pub path: String,
    pub wave: Cell<Option<usize>>,
    /// Where it stood as the encounter began.
    pub start: Cell<Option<Placement>>,
    /// Whether it was standing when health was last shared out.
    pub is_sharing: Cell<bool>,
    driver: RefCell<Weak<Driver>>,
    max_health: Cell<f64>,
    template: Template,
}

impl Member {
    pub fn new(path: String, fighter: &Gd<Node>, keeper: Weak<dyn Keeper>) -> Self {
        let member = Self {
            path,
            wave: Cell::default(),
            start: Cell::default(),
            is_sharing: Cell::default(),
            driver: RefCell::default(),
            max_health: Cell::default(),
            template: Template::of(fighter),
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
        self.driver().or_else(|| driver_of(self.template.node()))
    }

    /// Whether its health has run out.
    pub fn is_dead(&self) -> bool {
        self.last_driver().is_some_and(|it| it.fight().health() == 0.0)
    }

    pub fn describe(&self) -> encounter::Member {
        let (driver, last) = (self.driver(), self.last_driver());
        last.as_ref().inspect(|it| self.max_health.set(it.fight().traits().max_health));
        encounter::Member {
            wave: self.wave.get(),
            health: driver.as_ref().map_or(0.0, |it| it.fight().health()),
            max_health: self.max_health.get(),
            is_standing: driver.is_some_and(|it| !it.fight().has_died()),
            summons: last.map_or(0, |it| it.standing_summons()),
        }
    }

    /// Replaces a fighter that the game has freed. Returns the new one.
    pub fn respawn(&self, keeper: Weak<dyn Keeper>) -> Option<Gd<Node>> {
        if self.driver().is_some() {
            return None;
        }
        self.free();
        self.template.spawn(|fighter| {
            self.take_on(fighter, keeper);
            self.move_to_start();
        })
    }

    /// Frees its node and its summons, and makes room for another of its name.
    pub fn free(&self) {
        if let Some(driver) = self.last_driver() {
            driver.summons.discard();
            let mut node = driver.actor.body.node();
            node.set_name(&format!("Freed{}", driver.actor.body.id()));
            node.queue_free();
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
            body.set_local_place(start);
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
