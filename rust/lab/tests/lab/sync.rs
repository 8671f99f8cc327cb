//! The sync test: around each change in a fight of the demo's table, and now and then in between, a fresh
//! fight loads the text of the tick before, replays what was observed, and has to end up the same.

use bosskit_core::Fight;
use bosskit_core::fight::State;
use bosskit_core::math::Plane;
use bosskit_core::save::Snapshot;
use bosskit_lab::{Bot, FightModel, Profile, Sim, Skill, Stage};

use crate::our_bosses;

/// The ticks between two replays while nothing changes.
const STRIDE: u32 = 11;

/// `sim` a tick later, with its boss loaded from text. The positions and the player are the record of
/// what the boss observes on that tick.
fn replayed(mut sim: Sim) -> Sim {
    let fight = &mut sim.fighters[0].fight;
    let (text, target) = (fight.save().to_text(&()), fight.target());
    *fight = Fight::new(fight.definition().clone(), 99);
    fight.load(Snapshot::from_text::<()>(&text).unwrap().0).unwrap();
    fight.restore_target(target, false);
    sim.step_fighters();
    sim
}

/// Text tells 0.0 from -0.0, which `==` does not.
fn outcome(sim: &Sim) -> impl PartialEq + std::fmt::Debug + use<> {
    let (boss, hits) = (sim.boss(), format!("{:?}", sim.room.hits));
    let state = serde_json::to_string(&boss.fight.save()).unwrap();
    (state, boss.fight.pose(), boss.position, hits, boss.started)
}

fn stays_in_sync(model: &FightModel) {
    let stage = Stage::new(model.clone());
    let def = stage.definition();
    let profile = Profile { health: f64::MAX, ..Profile::default() }.against(def);
    let (mut sim, mut bot) = (Sim::new(&stage, profile, 1), Bot::new(Skill::Novice, &profile, 1));
    let mut has_changed = true;
    for tick in 0.. {
        let before = Sim::clone(&sim);
        sim.step_fighters();
        let summary = |it: &Sim| {
            let fight = &it.boss().fight;
            (fight.state(), fight.hazard_count(), fight.is_striking(), it.room.hits.len())
        };
        let had_changed = std::mem::replace(&mut has_changed, summary(&before) != summary(&sim));
        if had_changed || has_changed || tick % STRIDE == 0 {
            let label = &model.boss.spec.label;
            assert_eq!(outcome(&replayed(before)), outcome(&sim), "{label} on tick {tick}");
        }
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
