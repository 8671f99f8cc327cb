//! Runs a fight on a node: observes the scene, steps the core and acts on what it says.
//!
//! Game code may call back in from any signal, hook or receiver, and may free the node there. So
//! [`Inner`] is only ever borrowed for work that runs no game code, and whatever was true before a
//! call out is checked again after it.

mod commands;
mod company;
pub mod crowd;
mod receiver;
mod world;
pub use world::anchors;
mod debug;
mod edits;
mod heading;
mod incoming;
mod marking;
mod notices;
mod outgoing;
mod passage;
mod present;
mod recorder;
mod route;
mod scripts;
mod sleep;
mod snapshot;
mod still;
mod target;
mod tick;
mod weapons;

use std::cell::{Cell, OnceCell, Ref, RefCell};
use std::collections::{HashSet, VecDeque};
use std::fmt::Display;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use bosskit_core::math::lift;
use bosskit_core::spec::{FighterSpec, Scene};
use bosskit_core::{Definition, Fight};
use glam::DVec3;
use godot::classes::RandomNumberGenerator;
use godot::prelude::*;

use self::debug::Overlay;
use self::notices::Notice;
use self::passage::Passage;
use self::recorder::Recorder;
use self::scripts::Behavior;
use self::target::Target;
use self::weapons::Weapons;
use crate::animation::Animator;
use crate::components::Contracts;
use crate::engine::dimension::Body;
use crate::engine::physics::mover::Mover;
use crate::engine::ticker::Ticker;
use crate::engine::{Placement, Vector, View, Watch};
use crate::present::collision_toggles::CollisionToggles;
use crate::present::marks::Marks;
use crate::present::rig::Look;
use crate::resources::AttackDef;
use crate::runtime::crowd::Membership;
use crate::runtime::world::Callees;
use crate::scan::{Properties, Setup};

pub struct Driver {
    this: Weak<Self>,
    body: Body,
    /// Reads the node's exported properties.
    authored: Box<dyn Fn() -> Properties>,
    inner: RefCell<Inner>,
    /// From when the node is first ready.
    ticker: OnceCell<Ticker>,
    /// Notices are waiting for the engine to finish reporting overlaps.
    is_postponing: Cell<bool>,
    /// The node has changed since the last scan.
    stale: Cell<bool>,
    /// The rig is behind the fight.
    outdated: Cell<bool>,
    /// Game code may have run since the tick last made sure of its ground.
    called_out: Cell<bool>,
    /// The body's global transform, as of the last refresh. The tick's own move leaves it behind.
    place: Cell<Placement>,
    /// The next tick should look for its arena again.
    is_arena_unsure: Cell<bool>,
    /// A snapshot has been loaded: the seconds into its clip at which the rig has yet to be put, and
    /// whether the marks on show are still those of the fight before.
    resumed_clip: Cell<Option<f64>>,
    are_marks_void: Cell<bool>,
    asleep: Cell<bool>,
    passage: Cell<Passage>,
    /// Its `process_mode` has taken it out of the physics world.
    disabled: Cell<bool>,
    overlay: Cell<Option<Overlay>>,
    recorder: RefCell<Option<Box<Recorder>>>,
    // Using these can run game code, so each has a cell of its own.
    mover: RefCell<Mover>,
    look: RefCell<Look>,
    marks: RefCell<Marks>,
    /// The body's, and then those of its parts.
    animators: RefCell<Vec<Animator>>,
    ticking: Latch,
    settling: Latch,
}

struct Inner {
    fight: Fight,
    setup: Rc<Setup>,
    watch: Watch,
    /// What the last scan found and no tick has logged yet.
    problems: Vec<String>,
    logged: HashSet<String>,
    notices: VecDeque<Notice>,
    /// The resource of the attack under way.
    attack: Option<Gd<AttackDef>>,
    target: Target,
    behavior: Option<Behavior>,
    contracts: Contracts,
    callees: Callees,
    /// Where the fight has asked for the body to be put.
    placed: Option<DVec3>,
    toggles: CollisionToggles,
    weapons: Weapons,
    /// From its first tick until it leaves the tree.
    membership: Option<Membership>,
}

