//! Coasting: what it may change about a fight, and what it may not.

use bosskit_core::fight::State;
use bosskit_core::math::{Bounds, Plane};
use bosskit_core::spec::{GaitKind, GaitSpec, Traits};
use glam::DVec3;

use crate::PLANE;
use crate::support::{Fighter, Floor, Game, Pack};

/// An enemy that needs no floor, with aggro at any distance.
fn flyer() -> Fighter {
    let kind = if PLANE == Plane::TopDown { GaitKind::Chase } else { GaitKind::Fly };
    with_gait(GaitSpec { kind, ..GaitSpec::DEFAULT })
}

fn with_gait(gait: GaitSpec) -> Fighter {
    Fighter::enemy().traits(|it| it.aggro_radius = 0.0).edit_phase(0, |it| it.gait = Some(gait))
}

fn in_a_crowd(game: Game, may_coast: bool) -> Game {
    let mut pack = Pack::at(std::iter::empty());
    pack.add(Game { may_coast, ..game });
    pack.games.remove(0)
}

/// Plays `game` with and without coasting. Returns the ticks that were coasted, and the farthest
/// that the two came apart. They must be in the same state on every tick.
fn compare(game: &Game, ticks: usize) -> (usize, f64) {
    let [mut exact, mut coasting] = [false, true].map(|it| in_a_crowd(game.clone(), it));
    let (mut coasted, mut gap) = (0, 0.0_f64);
    for tick in 0..ticks {
        coasted += usize::from(coasting.fight.coasts(coasting.position, coasting.delta));
        exact.tick();
        coasting.tick();
        gap = gap.max(exact.position.distance(coasting.position));
        assert_eq!(coasting.fight.state(), exact.fight.state(), "on tick {tick}");
    }
    (coasted, gap)
}

#[test]
fn a_chaser_coasts_most_of_the_way_and_attacks_on_the_same_tick_at_any_tick_rate() {
    for (rate, least) in [(30, 130), (60, 330), (144, 800)] {
        let game = Game { delta: 1.0 / f64::from(rate), ..flyer().against(1000.0) };
        let (coasted, gap) = compare(&game, 10 * rate as usize);
        assert!(coasted > least && gap < 1e-6, "{coasted} ticks, {gap} px at {rate} Hz");
    }
}

#[test]
fn it_stops_at_its_leash_at_the_arenas_edge_and_at_the_distance_that_it_keeps() {
    let leashed = flyer().traits(|it| it.leash_radius = 203.0).against(1000.0);
    let bounds = Some(Bounds::between(DVec3::splat(-213.0), DVec3::splat(213.0)));
    let keeping = flyer().edit_phase(0, |it| it.gait.as_mut().unwrap().distance = 797.0);
    for game in [leashed, Game { bounds, ..flyer().against(1000.0) }, keeping.against(1000.0)] {
        let (coasted, gap) = compare(&game, 110);
        assert!(coasted > 50 && gap < 1e-6, "{coasted} ticks, {gap} px");
    }
}

#[test]
fn patrols_wanderers_and_hoppers_turn_and_pause_on_the_same_ticks() {
    for (kind, height) in [(GaitKind::Patrol, 0.0), (GaitKind::Wander, 0.0), (GaitKind::Hop, 40.0)]
    {
        let mut enemy = Fighter::enemy();
        enemy.spec.idle_gait = Some(GaitSpec { kind, height, distance: 95.0, ..GaitSpec::DEFAULT });
        let (coasted, gap) = compare(&enemy.against(9000.0), 900);
        assert!(coasted > 150 && gap < 1e-6, "{kind:?}: {coasted} ticks, {gap} px");
    }
}

#[test]
fn a_circle_keeps_its_radius() {
    let circle = GaitSpec { kind: GaitKind::Circle, distance: 150.0, ..GaitSpec::DEFAULT };
    let mut game = in_a_crowd(with_gait(circle).against(150.0), true);
    let (leeway, mut coasted) = (if PLANE == Plane::Side { 41.0 } else { 1.0 }, 0);
    for _ in 0..600 {
        coasted += usize::from(game.fight.coasts(game.position, game.delta));
        game.tick();
        assert!((game.distance() - 150.0).abs() < leeway, "{}", game.distance());
    }
    assert_eq!(coasted > 400, PLANE == Plane::TopDown);
}

#[test]
fn a_3d_body_follows_a_target_that_runs_round_it_on_every_tick() {
    if PLANE == Plane::Side {
        return;
    }
    let sentry = with_gait(GaitSpec { kind: GaitKind::Stand, ..GaitSpec::DEFAULT });
    let mut game = in_a_crowd(sentry.against(300.0), true);
    game.run(1.0);
    let mut turns = 0;
    for tick in 1..=120 {
        let before = game.fight.facing();
        game.player = Some(PLANE.around(tick, 360, 300.0));
        game.tick();
        turns += usize::from(game.fight.facing() != before);
    }
    assert_eq!(turns > 110, PLANE == Plane::ThreeD, "{turns}");
}

