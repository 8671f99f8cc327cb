//! Traps: marked spots that go off when someone steps on them.

use std::sync::Arc;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::{Aftermath, Hazards, Tick};
use crate::definition::{Attack, Kind};
use crate::mark::{Mark, MarkKind};
use crate::math::Zone;
use crate::math::time::{progress, reached};
use crate::world::{Contacts, World};

/// Seconds before a trap is armed, so that one that is laid underfoot can be walked out of.
const ARMING_TIME: f64 = 0.8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Trap {
    id: u64,
    pub attack: Arc<Attack>,
    #[serde(default)]
    cast: Option<u64>,
    position: DVec3,
    radius: f64,
    life: f64,
    /// Seconds since it was armed. It is negative until then.
    age: f64,
}

impl Hazards {
    /// Lays a trap on each of `spots`.
    pub fn lay(
        &mut self,
        attack: &Arc<Attack>,
        cast: Option<u64>,
        spots: impl Iterator<Item = DVec3>,
    ) {
        let Kind::Trap { radius, life, .. } = attack.kind else { return };
        for position in spots.take(self.room()) {
            let (id, attack) = (self.aftermath.next_id(), attack.clone());
            self.traps.push(Trap { id, attack, cast, position, radius, life, age: -ARMING_TIME });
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
        self.aftermath.show_impact(&trap.attack, trap.zone());
        Some(trap.attack)
    }
}

impl Trap {
    /// Returns whether it is still there.
    pub fn advance(&mut self, tick: &mut Tick<impl World>, aftermath: &mut Aftermath) -> bool {
        self.age += tick.delta;
        let victims = if self.is_armed() {
            tick.victims_around(&self.attack, self.position, self.radius)
        } else {
            Contacts::new()
        };
        for (index, victim) in victims.iter().enumerate() {
            if victims[..index].iter().all(|earlier| earlier.receiver != victim.receiver) {
                aftermath.hit(&self.attack, self.cast, tick, *victim, self.position);
            }
        }
        if !victims.is_empty() {
            aftermath.show_impact(&self.attack, self.zone());
        }
        victims.is_empty() && !reached(self.age, self.life)
    }

    pub fn mark(&self) -> Mark<'_> {
        let (kind, progress) = match self.is_armed() {
            true => (MarkKind::Trap, progress(self.age, self.life)),
            false => (MarkKind::Telegraph, progress(self.age + ARMING_TIME, ARMING_TIME)),
        };
        Mark::new(kind, self.id, &self.attack, self.zone(), progress)
    }

    fn is_armed(&self) -> bool {
        reached(self.age, 0.0)
    }

    fn zone(&self) -> Zone {
        Zone::disc(self.position, self.radius)
    }
}
