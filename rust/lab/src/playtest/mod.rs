//! Playtests, in which a bot fights the boss many times.

mod damage_log;
mod tally;

use bosskit_core::spec::AttackIndex;
use bosskit_core::world::TelegraphDetail;
pub use damage_log::DamageLog;
use rayon::prelude::*;
pub use tally::{Estimate, Playtest};

use self::tally::Tally;
use crate::{Bot, Options, Profile, Progress, Sim, Skill, Stage, TIME_LIMIT, ticks};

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
    let tallies = seeds(options).fold(
        || Tally::new(def),
        |mut tally, seed| {
            progress.step(|| {
                let end = fight(stage, profile, skill, options, seed, |it, _, started| {
                    tally.record_tick(it, started)
                });
                tally.record_end(end);
            });
            tally
        },
    );
    let tally = tallies.reduce(|| Tally::new(def), Tally::merged);
    progress.is_running().then(|| tally.summary(skill, def))
}

fn seeds(options: &Options) -> impl ParallelIterator<Item = u64> {
    let fights = (0..options.fights).into_par_iter().with_max_len(4);
    fights.map(|fight| u64::from(options.seed) << 32 | u64::from(fight))
}

/// Plays one fight, and shows it to `watch` after the fighters' turns on each tick, with any attack that
/// the boss has begun. Returns whether the bot has won, unless the time has run out, and the last tick.
fn fight(
    stage: &Stage,
    profile: Profile,
    skill: Skill,
    options: &Options,
    seed: u64,
    mut watch: impl FnMut(&Sim, u32, Option<AttackIndex>),
) -> (Option<bool>, u32) {
    let (mut sim, mut bot) = (Sim::new(stage, profile, seed), Bot::new(skill, &profile, !seed));
    sim.room.attack_tags = &options.attack_tags;
    for tick in 1..=ticks(TIME_LIMIT) {
        // The player's last strike may have started a phase shift, and so the shift's attack.
        let started_by_a_strike = sim.boss_mut().started.take();
        let looks = bot.looks_next();
        sim.room.telegraph_detail =
            if looks { TelegraphDetail::Rough } else { TelegraphDetail::None };
        sim.step_fighters();
        let started = sim.boss_mut().started.take().or(started_by_a_strike);
        watch(&sim, tick, started);
        if !sim.room.player.is_alive() {
            return (Some(false), tick);
        }
        let intent = match looks {
            true => bot.play(&sim.opponents(), &sim.room.player, sim.room.stage),
            false => bot.play_on(),
        };
        sim.step_player(intent);
        if sim.is_won() {
            return (Some(true), tick);
        }
    }
    (None, ticks(TIME_LIMIT))
}
