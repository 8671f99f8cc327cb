use std::cell::Cell;
use std::rc::Rc;

use bosskit_core::fight::{Host, SkipReason, State, WaitReason};
use bosskit_core::spec::{AttackSpec, KindName, Selector};

use crate::support::{Fighter, Game, attack, of_kind, rooted};

fn chances(game: &Game) -> Vec<Result<f64, SkipReason>> {
    game.fight.odds(&game.observe()).attacks.into_iter().map(|(_, chance)| chance).collect()
}

#[test]
fn each_attack_has_its_chance_or_a_reason_to_be_skipped() {
    let mut game = rooted([
        AttackSpec { weight: 3.0, ..attack("often") },
        attack("seldom"),
        AttackSpec { reach: 40.0, ..attack("short") },
        AttackSpec { min_range: 60.0, ..attack("long") },
        AttackSpec { weight: 0.0, ..attack("never") },
        of_kind(KindName::Heal, |_| ()),
    ])
    .against(50.0);
    game.tick();
    assert_eq!(
        chances(&game),
        [
            Ok(0.75),
            Ok(0.25),
            Err(SkipReason::TooFar { distance: 50.0, max: 40.0 }),
            Err(SkipReason::TooNear { distance: 50.0, min: 60.0 }),
            Err(SkipReason::ZeroWeight),
            Err(SkipReason::Unhurt),
        ]
    );
}

#[test]
fn the_reason_is_the_part_of_a_condition_that_is_false() {
    let only_if = "distance < 60 and health < 0.5 and phase == 0".into();
    let mut game = rooted([AttackSpec { only_if, ..attack("a") }]).against(50.0);
    game.tick();
    assert_eq!(
        chances(&game)[0].as_ref().unwrap_err().to_string(),
        "only_if: health < 0.5 is false"
    );
}

#[test]
fn an_attack_that_is_under_way_has_no_chance_if_a_cooldown_follows() {
    let mut game = rooted([AttackSpec { cooldown: 3.0, ..attack("a") }, attack("b")]).against(50.0);
    game.request("a");
    game.until(State::Recover);
    assert_eq!(chances(&game), [Err(SkipReason::UnderWay), Ok(1.0)]);
}

#[test]
fn a_cooldown_and_the_repeat_limit_are_told_apart() {
    let after_one = |cooldown| {
        let fighter = rooted([AttackSpec { cooldown, ..attack("a") }, attack("b")]);
        let mut game = fighter.edit_phase(0, |phase| phase.max_repeats = 1).against(50.0);
        game.request("a");
        game.until(State::Idle);
        chances(&game)
    };
    assert_eq!(after_one(0.0), [Err(SkipReason::RepeatLimit(1)), Ok(1.0)]);
    assert!(
        matches!(after_one(3.0)[0], Err(SkipReason::CoolingDown(left)) if (left - 3.0).abs() < 0.02)
    );
}

#[test]
fn the_wait_reason_says_why_there_is_no_pick() {
    let hold = |game: &Game| game.fight.odds(&game.observe()).wait_reason;
    let mut game = rooted([attack("a")]).against(50.0);
    assert!(
        matches!(hold(game.run(0.5)), Some(WaitReason::Resting(left)) if (left - 0.4).abs() < 1e-6)
    );
    game.until(State::Windup);
    assert_eq!(hold(&game), Some(WaitReason::Busy(State::Windup)));
    assert_eq!(
        hold(Fighter::with([attack("a")]).standing().against(50.0).run(2.0)),
        Some(WaitReason::Manual)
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
        let mut game = fighter.against(200.0);
        let odds_at_the_pick = Rc::new(Cell::new(None));
        let noted = odds_at_the_pick.clone();
        game.attack_script = Some(Rc::new(move |fight, seen| {
            noted.set(Some(fight.odds(seen)));
            None
        }));
        for _ in 0..6000 {
            let made = game.attacks.len();
            game.tick();
            let odds = odds_at_the_pick.take().unwrap();
            let total: f64 = odds.attacks.iter().filter_map(|(_, it)| it.clone().ok()).sum();
            let is_due = odds.wait_reason.is_none() && total > 0.0;
            assert_eq!(game.attacks.len() > made, is_due, "{selector:?}: {odds:?}");
            if is_due {
                let picked = game.fight.current_attack().unwrap().index;
                assert!(odds.attacks.iter().any(|(it, chance)| *it == picked && chance.is_ok()));
                assert!((total - 1.0).abs() < 1e-9);
            }
        }
        assert!(game.attacks.len() > 15, "{selector:?}");
    }
}
