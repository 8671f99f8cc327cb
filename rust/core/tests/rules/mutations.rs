//! A damaged snapshot never gets past its checksum, and none that does is unsafe in any fighter.

use bosskit_core::fight::{Event, State};
use bosskit_core::save::{LoadError, Snapshot};
use bosskit_core::spec::{AttackSpec, KindName, KindSpec, PhaseSpec};
use glam::DVec3;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

use crate::support::random::{
    Action, after, any_action, any_fighter, any_value, apply, config, in_arena, pointers,
};
use crate::support::{Fighter, TICK, attack};

/// The snapshot that is `whole` with `value` at `place`, as if its checksum had been made to fit.
fn forged(whole: &Value, place: &str, value: Value) -> Option<Snapshot> {
    let mut edited = whole.clone();
    *edited.pointer_mut(place)? = value;
    serde_json::from_value(edited).ok()
}

#[test]
fn a_forged_state_that_the_rules_cannot_run_is_refused() {
    let leap =
        AttackSpec { kind: KindSpec { name: KindName::Leap, ..KindSpec::DEFAULT }, ..attack("a") };
    let mut game = Fighter::empty().phase(PhaseSpec::DEFAULT, vec![leap]).against(40.0);
    game.until(State::Active);
    let whole = json!(game.fight.save());
    for (place, value) in [
        ("/state/gems/casting", json!(2)),
        ("/state/hazards/output/serial", json!(u64::MAX)),
        ("/state/activity/Attack/background", json!(1)),
    ] {
        assert_eq!(game.fight.load(forged(&whole, place, value).unwrap()), Err(LoadError::Damaged));
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_mutated_text_is_refused_unless_it_means_the_same(
        fighter in any_fighter(), actions in vec(any_action(), 1..10),
        changes in vec((any::<Index>(), any_value(u64::MAX), any::<char>()), 8),
    ) {
        let text = after(&fighter, &actions).fight.save().to_text(&());
        let (saved, ()) = Snapshot::from_text(&text).unwrap();
        let whole: Value = serde_json::from_str(&text).unwrap();
        let places = pointers(&whole, String::new());
        for (place, value, character) in changes {
            let (mut edited, mut garbled) = (whole.clone(), Vec::from_iter(text.chars()));
            *edited.pointer_mut(&places[place.index(places.len())]).unwrap() = value;
            *place.get_mut(&mut garbled) = character;
            for text in [edited.to_string(), String::from_iter(garbled)] {
                prop_assert!(Snapshot::from_text::<()>(&text).ok().is_none_or(|(it, ())| it == saved));
            }
        }
    }

    #[test]
    fn a_forged_state_is_refused_or_runs(
        fighter in any_fighter(), actions in vec(any_action(), 1..10), ticks in 0..60usize,
        // A counter at its very limit would wrap in the addon, but overflows in a test's build.
        changes in vec((any::<Index>(), any_value(i32::MAX as u64)), 40),
    ) {
        let mut game = after(&fighter, &actions);
        (game.player, game.delta) = (Some(DVec3::X * 60.0), TICK);
        (0..300).find(|_| game.run(TICK).fight.is_swinging());
        let whole = json!(game.run(ticks as f64 * TICK).fight.save());
        let places = pointers(&whole, String::new());
        for (place, value) in changes {
            let mut game = in_arena(&fighter);
            if forged(&whole, &places[place.index(places.len())], value).is_some_and(|it| game.fight.load(it).is_ok()) {
                apply(&mut game, &Action::Ticks(0.1, 20), &mut |game| game.draw());
                prop_assert!(game.fight.has_started());
            }
        }
    }

    #[test]
    fn any_snapshot_in_any_fighter_is_refused_or_runs_to_rest(
        [theirs, ours] in [any_fighter(), any_fighter()],
        [before, later] in [vec(any_action(), 1..20), vec(any_action(), 0..10)],
    ) {
        let mut game = in_arena(&ours);
        let untouched = game.fight.save();
        if game.fight.load(after(&theirs, &before).fight.save()).is_err() {
            prop_assert_eq!(game.fight.save(), untouched);
        }
        game.collect();
        later.iter().for_each(|action| apply(&mut game, action, &mut |_| ()));
        (game.player, game.delta) = (None, 0.05);
        game.run(20.0).events.clear();
        let state = game.run(20.0).fight.state();
        let is_reacting = game.events.iter().any(|it| matches!(it, Event::RuleFired(_)));
        prop_assert!(is_reacting || matches!(state, State::Idle | State::Dead), "stuck in {state:?}");
    }
}