impl Driver {
    pub fn new(body: Body, authored: impl Fn() -> Properties + 'static) -> Rc<Self> {
        let (unscanned, _) = Definition::compile(&FighterSpec::DEFAULT, &Scene::default());
        let setup = Setup::default();
        Rc::new_cyclic(|this| Self {
            this: this.clone(),
            mover: RefCell::new(Mover::new(body.clone(), {
                let this = this.clone();
                move || _ = this.upgrade().inspect(|this: &Rc<Self>| this.wake())
            })),
            look: RefCell::new(Look::of(&body)),
            body,
            authored: Box::new(authored),
            ticker: OnceCell::new(),
            is_postponing: Cell::new(false),
            stale: Cell::new(true),
            outdated: Cell::new(true),
            called_out: Cell::new(false),
            place: Cell::default(),
            is_arena_unsure: Cell::new(false),
            resumed_clip: Cell::new(None),
            are_marks_void: Cell::new(false),
            asleep: Cell::new(false),
            passage: Cell::new(Passage::Entering),
            disabled: Cell::new(false),
            overlay: Cell::new(None),
            recorder: RefCell::default(),
            marks: RefCell::default(),
            animators: RefCell::default(),
            ticking: Latch::default(),
            settling: Latch::default(),
            inner: RefCell::new(Inner {
                fight: Fight::new(Arc::new(unscanned), seed(0)),
                setup: Rc::new(setup),
                watch: Watch::default(),
                problems: Vec::new(),
                logged: HashSet::new(),
                notices: VecDeque::new(),
                attack: None,
                target: Target::default(),
                behavior: None,
                contracts: Contracts::default(),
                callees: Callees::default(),
                placed: None,
                toggles: CollisionToggles::default(),
                weapons: Weapons::default(),
                membership: None,
            }),
        })
    }

    /// The fight, to read.
    pub fn fight(&self) -> Ref<'_, Fight> {
        Ref::map(self.inner.borrow(), |inner| &inner.fight)
    }

    /// The resource of the attack under way.
    pub fn current_attack(&self) -> Option<Gd<AttackDef>> {
        self.inner.borrow().attack.clone()
    }

    /// The direction that the fighter faces.
    pub fn facing<V: Vector>(&self) -> V {
        let view = self.view();
        let facing = if self.fight().has_started() || self.fight().is_swinging() {
            None
        } else {
            self.placed_facing()
        };
        view.from_core(lift(facing.unwrap_or(self.fight().facing()), 0.0) * view.unit())
    }

    /// Uses the look, unless it is in use further up the stack.
    fn with_look<R>(&self, act: impl FnOnce(&mut Look) -> R) -> Option<R> {
        Some(act(&mut *self.look.try_borrow_mut().ok()?))
    }

    fn node(&self) -> Gd<Node> {
        self.body.node()
    }

    fn view(&self) -> View {
        self.inner.borrow().setup.view
    }

    /// Where the body was at the last refresh.
    fn position(&self) -> DVec3 {
        self.place.get().origin(self.view())
    }

    fn setup(&self) -> Rc<Setup> {
        self.inner.borrow().setup.clone()
    }

    /// Changes the fight, and queues a notice for each event. [`settle`](Self::settle) sends them.
    fn change<R>(&self, change: impl FnOnce(&mut Fight) -> R) -> R {
        let mut inner = self.inner.borrow_mut();
        let result = change(&mut inner.fight);
        if inner.collect_events() {
            inner.sync_token();
            // At once, as the caller of `reset` may go on to put the body somewhere else.
            if let Some(place) = inner.placed.take().filter(|_| self.body.is_instance_valid()) {
                drop(inner);
                self.set_down(place);
            }
        }
        result
    }

    /// A body that a script has already put somewhere stays there.
    fn set_down(&self, place: DVec3) {
        if let Some(mut mover) =
            self.mover.try_borrow_mut().ok().filter(|it| it.is_where_it_was_put(self.view()))
        {
            mover.put(self.view(), place);
            self.place.set(self.body.place());
            self.node().reset_physics_interpolation();
        }
    }

    /// Logs a caller's mistake.
    fn refuse(&self, method: &str, why: impl Display) {
        if self.body.is_instance_valid() {
            godot_error!("{}.{method}: {why}.", self.body.get_name());
        }
    }

    /// Logs a designer's mistake, unless it has been logged before.
    fn warn_once(&self, message: String) {
        let Inner { logged, membership, .. } = &mut *self.inner.borrow_mut();
        // A thousand enemies that share a faulty resource make one mistake.
        let is_news_to_all = || membership.as_ref().is_none_or(|it| it.crowd.is_news(&message));
        if logged.insert(message.clone()) && is_news_to_all() {
            godot_warn!("{message}");
        }
    }
}

/// The generator's seed for a `random_seed` property. 0 picks one, without drawing from the
/// game's own generator.
fn seed(random_seed: i64) -> u64 {
    if random_seed == 0 { RandomNumberGenerator::new_gd().get_seed() } else { random_seed as u64 }
}

/// Marks a stretch of code that game code must not re-enter.
#[derive(Default)]
struct Latch(Cell<bool>);

struct Held<'a>(&'a Latch);

impl Latch {
    fn hold(&self) -> Option<Held<'_>> {
        (!self.0.replace(true)).then(|| Held(self))
    }

    fn is_held(&self) -> bool {
        self.0.get()
    }
}

impl Drop for Held<'_> {
    fn drop(&mut self) {
        self.0.0.set(false);
    }
}
