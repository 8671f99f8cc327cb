//! One attack against a standing player, kept tick by tick for an editor to scrub through.

use bosskit_core::Fight;
use bosskit_core::definition::Occasion;
use bosskit_core::spec::AttackIndex;
use glam::DVec3;

use super::bench::Bench;
use super::trial::Case;
use crate::{BossModel, Intent, Profile, ticks};

/// How far through its band the player stands, unless told.
const USUAL_SHARE: f64 = 0.75;
/// The most pixels at which it does, so that both stay in view.
const FARTHEST: f64 = 400.0;

/// The most seconds that what an attack leaves behind is followed for.
const AFTERMATH: f64 = 3.0;

/// An attack from its first tick until the last of its shots is gone, or a while after its end.
pub struct Rehearsal {
    /// One for each [`TICK`](crate::TICK), and never none.
    pub stills: Vec<Still>,
    /// The pixels to the right of the fighter at which the player stands.
    pub distance: f64,
}

/// One tick of a rehearsal. Positions are measured from where the fighter stood.
pub struct Still {
    /// The fight.
    pub fight: Fight,
    /// The fighter's origin.
    pub position: DVec3,
    /// The player's feet.
    pub feet: DVec3,
    /// Whether a hit landed on the player.
    pub has_hit: bool,
}

impl Rehearsal {
    /// `attack` as it comes about on this `occasion` in the phase at `slot`, if it can.
    pub fn of(
        model: BossModel,
        profile: Profile,
        (slot, attack, occasion): (usize, AttackIndex, Occasion),
        distance: Option<f64>,
    ) -> Option<Self> {
        let bench = Bench::new(model, Profile { health: f64::MAX, ..profile }, None);
        let case = Case { slot, attack, occasion, is_combo: false };
        let usual = case.range(&bench).map_or(bench.touching(), |band| {
            (band.min + (band.max - band.min) * USUAL_SHARE).min(FARTHEST).max(band.min).ceil()
        });
        let distance = distance.unwrap_or(usual);
        let (mut trial, mut stills) = (case.begin(&bench, distance)?, Vec::new());
        loop {
            let sim = &trial.sim;
            let has_hit = !sim.hits.is_empty();
            stills.push(Still {
                fight: sim.fight.clone(),
                position: sim.boss,
                feet: sim.feet,
                has_hit,
            });
            let since =
                stills.iter().rev().take_while(|it: &&Still| !it.fight.is_swinging()).count();
            if trial.is_over() || since as u32 >= ticks(AFTERMATH) {
                return Some(Self { stills, distance });
            }
            trial.step(Intent::default());
        }
    }
}