#[test]
fn far_from_its_target_it_decides_a_third_as_often() {
    let decisions = [900.0, 9000.0].map(|it| 180 - compare(&flyer().against(it), 180).0);
    assert!(
        (29..=32).contains(&decisions[0]) && (10..=13).contains(&decisions[1]),
        "{decisions:?}"
    );
}

#[test]
fn it_coasts_through_rests_windups_and_recoveries_and_hits_on_the_same_ticks() {
    for rate in [30, 60, 144] {
        let enemy = with_gait(GaitSpec::DEFAULT).edit_phase(0, |it| it.windup_scale = 0.73);
        let game = Game { delta: 1.0 / f64::from(rate), ..enemy.against(30.0) };
        let ticks = 10 * rate as usize;
        assert!(compare(&game, ticks).0 > ticks / 2, "at {rate} Hz");
        let hits = [false, true].map(|it| in_a_crowd(game.clone(), it).run(10.0).hits.len());
        assert!(hits[0] > 3 && hits[1] == hits[0], "{hits:?} at {rate} Hz");
    }
}

#[test]
fn a_walker_stops_at_a_ledge_on_the_same_tick() {
    if PLANE == Plane::TopDown {
        return;
    }
    const PIT: [Floor; 2] = [Floor::level(-100.0, 333.0, 0.0), Floor::level(420.0, 2000.0, 0.0)];
    let game = Game { floors: &PIT, ..with_gait(GaitSpec::DEFAULT).against(1900.0) };
    let (coasted, gap) = compare(&game, 240);
    assert!(coasted > 100 && gap < 1e-6, "{coasted} ticks, {gap} px");
    assert!((300.0..333.0).contains(&in_a_crowd(game, true).run(4.0).position.x));
}

#[test]
fn slow_motion_does_not_stretch_the_ticks_between_decisions() {
    let game = Game { delta: 1.0 / 600.0, ..flyer().against(900.0) };
    assert!((490..=500).contains(&compare(&game, 600).0));
}

#[test]
fn it_attacks_a_target_that_appears_beside_it_within_a_tenth_of_a_second() {
    let delay = |wait: u32| {
        let mut game = in_a_crowd(flyer().against(900.0), true);
        game.run(2.0 + f64::from(wait) / 60.0);
        game.player = Some(game.position + DVec3::X * 30.0);
        game.until(State::Windup)
    };
    let mut delays = Vec::from_iter((0..6).map(delay));
    delays.sort_unstable();
    assert_eq!(delays, [1, 2, 3, 4, 5, 6]);
}

#[test]
fn it_does_not_coast_if_it_has_to_look_on_each_tick() {
    let edits: [fn(&mut Fighter); 4] = [
        |it| it.spec.phases[0].as_mut().unwrap().gait.as_mut().unwrap().closes_in = true,
        |it| it.spec.traits.contact_damage = 1.0,
        |it| it.scene.hooks.steer = true,
        |it| it.spec.attacks[0].only_if = "distance < 50".into(),
    ];
    for edit in edits {
        let mut enemy = flyer();
        edit(&mut enemy);
        assert_eq!(compare(&enemy.against(1000.0), 60).0, 0);
    }
}

#[test]
fn it_gauges_its_targets_speed_over_the_whole_coast() {
    let mut game = in_a_crowd(flyer().against(700.0), true);
    for tick in 0..60 {
        game.player = game.player.map(|it| it + DVec3::X * 2.0);
        game.tick();
        let saved = serde_json::to_value(game.fight.save()).unwrap();
        let speed = saved["state"]["senses"]["target"]["velocity"][0].as_f64().unwrap();
        assert!(tick < 7 || (speed - 120.0).abs() < 1e-6, "{speed} px/s on tick {tick}");
    }
}

#[test]
fn a_new_speed_rescales_a_coast_and_any_other_trait_ends_it() {
    let mut game = in_a_crowd(flyer().against(9000.0), true);
    while !game.fight.coasts(game.position, game.delta) {
        game.tick();
    }
    let (start, traits) = (game.position, *game.fight.traits());
    let mut leashed = game.clone();
    assert!(leashed.fight.set_traits(Traits { leash_radius: 500.0, ..traits }));
    assert!(!leashed.fight.coasts(start, game.delta));
    assert!(game.fight.set_traits(Traits { speed_multiplier: 0.5, ..traits }));
    assert!(game.fight.coasts(start, game.delta));
    game.tick();
    assert!((game.position.distance(start) - 1.0).abs() < 1e-6, "{}", game.position);
}
