//! Rules cannot loop, and cannot keep a fighter from its own fight.

use bosskit_core::fight::{Event, MAX_RULE_TIMELINES, State};
use bosskit_core::spec::{
    ActionSpec, AttackSpec, CueSpec, EffectSpec, MeterSpec, RuleSpec, ScheduleSpec, Trigger,
};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::random::config;
use crate::support::random_rules::{adjust, any_adjustments, any_meters, any_rule};
use crate::support::{Fighter, Game, attack};

fn with_rules(rules: impl IntoIterator<Item = RuleSpec>) -> Fighter {
    let mut fighter = Fighter::with([attack("swipe")]).standing().traits(|it| it.max_health = 1e6);
    fighter.spec.meters = vec![Some(MeterSpec { id: "flag".into(), ..MeterSpec::DEFAULT })];
    fighter.spec.rules = rules.into_iter().map(Some).collect();
    fighter
}

fn counting(on: Trigger) -> RuleSpec {
    RuleSpec { on, effects: vec![adjust("flag", 1.0)], ..RuleSpec::DEFAULT }
}

fn firings(game: &Game) -> usize {
    game.events.iter().filter(|it| matches!(it, Event::RuleFired(_))).count()
}

/// How often `rule` fires for a hit on each of `ticks`.
fn firings_in(ticks: usize, rule: RuleSpec) -> usize {
    let mut game = with_rules([rule]).against(500.0);
    for _ in 0..ticks {
        game.tick();
        game.damage(1.0);
        game.damage(1.0);
    }
    firings(&game)
}

#[test]
fn a_rule_fires_once_a_tick_as_far_as_its_chance_cooldown_and_once_allow() {
    let rule = || counting(Trigger::Damaged);
    assert_eq!(firings_in(120, rule()), 120);
    assert_eq!(firings_in(120, RuleSpec { cooldown: 0.5, ..rule() }), 4);
    assert_eq!(firings_in(120, RuleSpec { once: true, ..rule() }), 1);
    // Each of a tick's two hits has the chance.
    assert!((700..800).contains(&firings_in(1000, RuleSpec { chance: 0.5, ..rule() })));
}

#[test]
fn a_hit_stop_does_not_make_two_hits_one() {
    let mut game = with_rules([counting(Trigger::Damaged)]).against(500.0);
    game.fight.hit_stop(1.0).unwrap();
    for _ in 0..3 {
        game.damage(1.0);
        game.tick();
    }
    assert_eq!(game.fight.get_meter("flag").unwrap().value, 3.0);
}

#[test]
fn two_rules_that_undo_each_other_fire_once_each_a_tick() {
    let flip = |only_if: &str, amount| RuleSpec {
        only_if: only_if.into(),
        effects: vec![adjust("flag", amount)],
        ..RuleSpec::DEFAULT
    };
    let mut game = with_rules([flip("flag", -1.0), flip("not flag", 1.0)]).against(500.0);
    assert_eq!(firings(game.run(1.0)), 119);
}

#[test]
fn the_effects_of_a_rule_do_not_pile_up_without_end() {
    let when = ScheduleSpec { start: 100.0, ..ScheduleSpec::DEFAULT };
    let effects = vec![Some(EffectSpec { when, action: ActionSpec::Cue(CueSpec::DEFAULT) })];
    let mut game = with_rules([RuleSpec { on: Trigger::Damaged, effects, ..RuleSpec::DEFAULT }])
        .against(500.0);
    (0..100).for_each(|_| _ = game.run(0.1).damage(1.0));
    assert_eq!(game.fight.background_timelines().count(), MAX_RULE_TIMELINES);
}

#[test]
fn a_firing_says_what_its_condition_read() {
    let rule =
        RuleSpec { only_if: "distance < 600 and flag == 0".into(), ..counting(Trigger::True) };
    let mut game = with_rules([rule]).against(500.0);
    game.tick();
    let firing = game
        .events
        .iter()
        .find_map(|it| if let Event::RuleFired(it) = it { Some(it) } else { None })
        .unwrap();
    assert_eq!(firing.rule.to_string(), "rules[0]");
    assert_eq!(firing.values, [("distance".into(), 500.0), ("flag".into(), 0.0)]);
}

#[test]
fn only_a_rule_that_interrupts_ends_a_punish_window() {
    for (interrupts, state) in [(false, State::Punish), (true, State::Idle)] {
        let reel = RuleSpec { punish_time: 3.0, ..RuleSpec::DEFAULT };
        let mut game = with_rules([reel, RuleSpec { interrupts, ..counting(Trigger::Damaged) }])
            .against(500.0);
        game.run(1.0).damage(1.0);
        assert_eq!(game.fight.state(), state);
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn under_any_rules_a_fighter_lands_its_own_attack_again_and_again(
        meters in any_meters(),
        rules in vec(any_rule(any_adjustments(vec!["heat", "flag"])), 1..8),
        ticks_between_hits in 1..200usize,
        distance in 30.0..200.0,
    ) {
        let mut fighter = Fighter::empty().traits(|it| (it.max_health, it.knockback_taken) = (1e9, 0.0));
        fighter.add(AttackSpec { reach: 20.0, ..attack("reaction") });
        fighter = fighter.phase(Default::default(), [attack("own")]);
        (fighter.spec.meters, fighter.spec.rules) = (meters, rules.iter().cloned().map(Some).collect());
        let mut game = fighter.against(distance);
        game.delta = 0.05;
        for _ in 0..3 {
            game.hits.clear();
            let landed = (0..1600).any(|tick| {
                game.events.clear();
                if tick % ticks_between_hits == 0 {
                    game.damage(1.0);
                }
                game.tick();
                // The hit and the tick are on either side of one tick's end.
                assert!(firings(&game) <= 2 * rules.len());
                game.hits.iter().any(|it| it.attack == "own")
            });
            prop_assert!(landed);
        }
    }
}
