use bosskit_core::damage::Outcome;
use bosskit_core::math::Span;
use bosskit_core::spec::{AttackSpec, KindName};
use bosskit_core::view::MarkKind;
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
