//! A fighter's node together with its fight: what all the parts that run it share.
//!
//! Game code may call back in from any signal, hook or receiver, and may free the node there. So
//! nothing here is borrowed while game code runs, and whatever was true before is checked again after.

use std::cell::{Cell, Ref, RefCell, RefMut};
use std::collections::HashSet;
use std::fmt::Display;
use std::rc::Rc;

use bosskit_core::Fight;
use bosskit_core::spec::AttackIndex;
use bosskit_core::world::ReceiverId;
use glam::DVec3;
use godot::prelude::*;

use crate::crowd::Membership;
use crate::engine::dimension::{Body, Spatial};
use crate::engine::physics::shapes;
use crate::engine::{Placement, View};
use crate::resources::{AttackDef, BosskitHit};
use crate::scan::Setup;

/// The pixels by which a camera may move between a fighter's tick and the drawing of the frame.
const CAMERA_STEP: f64 = 64.0;

/// The last that the node has heard from the scene tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TreeState {
    /// The node is in the tree, and its children are on their way.
    Entering,
    Inside,
    Left,
}

pub struct Actor {
    pub body: Body,
    fight: RefCell<Fight>,
    pub setup: RefCell<Rc<Setup>>,
    /// The body's global transform as of the last look for edits, or the tick's own move.
    pub placement: Cell<Placement>,
    /// The resource of the attack under way.
    pub attack: RefCell<Option<Gd<AttackDef>>>,
    /// The node of the fight's target. It may have been freed.
    target: RefCell<Option<Spatial>>,
    /// The last layers that a target was on, for an attack that outlives its target.
    pub target_layers: Cell<u32>,
    /// The fighter is in a crowd from its first tick until it leaves the tree.
    pub membership: RefCell<Option<Membership>>,
    pub tree_state: Cell<TreeState>,
    /// Its `process_mode` has taken it out of the physics world.
    pub is_disabled: Cell<bool>,
    /// Game code may have run since the tick last checked.
    pub ran_game_code: Cell<bool>,
    logged: RefCell<HashSet<String>>,
}

/// The core's id for `node`.
pub fn receiver_id(node: InstanceId) -> ReceiverId {
    ReceiverId(node.to_i64())
}

/// The node with this id, unless it has been freed.
pub fn node_of(id: ReceiverId) -> Option<Gd<Node>> {
    Gd::try_from_instance_id(InstanceId::try_from_i64(id.0)?).ok()
}

impl Actor {
    pub fn new(body: Body, fight: Fight) -> Self {
        Self {
            body,
            fight: RefCell::new(fight),
            setup: RefCell::default(),
            placement: Cell::default(),
            attack: RefCell::default(),
            target: RefCell::default(),
            target_layers: Cell::default(),
            membership: RefCell::default(),
            tree_state: Cell::new(TreeState::Entering),
            is_disabled: Cell::default(),
            ran_game_code: Cell::default(),
            logged: RefCell::default(),
        }
    }

