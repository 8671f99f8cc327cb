//! A fighter's turn: what comes before and after the core's `step`.

use bosskit_core::fight::{self, Host};

use super::Driver;
use super::host::GodotHost;
use crate::crowd::Sleeper;
use crate::engine::physics::Polled;

impl Driver {
    /// The fighter's turn in a physics frame. With `auto_step` off it only takes hits.
    pub(super) fn physics_frame(&self, delta: f64) {
        let actor = &*self.actor;
        if self.is_asleep.get() {
            return self.play_clips_asleep(delta);
        }
        if self.weapons.are_near() {
            self.refresh();
            self.take_weapon_hits(delta);
            if !actor.is_live() {
                return;
            }
        }
        if self.keeps_coasting(delta) {
            return self.tick(delta, Some(delta));
        }
        let body = Polled::of(&actor.body);
        self.ticker.get().inspect(|ticker| ticker.set_priority(body.priority));
        self.refresh_quickly(&body);
        if !actor.setup.borrow().settings.auto_step {
            self.join_crowd();
            fight::update_spacing(&mut self.as_host());
        } else if !body.is_queued_for_deletion {
            self.tick(delta, Some(delta));
        }
    }

    /// A fighter that coasts reads only its position, and its velocity if it stands on a floor.
    /// It notices any other silent edit when it next decides.
    fn keeps_coasting(&self, delta: f64) -> bool {
        let actor = &*self.actor;
        let ends_coast = self.ends_coast.take();
        if !self.fight().expects_to_coast(delta) {
            return false;
        }
        actor.placement.set(actor.body.place());
        let is_launched =
            || self.fight().feels_gravity() && actor.body.velocity(actor.view()).y > 0.0;
        let coasts = !ends_coast
            && !is_launched()
            && !self.edits.is_anything_pending()
            && !self.edits.is_a_resource_edited()
            && self.fight().coasts(actor.placement.get().origin(actor.view()), delta);
        if !coasts {
            actor.fight_mut().stop_coasting();
        }
        coasts
    }

    /// Runs the fight for `delta` seconds at a script's request.
    pub fn step(&self, delta: f64) {
        if !self.actor.ensure_in_tree("step") {
            return;
        }
        if self.actor.is_disabled.get() {
            self.actor
                .refuse("step", "its `process_mode` is Disabled; turn off `auto_step` instead");
        } else if self.actor.is_live() {
            self.wake();
            self.tick(delta, None);
        }
    }

    /// Makes a 3D fight that is about to begin face as the body was placed.
    pub(super) fn adopt_facing(&self) {
        crate::present::Rig::placed_facing(&self.actor)
            .inspect(|it| self.actor.fight_mut().start_facing(*it));
    }

    fn prepare_to_decide(&self) {
        self.join_crowd();
        if self.scans_on_next_tick.take() {
            self.rescan();
            // That is no edit, or a loaded fight would not coast on as the saved one did.
            self.ends_coast.set(false);
        }
        self.adopt_facing();
        self.mover.borrow_mut().restore_floor_contact(self.actor.view());
    }

    /// The others pass through a fighter only while it takes room.
    fn note_room(&self) {
        let (actor, takes_room) = (&*self.actor, self.actor.takes_room());
        if self.took_room.replace(takes_room)
            && !takes_room
            && let Some(body) = actor.body.as_2d().filter(|it| it.is_instance_valid())
            && let Some(membership) = &*actor.membership.borrow()
        {
            membership.crowd.stop_passing(body.get_rid());
        }
    }

    fn tick(&self, delta: f64, physics_frame: Option<f64>) {
        let actor = &*self.actor;
        let Some(_ticking) = self.ticking.enter().filter(|_| !self.flushing.is_entered()) else {
            return actor.refuse(
                "step",
                "it cannot run inside this fighter's own signals or hooks; use `call_deferred`",
            );
        };
        if self.with_recorder(|it| it.take_tick()) == Some(false) {
            return self.rig.set_frozen(true);
        }
        actor.ran_game_code.set(false);
        if physics_frame.is_none() {
            actor.fight_mut().stop_coasting();
        }
        if self.scans_on_next_tick.get() || !self.fight().expects_to_coast(delta) {
            self.prepare_to_decide();
        }
        actor.membership.borrow().as_ref().inspect(|it| it.crowd.note_step());
        let host = &mut GodotHost { driver: self, physics_frame };
        match fight::step(host, delta) {
            Ok(Some(seen)) => {
                self.note_room();
                let may_sleep = physics_frame.is_some() && self.fight().sleep(&seen).is_some();
                self.mover.borrow_mut().rest.wants_to_sleep = may_sleep;
                if may_sleep && host.resume().is_ok() {
                    self.try_to_sleep(&seen);
                }
            }
            Ok(None) => {}
            Err(why) => actor.refuse("step", why),
        }
        self.delivery.forget_callees(actor);
        self.edits.log_problems(actor);
    }
}
