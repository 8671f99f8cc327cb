use bosskit_core::damage::Outcome;
use bosskit_core::fight::{Event, State};
use bosskit_core::spec::{AttackSpec, PhaseSpec, ThresholdPolicy};

use crate::support::{Fighter, Game, attack, phase_at};

fn with_policy(policy: ThresholdPolicy) -> Game {
    let mut game = Fighter::three_phases().traits(|it| it.threshold_policy = policy).against(500.0);
    game.tick();
    game
}

#[test]
fn crossing_a_threshold_cancels_any_beat_and_protects_at_once() {
    for beat in [State::Windup, State::Active, State::Recover] {
        let mut game = Fighter::three_phases().against(50.0);
        game.until(beat);
        game.damage(20.0);
        assert_eq!(game.count(Event::AttackFinished { cancelled: true }), 1);
        assert_eq!(game.damage(20.0), Outcome::Ignored);
        assert_eq!(game.fight.open_attack(), None);
        assert_eq!(game.until(State::Idle), 60);
        assert_eq!(game.phases_entered(), [0, 1]);
    }
}

#[test]
fn two_thresholds_play_both_shifts_with_no_gap() {
    let mut game = with_policy(ThresholdPolicy::PlayEach);
    game.damage(32.0);
    game.fight.heal(32.0).unwrap();
    assert_eq!(game.until(State::Chase), 120);
    assert_eq!(game.phases_entered(), [0, 1, 2]);
}

#[test]
fn stop_health_makes_every_phase_be_fought() {
    let mut game = with_policy(ThresholdPolicy::StopHealth);
    let after_each_hit = [(); 3].map(|()| {
        game.damage(999.0);
        game.run(1.5).fight.health()
    });
    assert_eq!(after_each_hit, [20.0, 10.0, 0.0]);
}

#[test]
fn skip_ahead_shifts_once() {
    let mut game = with_policy(ThresholdPolicy::SkipAhead);
    game.damage(32.0);
    assert_eq!(game.run(3.0).phases_entered(), [0, 2]);
}

#[test]
fn a_swing_may_finish_before_the_shift() {
    let fighter = Fighter::three_phases().traits(|it| it.finish_swing_before_shift = true);
    let mut game = fighter.against(50.0);
    game.until(State::Windup);
    game.damage(20.0);
    assert!(game.fight.is_invulnerable());
    game.until(State::PhaseShift);
    assert_eq!((game.hits.len(), game.count(Event::AttackFinished { cancelled: false })), (1, 1));
}

#[test]
fn a_timer_counts_from_the_start_of_the_phase_before() {
    let timed = PhaseSpec { enter_after_time: 3.0, ..PhaseSpec::DEFAULT };
    let fighter = Fighter::with([attack("a")]).phase(timed.clone(), [attack("b")]);
    let fighter = fighter.phase(timed, [attack("c")]);
    assert_eq!(fighter.problems(), [""; 0]);
    let mut game = fighter.against(5000.0);
    game.damage(1.0);
    let stages = [State::PhaseShift, State::Chase, State::PhaseShift].map(|it| game.until(it));
    assert_eq!(stages, [180, 60, 180]);
}

#[test]
fn health_passes_over_a_phase_with_no_threshold() {
    let mut game = Fighter::three_phases()
        .edit_phase(1, |phase| phase.enter_at_health_ratio = 0.0)
        .against(500.0);
    game.run(0.1).damage(35.0);
    assert_eq!(game.run(3.0).phases_entered(), [0, 2]);
}

#[test]
fn a_request_goes_either_way_and_waits_for_a_running_shift() {
    let mut game = with_policy(ThresholdPolicy::PlayEach);
    assert_eq!(game.fight.request_phase(2), Ok(true));
    assert_eq!(game.fight.request_phase(2), Ok(false));
    assert_eq!(game.fight.request_phase(0), Ok(true));
    assert!(game.fight.request_phase(3).is_err() && game.fight.request_phase(-1).is_err());
    assert_eq!(game.run(3.0).phases_entered(), [0, 2, 0]);
}

#[test]
fn the_shift_lasts_as_long_as_its_clip() {
    let mut game = Fighter::three_phases().rig(&[("phase_shift", 0.25)]).against(50.0);
    game.damage(20.0);
    assert_eq!(game.until(State::Idle), 15);
}

#[test]
fn a_shift_attack_strikes_inside_the_shift_and_extends_a_short_one() {
    let mut fighter = Fighter::three_phases();
    let wave = fighter.add(AttackSpec { windup_time: 1.5, active_time: 0.0, ..attack("wave") });
    let mut game = fighter.edit_phase(1, |phase| phase.shift_attack = Some(wave)).against(50.0);
    game.damage(20.0);
    game.run(1.5);
    assert_eq!((game.fight.state(), game.hits.len()), (State::PhaseShift, 1));
    assert_eq!(game.until(State::Idle), 1);
    assert_eq!(game.count(Event::AttackFinished { cancelled: false }), 1);
}

#[test]
fn an_overlay_keeps_the_swing_and_the_moveset_and_scales_the_rest() {
    let enrage = PhaseSpec {
        overlay: true,
        speed_multiplier: 2.0,
        cooldown_multiplier: 0.5,
        ..phase_at(0.5)
    };
    let mut game = Fighter::with([attack("swipe")]).phase(enrage, []).against(50.0);
    game.until(State::Windup);
    game.damage(20.0);
    assert_eq!((game.fight.state(), game.fight.is_invulnerable()), (State::Windup, false));
    assert_eq!(
        (game.fight.phase().spec.move_speed, game.fight.phase().spec.attack_cooldown),
        (180.0, 0.45)
    );
    assert_eq!(game.run(2.0).attacks, ["swipe", "swipe"]);
    assert_eq!(game.phases_entered(), [0, 1]);
}

#[test]
fn removing_the_current_phase_falls_back_to_the_one_before() {
    let mut game = with_policy(ThresholdPolicy::SkipAhead);
    game.damage(32.0);
    game.run(2.0).fight.set_definition(Fighter::with([attack("swipe")]).compile());
    assert_eq!(game.run(0.1).phases_entered(), [0, 2, 0]);
}
