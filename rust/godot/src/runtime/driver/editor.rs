//! What the editor's preview, the debugger and tables need of a fighter.

use bosskit_core::Fight;
use bosskit_core::fight::{self, Host};
use glam::DVec3;
use godot::prelude::*;

use super::Driver;
use crate::components::Fighter;
use crate::present::marks::outline;
use crate::runtime::debug_messages::Report;

impl Driver {
    /// Poses the rig as `fight` has it, `delta` seconds after the last pose, or else from rest. This
    /// runs no tick and no script.
    pub fn pose_as(&self, fight: &Fight, delta: Option<f64>) {
        let actor = &*self.actor;
        actor.fight_mut().clone_from(fight);
        if self.edits.is_anything_pending() || self.shows_another_form() {
            self.rescan();
            actor.fight_mut().clone_from(fight);
        }
        actor.placement.set(actor.body.place());
        self.rig.resume_at(delta.is_none().then_some(0.0));
        if delta.is_none() {
            self.rig.turn_body(actor, f64::INFINITY);
        }
        self.rig.show(actor, delta.unwrap_or(0.0));
        self.rig.set_frozen(true);
    }

    /// Draws the marks of `fight`, in which the fighter is at `position`.
    pub fn preview_marks(&self, fight: &Fight, position: DVec3) {
        self.actor.fight_mut().clone_from(fight);
        self.marks.borrow_mut().preview(&self.actor, position);
    }

    /// The outlines of the hit volumes that are open.
    pub fn open_volumes(&self) -> Vec<Vec<Vector2>> {
        let (fight, setup) = (self.fight(), self.actor.setup());
        fight
            .open_volumes()
            .flat_map(|it| outline::of_volume(it, &self.actor.body, &setup, fight.facing()))
            .collect()
    }

    /// Puts the visuals back as they were authored, until the fighter is next shown.
    pub fn restore_visuals(&self) {
        self.rig.visuals.with(|look| look.restore());
        self.request_scan();
    }

    /// The same until the end of the frame, so that a copy of the node does not take its facing and
    /// telegraph for authored.
    pub fn show_as_authored(&self) {
        if self.rig.visuals.with(|look| look.restore()).is_some_and(|it| it != Default::default()) {
            self.needs_showing.set(true);
            self.flush_later().call_deferred(&[]);
        }
    }

    pub fn set_recording(&self, is_on: bool) {
        self.recorder.replace(is_on.then(Box::default));
    }

    pub fn report(&self) -> Option<Report> {
        let host = &mut self.as_host();
        fight::drop_lost_target(host);
        let seen = host.is_live().then(|| host.observe())?;
        self.with_recorder(|it| it.report(&self.actor, seen))
    }
}
