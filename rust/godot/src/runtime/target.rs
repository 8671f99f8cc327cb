//! Finds, keeps and loses the target.
//!
//! The target here is whoever the fighter would go for. Scripts are told of it only while the
//! fighter is aware of it, and then it is called the quarry.

use bosskit_core::fight::State;
use godot::classes::Engine;
use godot::prelude::*;

use super::notices::Notice;
use super::tick::Stepper;
use super::{Driver, Inner};
use crate::engine::convert::sname;
use crate::engine::dimension::Spatial;
use crate::engine::node_ref::NodeRef;
use crate::engine::physics::shapes;
use crate::runtime::crowd::{Members, members_of};
use crate::scan::misspelt_group;

/// Physics frames between two looks for a player in a group that is spelt almost right.
const GROUP_CHECK_PERIOD: u64 = 120;

#[derive(Default)]
pub struct Target {
    /// It may have been freed.
    node: Option<Spatial>,
    /// A script set it, so it stays until it is lost.
    pinned: bool,
    /// It was found at `target_path`, which need not be looked up while it lasts.
    by_path: bool,
    /// The quarry that listeners were last told of.
    announced: Option<InstanceId>,
    /// The last layers that a target was on, for a swing that outlives its target.
    layers: u32,
}

impl Target {
    pub fn id(&self) -> Option<InstanceId> {
        self.node.as_ref().map(Spatial::id)
    }

    pub fn node(&self) -> Option<&Spatial> {
        self.node.as_ref()
    }

    pub fn layers(&self) -> u32 {
        self.layers
    }

    pub fn forget_path(&mut self) {
        self.by_path = false;
    }

    pub fn is_pinned(&self) -> bool {
        self.pinned
    }
}

impl Driver {
    /// The target, unless it has gone since the last tick.
    pub(super) fn target(&self) -> Option<Spatial> {
        self.inner.borrow().target.node.as_ref().filter(|node| self.may_target(node)).cloned()
    }

    /// The target, if the fighter is after it.
    pub fn quarry(&self) -> Option<Spatial> {
        self.target().filter(|_| self.is_after_target())
    }

    /// Holds on to `target`. `None` goes back to searching.
    pub fn pin_target(&self, target: Option<Spatial>) {
        self.inner.borrow_mut().target.pinned = target.is_some();
        self.inner.borrow_mut().target.forget_path();
        self.switch_target(target);
        self.announce_target();
        self.settle(0.0);
    }

    /// Takes up the target of a snapshot, as one that listeners already know of.
    pub(super) fn restore_target(&self, target: Option<Spatial>, is_pinned: bool) {
        self.switch_target(target);
        let has_started = self.fight().has_started();
        let Inner { fight, target, .. } = &mut *self.inner.borrow_mut();
        (target.pinned, target.by_path) = (is_pinned && target.node.is_some(), false);
        target.announced =
            target.id().filter(|_| has_started && (target.pinned || fight.is_aware()));
    }

    /// Has the next tick announce a target as the first did. One that a script set is kept.
    pub(super) fn forget_target(&self) {
        let target = &mut self.inner.borrow_mut().target;
        target.node = target.node.take().filter(|_| target.pinned);
        (target.by_path, target.announced) = (false, None);
    }

    /// The node at `target_path`, or else a member of `target_group`.
    pub fn default_target(&self) -> Option<Spatial> {
        if !self.body.is_inside_tree() {
            return None;
        }
        self.named_target().or_else(|| self.choose_among(&self.group(Stepper::Script)))
    }

    pub(super) fn named_target(&self) -> Option<Spatial> {
        let path = &self.inner.borrow().setup.settings.target_path;
        let named = (!path.is_empty()).then(|| self.body.get_node_or_null(path))?;
        Spatial::among(named).find(|node| self.may_target(node))
    }

    /// Lets go of a target that was freed or has left the tree.
    pub(super) fn drop_lost_target(&self) {
        let target = &mut self.inner.borrow_mut().target;
        if target.node.take_if(|node| !self.may_target(node)).is_some() {
            (target.pinned, target.by_path) = (false, false);
        }
    }

