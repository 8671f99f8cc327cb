//! Adjust: changes health or a meter once, or a multiplier for as long as it runs.

use glam::DVec3;
use smallvec::smallvec;

use super::EffectRunner;
use crate::definition::{Action, Stat};
use crate::fight::action::swing::Swing;
use crate::math::Shape;

/// The body sizes by which the mark of a heal stands out around the body.
const AURA_MARGIN: f64 = 7.0 / 8.0;

impl EffectRunner<'_> {
    pub(super) fn prepare_heal(&mut self, index: usize) {
        if !self.swing.is_due(index) {
            self.swing.tracks[index].telegraph = smallvec![self.aura()];
        }
    }

    /// `share` is of the maximum health.
    pub(super) fn adjust_health(&mut self, share: f64) {
        self.so_far.healed += share;
        if share > 0.0 {
            self.show_impact(self.aura());
        }
    }

    /// Where a heal shows.
    fn aura(&self) -> Shape {
        let body = self.terrain.cx.body;
        Shape::disc(
            self.muzzle(),
            body.radius.max(body.heights.length() / 2.0) + AURA_MARGIN * body.size(),
        )
    }
}

impl Swing {
    /// What its effects add to the speed, damage and cooldown multipliers now.
    pub fn adjustments(&self) -> DVec3 {
        let in_force = self.effects().filter(|(.., track)| track.is_in_force());
        let amounts = in_force.map(|(_, effect, _)| match effect.action {
            Action::Adjust(Stat::SpeedMultiplier, amount) => DVec3::X * amount,
            Action::Adjust(Stat::DamageMultiplier, amount) => DVec3::Y * amount,
            Action::Adjust(Stat::CooldownMultiplier, amount) => DVec3::Z * amount,
            _ => DVec3::ZERO,
        });
        amounts.sum()
    }
}
