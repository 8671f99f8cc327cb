//! What each kind of attack does as its swing runs.

mod aim;
mod release;
mod travel;

use glam::{DVec2, DVec3};
use rand_pcg::Pcg32;

use super::swing::Swing;
use crate::fight::body::{Body, Terrain};
use crate::hazard::Hazards;
use crate::math::Shape;

/// The pixels by which the mark of a heal stands out around the body.
const AURA_MARGIN: f64 = 28.0;

/// All that one tick of an attack works on.
pub struct KindRunner<'a> {
    pub swing: &'a mut Swing,
    pub body: &'a mut Body,
    pub hazards: &'a mut Hazards,
    pub random: &'a mut Pcg32,
    pub terrain: Terrain<'a>,
    /// Where the fighter stands, or where it is about to land.
    pub stance: DVec3,
    /// Whether the attack may move the fighter. In a shift or a relocation it may not.
    pub may_move: bool,
    /// The swing's number, which its hazards keep.
    pub swing_id: u64,
}

impl KindRunner<'_> {
    /// Runs one tick, and returns the share of its maximum health that the fighter regains.
    pub fn run(mut self) -> Option<f64> {
        let mut plan = self.swing.plan.take().unwrap_or_else(|| self.first_plan());
        self.travel(&mut plan);
        self.aim(&mut plan);
        let mut healed = None;
        while self.swing.take_release() {
            healed = self.release(&plan);
        }
        self.swing.hold_victim(self.facing(), &mut self.terrain);
        self.swing.plan = Some(plan);
        healed
    }

    fn facing(&self) -> DVec2 {
        self.body.facing.in_plane(self.terrain.cx.plane)
    }

    /// Where shots and beams leave from: the middle of the body.
    fn muzzle(&self) -> DVec3 {
        self.terrain.seen.position + self.terrain.cx.eye()
    }

    /// Where a heal shows.
    fn aura(&self) -> Shape {
        let body = self.terrain.cx.body;
        Shape::disc(self.muzzle(), body.radius.max(body.heights.length() / 2.0) + AURA_MARGIN)
    }

    /// A blast around the fighter.
    fn burst(&self, radius: f64) -> Shape {
        Shape::disc(self.stance + self.terrain.cx.blast_offset(radius), radius)
    }
}
