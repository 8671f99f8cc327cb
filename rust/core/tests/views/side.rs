//! The rules that only a side view has.

use bosskit_core::math::Span;
use bosskit_core::spec::KindName::FlyPass;
use bosskit_core::view::MarkKind;
use bosskit_core::world::Anchor;
use glam::DVec3;

use crate::support::{Fighter, Pack, assert_near, of_kind, performing};

#[test]
fn a_fly_pass_goes_through_its_anchors_and_hits_only_what_is_on_its_path() {
    let fly = of_kind(FlyPass, |it| it.anchors = ["a", "b", "c"].map(Into::into).into());
    for (player, hits) in [(DVec3::new(200.0, 300.0, 0.0), 1), (DVec3::X * 200.0, 0)] {
        let mut game = performing(fly.clone(), 100.0);
        game.anchors = [("a", 0.0, 300.0), ("b", 400.0, 300.0), ("c", 400.0, 0.0)]
            .map(|(name, x, y)| Anchor { name: name.into(), position: DVec3::new(x, y, 0.0) })
            .into();
        (game.player, game.pillar) = (Some(player), Some(Span::new(100.0, 120.0)));
        assert_eq!(game.run(0.1).marks(MarkKind::Telegraph).len(), 2);
        assert_eq!(game.run(2.0).hits.len(), hits);
        assert_near(game.position, DVec3::X * 400.0);
    }
}

#[test]
fn those_in_single_file_queue_and_the_front_one_moves_up_between_attacks() {
    let places = |count| {
        let mut pack = Pack::at((1..=count).map(|place| DVec3::X * 60.0 * f64::from(place)));
        // With no cooldown it would never be free to walk.
        for game in &mut pack.games {
            let enemy = Fighter::enemy().edit_phase(0, |phase| phase.attack_cooldown = 0.5);
            game.fight.set_definition(enemy.traits(|it| it.aggro_radius = 0.0).compile());
        }
        (0..600).for_each(|_| pack.tick());
        assert!(!pack.games[0].hits.is_empty());
        pack.games.iter().map(|game| game.position.x).collect::<Vec<_>>()
    };
    let (alone, queue) = (places(1), places(4));
    assert!(queue.is_sorted_by(|a, b| (24.0..=32.0).contains(&(b - a))), "{queue:?}");
    assert!(queue[0] < alone[0] - 10.0, "{queue:?} and {alone:?}");
}

/// The pixels between the closest two of `count` enemies, 15 s after they all stood on one spot.
fn closest_pair_in_a_horde(count: usize) -> f64 {
    let mut pack = Pack::at(std::iter::repeat_n(DVec3::X * 400.0, count));
    (0..900).for_each(|_| pack.tick());
    pack.closest_pair()
}

#[test]
fn twenty_from_one_spot_spread_into_a_queue() {
    assert!(closest_pair_in_a_horde(20) > 24.0);
}
