//! Finds a fighter's default target in the scene, and measures it. The core decides when to switch.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use bosskit_core::fight::{PossibleTarget, TargetInfo};
use bosskit_core::math::{Bounds, Extent};
use bosskit_core::spec::TargetFacts;
use bosskit_core::world::ReceiverId;
use glam::DVec3;
use godot::classes::Engine;
use godot::prelude::*;

use crate::actor::{Actor, node_of, receiver_id};
use crate::components::as_fighter;
use crate::crowd::Group;
use crate::engine::dimension::{Body, Collider, Solid, Spatial};
use crate::engine::physics::{WallFinder, shapes};
use crate::scan::{misspelt_group, target_facts};

/// The physics frames between two looks for a player in a group that is spelt almost right.
const GROUP_CHECK_PERIOD: u64 = 120;
/// In a group with more members than this, a fighter considers only its target and the nearest.
const SMALL_GROUP: usize = 8;
/// The most members of such a group that it tries to see.
const MOST_LOOKS: u32 = 8;

/// Who is stepping the fight.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stepper {
    /// The engine, once in each physics frame.
    Engine,
    /// A script, which may have changed anything just before, and may step again at once.
    Script,
}

#[derive(Default)]
pub struct TargetFinder {
    /// The target that was found at `target_path`, which need not be looked up while it lasts.
    by_path: Cell<Option<ReceiverId>>,
    measured: Cell<Option<Measured>>,
    /// The last [`GROUP_CHECK_PERIOD`] in which it has looked, counted from the start of the game.
    checked_period: Cell<Option<u64>>,
    sight: RefCell<Option<WallFinder>>,
    /// From the fighter's origin to its middle.
    eye: Cell<Option<DVec3>>,
}

#[derive(Clone, Copy)]
struct Measured {
    id: InstanceId,
    extent: Extent,
    /// Whether either body stops the other.
    is_solid: bool,
}

impl TargetFinder {
    /// The default target for this tick. The current one must have been checked since game code last ran.
    pub fn find(&self, actor: &Actor, stepper: Stepper) -> Option<ReceiverId> {
        let (current, setup) = (actor.fight().target(), actor.setup());
        let is_only_member = || match &group(actor, stepper).members[..] {
            [] => current.is_none(),
            [only] => current == Some(receiver_id(only.id())),
            _ => false,
        };
        let is_at_path = current.is_some()
            && current == self.by_path.get()
            && !actor.fight().definition().hooks.choose_target;
        if is_at_path || (setup.settings.target_path.is_empty() && is_only_member()) {
            return current;
        }
        self.by_path.set(named_target(actor).map(|it| receiver_id(it.id())));
        actor.fight().choose_target(self.by_path.get(), || self.possible_targets(actor, stepper))
    }

    /// Whether a player has been spawned into a group that is spelt almost right. Nothing announces that.
    pub fn finds_a_misspelt_group(&self, actor: &Actor) -> bool {
        let setup = actor.setup.borrow();
        let is_due = || {
            let period = Engine::singleton().get_physics_frames() / GROUP_CHECK_PERIOD;
            self.checked_period.replace(Some(period)).is_some_and(|last| last != period)
        };
        actor.fight().target().is_none()
            && setup.settings.target_path.is_empty()
            && !setup.knows_of_misspelt_group
            && is_due()
            && misspelt_group(&actor.body, &setup.settings.target_group).is_some()
    }

    /// Forgets what it knew, as after a scan.
    pub fn forget(&self) {
        self.by_path.take();
        self.measured.take();
        self.eye.take();
    }

    /// Measures a new target, and returns what the validator has to know about it.
    pub fn measure(&self, actor: &Actor) -> Option<TargetFacts> {
        let target = actor
            .target()
            .filter(|it| self.measured.get().is_none_or(|last| last.id != it.id()))?;
        let facts = target_facts(&actor.body, &target, actor.view());
        let is_stopped =
            |other: Solid| Collider::mask(&other.up()) & actor.setup().collision.layers != 0;
        let is_solid = facts.solid || Solid::of(target.node()).is_some_and(is_stopped);
        self.measured.set(Some(Measured { id: target.id(), extent: facts.extent, is_solid }));
        Some(facts)
    }

    /// The target must have been checked since game code last ran.
    pub fn observe(&self, actor: &Actor) -> Option<TargetInfo> {
        let (target, measured) = (actor.last_target(), self.measured.get());
        let target = target.as_ref()?;
        // A pool may park a player at infinity.
        let position = Some(target.position(actor.view())).filter(|it| it.is_finite())?;
        let (extent, solid) = measured.map(|it| (it.extent, it.is_solid)).unwrap_or_default();
        Some(TargetInfo { position, extent, hidden: self.is_hidden(actor, target), solid })
    }

