//! Brings the fight up to date with edits, at a cost that fits what has changed.

use std::rc::Rc;

use bosskit_core::compile::check_target;
use bosskit_core::spec::Traits;
use godot::prelude::*;

use super::{Driver, seed};
use crate::animation::Writer;
use crate::crowd::Sleeper;
use crate::engine::dimension::Spatial;
use crate::engine::physics::Polled;
use crate::runtime::target::default_target;
use crate::scan::{Role, Scan, default_visuals, target_facts};

impl Driver {
    /// Notes that the node has gained, lost or reordered children.
    pub fn note_children(&self) {
        self.edits.note(|it| it.children = true);
        self.doubt_shapes();
        self.wake();
    }

    /// Changes a trait, in the node's own units. Most traits need no scan.
    pub fn edit_traits(&self, edit: impl FnOnce(&mut Traits)) {
        let traits = self.edits.edit_traits(&self.actor, edit);
        let is_minor =
            traits.is_some_and(|it| it.differs_only_in_multipliers(self.fight().traits()));
        let is_done = traits.is_some_and(|traits| self.actor.fight_mut().set_traits(traits));
        if is_done && is_minor {
            self.doubt_shapes();
        } else {
            self.edits.note(|it| if is_done { it.shapes = true } else { it.scan = true });
            self.wake();
        }
    }

    /// Notes a change that a game may make on every tick. A large crowd looks at the shapes only now and then.
    fn doubt_shapes(&self) {
        if self.actor.is_in_a_large_crowd() {
            self.edits.doubt_shapes();
        } else {
            self.edits.note(|it| it.shapes = true);
            self.wake();
        }
    }

    /// Takes in every edit to the node and its resources.
    pub fn refresh(&self) {
        if self.actor.body.is_instance_valid() {
            self.refresh_quickly(&Polled::of(&self.actor.body));
            self.refresh_arrays();
        }
    }

    /// Takes in every edit but one to an array.
    pub(super) fn refresh_quickly(&self, body: &Polled) {
        let (actor, pending) = (&*self.actor, self.edits.pending());
        actor.placement.set(body.place);
        // A new target may mean a new fight, in another room.
        if self.edits.needs_scan(actor, body, self.is_in_its_turn.get())
            || (pending.target && !actor.setup().is_in_its_arena(&actor.body))
            || ((pending.shapes || pending.target) && self.edits.measure_shapes(actor))
        {
            return self.rescan();
        }
        match pending.children.then(|| self.edits.look_at_children(actor)) {
            Some(Role::Scanned) => return self.rescan(),
            Some(Role::Visual) => self.find_visuals(),
            Some(Role::Unused) | None => {}
        }
        if pending.target {
            self.measure_target();
        }
    }

    pub(super) fn refresh_arrays(&self) {
        if self.edits.has_silent_change() {
            self.rescan();
        }
    }

    pub(super) fn rescan(&self) {
        let (actor, before) = (&*self.actor, self.actor.setup());
        let Some(mut scan) = self.scan() else { return };
        let (mut setup, definition) = (std::mem::take(&mut scan.setup), scan.definition.clone());
        if setup.collision == before.collision {
            self.wake()
        } else {
            self.wake_and_slide()
        }
        if let Ok(mut mover) = self.mover.try_borrow_mut() {
            mover.forget_shapes();
        }
        self.near_walls.take();
        // A swing may outlive the edit that dropped its hitbox.
        for (path, hitbox) in before.hitboxes.iter().filter(|_| self.fight().is_swinging()) {
            setup.hitboxes.entry(path.clone()).or_insert(*hitbox);
        }
        for (path, route) in setup.routes.iter_mut().filter(|_| self.fight().has_started()) {
            before.routes.get(path).inspect(|earlier| route.keep_place_of(earlier));
        }
        self.rig.visuals.with(|look| look.set_nodes(&actor.body.node(), &setup));
        let new_seed =
            Some(setup.settings.random_seed).filter(|it| *it != before.settings.random_seed);
        // A fighter that has a target is not told of a misspelt group.
        setup.knows_of_misspelt_group &= actor.target().is_none();
        let growth = setup.view.unit() / before.view.unit();
        actor.setup.replace(Rc::new(setup));
        self.edits.note_scan(actor, scan);
        self.change(|fight| {
            fight.rescale(growth);
            fight.set_definition(definition);
            new_seed.inspect(|it| fight.reseed(seed(*it)));
        });
        self.targets.forget();
        self.measure_target();
    }

    /// The validator's messages for the node as it is now.
    pub fn problems(&self) -> PackedStringArray {
        let problems = self.scan_with_target().map(|scan| scan.problems).unwrap_or_default();
        problems.iter().map(|problem| GString::from(&problem.to_string())).collect()
    }

    /// A fresh scan, checked against the target that the fighter has or would have.
    pub fn scan_with_target(&self) -> Option<Scan> {
        let target = self.actor.target().or_else(|| default_target(&self.actor));
        let mut scan = self.scan()?;
        if let Some(target) = target.map(|it| target_facts(&self.actor.body, &it, scan.setup.view))
        {
            scan.problems =
                check_target(&scan.problems, &scan.spec, &scan.scene, &scan.definition, &target);
        }
        Some(scan)
    }

    /// Scans the nodes as they were authored, which cannot be done half-way through showing a pose.
    pub fn scan(&self) -> Option<Scan> {
        self.scan_and(|scan| scan)
    }

    /// The same, and then lets `measure` look at the nodes while they are still as authored.
    pub fn scan_and<R>(&self, measure: impl FnOnce(Scan) -> R) -> Option<R> {
        self.rig.visuals.with(|look| {
            let (shown, mut properties) = (look.restore(), (self.properties)());
            properties.settings.script_hitboxes =
                self.script_hitboxes.borrow().iter().cloned().collect();
            let form = self.fight().shown_phase().spec.form_path.clone();
            let scan = Scan::run(&self.actor.body, properties, &form, &self.actor.setup());
            let measured = measure(scan);
            look.show(shown, Writer::Script);
            measured
        })
    }

    fn find_visuals(&self) {
        let (actor, mut setup) = (&self.actor, self.actor.setup().as_ref().clone());
        setup.visuals = default_visuals(&actor.body).iter().map(Spatial::to_ref).collect();
        let is_done =
            self.rig.visuals.with(|look| look.set_nodes(&actor.body.node(), &setup)).is_some();
        self.edits.note(|it| it.scan |= !is_done);
        actor.setup.replace(Rc::new(setup));
    }

    fn measure_target(&self) {
        self.edits.note(|it| it.target = false);
        self.targets
            .measure(&self.actor)
            .inspect(|facts| self.edits.note_target(&self.actor, facts));
    }
}
