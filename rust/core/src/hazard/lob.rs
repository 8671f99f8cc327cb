//! Lobs: thrown over everything, to land on marked spots.

use std::sync::Arc;

use glam::DVec3;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Aftermath, Hazards, Tick};
use crate::definition::{Attack, Kind};
use crate::mark::{Mark, MarkKind};
use crate::math::time::{progress, reached};
use crate::math::{Plane, Zone, arch};
use crate::world::{ReceiverId, World};

/// The size of what is thrown, as a share of its blast.
const BALL_SHARE: f64 = 0.2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Lob {
    pub attack: Arc<Attack>,
    #[serde(default)]
    cast: Option<u64>,
    origin: DVec3,
    /// Each with its mark's id.
    spots: Vec<(u64, DVec3)>,
    age: f64,
}

impl Hazards {
    /// Throws one lob from `origin` to the first of `spots`, where it splits to blast them all.
    pub fn throw(
        &mut self,
        attack: &Arc<Attack>,
        cast: Option<u64>,
        origin: DVec3,
        spots: impl Iterator<Item = DVec3>,
    ) {
        if self.room() > 0 {
            let spots = spots.map(|spot| (self.aftermath.next_id(), spot)).collect();
            self.lobs.push(Lob { attack: attack.clone(), cast, origin, spots, age: 0.0 });
        }
    }
}

impl Lob {
    /// Returns whether it is still in the air. Where its blasts overlap, it hits once.
    pub fn advance(&mut self, tick: &mut Tick<impl World>, aftermath: &mut Aftermath) -> bool {
        let Kind::Lob { flight_time, radius, .. } = self.attack.kind else { return false };
        self.age += tick.delta;
        if !reached(self.age, flight_time) {
            return true;
        }
        let mut settled = SmallVec::<[ReceiverId; 4]>::new();
        for (_, spot) in &self.spots {
            aftermath.show_impact(&self.attack, Zone::disc(*spot, radius));
            for victim in tick.victims_around(&self.attack, *spot, radius) {
                if !settled.contains(&victim.receiver) {
                    settled.push(victim.receiver);
                    aftermath.hit(&self.attack, self.cast, tick, victim, *spot);
                }
            }
        }
        false
    }

    pub fn marks<'a>(&'a self, plane: Plane, show: &mut impl FnMut(Mark<'a>)) {
        let Kind::Lob { flight_time, radius, height, .. } = self.attack.kind else { return };
        let flown = progress(self.age, flight_time);
        for &(id, spot) in &self.spots {
            show(Mark::new(MarkKind::Telegraph, id, &self.attack, Zone::disc(spot, radius), flown));
        }
        let Some(&(id, spot)) = self.spots.first() else { return };
        let ball = self.origin.lerp(spot, flown) + DVec3::Y * arch(flown) * height;
        let below = plane.flatten(ball.with_y(spot.y));
        let mark =
            |kind| Mark::new(kind, id, &self.attack, Zone::disc(below, radius * BALL_SHARE), flown);
        show(mark(MarkKind::Shadow));
        show(Mark { altitude: ball.y - below.y, ..mark(MarkKind::Lob) });
    }
}
