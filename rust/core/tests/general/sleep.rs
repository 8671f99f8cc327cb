//! How often a host checks on a sleeping fighter.

use bosskit_core::crowd::look_period;

#[test]
fn a_sleeper_is_checked_ten_times_a_second_in_game_time_and_in_real_time() {
    assert_eq!([30.0, 60.0, 120.0].map(|rate| look_period(rate, 1.0)), [3, 6, 12]);
    assert_eq!([0.0, 0.5, 2.0].map(|time_scale| look_period(60.0, time_scale)), [6, 6, 3]);
}

#[test]
fn the_period_is_at_least_one_tick() {
    let extremes = [(5.0, 1.0), (60.0, 100.0), (0.0, 1.0), (f64::NAN, 1.0)];
    assert_eq!(extremes.map(|(rate, time_scale)| look_period(rate, time_scale)), [1; 4]);
}
