//! What attacks leave behind. Each is let loose 0.5 s into its attack.

use bosskit_core::damage::Outcome;
use bosskit_core::fight::State;
use bosskit_core::math::Span;
use bosskit_core::spec::KindName::*;
use bosskit_core::spec::RelocationKind::Teleport;
use bosskit_core::spec::{AttackSpec, KindSpec};
use bosskit_core::view::MarkKind;
use glam::DVec3;

use crate::PLANE;
use crate::support::{
    BODY, Fighter, Game, attack, behind_decoys, of_kind, off_the_line, performing, phase_at,
};

#[test]
fn a_shot_flies_at_its_speed_along_the_locked_facing_for_its_life() {
    let mut game = performing(
        AttackSpec { knockback: 30.0, freeze: 2.0, ..of_kind(Projectile, |_| ()) },
        410.0,
    );
    assert_eq!(game.clone().run(1.48).hits.len(), 0);
    let hit = game.clone().run(1.52).hits[0].clone();
    assert_eq!(
        (hit.damage.knockback, hit.damage.freeze, hit.by_swing),
        (DVec3::X * 30.0, 2.0, false)
    );
    game.run(0.1).player = Some(off_the_line(410.0, 27.0));
    assert_eq!(game.run(4.35).fight.hazard_count(), 1);
    assert_eq!((game.run(0.1).fight.hazard_count(), game.hits.len()), (0, 0));
}

#[test]
fn no_speed_carries_a_shot_through_a_body_or_a_wall() {
    for (pillar, hits) in [(None, 1), (Some(Span::new(200.0, 201.0)), 0)] {
        let mut game = performing(of_kind(Projectile, |it| it.shot_speed = 1e6), 300.0);
        game.pillar = pillar;
        assert_eq!((game.run(0.6).hits.len(), game.fight.hazard_count()), (hits, 0));
    }
}

#[test]
fn a_door_that_shuts_after_the_shot_has_left_still_shields() {
    let mut game = performing(of_kind(Projectile, |_| ()), 100.0);
    game.run(0.55).pillar = Some(Span::new(50.0, 55.0));
    assert_eq!(game.run(1.0).hits.len(), 0);
}

#[test]
fn a_fan_is_even_from_edge_to_edge_and_a_volley_is_spread_over_the_window() {
    let mut game =
        performing(of_kind(Projectile, |it| (it.split, it.volley) = (5, 3)), 5000.0).in_open_air();
    // From the side the fan opens up and down.
    let across = |it: &DVec3| if PLANE.has_depth() { it.z } else { BODY.heights.middle() - it.y };
    let angles: Vec<_> = game
        .run(0.6)
        .spots(MarkKind::Shot)
        .iter()
        .map(|it| across(it).atan2(it.x).to_degrees())
        .collect();
    assert_eq!(
        angles.iter().map(|it| (it * 10.0).round() / 10.0).collect::<Vec<_>>(),
        [-25.0, -12.5, 0.0, 12.5, 25.0]
    );
    assert_eq!(
        [0.13, 0.03, 0.22, 0.03].map(|time| game.run(time).fight.hazard_count()),
        [5, 10, 10, 15]
    );
}

#[test]
fn hazards_stop_at_ten_thousand() {
    let mut game = performing(of_kind(Projectile, |it| (it.split, it.volley) = (1000, 20)), 5000.0)
        .in_open_air();
    assert_eq!(game.run(1.1).fight.hazard_count(), 10_000);
}

#[test]
fn a_lob_lands_where_its_target_stood_splits_and_hits_once() {
    for (gap, hits) in [(40.0, 1), (80.0, 0)] {
        let mut game = performing(of_kind(Lob, |it| it.split = 3), 300.0);
        let spots = game.run(0.5).spots(MarkKind::Telegraph);
        assert_eq!(spots.iter().map(|it| it.x.round()).collect::<Vec<_>>(), [300.0, 396.0, 204.0]);
        game.player = Some(off_the_line(340.0, gap));
        assert_eq!([1.18, 0.03].map(|time| game.run(time).hits.len()), [0, hits]);
    }
}

fn trap(edit: impl FnOnce(&mut KindSpec)) -> Game {
    performing(AttackSpec { freeze: 2.0, ..of_kind(Trap, edit) }, 300.0)
}

#[test]
fn traps_are_scattered_around_the_target_and_run_out() {
    let mut game = trap(|it| it.split = 20);
    let spots = game.run(0.5).spots(MarkKind::Telegraph);
    assert!(
        spots.iter().all(|spot| spot.distance(DVec3::X * 300.0) <= 128.0) && spots[0] != spots[1]
    );
    game.player = None;
    assert_eq!([10.75, 0.1].map(|time| game.run(time).fight.hazard_count()), [20, 0]);
}

