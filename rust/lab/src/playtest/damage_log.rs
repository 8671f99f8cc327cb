//! Fights that go on past the player's death, which tell how they would end at any other damage.
//!
//! No bot and no fighter acts on the player's health. So the same fight with harder or softer hits
//! takes the same course, until the player has had too many.

use std::sync::Arc;

use bosskit_core::Definition;
use rayon::prelude::*;

use super::tally::Tally;
use super::{Playtest, fight, seeds};
use crate::options::DEFAULT_HITS;
use crate::player::HEALTH_TOLERANCE;
use crate::{Options, Profile, Progress, Sim, Skill, Stage};

/// The damage that the player has taken in each of some fights, tick by tick.
pub struct DamageLog {
    fights: Vec<LoggedFight>,
    skill: Skill,
    def: Arc<Definition>,
}

struct LoggedFight {
    /// The totals after each tick with a hit or a fall.
    totals: Vec<Total>,
    /// How it has ended, and on which tick.
    end: (Option<bool>, u32),
}

/// The shares of the player's health that are gone by `tick`.
#[derive(Clone, Copy, Default)]
struct Total {
    tick: u32,
    /// To the boss and the others of its encounter.
    to_members: f64,
    /// To summons and pits.
    to_others: f64,
}

impl DamageLog {
    /// Plays `options.fights` fights, each for as long as it would last with damage times `least_factor`.
    pub fn play(
        stage: &Stage,
        options: &Options,
        least_factor: f64,
        progress: &Progress,
    ) -> Option<Self> {
        let profile = options.profile.against(stage.definition());
        let hardy = Profile { health: profile.health / least_factor, ..profile };
        let log = |seed| {
            let mut totals = Vec::<Total>::new();
            let end = fight(stage, hardy, options.skill, options, seed, |sim, tick, _| {
                let last = totals.last().copied().unwrap_or_default();
                totals.extend(last.after(sim, tick, profile.health));
            });
            LoggedFight { totals, end }
        };
        let fights = seeds(options).map(|seed| progress.step(|| log(seed)));
        let (skill, def) = (options.skill, stage.definition().clone());
        Some(Self { fights: fights.collect::<Option<_>>()?, skill, def })
    }

    /// The wins and the lengths if the boss and its encounter dealt `factor` times the damage.
    pub fn at(&self, factor: f64) -> Playtest {
        let mut tally = Tally::new(&self.def);
        let survives = |it: &Total| it.to_members * factor + it.to_others < 1.0 - HEALTH_TOLERANCE;
        for LoggedFight { totals, end } in &self.fights {
            let death = totals.get(totals.partition_point(survives));
            tally.record_end(death.map_or(*end, |it| (Some(false), it.tick)));
        }
        tally.summary(self.skill, &self.def)
    }
}

impl Total {
    /// The total after the fighters' turns on `tick`, if it has changed.
    fn after(mut self, sim: &Sim, tick: u32, health: f64) -> Option<Self> {
        let (hits, has_fallen) = (&sim.room.hits, sim.room.player.has_fallen);
        for it in hits {
            let total = if it.is_by_a_summon { &mut self.to_others } else { &mut self.to_members };
            *total += it.hit.damage.amount / health;
        }
        self.to_others += if has_fallen { DEFAULT_HITS.recip() } else { 0.0 };
        (has_fallen || !hits.is_empty()).then_some(Self { tick, ..self })
    }
}
