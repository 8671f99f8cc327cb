//! One tick: advance, perceive, decide, act, move, show, hit.

use bosskit_core::crowd::Neighbour;
use bosskit_core::fight::{Observation, Sighting, State};
use glam::DVec3;

use super::company::takes_room;
use super::{Driver, Inner};
use crate::engine::dimension::Spatial;
use crate::engine::physics;
use crate::engine::physics::frame::frame_length;
use crate::engine::physics::mover::Stride;

/// Who is stepping the fight.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stepper {
    /// The engine, once in each physics frame.
    Engine,
    /// A script, which may have changed anything just before, and may step again at once.
    Script,
}

impl Driver {
    /// The fighter's turn in a physics frame. With `auto_step` off it only takes hits.
    pub(super) fn physics_frame(&self, delta: f64) {
        if self.asleep.get() {
            return self.doze(delta);
        }
        self.ticker.get().inspect(|ticker| ticker.follow_priority(&self.body));
        if self.inner.borrow().weapons.are_about() {
            self.refresh();
            self.take_weapon_hits(delta);
            if !self.is_live() {
                return;
            }
        }
        self.heed_edits();
        if !self.inner.borrow().setup.settings.auto_step {
            self.join_crowd();
            self.take_place();
        } else if !self.body.is_queued_for_deletion() {
            self.tick(delta, Stepper::Engine);
        }
    }

    /// Runs the fight for `delta` seconds at a script's request.
    pub fn step(&self, delta: f64) {
        if !self.ensure_in_tree("step") {
            return;
        }
        if self.disabled.get() {
            self.refuse("step", "its `process_mode` is Disabled; turn off `auto_step` instead");
        } else if self.is_live() {
            self.wake();
            self.tick(delta, Stepper::Script);
        }
    }

    fn tick(&self, delta: f64, stepper: Stepper) {
        let Some(_ticking) = self.ticking.hold().filter(|_| !self.settling.is_held()) else {
            let why =
                "it cannot run inside this fighter's own signals or hooks; use `call_deferred`";
            return self.refuse("step", why);
        };
        if self.is_paused() {
            return self.set_frozen(true);
        }
        self.called_out.set(false);
        self.run_stages(delta, stepper);
        if !self.inner.borrow().problems.is_empty() && self.body.is_instance_valid() {
            self.log_problems();
        }
    }

    /// Stops at the first stage after which game code has removed the fighter.
    fn run_stages(&self, delta: f64, stepper: Stepper) -> Option<()> {
        self.report_to_crowd();
        if self.is_arena_unsure.take() {
            self.rescan();
        }
        self.adopt_heading();
        self.mover.borrow_mut().restore_floor_contact(self.view());
        let lived = self.change(|fight| fight.advance(delta));
        let lived = lived.map_err(|why| self.refuse("step", why)).ok()?;
        self.set_frozen(lived == 0.0);
        self.send_notices();
        self.go_on()?;
        if lived == 0.0 {
            return self.run_hazards_alone(delta);
        }
        // An edit has to take effect by the next attack, so one to an array can wait out a swing.
        if !self.fight().is_swinging() {
            self.heed_array_edits();
        }
        self.retarget(stepper);
        self.go_on()?;
        let seen = &mut self.observe();
        self.change(|fight| fight.perceive(seen));
        self.announce_target();
        self.send_notices();
        self.look_again(seen)?;
        let neighbours = self.neighbours(seen);
        seen.is_in_the_way = self.fight().is_in_the_way(seen, &neighbours);
        self.decide(seen)?;
        if self.fight().needs_world() {
            self.change_in_world(|fight, world| fight.act(seen, world));
            // Its own trap may have cut a move short, and put it elsewhere.
            seen.position = self.position();
        }
        let frame = if stepper == Stepper::Engine { delta } else { frame_length(&self.body) };
        self.travel(seen, &neighbours, lived, frame)?;
        self.show_and_tell(lived);
        self.go_on()?;
        self.find_hits();
        self.deliver_hits();
        if stepper == Stepper::Engine && !self.called_out.get() {
            self.try_to_sleep(seen);
        }
        Some(())
    }

    /// What is left of a tick in a hit-stop.
    fn run_hazards_alone(&self, delta: f64) -> Option<()> {
        if delta > 0.0 && self.fight().has_hazards() {
            self.drop_lost_target();
            let seen = self.observe();
            self.change_in_world(|fight, world| fight.run_hazards(&seen, world));
            self.show_and_tell(0.0);
            self.go_on()?;
            self.deliver_hits();
        }
        Some(())
    }

