//! Notices edits to a fighter's node, children and resources, and says how much each one changes.

use std::cell::{Cell, RefCell};

use bosskit_core::Problem;
use bosskit_core::compile::check_target;
use bosskit_core::math::Bounds;
use bosskit_core::spec::{TargetFacts, Traits};
use godot::classes::Engine;
use godot::obj::Singleton;

use crate::actor::Actor;
use crate::crowd::Membership;
use crate::engine::physics::Polled;
use crate::scan::{Children, Role, Scan};

/// The physics frames between two measurements of the shapes, while a script keeps making small changes.
const DOUBT_PERIOD: u64 = 30;

/// What is out of date.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Pending {
    pub scan: bool,
    pub children: bool,
    /// Shapes announce no edit, so they are measured whenever a script changes anything else.
    pub shapes: bool,
    pub target: bool,
}

#[derive(Default)]
pub struct Edits {
    pending: Cell<Pending>,
    /// The last scan, so that a small change does not need another.
    scanned: RefCell<Option<Scan>>,
    children: RefCell<Children>,
    shape_sizes: RefCell<Vec<Bounds>>,
    /// Whether a small change may have come with one to the shapes, and the frame from which to look for that.
    doubts_shapes: Cell<bool>,
    next_doubt: Cell<u64>,
    /// The crowd's frame in which to read an edited resource.
    scan_turn: Cell<Option<u64>>,
    /// The problems that no tick has logged yet.
    unlogged: RefCell<Vec<Problem>>,
    last_logged: RefCell<Vec<Problem>>,
}

impl Edits {
    pub fn new() -> Self {
        Self { pending: Cell::new(Pending { scan: true, ..Pending::default() }), ..Self::default() }
    }

    pub fn pending(&self) -> Pending {
        self.pending.get()
    }

    pub fn is_anything_pending(&self) -> bool {
        self.pending() != Pending::default()
    }

    pub fn note(&self, note: impl FnOnce(&mut Pending)) {
        let mut pending = self.pending();
        note(&mut pending);
        self.pending.set(pending);
    }

    /// Has the shapes measured soon.
    pub fn doubt_shapes(&self) {
        self.doubts_shapes.set(true);
    }

    /// Has the shapes measured if they are in doubt, unless that has lately been done.
    pub fn settle_doubts(&self) {
        let now = self.doubts_shapes.get().then(|| Engine::singleton().get_physics_frames());
        if let Some(now) = now.filter(|it| *it >= self.next_doubt.get()) {
            self.doubts_shapes.set(false);
            self.next_doubt.set(now + DOUBT_PERIOD);
            self.note(|it| it.shapes = true);
        }
    }

    pub fn is_a_resource_edited(&self) -> bool {
        self.scanned.borrow().as_ref().is_some_and(|it| it.watch.was_edited())
    }

    /// Whether the fighter has to be scanned again, going by what is quick to check. One that `may_wait`
    /// takes turns with the others of its crowd.
    pub fn needs_scan(&self, actor: &Actor, body: &Polled, may_wait: bool) -> bool {
        self.pending().scan
            || (self.is_a_resource_edited() && !(may_wait && self.waits_for_its_turn(actor)))
            || !actor.setup.borrow().fits(body)
    }

    /// A thousand fighters that share a resource would take many frames' time to read it at once.
    fn waits_for_its_turn(&self, actor: &Actor) -> bool {
        let membership = actor.membership.borrow();
        membership.as_ref().filter(|it| it.crowd.is_large()).is_some_and(
            |Membership { crowd, .. }| {
                let turn = self.scan_turn.get().unwrap_or_else(|| crowd.book_scan());
                self.scan_turn.set(Some(turn));
                crowd.frame() < turn
            },
        )
    }

    /// Arrays announce no edit, and searching them for one takes time.
    pub fn has_silent_change(&self) -> bool {
        self.scanned.borrow().as_ref().is_some_and(|it| it.watch.has_silent_change())
    }

    /// Measures the shapes, and returns whether they have changed.
    pub fn measure_shapes(&self, actor: &Actor) -> bool {
        self.note(|it| it.shapes = false);
        let sizes = actor.setup.borrow().shape_sizes(&actor.body);
        self.shape_sizes.replace(sizes) != *self.shape_sizes.borrow()
    }

    /// The most that the children have changed since the last look.
    pub fn look_at_children(&self, actor: &Actor) -> Role {
        self.note(|it| it.children = false);
        let Some(Scan { spec, .. }) = &*self.scanned.borrow() else { return Role::Scanned };
        self.children.borrow_mut().update(&actor.body, spec, &actor.setup().settings)
    }

    /// Applies `edit` to the traits, and returns them in the core's pixels.
    pub fn edit_traits(&self, actor: &Actor, edit: impl FnOnce(&mut Traits)) -> Option<Traits> {
        let mut scanned = self.scanned.borrow_mut();
        let traits = &mut scanned.as_mut()?.traits;
        edit(traits);
        Some(traits.scaled(actor.view().property_unit()))
    }

    /// Takes a new scan as the one to compare with.
    pub fn note_scan(&self, actor: &Actor, mut scan: Scan) {
        if let Some(earlier) = self.scanned.take() {
            scan.watch = scan.watch.replacing(&earlier.watch);
        }
        self.children.borrow_mut().refresh(&actor.body, &scan.spec, &actor.setup().settings);
        self.measure_shapes(actor);
        self.unlogged.replace(scan.problems.clone());
        self.scanned.replace(Some(scan));
        self.pending.take();
        self.scan_turn.take();
    }

    /// Checks the scanned fighter against a new `target`.
    pub fn note_target(&self, actor: &Actor, target: &TargetFacts) {
        if let Some(Scan { spec, scene, problems, .. }) = &*self.scanned.borrow() {
            let problems = check_target(problems, spec, scene, actor.fight().definition(), target);
            self.unlogged.replace(problems);
        }
    }

    /// A problem that lasts while a script keeps changing its numbers is logged only once.
    pub fn log_problems(&self, actor: &Actor) {
        if !self.unlogged.borrow().is_empty() && actor.body.is_instance_valid() {
            let (problems, earlier) = (self.unlogged.take(), self.last_logged.take());
            for problem in problems.iter().filter(|it| !earlier.iter().any(|old| old.is_like(it))) {
                actor.warn_once(problem.to_string());
            }
            self.last_logged.replace(problems);
        }
    }
}
