//! Traps: marked spots that go off when someone steps on them.

use std::sync::Arc;

use glam::DVec3;

use super::{HazardOutput, HazardTick, Hazards};
use crate::definition::{Attack, Kind, Phase, Segment};
use crate::math::Shape;
use crate::math::time::reached;

/// Seconds before a trap is armed, so that one that is laid underfoot can be walked out of.
pub const ARMING_TIME: f64 = 0.8;
/// The seconds for which a trap with no `freeze` holds its owner.
const SELF_TRAP_TIME: f64 = 1.0;

/// How a fighter in `phase` is staggered by its own `trap`.
pub fn owner_stagger(trap: &Attack, phase: &Phase) -> Segment {
    let clip = trap.cancel_clip.clone().or_else(|| phase.stagger_clip.clone());
    Segment::stretched(clip, if trap.spec.freeze > 0.0 { trap.spec.freeze } else { SELF_TRAP_TIME })
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trap {
    pub id: u64,
    pub attack: Arc<Attack>,
    pub swing_id: Option<u64>,
    pub position: DVec3,
    pub radius: f64,
    pub life: f64,
    /// Seconds since it was armed. It is negative until then.
    pub age: f64,
}

impl Hazards {
    /// Lays a trap on each of `spots`.
    pub fn lay(
        &mut self,
        attack: &Arc<Attack>,
        swing_id: Option<u64>,
        spots: impl Iterator<Item = DVec3>,
    ) {
        let Kind::Trap { radius, life, .. } = attack.kind else { return };
        for position in spots.take(self.room()) {
            let (id, attack) = (self.output.next_id(), attack.clone());
            self.traps.push(Trap {
                id,
                attack,
                swing_id,
                position,
                radius,
                life,
                age: -ARMING_TIME,
            });
        }
    }

    /// Sets off a trap that catches its owner, who has `radius` around `position`.
    pub(super) fn catch_owner(&mut self, (position, radius): (DVec3, f64)) -> Option<Arc<Attack>> {
        let trap = self.traps.iter().position(|trap| {
            matches!(trap.attack.kind, Kind::Trap { catches_owner: true, .. })
                && trap.is_armed()
                && trap.position.distance(position) <= trap.radius + radius
        });
        let trap = self.traps.remove(trap?);
        self.output.show_impact(&trap.attack, trap.shape());
        Some(trap.attack)
    }
}

impl Trap {
    /// Returns whether it is still there.
    pub fn advance(&mut self, tick: &mut HazardTick, output: &mut HazardOutput) -> bool {
        self.age += tick.delta;
        let mut hits = Vec::new();
        if self.is_armed() {
            tick.blast(&self.attack, self.position, self.radius, &mut hits);
        }
        if hits.is_empty() {
            return !reached(self.age, self.life);
        }
        output.queue(hits, self.swing_id);
        output.show_impact(&self.attack, self.shape());
        false
    }

    pub fn is_armed(&self) -> bool {
        reached(self.age, 0.0)
    }

    pub fn shape(&self) -> Shape {
        Shape::disc(self.position, self.radius)
    }
}
