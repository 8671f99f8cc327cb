//! The sync test: on every tick of each of the demo's table bosses, a fresh fight loads the text of
//! the tick before, replays what was observed, and has to end up the same.

use bosskit_core::Fight;
use bosskit_core::fight::State;
use bosskit_core::math::Plane;
use bosskit_core::save::Snapshot;
use bosskit_lab::{BossModel, Bot, Profile, Sim, Skill};

use crate::our_bosses;

fn stays_in_sync(model: &BossModel) {
    let def = model.compile();
    let profile = Profile { health: f64::MAX, ..Profile::default() }.against(&def);
    let (mut sim, mut bot) =
        (Sim::new(model, def.clone(), profile, 1, 300.0), Bot::new(Skill::Novice, &profile, 1));
    for tick in 0.. {
        // The positions and the player are the record of what the boss observes on this tick.
        let mut replay = Sim::clone(&sim);
        replay.fight = Fight::new(def.clone(), 99);
        replay
            .fight
            .load(Snapshot::from_text::<()>(&sim.fight.save().to_text(&())).unwrap().0)
            .unwrap();
        sim.step_boss();
        replay.step_boss();
        // Text tells 0.0 from -0.0, which `==` does not.
        let state = |it: &Sim| serde_json::to_string(&it.fight.save()).unwrap();
        let outcome = |it: &Sim| (state(it), it.fight.pose(), it.boss, it.hits.clone(), it.started);
        assert_eq!(outcome(&replay), outcome(&sim), "{} on tick {tick}", model.spec.label);
        if sim.fight.state() == State::Dead {
            return;
        }
        assert!(tick < 36_000, "{} does not die", model.spec.label);
        sim.step_player(bot.play(&sim.fight, None, [sim.boss, sim.feet], &sim.player));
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
