//! Tuning a fight for a win rate and a length.

use bosskit_core::math::Plane;
use bosskit_core::spec::{ActionSpec, AdjustSpec, AttackIndex, AttackSpec};
use bosskit_lab::{FightModel, LabError, Options, Progress, Tuning, tune};
use serde_json::{Value, json};

use crate::{boss, effect, options, report, swipe};

fn fight() -> FightModel {
    boss(Plane::TopDown, [swipe()])
}

fn targets(targets: Value) -> Options {
    options(Plane::TopDown, json!({"health": 3, "attack_damage": 1}), targets)
}

fn tuned(options: &Options) -> Tuning {
    tune(&fight(), options, &Progress::default()).unwrap()
}

#[test]
fn a_tuning_holds_on_another_seed_and_makes_no_finding() {
    let options = targets(json!({"win_rate": 0.6, "seconds": 12}));
    let (tuning, mut model) = (tuned(&options), fight());
    assert!(tuning.is_reached && !tuning.changes.is_empty(), "{}", tuning.message);
    tuning.changes.iter().for_each(|it| it.apply(&mut model));
    let report = report(&model, &Options { seed: 2, ..options });
    let regular = &report.stats.playtests[1];
    assert!((regular.win_rate.value - 0.6).abs() <= 0.08, "{regular:?}");
    assert!((regular.seconds.value / 12.0 - 1.0).abs() <= 0.1, "{regular:?}");
    assert_eq!(report.findings, []);
}

#[test]
fn a_tuning_reports_what_a_playtest_of_its_changes_gives() {
    let options = targets(json!({"win_rate": 0.4, "health": 10, "fights": 500}));
    // The damage of its hits is then not in proportion to its own multiplier.
    let enrage = ActionSpec::Adjust(AdjustSpec { meter: "damage_multiplier".into(), amount: 1.0 });
    let mut model =
        boss(Plane::TopDown, [AttackSpec { effects: vec![effect(0.0, -1.0, enrage)], ..swipe() }]);
    let tuning = tune(&model, &options, &Progress::default()).unwrap();
    assert!(
        tuning.is_reached && tuning.message.contains("`damage_multiplier`"),
        "{}",
        tuning.message
    );
    tuning.changes.iter().for_each(|it| it.apply(&mut model));
    let regular = &report(&model, &options).stats.playtests[1];
    assert_eq!((regular.win_rate, regular.seconds), (tuning.win_rate, tuning.seconds));
}

#[test]
fn one_target_takes_one_change_and_a_fight_on_target_takes_none() {
    let tuning = tuned(&targets(json!({"seconds": 5})));
    assert_eq!((tuning.is_reached, tuning.changes.len()), (true, 1), "{}", tuning.message);
    let tuning = tuned(&targets(json!({"win_rate": 1, "health": 1000, "attack_damage": 10})));
    assert!(
        tuning.is_reached && tuning.changes.is_empty() && tuning.message.ends_with("on target.")
    );
}

#[test]
fn health_and_damage_are_never_turned_against_each_other_for_a_win_rate() {
    let mut model = fight();
    model.boss.spec.traits.max_health = 3.0;
    let tuning = tune(&model, &targets(json!({"win_rate": 0.8})), &Progress::default()).unwrap();
    assert!(tuning.is_reached && tuning.seconds.value < 10.0, "{}", tuning.message);
}

#[test]
fn a_tuning_names_the_attacks_that_it_cannot_run() {
    let mut model = fight();
    model.boss.scripts.attack_hooks.push((AttackIndex(0), "_on_strike"));
    let tuning = tune(&model, &targets(json!({"seconds": 5})), &Progress::default()).unwrap();
    assert!(tuning.message.contains("cannot run all of swipe"), "{}", tuning.message);
}

#[test]
fn a_target_that_is_out_of_reach_changes_nothing() {
    let tuning = tuned(&targets(json!({"win_rate": 0.1, "attack_damage": 1000})));
    assert!(!tuning.is_reached && tuning.changes.is_empty());
    assert!(tuning.message.starts_with("The target cannot be reached"), "{}", tuning.message);
}

#[test]
fn a_table_is_tuned_only_by_its_own_keys() {
    let tuning = tuned(&targets(json!({"seconds": 5, "pixels_per_unit": 32})));
    assert!(
        tuning.changes.len() == 1 && tuning.message.contains("`stats.hp`"),
        "{}",
        tuning.message
    );
}

#[test]
fn a_tuning_needs_a_target() {
    assert!(matches!(
        tune(&fight(), &targets(json!({})), &Progress::default()),
        Err(LabError::NoTarget)
    ));
}