    pub fn fight(&self) -> Ref<'_, Fight> {
        self.fight.borrow()
    }

    /// The caller has to collect the fight's events afterwards.
    pub fn fight_mut(&self) -> RefMut<'_, Fight> {
        self.fight.borrow_mut()
    }

    /// Whether the fighter takes room in its crowd.
    pub fn takes_room(&self) -> bool {
        match self.fight.try_borrow() {
            Ok(fight) => fight.room().is_some(),
            // It is the one that asks, and is not in its own way.
            Err(_) => true,
        }
    }

    pub fn setup(&self) -> Rc<Setup> {
        self.setup.borrow().clone()
    }

    pub fn view(&self) -> View {
        self.setup.borrow().view
    }

    /// The resource of the attack with this id. If several have that id, it is the one at `index`.
    pub fn attack_named(&self, id: &str, index: AttackIndex) -> Option<Gd<AttackDef>> {
        let index = self.fight().definition().attack_named(id, index)?.index;
        self.setup.borrow().attacks.get(index.0).cloned()
    }

    /// A hit on the fighter from `origin`. The arguments are those of [`Fight::damage_from`].
    pub fn incoming_hit(
        &self,
        amount: f64,
        multiplier: f64,
        origin: Option<DVec3>,
        knockback: Option<f64>,
    ) -> Gd<BosskitHit> {
        let position = self.body.position(self.view());
        let offset = origin.map(|origin| position - origin);
        let damage = self.fight().damage_from(amount, multiplier, offset, knockback);
        BosskitHit::of(damage, origin.unwrap_or(position), self.view())
    }

    /// The target, unless it has left the game.
    pub fn target(&self) -> Option<Spatial> {
        self.last_target().as_ref().filter(|node| self.may_target(node)).cloned()
    }

    /// The target as of the last check. It may have been freed since.
    pub fn last_target(&self) -> Ref<'_, Option<Spatial>> {
        self.target.borrow()
    }

    /// Looks up the node of the fight's target, and returns whether that is a new node.
    pub fn follow_target(&self) -> bool {
        let id = self.fight().target();
        if self.last_target().as_ref().map(|it| receiver_id(it.id())) == id {
            return false;
        }
        let node = id.and_then(node_of).and_then(Spatial::of);
        node.as_ref()
            .and_then(shapes::main_layers)
            .inspect(|layers| self.target_layers.set(*layers));
        self.target.replace(node);
        self.last_target().is_some()
    }

    pub fn may_target(&self, node: &Spatial) -> bool {
        // Two scenes that are being built may meet before either is in the tree.
        let is_in_play = |node: &Node| {
            (node.is_inside_tree() || !self.body.is_inside_tree()) && !node.is_queued_for_deletion()
        };
        node.is_instance_valid()
            && node.is_3d() == self.body.is_3d()
            && node.id() != self.body.id()
            && is_in_play(node)
    }

    pub fn is_in_a_large_crowd(&self) -> bool {
        self.membership.borrow().as_ref().is_some_and(|it| it.crowd.is_large())
    }

    /// How far something can reach from the fighter's origin and still be off screen, unless that is nothing.
    pub fn screen_gap(&self) -> Option<real> {
        let (setup, membership) = (self.setup.borrow(), self.membership.borrow());
        // A script that steps the fight may move the camera between two steps, and a canvas layer has its own.
        let is_known = setup.settings.auto_step && !setup.is_on_a_canvas_layer;
        let gap = membership.as_ref().filter(|_| is_known)?.crowd.screen_gap(self.placement.get());
        Some(gap - (CAMERA_STEP / setup.view.unit()) as real).filter(|it| *it > 0.0)
    }

    /// Whether the node is still part of the game.
    pub fn is_live(&self) -> bool {
        !self.is_disabled.get()
            && self.tree_state.get() != TreeState::Left
            && self.body.is_instance_valid()
            && self.body.is_inside_tree()
            && !self.body.is_queued_for_deletion()
    }

    /// Whether the node is in the tree, and its children have left. Godot lets a child be added even
    /// now, leaves it behind in the tree, and crashes on it later.
    pub fn is_leaving(&self) -> bool {
        let has_lost_children = || {
            self.body.get_child_count() > 0
                && self.body.get_child(0).is_some_and(|it| !it.is_inside_tree())
        };
        self.body.is_inside_tree()
            && match self.tree_state.get() {
                TreeState::Entering => false,
                TreeState::Inside => has_lost_children(),
                TreeState::Left => true,
            }
    }

    /// Whether a script may make the fighter act on the world. If not, that is logged under `method`.
    pub fn ensure_in_tree(&self, method: &str) -> bool {
        let is_in_tree = self.body.is_inside_tree() && !self.is_leaving();
        if !is_in_tree {
            self.refuse(method, "the fighter is not in the scene tree, or is leaving it");
        }
        is_in_tree
    }

    /// Logs a caller's mistake.
    pub fn refuse(&self, method: &str, why: impl Display) {
        if self.body.is_instance_valid() {
            godot_error!("{}.{method}: {why}.", self.body.get_name());
        }
    }

    /// Logs a designer's mistake, unless it has been logged before.
    pub fn warn_once(&self, message: String) {
        // A thousand enemies that share a faulty resource make one mistake.
        let is_news_to_all =
            || self.membership.borrow().as_ref().is_none_or(|it| it.crowd.is_news(&message));
        let is_news = self.logged.borrow_mut().insert(message.clone()) && is_news_to_all();
        if is_news {
            godot_warn!("{message}");
        }
    }
}
