//! Keeps the fight up to date with edits to the node, its children and its resources.

use std::rc::Rc;

use godot::prelude::*;

use super::{Driver, Inner, seed};
use crate::animation::Writer;
use crate::engine::dimension::Spatial;
use crate::scan::Scan;

impl Driver {
    /// Notes that the node's properties or children have changed.
    pub fn mark_stale(&self) {
        self.stale.set(true);
        self.wake();
    }

    /// Changes one of the fighter's traits, given in the node's own units.
    pub fn edit_traits(&self, _edit: impl FnOnce(&mut bosskit_core::spec::Traits)) {
        self.mark_stale();
    }

    /// Brings the fight up to date with any edit to the node or its resources.
    pub fn refresh(&self) {
        if self.body.is_instance_valid() {
            self.heed_edits();
            self.heed_array_edits();
        }
    }

    pub(super) fn heed_edits(&self) {
        let place = self.body.place();
        self.place.set(place);
        let is_edited = || {
            let Inner { watch, setup, .. } = &*self.inner.borrow();
            watch.heard_an_edit() || !setup.fits(&self.body, place)
        };
        if self.stale.get() || is_edited() {
            self.rescan();
        }
    }

    /// Arrays announce no edit, and searching them for one takes time.
    pub(super) fn heed_array_edits(&self) {
        if self.inner.borrow().watch.finds_an_array_edited() {
            self.rescan();
        }
    }

    pub(super) fn rescan(&self) {
        let before = self.setup();
        let Some(Scan { definition, problems, mut setup, watch, .. }) = self.scan(self.target())
        else {
            return;
        };
        if setup.collision == before.collision {
            self.wake()
        } else {
            self.stir()
        }
        // A swing may outlive the edit that dropped its hitbox.
        for (path, hitbox) in before.hitboxes.iter().filter(|_| self.fight().is_swinging()) {
            setup.hitboxes.entry(path.clone()).or_insert(*hitbox);
        }
        self.with_look(|look| look.refit(&self.node(), &setup));
        let random_seed = setup.settings.random_seed;
        self.stale.set(false);
        let mut inner = self.inner.borrow_mut();
        let watch = watch.succeeding(&inner.watch);
        (inner.setup, inner.watch) = (Rc::new(setup), watch);
        inner.problems = problems.iter().map(ToString::to_string).collect();
        inner.target.forget_path();
        inner.fight.retune(definition);
        if random_seed != before.settings.random_seed {
            inner.fight.reseed(seed(random_seed));
        }
        inner.collect_events();
        inner.sync_token();
    }

    /// The validator's messages for the node as it is now.
    pub fn problems(&self) -> PackedStringArray {
        let problems = self.review().map(|scan| scan.problems).unwrap_or_default();
        problems.iter().map(|problem| GString::from(&problem.to_string())).collect()
    }

    /// A fresh scan against the target that it has, or would have.
    pub fn review(&self) -> Option<Scan> {
        self.scan(self.target().or_else(|| self.default_target()))
    }

    /// A fresh scan, for the lab. It has a player of its own, so this leaves the target out.
    pub fn inspect(&self) -> Option<Scan> {
        self.scan(None)
    }

    /// Scans the nodes as they were authored. There is no telling that while the look is
    /// half-way through a change.
    fn scan(&self, target: Option<Spatial>) -> Option<Scan> {
        self.with_look(|look| {
            let shown = look.lift();
            let form = self.fight().shown_phase().form.clone();
            let authored = (self.authored)();
            let scan = Scan::take(&self.body, authored, target.as_ref(), form, self.setup().arena);
            look.show(shown, Writer::Script);
            scan
        })
    }
}
