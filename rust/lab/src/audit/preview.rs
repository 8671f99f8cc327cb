//! Records one attack against a standing player, tick by tick, for the editor to scrub through.

use std::rc::Rc;

use bosskit_core::Fight;
use bosskit_core::definition::Occasion;
use bosskit_core::spec::AttackIndex;
use bosskit_core::world::TelegraphDetail;
use glam::DVec3;

use super::spot::Spot;
use super::test_arena::TestArena;
use crate::{FightModel, FighterModel, Intent, Profile, ticks};

/// How far along the attack's range the player stands by default.
const DEFAULT_RANGE_SHARE: f64 = 0.75;
/// The largest default distance in pixels, so that both fighter and player stay in view.
const MAX_DEFAULT_DISTANCE: f64 = 400.0;

/// The most seconds to follow shots and traps after the attack has ended.
const MAX_TIME_AFTER: f64 = 3.0;

/// The most hazards that are recorded for each frame, on average.
const HAZARDS_PER_FRAME: usize = 600;

/// An attack from its first tick until its last shot is gone, or until shortly after it ends.
pub struct AttackPreview {
    /// One frame for each [`TICK`](crate::TICK). This is never empty.
    pub frames: Vec<PreviewFrame>,
    /// How many pixels to the right of the fighter the player stands.
    pub distance: f64,
}

/// One tick of a preview. Positions are relative to where the fighter started.
pub struct PreviewFrame {
    /// The state of the fight, without its hazards.
    pub fight: Fight,
    /// The same with its hazards. While there are very many, several frames share one.
    pub with_hazards: Rc<Fight>,
    /// The fighter's origin.
    pub position: DVec3,
    /// The player's feet.
    pub feet: DVec3,
    /// Whether a hit landed on the player.
    pub has_hit: bool,
}

impl AttackPreview {
    /// Records `attack` as it starts on `occasion` in the phase at `slot`, if it can.
    pub fn of(
        model: FighterModel,
        profile: Profile,
        (slot, attack, occasion): (usize, AttackIndex, Occasion),
        distance: Option<f64>,
    ) -> Option<Self> {
        let arena =
            TestArena::new(FightModel::new(model), Profile { health: f64::MAX, ..profile }, None);
        let case = arena
            .cases_in(slot)
            .find(|it| it.occasion() == Some(occasion) && it.attack().index == attack)?;
        let default = case.range().map_or(arena.min_distance(slot), |range| {
            (range.min + (range.max - range.min) * DEFAULT_RANGE_SHARE)
                .min(MAX_DEFAULT_DISTANCE)
                .max(range.min)
                .ceil()
        });
        let distance = distance.unwrap_or(default);
        let mut trial = case.begin(&case.set_up(&arena.stage)?, Spot::ahead(distance))?;
        trial.sim.room.telegraph_detail = TelegraphDetail::Full;
        let (mut frames, mut ticks_after) = (Vec::new(), 0);
        loop {
            let sim = &trial.sim;
            let (has_hit, mut fight) = (!sim.room.hits.is_empty(), sim.boss().fight.clone());
            let is_shared = frames.len() % (1 + fight.hazard_count() / HAZARDS_PER_FRAME) > 0;
            let shared = frames
                .last()
                .filter(|_| is_shared)
                .map(|it: &PreviewFrame| it.with_hazards.clone());
            let with_hazards = shared.unwrap_or_else(|| Rc::new(fight.clone()));
            fight.clear_hazards();
            frames.push(PreviewFrame {
                fight,
                with_hazards,
                position: sim.boss().position,
                feet: sim.room.player.feet,
                has_hit,
            });
            ticks_after = if sim.boss().fight.is_swinging() { 0 } else { ticks_after + 1 };
            if trial.is_over() || ticks_after >= ticks(MAX_TIME_AFTER) {
                return Some(Self { frames, distance });
            }
            trial.step(Intent::default());
        }
    }
}
