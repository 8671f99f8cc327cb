//! Shows a fight that was run elsewhere, for the editor's preview. It runs no tick and no script.

use bosskit_core::Fight;
use glam::DVec3;
use godot::prelude::*;

use super::Driver;
use crate::present::marks::Outline;
use crate::resources::MarkStyle;

impl Driver {
    /// Poses the rig as `fight` has it, `delta` seconds after the last pose, or else from rest.
    pub fn pose_as(&self, fight: &Fight, delta: Option<f64>) {
        self.inner.borrow_mut().fight.clone_from(fight);
        if self.stale.get() || fight.shown_phase().form != self.setup().form {
            self.rescan();
            self.inner.borrow_mut().fight.clone_from(fight);
        }
        self.place.set(self.body.place());
        self.resumed_clip.set(delta.is_none().then_some(0.0));
        if delta.is_none() {
            self.show_heading(f64::INFINITY);
        }
        self.show_rig(delta.unwrap_or(0.0));
        self.set_frozen(true);
    }

    /// Gives each mark of the last pose its default drawing. In that fight the fighter is at `position`.
    pub fn draw_still_marks(&self, position: DVec3) {
        let mut frame = self.gather_marks(position);
        frame.shift(self.body.position(self.view()) - position, self.view());
        frame.marks.iter_mut().for_each(|mark| mark.style = MarkStyle::new(true, &None));
        self.marks.borrow_mut().show(frame, &self.body, &self.setup(), &self.this);
    }

    /// The outlines of the hit volume, if that is open.
    pub fn open_volume(&self) -> Vec<Vec<Vector2>> {
        let fight = self.fight();
        let Some(volume) = fight.open_attack().and_then(|it| it.volume.as_ref()) else {
            return Vec::new();
        };
        Outline::outlines_of(volume, &self.body, &self.setup(), fight.facing())
    }
}
