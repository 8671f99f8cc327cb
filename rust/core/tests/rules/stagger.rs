use bosskit_core::fight::{Event, State, Taken};

use crate::bout::{Bout, Fighter};

fn sturdy(poise: f64) -> Bout {
    Fighter::enemy().traits(|it| (it.max_health, it.poise) = (100.0, poise)).against(40.0)
}

#[test]
fn only_a_windup_or_a_recovery_is_staggered() {
    use State::{Active, Idle, Recover, Stagger, Windup};
    for (hit_in, then) in [(Idle, Idle), (Windup, Stagger), (Active, Active), (Recover, Stagger)] {
        let mut bout = sturdy(0.0);
        bout.until(hit_in);
        bout.damage(1.0);
        assert_eq!(bout.fight.state(), then);
    }
}

#[test]
fn a_stagger_cancels_all_that_was_pending_and_cannot_be_extended() {
    let mut bout = sturdy(0.0);
    bout.until(State::Windup);
    bout.fight.request_attack("swing", None).unwrap();
    bout.damage(1.0);
    bout.player = None;
    assert_eq!(bout.run(0.2).damage(1.0), Taken::Landed);
    assert_eq!(bout.until(State::Idle), 12);
    assert_eq!(bout.run(1.0).attacks.len(), 1);
    assert_eq!(bout.count(Event::AttackFinished { cancelled: true }), 1);
}

#[test]
fn no_stagger_time_is_no_stagger() {
    let mut bout = Fighter::enemy().traits(|it| it.stagger_time = 0.0).against(40.0);
    bout.until(State::Windup);
    bout.damage(1.0);
    assert_eq!(bout.run(0.3).hits.len(), 1);
}

#[test]
fn poise_adds_up_hits_until_two_quiet_seconds_have_passed() {
    for (pause, then) in [(1.3, State::Stagger), (2.6, State::Windup)] {
        let mut bout = sturdy(3.0);
        bout.until(State::Windup);
        bout.damage(2.0);
        assert_eq!(bout.run(pause).fight.state(), State::Windup);
        bout.damage(1.0);
        assert_eq!(bout.fight.state(), then);
    }
}

#[test]
fn a_hit_makes_it_invulnerable_for_a_moment() {
    let mut bout = sturdy(0.0);
    assert_eq!([bout.damage(1.0), bout.damage(1.0)], [Taken::Landed, Taken::Ignored]);
    assert_eq!(bout.run(5.0 / 60.0).damage(1.0), Taken::Ignored);
    assert_eq!(bout.run(1.0 / 60.0).damage(1.0), Taken::Landed);
}

#[test]
fn no_rate_of_hits_keeps_it_from_striking() {
    for ticks in 7..60 {
        let mut bout = sturdy(0.0);
        bout.until(State::Windup);
        for _ in 0..360 / ticks {
            bout.damage(0.5);
            bout.run(f64::from(ticks) / 60.0);
        }
        assert!(bout.hits.len() >= 2, "{} hits with one every {ticks} ticks", bout.hits.len());
    }
}

#[test]
fn the_third_windup_in_a_row_holds_unless_it_has_had_a_rest() {
    for (rest, third) in [(0.0, State::Windup), (3.0, State::Stagger)] {
        let mut bout = sturdy(0.0);
        let states = [0.0, 0.0, rest].map(|rest| {
            let player = bout.player.take();
            bout.run(rest).player = player;
            bout.until(State::Windup);
            bout.damage(1.0);
            bout.fight.state()
        });
        assert_eq!(states, [State::Stagger, State::Stagger, third]);
    }
}
