//! The decoy ring: harmless copies of the fighter, each of which any hit pops.

use glam::DVec3;

use super::{Hazards, Source};
use crate::definition::{Action, Clip};
use crate::math::Shape;
use crate::math::time::reached;
use crate::spec::SummonSpec;

#[derive(Clone, Debug, PartialEq)]
pub struct DecoyRing {
    pub source: Source,
    /// Each with its mark's id.
    pub decoys: Vec<(u64, Shape)>,
    pub age: f64,
}

/// The seconds after its cooldown at which a fighter that cannot reach its target gives up its decoys.
const PATIENCE: f64 = 6.0;

impl Hazards {
    /// Whether there are decoys to give up, `rested` seconds after an attack with this `cooldown`.
    pub fn has_overdue_decoys(&self, rested: f64, cooldown: f64) -> bool {
        self.has_decoys() && reached(rested, cooldown + PATIENCE)
    }

    /// Puts a decoy of `radius` on each of `spots`, in place of any ring that stands.
    pub fn place_decoys(
        &mut self,
        source: Source,
        radius: f64,
        spots: impl Iterator<Item = DVec3>,
    ) {
        self.clear_decoys();
        let decoys = spots.map(|spot| (self.output.next_id(), Shape::disc(spot, radius))).collect();
        self.ring =
            Some(DecoyRing { source, decoys, age: 0.0 }).filter(|ring| !ring.decoys.is_empty());
    }

    pub fn has_decoys(&self) -> bool {
        self.ring.is_some()
    }

    pub fn clear_decoys(&mut self) {
        self.pop_decoys(|_| true);
    }

    /// Pops the decoys whose id `is_hit`, and returns whether there were any.
    pub fn pop_decoys(&mut self, is_hit: impl Fn(u64) -> bool) -> bool {
        let Some(ring) = &mut self.ring else { return false };
        let before = ring.decoys.len();
        for (_, shape) in ring.decoys.extract_if(.., |(id, _)| is_hit(*id)) {
            self.output.show_impact(&ring.source.attack, shape);
        }
        let popped = ring.decoys.len() < before;
        self.ring.take_if(|ring| ring.decoys.is_empty());
        popped
    }
}

impl DecoyRing {
    /// Returns whether it still stands.
    pub fn advance(&mut self, delta: f64) -> bool {
        self.age += delta;
        self.summon().is_some_and(|(it, _)| it.life == 0.0 || !reached(self.age, it.life))
    }

    /// The effect that placed it, and the clip that its decoys loop.
    pub fn summon(&self) -> Option<(&SummonSpec, Option<&Clip>)> {
        let Action::Decoys(spec, clip) = &self.source.effect()?.action else { return None };
        Some((spec, clip.as_ref()))
    }
}