    fn possible_targets(&self, actor: &Actor, stepper: Stepper) -> Vec<PossibleTarget> {
        let (group, view) = (group(actor, stepper), actor.view());
        let (members, origin) = (&group.members, actor.body.position(view));
        let describe = |member: &Spatial| {
            let distance = member.position(view).distance(origin);
            // A lone member has no rival, which saves a ray.
            let is_noticeable = members.len() == 1
                || actor.fight().could_notice(distance, || self.is_hidden(actor, member));
            PossibleTarget { id: receiver_id(member.id()), distance, is_noticeable }
        };
        if members.len() <= SMALL_GROUP || stepper == Stepper::Script {
            return members.iter().filter(|it| actor.may_target(it)).map(describe).collect();
        }
        let (places, looks) = (group.places(view), Cell::new(0));
        let may_target = |index: usize| actor.may_target(&members[index]);
        let is_seen = |index: usize| {
            may_target(index)
                && looks.replace(looks.get() + 1) < MOST_LOOKS
                && !self.is_hidden(actor, &members[index])
        };
        let radius = Some(actor.fight().notice_radius())
            .filter(|it| it.is_finite() && actor.fight().traits().line_of_sight);
        let seen = radius.and_then(|it| places.nearest(origin, it, is_seen));
        let nearest = seen.or_else(|| places.nearest(origin, f64::INFINITY, may_target));
        let name = &actor.setup.borrow().settings.target_group;
        let current = actor.target().filter(|it| it.is_in_group(name));
        current.iter().chain(nearest.map(|it| &members[it])).map(describe).collect()
    }

    /// Whether a wall hides `target`, as far as that matters to the fight.
    fn is_hidden(&self, actor: &Actor, target: &Spatial) -> bool {
        if !actor.fight().traits().line_of_sight {
            return false;
        }
        let (body, view, mut sight) = (&actor.body, actor.view(), self.sight.borrow_mut());
        let eye = self.eye.get().unwrap_or_else(|| shapes::middle(&body.up(), view));
        self.eye.set(Some(eye));
        let middle = match &*actor.membership.borrow() {
            Some(it) => it.crowd.middle_of(target, view),
            None => shapes::middle(target, view),
        };
        let mask = actor.setup.borrow().settings.sight_mask;
        *sight = WallFinder::reusing(sight.take(), body, Some(target), mask, view);
        let [from, to] = [body.position(view) + eye, target.position(view) + middle];
        sight.as_mut().is_some_and(|it| it.cast_attack(from, to).is_some())
    }
}

/// The target that the fighter would have if no script chose one.
pub fn default_target(actor: &Actor) -> Option<Spatial> {
    let named = actor.body.is_inside_tree().then(|| named_target(actor))?;
    let group = || TargetFinder::default().possible_targets(actor, Stepper::Script);
    Spatial::of(node_of(actor.fight().choose_target(named.map(|it| receiver_id(it.id())), group)?)?)
}

pub fn named_target(actor: &Actor) -> Option<Spatial> {
    let path = &actor.setup.borrow().settings.target_path;
    let named = (!path.is_empty()).then(|| actor.body.get_node_or_null(path))?;
    Spatial::among(named).find(|node| actor.may_target(node))
}

/// The box around `character`, if it is a player or a fighter. Any other character may be a platform.
pub fn bounds_if_in_the_fight(actor: &Actor, character: Body) -> Option<Bounds> {
    let group = &actor.setup.borrow().settings.target_group;
    let is_in_the_fight = actor.fight().target() == Some(receiver_id(character.id()))
        || (!group.is_empty() && character.is_in_group(group))
        || as_fighter(character.node()).is_some();
    (is_in_the_fight && character.is_inside_tree())
        .then(|| shapes::global_bounds(&character.up(), actor.view()))?
}

/// The members of `target_group`. The engine's steps share one list for each frame.
fn group(actor: &Actor, stepper: Stepper) -> Rc<Group> {
    let group = &actor.setup.borrow().settings.target_group;
    match actor.membership.borrow().as_ref().filter(|_| stepper == Stepper::Engine) {
        Some(membership) => membership.crowd.group(group),
        None => Group::list(&actor.body.get_tree(), actor.body.world(), group),
    }
}
