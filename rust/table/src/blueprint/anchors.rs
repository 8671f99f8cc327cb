//! The places that a boss relocates to and flies along.

use bosskit_core::math::lift;
use bosskit_core::spec::RelocationKind;
use bosskit_core::world::Anchor;
use glam::{DVec2, DVec3};
use smol_str::{SmolStr, format_smolstr};

use super::Builder;

/// How many anchors stand in for "anywhere within `teleport_radius`", and the share of that radius
/// at which the nearest one lies.
const TELEPORT_SPOTS: u32 = 16;
const NEAREST_SPOT: f64 = 0.4;
/// Radians from one spot to the next. The golden angle spreads any number of them evenly.
const SPOT_TURN: f64 = 2.399_963_229_728_653;

impl Builder<'_> {
    pub(super) fn anchors(&self) -> Vec<Anchor> {
        if self.boss.anchors.is_empty() && self.plan.teleports() {
            return (0..TELEPORT_SPOTS).map(|index| self.teleport_spot(index)).collect();
        }
        // In side view and 3D, the anchor of a post is at the post's top.
        let is_raised =
            self.plan.relocation == RelocationKind::Post && self.host.plane.has_height();
        let rise = DVec3::Y * if is_raised { self.boss.fsm.post_height } else { 0.0 };
        let anchors = self.boss.anchors.iter().map(|anchor| Anchor {
            name: anchor.name.as_str().into(),
            position: (DVec3::from(anchor.pos) + rise) * self.host.pixels_per_unit,
        });
        anchors.collect()
    }

    /// The anchor `first`, and those that are listed after it.
    pub(super) fn path_from(&self, first: &str) -> Vec<SmolStr> {
        let names = self.boss.anchors.iter().map(|anchor| anchor.name.as_str());
        names.skip_while(|name| *name != first).map(SmolStr::from).collect()
    }

    fn teleport_spot(&self, index: u32) -> Anchor {
        let outwards = f64::from(index) / f64::from(TELEPORT_SPOTS - 1);
        let share = NEAREST_SPOT + (1.0 - NEAREST_SPOT) * outwards;
        let bearing = DVec2::from_angle(f64::from(index) * SPOT_TURN);
        Anchor {
            name: format_smolstr!("teleport_{index}"),
            position: lift(bearing * share * self.pixels(self.boss.fsm.teleport_radius), 0.0),
        }
    }
}