    /// Takes in whatever game code has just edited, unless it has removed the fighter. Returns
    /// whether there may have been anything.
    fn go_on(&self) -> Option<bool> {
        let may_have_changed = self.called_out.take() || self.stale.get();
        if may_have_changed {
            self.is_live().then(|| self.refresh())?;
            self.drop_lost_target();
        }
        Some(may_have_changed)
    }

    /// The same, and brings `seen` up to date.
    fn look_again(&self, seen: &mut Observation) -> Option<()> {
        if self.go_on()? {
            let Observation { route, must_wait, has_cover, is_in_the_way, .. } = *seen;
            *seen = Observation { route, must_wait, has_cover, is_in_the_way, ..self.observe() };
        }
        Some(())
    }

    /// The target must have been checked since game code last ran.
    pub(super) fn observe(&self) -> Observation {
        let Inner { setup, target, .. } = &*self.inner.borrow();
        let sighting = |node: &Spatial| Sighting {
            position: node.position(setup.view),
            extent: setup.target_extent,
            hidden: self.is_hidden(node),
            solid: setup.target_is_solid,
            assigned: target.is_pinned(),
        };
        let has_height = setup.view.plane().has_height();
        Observation {
            position: self.place.get().origin(setup.view),
            climb: if has_height { self.body.velocity(setup.view).y } else { 0.0 },
            flying: self.is_flying(),
            on_floor: has_height && self.body.is_on_floor(),
            standing_on: self.standing_on(),
            bounds: setup.arena.and_then(|it| it.get()?.bounds(setup.view)),
            // A pool may park a player at infinity.
            target: target.node().map(sighting).filter(|it| it.position.is_finite()),
            ..Observation::default()
        }
    }

    /// Whether a wall hides `target`, as far as that matters to the fight.
    pub(super) fn is_hidden(&self, target: &Spatial) -> bool {
        self.fight().definition().traits.line_of_sight
            && physics::is_hidden(&self.body, target, self.setup().settings.sight_mask, self.view())
    }

    fn decide(&self, seen: &mut Observation) -> Option<()> {
        seen.route = self.route();
        self.look_again(seen)?;
        self.look_for_cover(seen);
        seen.must_wait = self.must_wait(seen);
        let choice = self.scripted_choice(seen);
        self.look_again(seen)?;
        let choice = choice.and_then(|choice| self.index_of(&choice));
        self.record_pick(seen, || {
            self.change(|fight| fight.decide(seen, choice));
            self.send_notices();
        });
        self.look_again(seen)
    }

    pub(super) fn look_for_cover(&self, seen: &mut Observation) {
        if self.fight().minds_cover(seen) {
            self.change_in_world(|fight, world| fight.look_for_cover(seen, world));
        }
    }

    fn travel(
        &self,
        seen: &Observation,
        neighbours: &[Neighbour],
        delta: f64,
        frame: f64,
    ) -> Option<()> {
        let view = self.view();
        let mut motion = self.change(|fight| fight.motion(seen, neighbours));
        if self.fight().needs_footing(&motion, seen) {
            self.change_in_world(|fight, world| fight.keep_footing(&mut motion, seen, world));
        }
        let (mut velocity, mut push) =
            (view.plane().flatten(motion.velocity), view.plane().flatten(motion.push));
        if motion.through_walls {
            self.mover.borrow_mut().put(view, self.position() + velocity * delta);
            // Interpolated, a teleport would be seen to slide.
            if velocity != DVec3::ZERO && self.fight().is_concealed() {
                self.node().reset_physics_interpolation();
            }
            self.take_place();
            return Some(());
        }
        if self.fight().state().is_steerable() {
            velocity = self.steer(velocity, delta);
            // A hook may itself have started the shift.
            if matches!(self.fight().state(), State::PhaseShift | State::Dead) {
                (velocity, push) = (DVec3::ZERO, DVec3::ZERO);
            }
        }
        self.go_on()?;
        let stride = Stride { velocity, push, delta, frame, is_leaping: motion.is_leaping };
        let passes = self.fight().definition().collides_with_its_kind.then_some(&takes_room as _);
        self.mover.borrow_mut().slide(view, self.position(), stride, passes);
        self.take_place();
        Some(())
    }

    fn log_problems(&self) {
        let problems = std::mem::take(&mut self.inner.borrow_mut().problems);
        problems.into_iter().for_each(|problem| self.warn_once(problem));
    }
}
