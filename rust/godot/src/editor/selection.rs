//! The fighter, phase and attack that the designer is editing. Every view reads the selection, and
//! redraws when its revision changes.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use bosskit_core::definition::Occasion;
use bosskit_core::spec::AttackIndex;
use godot::classes::ProjectSettings;
use godot::prelude::*;

use super::edited_fighter::EditedFighter;
use super::widgets::editor;
use crate::engine::Watch;
use crate::engine::dimension::Body;
use crate::engine::node_ref::self_and_ancestors;
use crate::runtime::{driver_of, fighters_below};

/// Seconds between scans. Some edits, such as dragging a shape, emit no signal.
const SCAN_INTERVAL: f64 = 0.5;

/// A phase's slot, one of its attacks, and how that attack starts.
pub type PhaseAttack = (usize, AttackIndex, Occasion);

#[derive(Default)]
pub struct Selection {
    edited: RefCell<Option<Rc<EditedFighter>>>,
    slot: Cell<usize>,
    /// The attack is remembered by its resource, because an edit may renumber the attacks.
    attack: Cell<Option<(InstanceId, Option<Occasion>)>>,
    scene: Cell<Option<InstanceId>>,
    inspected: Cell<Option<InstanceId>>,
    /// Detects undo steps, and changes to the node selection or the project settings.
    watch: RefCell<Watch>,
    age: Cell<f64>,
    revision: Cell<u64>,
}

impl Selection {
    /// Rescans the fighter if anything has changed. `delta` is the seconds since the last call.
    pub fn update(&self, delta: f64) {
        let (root, before) = (editor().get_edited_scene_root(), self.edited());
        let scene = root.as_ref().map(Gd::instance_id);
        let is_edited = |EditedFighter { scan, .. }: &EditedFighter| {
            scan.watch.was_edited() || scan.watch.has_silent_change()
        };
        let has_changed = self.scene.replace(scene) != scene
            || self.watch.borrow().was_edited()
            || self.edited.borrow().is_some() != before.is_some()
            || before.as_deref().is_some_and(is_edited);
        self.age.set(self.age.get() + delta);
        if has_changed || (before.is_some() && self.age.get() >= SCAN_INTERVAL) {
            self.age.set(0.0);
            self.watch.replace(watch_editor());
            let fighter = root.and_then(|root| fighter_in(&root, before.as_deref()));
            self.set_edited(fighter.and_then(EditedFighter::of), before.as_deref(), has_changed);
        }
        self.follow_inspector();
    }

    pub fn revision(&self) -> u64 {
        self.revision.get()
    }

    /// Makes every view redraw.
    pub fn mark_changed(&self) {
        self.revision.set(self.revision() + 1);
    }

    pub fn edited(&self) -> Option<Rc<EditedFighter>> {
        let is_in_tree =
            |it: &Rc<EditedFighter>| it.fighter.is_instance_valid() && it.fighter.is_inside_tree();
        self.edited.borrow().clone().filter(is_in_tree)
    }

    pub fn slot(&self, edited: &EditedFighter) -> usize {
        edited.def().phase(self.slot.get()).slot
    }

    /// The selected attack, or else the phase's first.
    pub fn selected_attack(&self, edited: &EditedFighter) -> Option<PhaseAttack> {
        let slot = self.slot(edited);
        let moves = edited.def().moveset(edited.def().phase(slot));
        let is_selected = |(index, occasion): &&(AttackIndex, Occasion)| {
            self.attack.get().is_some_and(|(id, wanted)| {
                edited.attack(*index).instance_id() == id && wanted.is_none_or(|it| it == *occasion)
            })
        };
        let (index, occasion) = moves.iter().find(is_selected).or(moves.first())?;
        Some((slot, *index, *occasion))
    }

    pub fn select_phase(&self, slot: usize) {
        self.slot.set(slot);
        self.mark_changed();
    }

    pub fn select_attack(&self, attack: &Gd<Object>, occasion: Option<Occasion>) {
        self.attack.set(Some((attack.instance_id(), occasion)));
        self.mark_changed();
    }

    fn set_edited(
        &self,
        edited: Option<EditedFighter>,
        before: Option<&EditedFighter>,
        has_changed: bool,
    ) {
        let kept = edited.as_ref().zip(before).filter(|(now, then)| now.fighter == then.fighter);
        if kept.is_none() {
            self.slot.set(0);
        }
        let same_warnings = kept.is_some_and(|(now, then)| now.scan.problems == then.scan.problems);
        if has_changed || !same_warnings || kept.is_some_and(|(now, then)| now.def() != then.def())
        {
            self.mark_changed();
        }
        if let Some(edited) = edited.as_ref().filter(|_| !same_warnings) {
            edited.fighter.clone().update_configuration_warnings();
        }
        self.edited.replace(edited.map(Rc::new));
    }

    /// Selects the phase or attack that the inspector has just opened.
    fn follow_inspector(&self) {
        let object = editor().get_inspector().and_then(|it| it.get_edited_object());
        let id = object.as_ref().map(Gd::instance_id);
        let is_new = self.inspected.replace(id) != id;
        let resource = object.filter(|it| is_new && it.is_class("Resource"));
        let Some((resource, edited)) = resource.zip(self.edited()) else { return };
        let uses_attack = |slot: &usize| {
            let moves = edited.def().moveset(edited.def().phase(*slot));
            moves.iter().any(|(index, _)| edited.attack(*index) == resource)
        };
        let slots = || {
            let all = edited.def().phases().iter().map(|phase| phase.slot);
            std::iter::once(self.slot(&edited)).chain(all)
        };
        if let Some(slot) = slots().find(|slot| edited.phase(*slot) == resource) {
            self.select_phase(slot);
        } else if let Some(slot) = slots().find(uses_attack) {
            self.select_phase(slot);
            if self.attack.get().map(|(picked, _)| picked) != id {
                self.select_attack(&resource, None);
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

/// The fighter that contains the selected node, else the previous one, else the scene's first. A
/// fighter inside a non-editable instance is skipped, as edits to it are not saved.
fn fighter_in(root: &Gd<Node>, before: Option<&EditedFighter>) -> Option<Body> {
    let is_saved = |node: &Gd<Node>| {
        let is_editable = |owner| owner == *root || root.is_editable_instance(&owner);
        node == root || (root.is_ancestor_of(node) && node.get_owner().is_some_and(is_editable))
    };
    let selected = selected_nodes().into_iter().flat_map(self_and_ancestors);
    let candidates = selected
        .chain(before.map(|it| it.fighter.node()))
        .chain([root.clone()])
        .chain(std::iter::once_with(|| fighters_below(root)).flatten());
    Body::among(candidates.filter(|node| driver_of(node.clone()).is_some() && is_saved(node)))
        .next()
}
