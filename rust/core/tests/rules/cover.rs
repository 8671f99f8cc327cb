use bosskit_core::damage::Outcome;
use bosskit_core::damage::receiver::is_part_of;
use bosskit_core::math::{Bounds, Shape, Span};
use bosskit_core::spec::{AttackSpec, KindName};
use bosskit_core::view::MarkKind;
use bosskit_core::world::cover::wall_layers;
use glam::DVec3;

use crate::support::{Fighter, attack, of_kind, performing};

const THIN_WALL: Span = Span::new(100.0, 104.0);

#[test]
fn a_thin_wall_stops_every_kind_that_comes_from_the_fighter() {
    use KindName::*;
    for name in [Melee, Grab, AoeBurst, Projectile, Spout, BeamSweep] {
        let hits = [None, Some(THIN_WALL)].map(|wall| {
            let mut game = performing(of_kind(name, |_| ()), 115.0);
            game.pillar = wall;
            game.run(2.0).hits.len()
        });
        assert!(hits[0] > 0 && hits[1] == 0, "{name:?}: {hits:?}");
    }
}

#[test]
fn it_starts_no_swing_at_a_wall_unless_it_hits_through_walls() {
    for (hits_through, hits) in [(false, 0), (true, 1)] {
        let fighter =
            Fighter::with([attack("swipe")]).traits(|it| it.hits_through_walls = hits_through);
        let mut game = fighter.against(60.0);
        game.pillar = Some(Span::new(30.0, 34.0));
        game.run(2.0);
        assert_eq!((game.attacks.len(), game.hits.len()), (hits, hits));
    }
}

#[test]
fn walls_are_what_blocks_both_feet_and_sight_where_that_tells_anything() {
    let (world, player, pits) = (1, 2, 4);
    assert_eq!(wall_layers(0, world | pits, world, player), world);
    assert_eq!(wall_layers(pits, world | pits, world, player), pits);
    assert_eq!(wall_layers(0, pits, world, player), pits);
    // A game that has its player on the first layer keeps its walls on another.
    assert_eq!(wall_layers(0, 1 | 2, 1, 1), 1 | 2);
}

#[test]
fn a_shot_ends_on_whoever_takes_or_blocks_it_and_hits_nobody_twice() {
    use Outcome::*;
    for (outcome, left) in [(Landed, 0), (Blocked, 0), (Parried, 0), (Dodged, 1), (Ignored, 1)] {
        let mut game = performing(of_kind(KindName::Projectile, |_| ()), 100.0);
        game.outcome = outcome;
        game.run(0.8);
        let impacts = game.marks(MarkKind::Impact).len();
        assert_eq!((game.hits.len(), game.fight.hazard_count(), impacts), (1, left, 1 - left));
        assert_eq!(game.run(1.0).hits.len(), 1);
    }
}

#[test]
fn a_recalled_hit_lands_only_if_its_victim_is_still_there() {
    for name in [KindName::Melee, KindName::Projectile] {
        for (place, hits) in [(30.0, 1), (-900.0, 0)] {
            let mut game = performing(of_kind(name, |_| ()), 30.0);
            game.is_live = false;
            while !game.fight.has_hits() {
                game.tick();
            }
            game.is_live = true;
            game.fight.recall_hits();
            game.player = Some(DVec3::X * place);
            assert_eq!(game.run(1.0).hits.len(), hits, "{name:?} at {place}");
        }
    }
}

#[test]
fn a_lob_that_splits_is_one_ball_until_it_lands() {
    let lob = AttackSpec { active_time: 0.1, ..of_kind(KindName::Lob, |it| it.split = 3) };
    let mut game = performing(lob, 300.0);
    game.run(1.6);
    assert_eq!([MarkKind::Lob, MarkKind::Telegraph].map(|it| game.marks(it).len()), [1, 3]);
    assert_eq!(game.run(0.2).marks(MarkKind::Impact).len(), 3);
}

#[test]
fn an_area_is_part_of_a_character_until_it_reaches_half_its_size_away() {
    let body = Bounds::between(DVec3::new(-10.0, 0.0, 0.0), DVec3::new(10.0, 40.0, 0.0));
    let shifted = |x: f64| Bounds { min: body.min + DVec3::X * x, max: body.max + DVec3::X * x };
    assert_eq!([10.0, 11.0].map(|x| is_part_of(body, shifted(x))), [true, false]);
}

#[test]
fn a_large_query_is_cut_into_parts_that_cover_it() {
    let region = Bounds::between(DVec3::ZERO, DVec3::new(600.0, 0.0, 300.0));
    let tiles: Vec<_> = region.tiles(256.0, 8).collect();
    assert_eq!((tiles.len(), tiles.iter().copied().reduce(Bounds::union)), (6, Some(region)));
    assert_eq!(region.grown(1e30).tiles(256.0, 8).count(), 512);

    let beam = Shape::Capsule { from: DVec3::ZERO, to: DVec3::X * 600.0, radius: 5.0 };
    let pieces: Vec<_> = beam.pieces(256.0, 8).map(|it| [it.origin().x, it.end().x]).collect();
    assert_eq!(pieces, [[0.0, 200.0], [200.0, 400.0], [400.0, 600.0]]);
}
