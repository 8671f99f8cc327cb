//! A 3D fighter faces by turning its whole body. A 2D one never turns that.

use glam::DVec2;

use super::Driver;
use crate::engine::dimension::Either;
use crate::engine::physics::dim3;

/// Radians a second. The fight may turn at once, which in 3D would look like a cut.
const TURN_SPEED: f64 = 14.0;

impl Driver {
    /// Which way its front points as the body stands.
    pub(super) fn placed_facing(&self) -> Option<DVec2> {
        self.body.is_3d().then(|| dim3::heading(self.body.place().as_3d()) * self.front())
    }

    /// Has a fight that is about to begin face as the body was placed.
    pub(super) fn adopt_heading(&self) {
        if !self.fight().has_started() {
            self.placed_facing().inspect(|facing| self.change(|fight| fight.start_facing(*facing)));
        }
    }

    /// Turns the body for `delta` seconds towards the fight's facing, and all the way while it strikes.
    pub(super) fn show_heading(&self, delta: f64) {
        let Either::Dim3(body) = &self.body else { return };
        let fight = self.fight();
        let most = if fight.open_attack().is_some() { f64::MAX } else { TURN_SPEED * delta };
        let (wanted, is_ours) =
            (fight.facing() * self.front(), fight.has_started() || fight.is_swinging());
        drop(fight);
        if is_ours && body.is_inside_tree() {
            dim3::turn(&mut body.clone(), wanted, most);
        }
    }

    /// 1 if its front is its +Z, and -1 if not.
    fn front(&self) -> f64 {
        if self.fight().definition().traits.drawn_facing_left { -1.0 } else { 1.0 }
    }
}