#[test]
fn a_trap_underfoot_can_be_left_before_it_is_armed_and_goes_off_once() {
    let mut game = trap(|it| it.scatter_radius = 0.0);
    assert_eq!([1.25, 0.1, 2.0].map(|time| game.run(time).hits.len()), [0, 1, 1]);
}

#[test]
fn its_own_trap_catches_it_only_if_told_to() {
    for (self_trap, state, health) in [(true, State::Stagger, 39.0), (false, State::Idle, 40.0)] {
        let mut game = trap(|it| (it.scatter_radius, it.self_trap) = (0.0, self_trap));
        game.run(0.5).player = None;
        game.run(1.5).position = DVec3::X * 250.0;
        assert_eq!((game.run(1.9).fight.state(), game.fight.health()), (state, health));
        assert_eq!(game.run(0.2).fight.state(), State::Idle);
    }
}

#[test]
fn decoys_stand_around_the_target_and_each_pops_once() {
    let mut game = behind_decoys(0.0);
    // From the side there is no circle, so they stand evenly to both sides.
    let thirds = if PLANE.has_depth() { [3.0; 6] } else { [1.0, 1.0, 2.0, 2.0, 3.0, 3.0] };
    let spots = game.spots(MarkKind::Decoy);
    assert_eq!(spots.len(), 6);
    for (spot, thirds) in spots.iter().zip(thirds) {
        assert!((spot.distance(DVec3::X * 300.0) - 256.0 * thirds / 3.0).abs() < 1e-6, "{spots:?}");
    }
    let id = game.marks(MarkKind::Decoy)[0].id;
    assert_eq!([game.fight.pop_decoy(id), game.fight.pop_decoy(id)], [true, false]);
    assert_eq!((game.fight.hazard_count(), game.hits.len()), (5, 0));
}

#[test]
fn it_commits_to_melee_until_that_lands() {
    let mut game = behind_decoys(0.0);
    game.outcome = Outcome::Dodged;
    assert_eq!(game.run(8.0).attacks, ["ring", "slash", "slash", "slash"]);
    game.outcome = Outcome::Landed;
    assert_eq!((game.fight.hazard_count(), game.run(2.0).marks(MarkKind::Decoy).len()), (6, 0));
}

#[test]
fn a_hit_on_it_or_time_clears_the_ring_too() {
    let mut hit = behind_decoys(0.0);
    hit.damage(1.0);
    assert_eq!(hit.fight.hazard_count(), 0);
    let mut timed = behind_decoys(1.0);
    assert_eq!([0.95, 0.1].map(|time| timed.run(time).fight.hazard_count()), [6, 0]);
}

#[test]
fn death_a_shift_a_reset_and_leaving_end_every_hazard() {
    let exits: [fn(&mut Game); 4] = [
        |it| it.fight.kill(),
        |it| _ = it.damage(20.0),
        |it| it.fight.reset(1),
        |it| it.fight.withdraw(),
    ];
    for (kind, exit) in
        [Projectile, Lob, Trap, Clone].into_iter().flat_map(|kind| exits.map(|exit| (kind, exit)))
    {
        let fighter = Fighter::with([of_kind(kind, |_| ())]).phase(phase_at(0.5), []).standing();
        let mut game = fighter.against(300.0);
        game.request("it");
        assert_eq!(game.run(0.6).fight.hazard_count(), 1);
        exit(&mut game);
        assert_eq!((game.fight.hazard_count(), game.run(3.0).hits.len()), (0, 0));
    }
}

#[test]
fn behind_its_decoys_it_neither_casts_nor_relocates_however_long_it_chases() {
    let mut restless = Fighter::with([of_kind(Projectile, |_| ()), attack("slash")]);
    restless.add(AttackSpec { id: "ring".into(), ..of_kind(Clone, |it| it.ring_life = 20.0) });
    let restless = restless.edit_phase(0, |it| {
        (it.relocation.kind, it.relocation.relocate_interval) = (Teleport, 5.0)
    });
    let mut game = restless.against(300.0);
    game.request("ring");
    let ticks = (0..2000).position(|_| {
        game.player = Some(game.position + DVec3::X * 300.0);
        game.tick();
        game.fight.state() == State::Relocate
    });
    assert!(
        ticks.is_some_and(|it| (1225..1235).contains(&it)) && game.attacks == ["ring"],
        "{ticks:?}"
    );
}

#[test]
fn a_fighter_with_only_decoys_raises_them_again() {
    assert!(Fighter::with([of_kind(Clone, |_| ())]).against(100.0).run(10.0).attacks.len() > 3);
}

#[test]
fn a_hit_stop_holds_the_fighter_and_not_its_shots() {
    let mut game = performing(of_kind(Projectile, |_| ()), 300.0);
    game.run(0.6).fight.hit_stop(5.0).unwrap();
    assert_eq!((game.run(2.0).hits.len(), game.fight.state()), (1, State::Active));
}
