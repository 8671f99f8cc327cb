//! The sync test: on every tick of each of the demo's table bosses, a fresh fight loads the text of
//! the tick before, replays what was observed, and has to end up the same.

use bosskit_core::Fight;
use bosskit_core::fight::State;
use bosskit_core::math::Plane;
use bosskit_core::save::Snapshot;
use bosskit_lab::{Bot, FightModel, Profile, Sim, Skill, Stage};

use crate::our_bosses;

fn stays_in_sync(model: &FightModel) {
    let stage = Stage::new(model.clone());
    let def = stage.definition();
    let profile = Profile { health: f64::MAX, ..Profile::default() }.against(def);
    let (mut sim, mut bot) = (Sim::new(&stage, profile, 1), Bot::new(Skill::Novice, &profile, 1));
    for tick in 0.. {
        // The positions and the player are the record of what the boss observes on this tick.
        let mut replay = Sim::clone(&sim);
        replay.fighters[0].fight = Fight::new(def.clone(), 99);
        replay.fighters[0]
            .fight
            .load(Snapshot::from_text::<()>(&sim.boss().fight.save().to_text(&())).unwrap().0)
            .unwrap();
        replay.fighters[0].fight.restore_target(sim.boss().fight.target(), false);
        sim.step_fighters();
        replay.step_fighters();
        // Text tells 0.0 from -0.0, which `==` does not.
        let state = |it: &Sim| serde_json::to_string(&it.boss().fight.save()).unwrap();
        let outcome = |it: &Sim| {
            (
                state(it),
                it.boss().fight.pose(),
                it.boss().position,
                format!("{:?}", it.room.hits),
                it.boss().started,
            )
        };
        assert_eq!(outcome(&replay), outcome(&sim), "{} on tick {tick}", model.boss.spec.label);
        if sim.boss().fight.state() == State::Dead {
            return;
        }
        assert!(tick < 36_000, "{} does not die", model.boss.spec.label);
        let intent = bot.play(&sim.opponents(), &sim.room.player, &stage);
        sim.step_player(intent);
    }
}

#[test]
fn our_bosses_replay_exactly_top_down() {
    our_bosses(Plane::TopDown).iter().for_each(stays_in_sync);
}

#[test]
fn our_bosses_replay_exactly_in_side_view() {
    our_bosses(Plane::Side).iter().for_each(stays_in_sync);
}
