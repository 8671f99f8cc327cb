//! Lobs: thrown over everything, to land on marked spots.

use glam::DVec3;

use super::{HazardOutput, HazardTick, Hazards, Source};
use crate::math::Shape;
use crate::math::time::reached;

#[derive(Clone, Debug, PartialEq)]
pub struct Lob {
    pub source: Source,
    pub swing_id: Option<u64>,
    pub origin: DVec3,
    /// Each with its mark's id.
    pub spots: Vec<(u64, DVec3)>,
    pub age: f64,
}

impl Hazards {
    /// Throws one lob from `origin` to the first of `spots`, where it splits to blast them all.
    pub fn throw(
        &mut self,
        source: Source,
        swing_id: Option<u64>,
        origin: DVec3,
        spots: impl Iterator<Item = DVec3>,
    ) {
        if self.room() > 0 {
            let spots = spots.map(|spot| (self.output.next_id(), spot)).collect();
            self.lobs.push(Lob { source, swing_id, origin, spots, age: 0.0 });
        }
    }
}

impl Lob {
    /// Returns whether it is still in the air. Where its blasts overlap, it hits once.
    pub fn advance(&mut self, tick: &mut HazardTick, output: &mut HazardOutput) -> bool {
        let (attack, Some(hazard)) = (&self.source.attack, self.source.hazard()) else {
            return false;
        };
        self.age += tick.delta;
        if !reached(self.age, hazard.life) {
            return true;
        }
        let mut hits = Vec::new();
        for (_, spot) in &self.spots {
            output.show_impact(attack, Shape::disc(*spot, hazard.radius));
            tick.blast(attack, hazard, *spot, &mut hits);
        }
        output.queue(hits, self.swing_id);
        false
    }
}
