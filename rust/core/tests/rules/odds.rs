use bosskit_core::fight::{Hold, Obstacle, State};
use bosskit_core::spec::{AttackSpec, KindName, Selector};

use crate::bout::{Bout, Fighter, attack, of_kind};

fn rooted(attacks: impl IntoIterator<Item = AttackSpec>) -> Fighter {
    Fighter::with(attacks).edit_phase(0, |phase| phase.move_speed = 0.0)
}

fn chances(bout: &Bout) -> Vec<Result<f64, Obstacle>> {
    bout.fight.odds(&bout.observe()).attacks.into_iter().map(|(_, chance)| chance).collect()
}

#[test]
fn each_attack_has_its_chance_or_its_obstacle() {
    let mut bout = rooted([
        AttackSpec { weight: 3.0, ..attack("often") },
        attack("seldom"),
        AttackSpec { reach: 40.0, ..attack("short") },
        AttackSpec { min_range: 60.0, ..attack("long") },
        AttackSpec { weight: 0.0, ..attack("never") },
        of_kind(KindName::Heal, |_| ()),
    ])
    .against(50.0);
    bout.tick();
    assert_eq!(
        chances(&bout),
        [
            Ok(0.75),
            Ok(0.25),
            Err(Obstacle::TooFar { distance: 50.0, max: 40.0 }),
            Err(Obstacle::TooNear { distance: 50.0, min: 60.0 }),
            Err(Obstacle::Weightless),
            Err(Obstacle::Unhurt),
        ]
    );
}

#[test]
fn an_attack_that_is_under_way_has_no_chance_if_a_cooldown_follows() {
    let mut bout = rooted([AttackSpec { cooldown: 3.0, ..attack("a") }, attack("b")]).against(50.0);
    bout.request("a");
    bout.until(State::Recover);
    assert_eq!(chances(&bout), [Err(Obstacle::UnderWay), Ok(1.0)]);
}

#[test]
fn a_cooldown_and_the_repeat_limit_are_told_apart() {
    let after_one = |cooldown| {
        let fighter = rooted([AttackSpec { cooldown, ..attack("a") }, attack("b")]);
        let mut bout = fighter.edit_phase(0, |phase| phase.max_repeats = 1).against(50.0);
        bout.request("a");
        bout.until(State::Idle);
        chances(&bout)
    };
    assert_eq!(after_one(0.0), [Err(Obstacle::RepeatLimit(1)), Ok(1.0)]);
    assert!(
        matches!(after_one(3.0)[0], Err(Obstacle::CoolingDown(left)) if (left - 3.0).abs() < 0.02)
    );
}

#[test]
fn the_hold_says_why_there_is_no_pick() {
    let hold = |bout: &Bout| bout.fight.odds(&bout.observe()).hold;
    let mut bout = rooted([attack("a")]).against(50.0);
    assert!(matches!(hold(bout.run(0.5)), Some(Hold::Resting(left)) if (left - 0.4).abs() < 1e-6));
    bout.until(State::Windup);
    assert_eq!(hold(&bout), Some(Hold::Busy(State::Windup)));
    assert_eq!(
        hold(Fighter::with([attack("a")]).standing().against(50.0).run(2.0)),
        Some(Hold::Manual)
    );
    assert_eq!(hold(rooted([attack("a")]).against(500.0).run(2.0)), None);
}

#[test]
fn under_each_selector_the_pick_is_one_that_had_a_chance() {
    for selector in [Selector::Weighted, Selector::Sequence, Selector::Gems] {
        let far = AttackSpec { min_range: 150.0, reach: 300.0, ..attack("far") };
        let mut fighter =
            Fighter::with([attack("a"), AttackSpec { cooldown: 4.0, ..attack("b") }, far]);
        let opening = Some(fighter.add(attack("opening")));
        let fighter = fighter.edit_phase(0, |phase| {
            (phase.rhythm.selector, phase.opening_attack, phase.max_repeats) =
                (selector, opening, 2);
        });
        let mut bout = fighter.against(200.0);
        for _ in 0..6000 {
            let (mut odds, made) = (None, bout.attacks.len());
            bout.tick_in_crowd(|fight, seen| {
                odds = Some(fight.odds(seen));
                Default::default()
            });
            bout.collect();
            let odds = odds.unwrap();
            let total: f64 = odds.attacks.iter().filter_map(|(_, it)| it.ok()).sum();
            let is_due = odds.hold.is_none() && total > 0.0;
            assert_eq!(bout.attacks.len() > made, is_due, "{selector:?}: {odds:?}");
            if is_due {
                let picked = bout.fight.current_attack().unwrap().index;
                assert!(odds.attacks.iter().any(|(it, chance)| *it == picked && chance.is_ok()));
                assert!((total - 1.0).abs() < 1e-9);
            }
        }
        assert!(bout.attacks.len() > 15, "{selector:?}");
    }
}
