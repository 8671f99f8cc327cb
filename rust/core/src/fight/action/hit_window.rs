//! The hit window: who is inside an attack, and why each is hit only once.

use glam::{DVec2, DVec3};
use smallvec::SmallVec;

use super::grab;
use crate::damage::Hit;
use crate::definition::{Attack, Kind};
use crate::fight::body::Terrain;
use crate::math::time::reached;
use crate::math::{Shape, lift};
use crate::world::{ReceiverId, cover};

/// One open hit window. The hits that it has not delivered go when it does.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HitWindow {
    /// Each receiver that has been hit, with the clock time of the hit.
    pub already_hit: SmallVec<[(ReceiverId, f64); 4]>,
    pub undelivered: SmallVec<[Hit; 1]>,
    /// What the attack hits on this tick, apart from its volume.
    pub shapes: SmallVec<[Shape; 1]>,
    /// Whether the window looks for nobody else, as after a grab has caught someone.
    pub is_spent: bool,
}

impl HitWindow {
    /// Queues a hit on each receiver that `attack` touches and has not hit yet. A beam hits again
    /// after its interval. `time` is the fighter's clock.
    pub fn find_hits(&mut self, attack: &Attack, facing: DVec2, time: f64, terrain: Terrain) {
        let Terrain { cx, seen, world } = terrain;
        let shapes = std::mem::take(&mut self.shapes).into_iter().map(Some);
        if self.is_spent {
            return;
        }
        if let Kind::Beam { interval, .. } = attack.kind {
            self.already_hit.retain(|(_, then)| !reached(time - *then, interval));
        }
        let is_around_the_fighter = matches!(attack.kind, Kind::Burst { .. } | Kind::Leap { .. });
        for shape in shapes.chain(attack.volume.is_some().then_some(None)) {
            let (origin, contacts): (DVec3, _) = match shape {
                Some(shape) => (shape.origin(), world.overlaps_shape(attack, shape)),
                None => (seen.position, world.overlaps(attack, facing)),
            };
            for victim in contacts {
                let source = match shape.filter(|_| !is_around_the_fighter) {
                    Some(shape) => shape.nearest_on_axis(victim.position),
                    None => seen.position + cx.body.middle(),
                };
                let is_spared = self.already_hit.iter().any(|(it, _)| *it == victim.receiver)
                    || (cx.traits.line_of_sight && world.is_hidden(victim.receiver))
                    || cover::is_spared(victim, source, cx.traits, world);
                if !is_spared {
                    let hit = Hit::on(victim, attack, cx.traits, origin, lift(facing, 0.0));
                    let mut hit = Hit { by_swing: true, ..hit };
                    grab::seize(&mut hit, attack, victim.position, cx.body.radius);
                    self.already_hit.push((victim.receiver, time));
                    self.undelivered.push(hit);
                }
            }
        }
    }

    pub fn next_hit(&mut self) -> Option<Hit> {
        (!self.undelivered.is_empty()).then(|| self.undelivered.remove(0))
    }

    /// Drops the undelivered hits, and looks for their victims again.
    pub fn recall_hits(&mut self) {
        let recalled = std::mem::take(&mut self.undelivered);
        self.already_hit.retain(|(it, _)| recalled.iter().all(|hit| hit.receiver != *it));
    }
}
