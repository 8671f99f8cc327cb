//! The kinds that hit from the swing itself. Each has a window from 0.5 s to 1 s.

use bosskit_core::damage::Outcome;
use bosskit_core::fight::State;
use bosskit_core::math::{Shape, Span};
use bosskit_core::spec::AttackSpec;
use bosskit_core::spec::KindName::*;
use bosskit_core::view::MarkKind;

use glam::DVec3;

use crate::PLANE;
use crate::support::{BODY, Fighter, Game, PLAYER, assert_near, of_kind, off_the_line, performing};

fn walking(attack: AttackSpec, distance: f64) -> Game {
    let mut game = Fighter::with([attack]).traits(|it| it.auto_attack = false).against(distance);
    game.request("it");
    game
}

#[test]
fn a_charge_closes_at_twice_its_speed_and_stops_short_of_its_target() {
    for (distance, covered, hits) in [(400.0, 87.0, 0), (120.0, 52.8, 1)] {
        let mut game = walking(of_kind(Charge, |_| ()), distance);
        game.until(State::Recover);
        assert_near(game.position, DVec3::X * covered);
        assert_eq!(game.hits.len(), hits);
    }
}

#[test]
fn an_evade_jumps_back_by_its_distance_and_hurts_nobody() {
    let mut game = performing(of_kind(Evade, |_| ()), 20.0);
    assert_near(game.run(2.0).position, DVec3::X * -128.0);
    assert_eq!(game.hits, []);
}

#[test]
fn a_leap_commits_as_the_window_opens_and_hits_as_it_closes() {
    for (dodge, hits) in [(70.0, 1), (80.0, 0)] {
        let mut game = performing(of_kind(Leap, |_| ()), 100.0);
        game.player = Some(DVec3::X * 300.0);
        game.until(State::Active);
        game.player = Some(off_the_line(300.0, dodge));
        assert!((game.run(0.25).height() - 96.0).abs() < 1e-6);
        assert_eq!(
            game.marks(MarkKind::Telegraph)[0].shape,
            Some(Shape::disc(DVec3::X * 300.0 + BODY.middle(), 64.0))
        );
        assert_eq!(game.run(0.23).hits.len(), 0);
        assert_eq!(game.run(0.02).hits.len(), hits);
        assert_near(game.position, DVec3::X * 300.0);
    }
}

#[test]
fn a_leap_is_marked_short_of_a_wall() {
    let mut game = performing(of_kind(Leap, |_| ()), 300.0);
    game.pillar = Some(Span::new(100.0, 120.0));
    assert_eq!(game.run(0.1).spots(MarkKind::Telegraph), [DVec3::X * 90.0 + BODY.middle()]);
}

#[test]
fn a_burst_hits_all_round_once() {
    for (x, hits) in [(-109.0, 1), (-111.0, 0)] {
        let mut game =
            performing(AttackSpec { hit_radius: 100.0, ..of_kind(AoeBurst, |_| ()) }, 50.0);
        game.player = Some(DVec3::X * x);
        game.run(0.5).player = Some(DVec3::X * 20.0);
        assert_eq!(game.run(1.0).hits.len(), hits);
    }
}

#[test]
fn a_beam_sweeps_from_one_side_to_the_other_and_skips_nobody() {
    for (degrees, rate, hit_at) in
        [(-40.0, 60.0, 0.5), (0.0, 60.0, 0.73), (40.0, 60.0, 0.95), (10.0, 4.0, 1.0)]
    {
        let mut game = performing(of_kind(BeamSweep, |_| ()), 300.0).in_open_air();
        // The first tick, however short, locks the aim.
        game.delta = 1e-6;
        game.tick();
        let angle = f64::to_radians(degrees);
        (game.delta, game.player) = (1.0 / rate, Some(PLANE.turn(DVec3::X, angle) * 300.0));
        let first = (1..100).find(|_| !game.run(1.0 / rate).hits.is_empty()).unwrap();
        assert!((f64::from(first) / rate - hit_at).abs() < 0.03, "{degrees}: tick {first}");
    }
}

#[test]
fn a_spout_hits_again_at_its_interval_and_stops_at_a_wall() {
    let spout = AttackSpec { active_time: 1.0, ..of_kind(Spout, |_| ()) };
    assert_eq!(performing(spout.clone(), 300.0).run(2.0).hits.len(), 3);
    let mut walled = performing(spout, 300.0);
    walled.pillar = Some(Span::new(100.0, 120.0));
    assert_eq!(walled.run(2.0).hits.len(), 0);
}

fn grab() -> Game {
    let mut game =
        performing(AttackSpec { damage: 8.0, knockback: 50.0, ..of_kind(Grab, |_| ()) }, 90.0);
    game.until(State::Active);
    game
}

#[test]
fn a_grab_pulls_in_spreads_its_damage_and_throws() {
    let mut game = grab();
    assert_eq!(game.fight.held(), Some(PLAYER));
    assert_eq!(game.until(State::Recover), 109);
    let hits: Vec<_> = game
        .hits
        .iter()
        .map(|hit| (hit.damage.amount, hit.damage.knockback.x, hit.damage.hold))
        .collect();
    let pull = BODY.radius + 0.75 * BODY.size() - 90.0;
    assert_eq!(hits, [(2.0, pull, 0.6), (2.0, 0.0, 0.6), (2.0, 0.0, 0.6), (2.0, 50.0, 0.0)]);
    assert_eq!(game.fight.held(), None);
}

#[test]
fn a_grab_breaks_when_its_owner_is_hurt_or_its_victim_slips_a_hit() {
    let mut hurt = grab();
    hurt.damage(1.0);
    assert_eq!((hurt.fight.state(), hurt.fight.held()), (State::Stagger, None));
    assert_eq!(hurt.run(3.0).hits.len(), 1);

    let mut slipped = grab();
    slipped.outcome = Outcome::Dodged;
    assert_eq!(slipped.until(State::Recover), 37);
}

#[test]
fn a_dodged_grab_holds_nobody() {
    let mut game = performing(of_kind(Grab, |_| ()), 50.0);
    game.outcome = Outcome::Dodged;
    assert_eq!((game.until(State::Recover), game.hits.len()), (60, 1));
}

#[test]
fn a_heal_restores_its_share_unless_a_hit_breaks_it() {
    for (damage, health) in [(0.0, 26.0), (1.0, 19.0)] {
        let mut game = performing(of_kind(Heal, |_| ()), 50.0);
        game.fight.set_health(20.0).unwrap();
        game.run(0.4).damage(damage);
        assert_eq!(game.run(2.0).fight.health(), health);
    }
}

#[test]
fn a_heal_is_not_picked_at_full_health() {
    let mut game = Fighter::with([of_kind(Heal, |_| ())]).against(50.0);
    assert_eq!(game.run(3.0).attacks.len(), 0);
    game.damage(1.0);
    assert_eq!(game.run(5.0).attacks, ["it"]);
}
