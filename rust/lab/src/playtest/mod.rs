//! Playtests, in which a bot fights the boss many times.

mod tally;

use rayon::prelude::*;
pub use tally::{Estimate, Playtest};

use self::tally::Tally;
use crate::{Bot, Options, Progress, Sim, Skill, Stage, TIME_LIMIT, ticks};

/// Plays `options.fights` fights at one `skill`. Each has its own seed, and the tally is in whole
/// numbers, so it does not matter which thread plays which.
pub fn play(
    stage: &Stage,
    skill: Skill,
    options: &Options,
    progress: &Progress,
) -> Option<Playtest> {
    let def = stage.definition();
    let profile = options.profile.against(def);
    let fights = (0..options.fights)
        .into_par_iter()
        .with_max_len(4)
        .map(|fight| u64::from(options.seed) << 32 | u64::from(fight));
    let tallies = fights.fold(
        || Tally::new(def),
        |mut tally, seed| {
            progress.step(|| {
                let mut sim = Sim::new(stage, profile, seed);
                sim.room.attack_tags = &options.attack_tags;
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
        sim.step_fighters();
        tally.record_start(&mut sim);
        tally.record_tick(&sim);
        if !sim.room.player.is_alive() {
            return tally.record_end(Some(false), tick);
        }
        let intent = bot.play(&sim.opponents(), &sim.room.player, sim.room.stage);
        sim.step_player(intent);
        // A strike may start a phase shift, and so the shift's attack.
        tally.record_start(&mut sim);
        if sim.is_won() {
            return tally.record_end(Some(true), tick);
        }
    }
    tally.record_end(None, ticks(TIME_LIMIT));
}
