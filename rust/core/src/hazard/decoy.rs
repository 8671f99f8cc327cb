//! The decoy ring: harmless copies of the fighter, each of which any hit pops.

use std::sync::Arc;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::Hazards;
use crate::definition::{Attack, FALLBACK_LENGTH, Kind};
use crate::mark::{Mark, MarkKind};
use crate::math::Zone;
use crate::math::time::{progress, reached};
use crate::spec::Tint;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Ring {
    pub attack: Arc<Attack>,
    /// Each with its mark's id.
    decoys: Vec<(u64, Zone)>,
    age: f64,
}

impl Hazards {
    /// Puts a decoy of `radius` on each of `spots`, in place of any ring that stands.
    pub fn raise_ring(
        &mut self,
        attack: &Arc<Attack>,
        radius: f64,
        spots: impl Iterator<Item = DVec3>,
    ) {
        self.clear_ring();
        let decoys =
            spots.map(|spot| (self.aftermath.next_id(), Zone::disc(spot, radius))).collect();
        self.ring =
            Some(Ring { attack: attack.clone(), decoys, age: 0.0 }).filter(|ring| ring.len() > 0);
    }

    pub fn has_ring(&self) -> bool {
        self.ring.is_some()
    }

    pub fn clear_ring(&mut self) {
        self.pop(|_| true);
    }

    /// Pops the decoys whose id `is_hit`, and returns whether there were any.
    pub fn pop(&mut self, is_hit: impl Fn(u64) -> bool) -> bool {
        let Some(ring) = &mut self.ring else { return false };
        let before = ring.len();
        for (_, zone) in ring.decoys.extract_if(.., |(id, _)| is_hit(*id)) {
            self.aftermath.show_impact(&ring.attack, zone);
        }
        let popped = ring.len() < before;
        self.ring.take_if(|ring| ring.len() == 0);
        popped
    }
}

impl Ring {
    pub fn len(&self) -> usize {
        self.decoys.len()
    }

    /// Returns whether it still stands.
    pub fn advance(&mut self, delta: f64) -> bool {
        self.age += delta;
        !matches!(self.attack.kind, Kind::Clone { life: Some(life), .. } if reached(self.age, life))
    }

    pub fn marks<'a>(&'a self, show: &mut impl FnMut(Mark<'a>)) {
        let Kind::Clone { life, alpha, ref clip, .. } = self.attack.kind else { return };
        let clip = clip.as_ref().map(|clip| {
            let length = clip.length.filter(|length| *length > 0.0).unwrap_or(FALLBACK_LENGTH);
            (clip, self.age % length / length)
        });
        let (color, lived) =
            (Some(Tint::ONE.with_w(alpha as f32)), life.map_or(0.0, |it| progress(self.age, it)));
        for (id, zone) in &self.decoys {
            show(Mark {
                color,
                clip,
                ..Mark::new(MarkKind::Decoy, *id, &self.attack, *zone, lived)
            });
        }
    }
}
