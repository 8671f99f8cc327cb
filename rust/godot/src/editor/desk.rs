//! What the designer is working on: one fighter, and a phase and an attack of it. Every view reads
//! this, and draws itself again when the revision changes.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use bosskit_core::definition::Occasion;
use bosskit_core::spec::AttackIndex;
use godot::classes::ProjectSettings;
use godot::prelude::*;

use super::subject::Subject;
use super::widgets::editor;
use crate::engine::Watch;
use crate::engine::dimension::Body;
use crate::engine::node_ref::lineage;
use crate::nodes::{driver_of, fighters_below};

/// Seconds between scans. A shape that is being dragged, for one, announces no change.
const SURVEY_INTERVAL: f64 = 0.5;

/// An attack as it comes about in one phase.
pub type Move = (usize, AttackIndex, Occasion);

#[derive(Default)]
pub struct Desk {
    subject: RefCell<Option<Rc<Subject>>>,
    slot: Cell<usize>,
    /// By its resource, because an edit may renumber the attacks.
    attack: Cell<Option<(InstanceId, Option<Occasion>)>>,
    scene: Cell<Option<InstanceId>>,
    inspected: Cell<Option<InstanceId>>,
    /// Hears of each step of the history, selection and change to the project's settings.
    watch: RefCell<Watch>,
    age: Cell<f64>,
    revision: Cell<u64>,
}

impl Desk {
    /// Catches up with the editor, `delta` seconds on.
    pub fn update(&self, delta: f64) {
        let (root, before) = (editor().get_edited_scene_root(), self.subject());
        let scene = root.as_ref().map(Gd::instance_id);
        let is_edited = |Subject { scan, .. }: &Subject| {
            scan.watch.heard_an_edit() || scan.watch.finds_an_array_edited()
        };
        let has_news = self.scene.replace(scene) != scene
            || self.watch.borrow().heard_an_edit()
            || self.subject.borrow().is_some() != before.is_some()
            || before.as_deref().is_some_and(is_edited);
        self.age.set(self.age.get() + delta);
        if has_news || (before.is_some() && self.age.get() >= SURVEY_INTERVAL) {
            self.age.set(0.0);
            self.watch.replace(watch_editor());
            let fighter = root.and_then(|root| fighter_in(&root, before.as_deref()));
            self.take(fighter.and_then(Subject::of), before.as_deref(), has_news);
        }
        self.follow_inspector();
    }

    pub fn revision(&self) -> u64 {
        self.revision.get()
    }

    /// Has every view draw itself again.
    pub fn revise(&self) {
        self.revision.set(self.revision() + 1);
    }

    pub fn subject(&self) -> Option<Rc<Subject>> {
        let is_on_show =
            |it: &Rc<Subject>| it.fighter.is_instance_valid() && it.fighter.is_inside_tree();
        self.subject.borrow().clone().filter(is_on_show)
    }

    /// The slot of the phase that is picked.
    pub fn slot(&self, subject: &Subject) -> usize {
        subject.def().phase(self.slot.get()).slot
    }

    /// The attack that is picked, or else the first of the phase.
    pub fn picked(&self, subject: &Subject) -> Option<Move> {
        let slot = self.slot(subject);
        let moves = subject.def().repertoire(subject.def().phase(slot));
        let is_picked = |(index, occasion): &&(AttackIndex, Occasion)| {
            self.attack.get().is_some_and(|(id, wanted)| {
                subject.attack(*index).instance_id() == id
                    && wanted.is_none_or(|it| it == *occasion)
            })
        };
        let (index, occasion) = moves.iter().find(is_picked).or(moves.first())?;
        Some((slot, *index, *occasion))
    }

    pub fn pick_phase(&self, slot: usize) {
        self.slot.set(slot);
        self.revise();
    }

    pub fn pick_attack(&self, attack: &Gd<Object>, occasion: Option<Occasion>) {
        self.attack.set(Some((attack.instance_id(), occasion)));
        self.revise();
    }

    fn take(&self, subject: Option<Subject>, before: Option<&Subject>, has_news: bool) {
        let kept = subject.as_ref().zip(before).filter(|(now, then)| now.fighter == then.fighter);
        if kept.is_none() {
            self.slot.set(0);
        }
        let warns_alike = kept.is_some_and(|(now, then)| now.scan.problems == then.scan.problems);
        if has_news || !warns_alike || kept.is_some_and(|(now, then)| now.def() != then.def()) {
            self.revise();
        }
        if let Some(subject) = subject.as_ref().filter(|_| !warns_alike) {
            subject.fighter.clone().update_configuration_warnings();
        }
        self.subject.replace(subject.map(Rc::new));
    }

    /// Picks the phase or the attack that the inspector has just opened.
    fn follow_inspector(&self) {
        let object = editor().get_inspector().and_then(|it| it.get_edited_object());
        let id = object.as_ref().map(Gd::instance_id);
        let is_new = self.inspected.replace(id) != id;
        let resource = object.filter(|it| is_new && it.is_class("Resource"));
        let Some((resource, subject)) = resource.zip(self.subject()) else { return };
        let makes_it = |slot: &usize| {
            let moves = subject.def().repertoire(subject.def().phase(*slot));
            moves.iter().any(|(index, _)| subject.attack(*index) == resource)
        };
        let slots = || {
            let all = subject.def().phases().iter().map(|phase| phase.slot);
            std::iter::once(self.slot(&subject)).chain(all)
        };
        if let Some(slot) = slots().find(|slot| subject.phase(*slot) == resource) {
            self.pick_phase(slot);
        } else if let Some(slot) = slots().find(makes_it) {
            self.pick_phase(slot);
            if self.attack.get().map(|(picked, _)| picked) != id {
                self.pick_attack(&resource, None);
            }
        }
    }
}

pub fn selected_nodes() -> Vec<Gd<Node>> {
    let selection = editor().get_selection();
    selection.map(|it| it.get_selected_nodes().iter_shared().collect()).unwrap_or_default()
}

fn watch_editor() -> Watch {
    let mut watch = Watch::default();
    if let (Some(history), Some(selection)) =
        (editor().get_editor_undo_redo(), editor().get_selection())
    {
        watch.signal(&history, "history_changed");
        watch.signal(&history, "version_changed");
        watch.signal(&selection, "selection_changed");
    }
    watch.signal(&ProjectSettings::singleton(), "settings_changed");
    watch
}

/// The fighter that is selected or holds the selection; else the one so far; else the scene's first.
/// One deep inside an instance is left out, as the scene would not save an edit to it.
fn fighter_in(root: &Gd<Node>, before: Option<&Subject>) -> Option<Body> {
    let is_saved = |node: &Gd<Node>| {
        let is_editable = |owner| owner == *root || root.is_editable_instance(&owner);
        node == root || (root.is_ancestor_of(node) && node.get_owner().is_some_and(is_editable))
    };
    let selected = selected_nodes().into_iter().flat_map(lineage);
    let candidates = selected
        .chain(before.map(|it| it.fighter.node()))
        .chain([root.clone()])
        .chain(std::iter::once_with(|| fighters_below(root)).flatten());
    Body::among(candidates.filter(|node| driver_of(node.clone()).is_some() && is_saved(node)))
        .next()
}
