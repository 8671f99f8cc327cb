//! Traps: marked spots that go off when someone steps on them.

use glam::DVec3;

use super::{HazardOutput, HazardTick, Hazards, Source};
use crate::definition::{Attack, Hazard, HazardKind, Phase, Segment};
use crate::math::Shape;
use crate::math::time::reached;

/// The seconds for which a trap with no `freeze` holds its owner.
const SELF_TRAP_TIME: f64 = 1.0;

/// How a fighter in `phase` is staggered by a `trap` of its own `attack`.
pub fn owner_stagger(attack: &Attack, trap: &Hazard, phase: &Phase) -> Segment {
    let (clip, freeze) = (
        attack.cancel_clip.clone().or_else(|| phase.stagger_clip.clone()),
        trap.on_hit.spec.freeze,
    );
    Segment::stretched(clip, if freeze > 0.0 { freeze } else { SELF_TRAP_TIME })
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trap {
    pub id: u64,
    pub source: Source,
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
        source: Source,
        swing_id: Option<u64>,
        spots: impl Iterator<Item = DVec3>,
    ) {
        let Some(&Hazard { kind: HazardKind::Trap { warn_time, .. }, radius, life, .. }) =
            source.hazard()
        else {
            return;
        };
        for position in spots.take(self.room()) {
            let (id, source) = (self.output.next_id(), source.clone());
            self.traps.push(Trap { id, source, swing_id, position, radius, life, age: -warn_time });
        }
    }

    /// Sets off a trap that catches its owner, who has `radius` around `position`.
    pub(super) fn catch_owner(&mut self, (position, radius): (DVec3, f64)) -> Option<Source> {
        let trap = self.traps.iter().position(|trap| {
            matches!(
                trap.source.hazard().map(|it| it.kind),
                Some(HazardKind::Trap { hurts_owner: true, .. })
            ) && trap.is_armed()
                && trap.position.distance(position) <= trap.radius + radius
        });
        let trap = self.traps.remove(trap?);
        self.output.show_impact(&trap.source.attack, trap.shape());
        Some(trap.source)
    }
}

impl Trap {
    /// Returns whether it is still there.
    pub fn advance(&mut self, tick: &mut HazardTick, output: &mut HazardOutput) -> bool {
        self.age += tick.delta;
        let mut hits = Vec::new();
        if let Some(hazard) = self.source.hazard().filter(|_| self.is_armed()) {
            tick.blast(&self.source.attack, hazard, self.position, &mut hits);
        }
        if hits.is_empty() {
            return !reached(self.age, self.life);
        }
        output.queue(hits, self.swing_id);
        output.show_impact(&self.source.attack, self.shape());
        false
    }

    pub fn is_armed(&self) -> bool {
        reached(self.age, 0.0)
    }

    pub fn shape(&self) -> Shape {
        Shape::disc(self.position, self.radius)
    }
}
