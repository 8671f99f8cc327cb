//! Playtests, in which a bot fights the boss many times.

mod tally;

use std::sync::Arc;

use bosskit_core::Definition;
use bosskit_core::fight::State;
use rayon::prelude::*;
pub use tally::Playtest;

use self::tally::Tally;
use crate::{BossModel, Bot, Options, Profile, Progress, Sim, Skill, ticks};

/// Seconds after which a fight is abandoned.
pub const TIME_LIMIT: f64 = 600.0;
/// Pixels between the boss and the player as a fight begins.
const START_DISTANCE: f64 = 300.0;

/// Plays `options.fights` fights at one `skill`. Each has its own seed, and the tally is in whole
/// numbers, so it does not matter which thread plays which.
pub fn play(
    model: &BossModel,
    def: &Arc<Definition>,
    profile: Profile,
    skill: Skill,
    options: &Options,
    progress: &Progress,
) -> Option<Playtest> {
    let fights = (0..options.fights)
        .into_par_iter()
        .map(|fight| u64::from(options.seed) << 32 | u64::from(fight));
    let tallies = fights.fold(
        || Tally::new(def),
        |mut tally, seed| {
            progress.step(|| {
                let sim = Sim::new(model, def.clone(), profile, seed, START_DISTANCE);
                fight(sim, Bot::new(skill, &profile, !seed), &mut tally);
            });
            tally
        },
    );
    let tally = tallies.reduce(|| Tally::new(def), Tally::merged);
    progress.is_running().then(|| tally.summary(skill, def))
}

fn fight(mut sim: Sim, mut bot: Bot, tally: &mut Tally) {
    for tick in 1..=ticks(TIME_LIMIT) {
        sim.step_boss();
        tally.record_start(&mut sim);
        tally.record_tick(&sim);
        if !sim.player.is_alive() {
            return tally.record_end(Some(false), tick);
        }
        let intent = bot.play(&sim.fight, sim.bounds, [sim.boss, sim.feet], &sim.player);
        sim.step_player(intent);
        // A strike may start a phase shift, and so the shift's attack.
        tally.record_start(&mut sim);
        if sim.fight.state() == State::Dead {
            return tally.record_end(Some(true), tick);
        }
    }
    tally.record_end(None, ticks(TIME_LIMIT));
}
