use bosskit_core::damage::Outcome;
use bosskit_core::fight::{Event, State};

use crate::support::{Fighter, Game};

fn sturdy(poise: f64) -> Game {
    Fighter::enemy().traits(|it| (it.max_health, it.poise) = (100.0, poise)).against(40.0)
}

#[test]
fn only_a_windup_or_a_recovery_is_staggered() {
    use State::{Active, Idle, Recover, Stagger, Windup};
    for (hit_in, then) in [(Idle, Idle), (Windup, Stagger), (Active, Active), (Recover, Stagger)] {
        let mut game = sturdy(0.0);
        game.until(hit_in);
        game.damage(1.0);
        assert_eq!(game.fight.state(), then);
    }
}

#[test]
fn a_stagger_cancels_all_that_was_pending_and_cannot_be_extended() {
    let mut game = sturdy(0.0);
    game.until(State::Windup);
    game.fight.request_attack("swing", None).unwrap();
    game.damage(1.0);
    game.player = None;
    assert_eq!(game.run(0.2).damage(1.0), Outcome::Landed);
    assert_eq!(game.until(State::Idle), 12);
    assert_eq!(game.run(1.0).attacks.len(), 1);
    assert_eq!(game.count(Event::AttackFinished { cancelled: true }), 1);
}

#[test]
fn no_stagger_time_is_no_stagger() {
    let mut game = Fighter::enemy().traits(|it| it.stagger_time = 0.0).against(40.0);
    game.until(State::Windup);
    game.damage(1.0);
    assert_eq!(game.run(0.3).hits.len(), 1);
}

#[test]
fn poise_adds_up_hits_until_two_quiet_seconds_have_passed() {
    for (pause, then) in [(1.3, State::Stagger), (2.6, State::Windup)] {
        let mut game = sturdy(3.0);
        game.until(State::Windup);
        game.damage(2.0);
        assert_eq!(game.run(pause).fight.state(), State::Windup);
        game.damage(1.0);
        assert_eq!(game.fight.state(), then);
    }
}

#[test]
fn a_hit_makes_it_invulnerable_for_a_moment() {
    let mut game = sturdy(0.0);
    assert_eq!([game.damage(1.0), game.damage(1.0)], [Outcome::Landed, Outcome::Ignored]);
    assert_eq!(game.run(5.0 / 60.0).damage(1.0), Outcome::Ignored);
    assert_eq!(game.run(1.0 / 60.0).damage(1.0), Outcome::Landed);
}

#[test]
fn no_rate_of_hits_keeps_it_from_striking() {
    for ticks in 7..60 {
        let mut game = sturdy(0.0);
        game.until(State::Windup);
        for _ in 0..360 / ticks {
            game.damage(0.5);
            game.run(f64::from(ticks) / 60.0);
        }
        assert!(game.hits.len() >= 2, "{} hits with one every {ticks} ticks", game.hits.len());
    }
}

#[test]
fn the_third_windup_in_a_row_holds_unless_it_has_had_a_rest() {
    for (rest, third) in [(0.0, State::Windup), (3.0, State::Stagger)] {
        let mut game = sturdy(0.0);
        let states = [0.0, 0.0, rest].map(|rest| {
            let player = game.player.take();
            game.run(rest).player = player;
            game.until(State::Windup);
            game.damage(1.0);
            game.fight.state()
        });
        assert_eq!(states, [State::Stagger, State::Stagger, third]);
    }
}
