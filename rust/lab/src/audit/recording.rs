//! Records the replay of a finding.

use bosskit_core::math::ground;

use super::case::AttackCase;
use super::escape::SLACK;
use super::evidence::{Conduct, Evidence};
use super::moves::intent_at;
use super::reach::{fight_from, follow};
use super::spot::Spot;
use super::test_arena::{TestArena, Variant};
use super::trial::Setup;
use crate::replay::{Recorder, Replay};
use crate::sim::Exposure;
use crate::{Bot, Intent, Sim, Skill, ticks};

/// The seconds of a fight that a replay shows, and for which one of an attack goes on after a hit.
const FIGHT_TIME: f64 = 12.0;
const TIME_AFTER_A_HIT: f64 = 0.6;

impl Evidence {
    pub fn replay(&self, arena: &TestArena) -> Option<Replay> {
        match *self {
            Self::Attack { index, is_combo, spot, ref moves, is_in_the_level } => {
                let case = AttackCase { is_combo, ..arena.case(index) };
                let stage = if is_in_the_level { &arena.stage } else { arena.open_ground() };
                let mut trial = case.begin(&case.set_up(stage)?, spot)?;
                trial.sim.room.slack = if is_in_the_level { SLACK } else { 0.0 };
                trial.sim.room.exposure =
                    if is_in_the_level { Exposure::All } else { Exposure::Attacks };
                let (mut recorder, mut end) = (Recorder::new(&mut trial.sim), u32::MAX);
                while trial.turn < end {
                    if trial.step(intent_at(moves, trial.turn)).is_some() {
                        end = end.min(trial.turn + ticks(TIME_AFTER_A_HIT));
                    }
                    recorder.record(&mut trial.sim);
                }
                Some(recorder.finish(stage))
            }
            Self::Fight { slot, player } => replay_fight(arena, slot, player),
        }
    }
}

fn replay_fight(arena: &TestArena, slot: usize, conduct: Conduct) -> Option<Replay> {
    let setup = Setup::new(arena, &arena.stage, Variant::Autonomous, slot);
    let mut sim = match conduct {
        Conduct::Stands(distance, _) | Conduct::Follows(distance) => fight_from(&setup, distance)?,
        Conduct::Plays => {
            let place = ground(Sim::start_of_player(&arena.stage, &arena.profile));
            setup.with_player_at(Spot { place, ..Spot::ahead(0.0) })?.with_summons()
        }
    };
    if let Conduct::Stands(_, favourite) = conduct {
        sim.room.favourite = Some(favourite);
    }
    sim.room.player.profile.attack_damage = 0.0;
    let (mut recorder, mut bot) =
        (Recorder::new(&mut sim), Bot::new(Skill::Expert, &arena.profile, 1));
    for _ in 0..ticks(FIGHT_TIME) {
        let intent = match conduct {
            Conduct::Stands(..) => Intent::default(),
            Conduct::Follows(distance) => follow(&sim, distance),
            Conduct::Plays => bot.play(&sim.opponents(), &sim.room.player, &arena.stage),
        };
        sim.step_player(intent);
        sim.step_fighters();
        recorder.record(&mut sim);
    }
    Some(recorder.finish(&arena.stage))
}
