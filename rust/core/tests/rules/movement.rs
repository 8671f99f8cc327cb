use bosskit_core::fight::State;
use bosskit_core::spec::AttackSpec;
use glam::DVec3;

use crate::support::{Fighter, attack, off_the_line};

#[test]
fn it_stops_where_its_hitbox_reaches() {
    let mut game = Fighter::with([attack("a")]).hitbox(50.0, 90.0).against(300.0);
    game.run(15.0);
    assert!((50.0..=96.0).contains(&game.distance()), "{}", game.distance());
    assert_eq!(game.hits.len(), game.attacks.len());
    assert!(game.hits.len() > 4);
}

#[test]
fn it_backs_out_of_its_blind_spot_unless_told_not_to() {
    for (retreat, hits) in [(true, 1), (false, 0)] {
        let fighter = Fighter::with([attack("a")]).hitbox(50.0, 90.0);
        let mut game = fighter.edit_phase(0, |phase| phase.retreat = retreat).against(10.0);
        assert_eq!(game.run(2.0).hits.len(), hits);
    }
}

#[test]
fn a_target_that_jitters_overhead_does_not_turn_it() {
    let mut game = Fighter::with([attack("a")]).against(0.0);
    for tick in 0..60 {
        game.player = Some(off_the_line(if tick % 2 == 0 { 2.0 } else { -2.0 }, 300.0));
        game.tick();
        assert!(!game.fight.faces_left());
    }
}

#[test]
fn facing_is_fixed_for_a_swing() {
    let mut game = Fighter::with([attack("a")]).against(50.0);
    game.until(State::Windup);
    game.player = Some(DVec3::X * -50.0);
    game.until(State::Recover);
    assert_eq!((game.fight.faces_left(), game.hits.len()), (false, 0));
    game.until(State::Idle);
    assert!(game.fight.faces_left());
}

#[test]
fn the_leash_holds_it_near_home() {
    let mut game = Fighter::with([attack("a")]).traits(|it| it.leash_radius = 100.0).against(900.0);
    game.run(5.0);
    assert!((98.0..=100.0).contains(&game.position.x), "{}", game.position.x);
    assert_eq!(game.fight.state(), State::Idle);
}

#[test]
fn knockback_moves_it_by_its_length_at_any_rate_despite_the_chase() {
    for rate in [20.0, 60.0, 120.0] {
        let mut game = Fighter::with([attack("a")]).against(900.0);
        game.delta = 1.0 / rate;
        game.fight.push(DVec3::X * -40.0).unwrap();
        assert!((game.run(0.2).position.x + 40.0).abs() < 1e-6, "{}", game.position.x);
    }
}

#[test]
fn a_shift_stands_still() {
    let mut game = Fighter::three_phases().against(900.0);
    let damage = game.fight.damage_from(20.0, 1.0, Some(DVec3::NEG_X), None);
    game.fight.take_hit(damage).unwrap();
    game.fight.push(DVec3::X * 50.0).unwrap();
    assert_eq!(game.run(0.9).position, DVec3::ZERO);
}

fn bolt() -> AttackSpec {
    AttackSpec { min_range: 150.0, reach: 300.0, ..attack("bolt") }
}

#[test]
fn with_no_room_for_the_attack_it_prefers_it_closes_in_for_another() {
    for retreat in [true, false] {
        let fighter = Fighter::with([attack("swipe"), bolt()])
            .edit_phase(0, |phase| (phase.max_repeats, phase.retreat) = (1, retreat));
        let mut game = fighter.against(50.0);
        game.room.min = 0.0;
        game.until(State::Recover);
        game.player = Some(DVec3::X * 120.0);
        assert_eq!(game.run(3.0).attacks, ["swipe", "swipe"]);
    }
}

#[test]
fn with_no_room_for_its_opening_attack_it_still_opens() {
    let mut fighter = Fighter::with([attack("swipe")]);
    let bolt = fighter.add(bolt());
    let mut game = fighter.edit_phase(0, |phase| phase.opening_attack = Some(bolt)).against(120.0);
    game.room.min = 0.0;
    assert_eq!(game.run(6.0).attacks, ["bolt", "swipe"]);
}
