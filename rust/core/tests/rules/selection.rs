use std::rc::Rc;

use bosskit_core::fight::{Host, State};
use bosskit_core::spec::AttackSpec;
use smol_str::SmolStr;

use crate::support::{Fighter, attack, rooted};

fn longest_run(attacks: &[SmolStr]) -> usize {
    attacks.chunk_by(|a, b| a == b).map(<[SmolStr]>::len).max().unwrap()
}

#[test]
fn only_attacks_in_band_are_picked() {
    let far = AttackSpec { min_range: 150.0, reach: 300.0, ..attack("far") };
    let fighter = rooted([attack("near"), far]);
    let picks = |distance| fighter.against(distance).run(4.0).attacks.clone();
    assert_eq!(picks(96.0), ["near", "near"]);
    assert_eq!(picks(120.0), [""; 0]);
    assert_eq!(picks(-150.0), ["far", "far"]);
}

#[test]
fn picks_follow_the_weights() {
    let weighing = |id, weight| AttackSpec { weight, ..attack(id) };
    let mut game =
        rooted([weighing("a", 3.0), weighing("b", 1.0), weighing("c", 0.0)]).against(50.0);
    game.delta = 0.5;
    game.run(10_000.0);
    let share =
        |id| game.attacks.iter().filter(|it| *it == id).count() as f64 / game.attacks.len() as f64;
    assert!((share("a") - 0.75).abs() < 0.02, "{}", share("a"));
    assert_eq!(share("c"), 0.0);
}

#[test]
fn an_attack_waits_out_its_own_cooldown() {
    let mut game =
        rooted([AttackSpec { cooldown: 3.0, recover_time: 0.33, ..attack("a") }]).against(50.0);
    game.until(State::Recover);
    game.until(State::Idle);
    assert_eq!(game.until(State::Windup), 180);
}

#[test]
fn the_repeat_limit_holds_while_there_is_a_choice() {
    let free = rooted([attack("a"), attack("b")]);
    assert!(longest_run(&free.against(50.0).run(400.0).attacks) > 2);
    let limited = free.edit_phase(0, |phase| phase.max_repeats = 2);
    assert_eq!(longest_run(&limited.against(50.0).run(400.0).attacks), 2);
}

#[test]
fn the_repeat_limit_gives_way_when_nothing_else_fits() {
    let far = AttackSpec { min_range: 150.0, reach: 300.0, ..attack("far") };
    let fighter = rooted([attack("a"), far]).edit_phase(0, |phase| phase.max_repeats = 1);
    assert_eq!(fighter.against(50.0).run(6.0).attacks, ["a", "a", "a"]);
}

#[test]
fn the_opening_attack_comes_first_and_once() {
    let mut fighter = Fighter::three_phases();
    let roar = fighter.add(attack("roar"));
    let mut game = fighter.edit_phase(1, |phase| phase.opening_attack = Some(roar)).against(50.0);
    game.damage(20.0);
    assert_eq!(game.run(7.0).attacks, ["roar", "swipe", "swipe"]);
}

#[test]
fn an_opening_attack_out_of_band_does_not_stall_the_fight() {
    let mut fighter = rooted([AttackSpec { reach: 300.0, ..attack("long") }]);
    let jab = fighter.add(attack("jab"));
    let mut game = fighter.edit_phase(0, |phase| phase.opening_attack = Some(jab)).against(200.0);
    assert_eq!(game.run(2.8).attacks, [""; 0]);
    assert_eq!(game.run(3.0).attacks, ["jab", "long"]);
}

#[test]
fn a_request_ignores_band_and_cooldown_and_queues_behind_a_swing() {
    let fighter = rooted([attack("a"), attack("b")]).traits(|it| it.auto_attack = false);
    let mut game = fighter.against(900.0);
    for id in ["a", "b"] {
        assert_eq!(game.fight.request_attack(id, Some(&game.observe())), Ok(true));
    }
    assert_eq!(game.run(1.2).attacks, ["a", "b"]);
    let refusal = game.fight.request_attack("z", None).unwrap_err().to_string();
    assert_eq!(refusal, "there is no attack with the id \"z\"; the ids are: a, b");
}

#[test]
fn the_host_can_make_the_pick() {
    let mut game = rooted([attack("a"), AttackSpec { weight: 1e-9, ..attack("b") }]).against(50.0);
    game.attack_script = Some(Rc::new(|fight, seen| match fight.candidates(seen)[..] {
        [] => None,
        [_, second] => Some(second),
        _ => panic!("both attacks are in range"),
    }));
    assert_eq!(game.fight.candidates(&game.observe()), []);
    game.run(1.0);
    assert_eq!(game.attacks, ["b"]);
}

#[test]
fn the_seed_decides_the_sequence() {
    let picks = |seed| {
        let mut game = rooted([attack("a"), attack("b"), attack("c")]).against(50.0);
        game.fight.reseed(seed);
        game.run(40.0).attacks.clone()
    };
    assert_eq!(picks(1), picks(1));
    assert_ne!(picks(1), picks(2));
}

#[test]
fn an_interrupt_between_attacks_restarts_the_cooldown() {
    let mut game = rooted([attack("a")]).against(50.0);
    game.run(0.5).fight.interrupt();
    assert_eq!(game.until(State::Windup), 54);
}