    /// During a swing the target can be lost, but not replaced.
    pub(super) fn retarget(&self, stepper: Stepper) {
        self.drop_lost_target();
        self.look_for_misspelt_group();
        if self.is_target_settled(stepper) {
            return;
        }
        let mut chosen = None;
        if self.setup().hooks.choose_target {
            let answer = self.call_hook(sname!("_choose_target"), &[]);
            if !self.is_live() || self.inner.borrow().target.pinned {
                return;
            }
            let wanted = format!("a Node{} or null", self.view().plane().suffix());
            let fits = |it: &Variant| {
                Spatial::of(it.try_to::<Gd<Node>>().ok()?)
                    .filter(|it| it.is_3d() == self.body.is_3d())
            };
            chosen = answer.and_then(|it| self.answer_as("_choose_target", &wanted, it, fits));
        }
        let chosen = chosen.filter(|target| self.may_target(target));
        let named = chosen.is_none().then(|| self.named_target()).flatten();
        let by_path = named.is_some();
        self.switch_target(chosen.or(named).or_else(|| self.choose_among(&self.group(stepper))));
        self.inner.borrow_mut().target.by_path = by_path;
    }

    /// A player who is spawned into the wrong group changes nothing that would start a scan.
    fn look_for_misspelt_group(&self) {
        let Inner { setup, target, .. } = &*self.inner.borrow();
        let is_due = || Engine::singleton().get_physics_frames().is_multiple_of(GROUP_CHECK_PERIOD);
        let searches = target.node.is_none() && setup.settings.target_path.is_empty();
        if searches && !setup.knows_of_misspelt_group && is_due() {
            let found = misspelt_group(&self.body, &setup.settings.target_group);
            self.stale.set(self.stale.get() || found.is_some());
        }
    }

    /// Whether a search could find no other target than the one that it has.
    fn is_target_settled(&self, stepper: Stepper) -> bool {
        let Inner { fight, setup, target, .. } = &*self.inner.borrow();
        let is_only_member = || match &*self.group(stepper) {
            [] => target.node.is_none(),
            [only] => target.id() == Some(only.id()),
            _ => false,
        };
        let is_default =
            || target.by_path || (setup.settings.target_path.is_empty() && is_only_member());
        fight.is_swinging()
            || fight.state() == State::Dead
            || target.pinned
            || (!setup.hooks.choose_target && is_default())
    }

    /// The members of `target_group`. The engine's steps share one list for each frame.
    fn group(&self, stepper: Stepper) -> Members {
        let Inner { setup, membership, .. } = &*self.inner.borrow();
        match membership.as_ref().filter(|_| stepper == Stepper::Engine) {
            Some(membership) => membership.crowd.group(&setup.settings.target_group),
            None => {
                members_of(&self.body.get_tree(), self.body.world(), &setup.settings.target_group)
            }
        }
    }

    /// Queues a notice if the quarry is not the one last told of.
    pub(super) fn announce_target(&self) {
        let quarry = self.inner.borrow().target.id().filter(|_| self.is_after_target());
        if std::mem::replace(&mut self.inner.borrow_mut().target.announced, quarry) != quarry {
            self.notify(Notice::TargetChanged(self.quarry().map(|it| NodeRef::new(&it.node()))));
        }
    }

    fn is_after_target(&self) -> bool {
        self.inner.borrow().target.pinned || self.fight().is_aware()
    }

    fn choose_among(&self, members: &[Spatial]) -> Option<Spatial> {
        let mut usable = members.iter().filter(|member| self.may_target(member));
        if members.len() <= 1 {
            return usable.next().cloned();
        }
        let (position, radius) = (self.body.position(self.view()), self.fight().notice_radius());
        let prospects = usable.map(|member| {
            let distance = member.position(self.view()).distance(position);
            (member, distance, radius.is_finite() && (distance > radius || self.is_hidden(member)))
        });
        let targeting = self.setup().settings.targeting;
        targeting.choose(self.quarry().as_ref().as_ref(), prospects).cloned()
    }

    fn switch_target(&self, target: Option<Spatial>) {
        if self.inner.borrow().target.id() == target.as_ref().map(Spatial::id) {
            return;
        }
        // Measuring a target takes a scan, which losing one and finding it again can do without.
        let is_measured = target.as_ref().is_none_or(|it| self.setup().target == Some(it.to_ref()));
        let (held, layers) =
            (&mut self.inner.borrow_mut().target, target.as_ref().and_then(shapes::main_layers));
        (held.node, held.layers) = (target, layers.unwrap_or(held.layers));
        self.stale.set(self.stale.get() || !is_measured);
    }

    fn may_target(&self, node: &Spatial) -> bool {
        // Two scenes that are being built may meet before either is in the tree.
        node.is_instance_valid()
            && (node.is_inside_tree() || !self.body.is_inside_tree())
            && node.is_3d() == self.body.is_3d()
            && !node.is_queued_for_deletion()
            && node.id() != self.body.id()
    }
}
