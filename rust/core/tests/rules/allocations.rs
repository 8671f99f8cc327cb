use glam::DVec3;

use crate::support::{Fighter, Game, Pack};

#[test]
fn a_steady_tick_allocates_nothing() {
    let mut pack = Pack::ring();
    let boss = Fighter::three_phases().rig(&[]).against(560.0);
    pack.add(Game { position: DVec3::X * 500.0, ..boss });
    let mut run = || {
        let mut hits = 0;
        for _ in 0..600 {
            pack.tick();
            for game in &mut pack.games {
                hits += game.hits.drain(..).count();
                game.events.clear();
                game.attacks.clear();
                std::hint::black_box(game.fight.pose());
            }
        }
        assert!(hits > 10);
    };
    run();
    assert_eq!(allocation_counter::measure(run).count_total, 0);
}
