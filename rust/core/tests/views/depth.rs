//! The rules that need room to go around things: top-down and 3D.

use bosskit_core::math::Span;
use bosskit_core::spec::KindName::FlyPass;
use bosskit_core::spec::{AttackSpec, HitShape};
use bosskit_core::view::MarkKind;
use bosskit_core::world::{Anchor, Route};
use glam::{DVec2, DVec3};

use crate::support::{Fighter, Pack, assert_near, attack, of_kind, performing};

#[test]
fn it_follows_a_route_around_a_wall_rather_than_swing_through_it() {
    let around = Some(Route { next: DVec3::Z * 100.0, length: 240.0, ..Route::default() });
    let mut game = Fighter::enemy().against(40.0);
    game.route = around;
    game.run(0.5);
    assert!(game.position.distance(DVec3::Z * 60.0) < 1e-6, "{}", game.position);
    assert_eq!((game.fight.facing(), game.attacks.len()), (DVec2::Y, 0));

    let shot = AttackSpec { hit_shape: HitShape::Nothing, reach: 300.0, ..attack("shot") };
    let mut archer = Fighter::with([shot]).against(40.0);
    archer.route = around;
    assert_eq!(archer.run(1.0).attacks, ["shot"]);
}

#[test]
fn it_slides_along_its_leash_to_a_target_within_reach_of_it() {
    let mut game = Fighter::with([attack("a")]).traits(|it| it.leash_radius = 100.0).against(900.0);
    game.run(3.0).player = Some(DVec3::new(110.0, 0.0, 140.0));
    assert!(!game.run(3.0).hits.is_empty());
    assert!(game.position.length() <= 100.0 + 1e-9);
}

#[test]
fn a_fly_pass_follows_its_anchors_over_walls_and_hits_what_is_under_it() {
    let fly = of_kind(FlyPass, |it| it.anchors = ["a", "b", "c"].map(Into::into).into());
    for (player, hits) in [(DVec3::new(300.0, 0.0, 270.0), 1), (DVec3::new(200.0, 0.0, 50.0), 0)] {
        let mut game = performing(fly.clone(), 100.0);
        let places = [("a", 0.0, 200.0), ("b", 400.0, 200.0), ("c", 400.0, -200.0)];
        game.anchors = places
            .map(|(name, x, z)| Anchor { name: name.into(), position: DVec3::new(x, 0.0, z) })
            .into();
        (game.player, game.pillar) = (Some(player), Some(Span::new(100.0, 120.0)));
        assert_eq!(game.run(0.1).marks(MarkKind::Telegraph).len(), 2);
        assert_eq!(game.run(2.0).hits.len(), hits);
        assert_near(game.position, DVec3::new(400.0, 0.0, -200.0));
        assert_eq!(game.height(), 0.0);
    }
}

#[test]
fn two_swing_at_once_and_all_get_their_turn() {
    let mut pack = Pack::ring();
    for _ in 0..1200 {
        pack.tick();
        assert!(pack.games.iter().filter(|game| game.fight.is_swinging()).count() <= 2);
    }
    for game in &pack.games {
        assert!((7..=8).contains(&game.attacks.len()), "{}", game.attacks.len());
    }
}

#[test]
fn a_horde_from_one_spot_closes_on_its_target_without_stacking() {
    let mut pack = Pack::at(std::iter::repeat_n(DVec3::X * 400.0, 60));
    (0..900).for_each(|_| pack.tick());
    assert!(pack.closest_pair() > 24.0, "{}", pack.closest_pair());
    assert!(pack.games.iter().all(|game| game.distance() < 350.0));
    assert!(pack.games.iter().filter(|game| game.distance() <= 48.0).count() >= 4);
    let mut trembling = 0;
    let mut steps = vec![DVec3::ZERO; 60];
    for _ in 0..60 {
        let before: Vec<DVec3> = pack.games.iter().map(|game| game.position).collect();
        pack.tick();
        for ((game, before), last) in pack.games.iter().zip(before).zip(&mut steps) {
            let step = game.position - before;
            trembling += usize::from(step.dot(std::mem::replace(last, step)) < -0.1);
        }
    }
    assert_eq!(trembling, 0);
}

#[test]
fn those_in_single_file_step_around_each_other() {
    let mut pack = Pack::at((1..5).map(|place| DVec3::X * 60.0 * f64::from(place)));
    (0..600).for_each(|_| pack.tick());
    assert!(pack.games.iter().filter(|game| game.distance() <= 48.0).count() >= 3);
}
