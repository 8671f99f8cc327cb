use bosskit_core::fight::{Host, State};
use bosskit_core::spec::{AttackSpec, Timing};

use crate::support::{Fighter, attack};

fn timed(windup_time: f64, active_time: f64, recover_time: f64) -> AttackSpec {
    AttackSpec { windup_time, active_time, recover_time, ..attack("swipe") }
}

#[test]
fn a_whole_number_of_ticks_lasts_exactly_that_at_any_rate() {
    for rate in [30, 60, 120, 144] {
        for ticks in 1..=2 * rate {
            let windup = f64::from(ticks) / f64::from(rate);
            let mut game = Fighter::with([timed(windup, 0.1, 0.1)]).against(50.0);
            game.delta = 1.0 / f64::from(rate);
            game.fight.request_attack("swipe", Some(&game.observe())).unwrap();
            assert_eq!(game.until(State::Active), ticks as usize, "at {rate} Hz");
        }
    }
}

#[test]
fn long_cycles_do_not_drift_at_any_rate() {
    for rate in [30.0, 60.0, 120.0, 144.0] {
        let mut game = Fighter::with([attack("swipe")]).against(50.0);
        game.delta = 1.0 / rate;
        // Each cycle is 2.02 s, so the 500th windup begins at 0.9 + 499 * 2.02 s.
        assert_eq!(game.run(1008.8).attacks.len(), 499, "at {rate} Hz");
        assert_eq!(game.run(0.15).attacks.len(), 500, "at {rate} Hz");
    }
}

#[test]
fn an_active_window_lasts_at_least_one_tick() {
    for active_time in [0.0, 0.001, 1.0 / 60.0] {
        let mut game = Fighter::with([timed(0.5, active_time, 0.5)]).against(50.0);
        game.until(State::Active);
        assert_eq!(game.until(State::Recover), 1);
        assert_eq!(game.hits.len(), 1);
    }
}

#[test]
fn one_huge_step_skips_neither_a_window_nor_the_next_windup() {
    let mut game = Fighter::with([attack("swipe")]).against(50.0);
    game.until(State::Windup);
    game.delta = 100.0;
    game.tick();
    assert_eq!((game.fight.state(), game.hits.len()), (State::Active, 1));
    game.delta = 1.0 / 60.0;
    game.until(State::Windup);
    assert_eq!(game.until(State::Active), 33);
}

#[test]
fn the_phase_scales_windup_and_recovery_but_not_the_window() {
    let fighter = Fighter::with([timed(1.0, 0.5, 1.0)])
        .edit_phase(0, |phase| (phase.windup_scale, phase.recover_scale) = (0.5, 2.0));
    let mut game = fighter.against(50.0);
    game.until(State::Windup);
    let beats = [State::Active, State::Recover, State::Idle].map(|state| game.until(state));
    assert_eq!(beats, [30, 30, 120]);
}

#[test]
fn clips_can_own_the_timing() {
    let swipe = AttackSpec { timing: Timing::Clips, ..timed(9.0, 9.0, 0.25) };
    let fighter = Fighter::with([swipe]).rig(&[("swipe_windup", 0.4), ("swipe_active", 0.2)]);
    assert_eq!(fighter.compile().attacks().next().unwrap().1.times, [0.4, 0.2, 0.25]);
}

#[test]
fn beats_that_share_a_clip_divide_its_length() {
    let whole = AttackSpec {
        timing: Timing::Clips,
        animation_windup: "attack".into(),
        animation_active: "attack".into(),
        animation_recover: "attack".into(),
        ..timed(0.5, 0.25, 0.25)
    };
    let fighter = Fighter::with([whole]).rig(&[("attack", 2.0)]);
    assert_eq!(fighter.compile().attacks().next().unwrap().1.times, [1.0, 0.5, 0.5]);
}

#[test]
fn hit_stop_delays_the_strike_by_its_length() {
    let mut game = Fighter::with([timed(0.5, 0.1, 0.1)]).against(50.0);
    game.until(State::Windup);
    game.fight.hit_stop(0.25).unwrap();
    game.fight.hit_stop(0.1).unwrap();
    assert_eq!(game.until(State::Active), 45);
}

#[test]
fn an_edit_leaves_the_running_swing_alone_and_shapes_the_next() {
    let mut game = Fighter::with([timed(0.5, 0.1, 0.1)]).against(50.0);
    game.until(State::Windup);
    game.fight.set_definition(Fighter::with([timed(1.0, 0.1, 0.1)]).compile());
    assert_eq!(game.until(State::Active), 30);
    game.until(State::Windup);
    assert_eq!(game.until(State::Active), 60);
}
