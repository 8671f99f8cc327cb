//! Random fighters meet random abuse.

use std::collections::BTreeMap;

use bosskit_core::Fight;
use bosskit_core::definition::{Attack, Effect, Owner};
use bosskit_core::fight::{Event, State};
use bosskit_core::save::Snapshot;
use bosskit_core::spec::{AttackSpec, Traits};
use bosskit_core::summon::Stage;
use bosskit_core::view::Presence;
use bosskit_core::world::World;
use glam::DVec3;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::PLANE;
use crate::support::random::{Action, after, any_action, any_fighter, apply, config, in_arena};
use crate::support::{Fighter, Game, Level, attack};

/// What a listener would believe, knowing only the events.
struct Listener {
    state: State,
    attacking: bool,
    window_opened: bool,
    /// For each of its effects.
    hits_this_swing: BTreeMap<usize, usize>,
    deaths_this_life: usize,
}

impl Listener {
    fn hear(&mut self, event: Event) {
        match event {
            Event::StateChanged { from, to } => {
                assert!(from == self.state && to != from, "{event:?} while in {:?}", self.state);
                self.state = to;
                if from == State::Dead {
                    self.deaths_this_life = 0;
                }
            }
            Event::AttackStarted(_) => {
                assert!(!self.attacking, "an attack started inside another");
                (self.attacking, self.hits_this_swing) = (true, BTreeMap::new());
            }
            Event::WindowOpened => {
                assert!(self.attacking && !self.window_opened, "a stray window");
                self.window_opened = true;
            }
            Event::AttackFinished { cancelled } => {
                assert!(self.attacking, "an attack finished that never started");
                assert!(cancelled || self.window_opened, "an attack ended without its window");
                (self.attacking, self.window_opened) = (false, false);
            }
            Event::HealthChanged { health, max_health } => {
                assert!((0.0..=max_health).contains(&health))
            }
            Event::Died => self.deaths_this_life += 1,
            Event::MeterChanged { value, max_value, .. } => {
                assert!((0.0..=max_value).contains(&value))
            }
            Event::PhaseShiftStarted(_)
            | Event::Cued { .. }
            | Event::RuleFired(_)
            | Event::RuleHeldBack(_)
            | Event::PhaseChanged(_)
            | Event::Placed(_)
            | Event::TooManyHazards
            | Event::TargetChanged(_) => {}
        }
    }

    fn check(&mut self, game: &mut Game) {
        // A parry ends the attack on the very tick of its hit.
        let was_attacking =
            self.attacking || game.events.iter().any(|it| matches!(it, Event::AttackStarted(_)));
        game.events.drain(..).for_each(|event| self.hear(event));
        let (fight, dead) = (&game.fight, self.state == State::Dead);
        assert_eq!((fight.state(), fight.is_swinging()), (self.state, self.attacking));
        assert_eq!(self.deaths_this_life, usize::from(fight.has_died()));
        assert!(
            fight.summons().count() <= 3
                && fight.meters().all(|it| (0.0..=it.max_value).contains(&it.value))
        );
        assert!(
            !dead
                || fight.summons().iter().all(|it| !it.ends_with_owner || it.stage == Stage::Dead)
        );
        assert!((0.0..=fight.definition().traits.max_health).contains(&fight.health()));
        assert_eq!(fight.health() == 0.0, dead);
        assert!(game.position.is_finite());

        assert!(self.window_opened || fight.open_attack().is_none());
        let has_effects = self.attacking || fight.background_timelines().next().is_some();
        assert!(has_effects || (fight.held().is_none() && fight.open_volumes().next().is_none()));
        assert!(has_effects || fight.lasting_cues().next().is_none());
        // Only its Death rules leave anything behind.
        let mut leftovers = fight
            .background_timelines()
            .chain(fight.hazard_sources().take(fight.hazard_count().min(1)));
        assert!(
            !dead
                || (!self.attacking
                    && leftovers.all(|it| !matches!(it.owner, Owner::Phase(_) | Owner::Script(_))))
        );
        let is_passing = self.state == State::Relocate
            || self.attacking
            || fight.presence(true) != Presence::Solid;
        assert!(
            is_passing || Level::of(game).has_room(game.position),
            "left in a wall at {}",
            game.position
        );

        for hit in game.hits.drain(..).filter(|hit| hit.by_swing) {
            assert!(was_attacking, "a hit after its attack's end");
            let count = self.hits_this_swing.entry(hit.effect).or_default();
            *count += 1;
            if let Some(attack) = fight.current_attack() {
                assert!(
                    *count <= most_hits(attack, &attack.effects[hit.effect]),
                    "a strike hit twice"
                );
            }
        }
    }
}

/// How often `effect` may hit one receiver in one swing.
fn most_hits(attack: &Attack, effect: &Effect) -> usize {
    let hits_again =
        effect.strike().is_some_and(|it| it.rehit_interval > 0.0 || it.hold_time > 0.0);
    if hits_again || attack.summary.waits {
        usize::MAX
    } else {
        effect.schedule.spans().count().max(1)
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn windows_health_and_events_stay_consistent(fighter in any_fighter(), actions in vec(any_action(), 1..60)) {
        let mut game = in_arena(&fighter);
        let mut listener = Listener {
            state: State::Idle, attacking: false, window_opened: false, hits_this_swing: BTreeMap::new(), deaths_this_life: 0,
        };
        for action in actions.iter().chain([&Action::Kill]) {
            apply(&mut game, action, &mut |game| listener.check(game));
        }
        prop_assert!(!listener.attacking);
    }

    #[test]
    fn every_state_but_death_ends_with_no_outside_help(fighter in any_fighter(), actions in vec(any_action(), 1..40)) {
        let mut game = after(&fighter, &actions);
        (game.player, game.delta) = (None, 0.05);
        game.run(20.0).events.clear();
        let Game { fight, events, .. } = &*game.run(20.0);
        prop_assert!(fight.state() != State::Dead || fight.has_died() || fight.background_timelines().next().is_some());
        // Rules may keep a fighter busy, but not in one state.
        if events.iter().any(|it| matches!(it, Event::RuleFired(_))) {
            let has_moved_on = events.iter().any(|it| matches!(it, Event::StateChanged { .. }));
            prop_assert!(has_moved_on || matches!(fight.state(), State::Idle | State::Dead), "stuck in {:?}", fight.state());
            return Ok(());
        }
        // A phase's effects stand still while there is no aggro, a guard among them.
let is_guarded = fight.phase().effects.iter().any(|it| it.summary.guards) && !fight.is_aware();
prop_assert!(fight.background_timelines().all(|it| matches!(it.owner, Owner::Phase(_))));
let at_rest = fight.state() == State::Idle && (is_guarded || !fight.is_invulnerable()) && fight.pose().lift >= 0.0;
        prop_assert!(at_rest || fight.state() == State::Dead, "stuck in {:?}", fight.state());
    }

    #[test]
    fn a_target_that_it_can_walk_up_to_is_attacked_again_and_again(
        ranges in vec((0.0..200.0, 20.0..200.0, 0.0..300.0), 0..4),
        opens_with_the_last: bool,
        retreat: bool,
        max_repeats in 0..3u32,
        [distance, height, room_behind] in [0.0..400.0, 0.0..100.0, 0.0..100.0],
    ) {
        let others = ranges.iter().enumerate().map(|(index, &(min_range, width, vertical_reach))| {
            AttackSpec { min_range, reach: min_range + width, vertical_reach, ..attack(&index.to_string()) }
        });
        let swipe = AttackSpec { vertical_reach: 100.0, ..attack("swipe") };
        let fighter = Fighter::with([swipe].into_iter().chain(others)).edit_phase(0, |phase| {
            (phase.retreat, phase.max_repeats) = (retreat, max_repeats);
            phase.opening_attack = phase.attacks.last().copied().flatten().filter(|_| opens_with_the_last);
        });
        let mut game = fighter.against(distance);
        (game.player, game.room.min) = (Some(PLANE.flatten(DVec3::new(distance, height, 0.0))), -room_behind);
        for _ in 0..3 {
            game.attacks.clear();
            prop_assert!(!game.run(9.0).attacks.is_empty());
        }
    }

    #[test]
    fn a_fight_resumed_from_json_continues_identically(
        fighter in any_fighter(), before in vec(any_action(), 1..30), later in vec(any_action(), 1..30),
    ) {
        // After an edit, a swing keeps its old attack, and a loaded one gets the new.
        let before: Vec<_> = before.into_iter().filter(|it| !matches!(it, Action::SetDefinition(_))).collect();
        let mut original = after(&fighter, &before);
        let (snapshot, ()) = Snapshot::from_text(&original.fight.save().to_text(&())).unwrap();
        let mut fight = Fight::new(original.fight.definition().clone(), 0);
        fight.load(snapshot).unwrap();
        // The host saves the target. Restoring it counts as telling listeners of it, so both do that.
        let target = original.fight.target();
        fight.restore_target(target, false);
        original.fight.restore_target(target, false);
        let mut resumed = Game { fight, ..original.clone() };
        for action in &later {
            apply(&mut original, action, &mut |_| ());
            apply(&mut resumed, action, &mut |_| ());
        }
        prop_assert_eq!(original.fight.save(), resumed.fight.save());
        prop_assert_eq!((original.events, original.hits), (resumed.events, resumed.hits));
    }

    #[test]
    fn traits_that_are_set_in_place_give_the_fight_that_compiling_them_gives(
        [fighter, other] in [any_fighter(), any_fighter()], actions in vec(any_action(), 1..20),
    ) {
        let traits = Traits {
            max_health: fighter.compile().traits.max_health,
            speed_multiplier: 1.5,
            cooldown_multiplier: 0.5,
            damage_multiplier: 2.0,
            ..other.compile().traits
        };
        let mut edited = in_arena(&fighter);
        prop_assert!(edited.fight.set_traits(traits));
        actions.iter().for_each(|action| apply(&mut edited, action, &mut |_| ()));
        let compiled = after(&fighter.traits(|it| *it = traits), &actions);
        prop_assert_eq!(edited.fight.save(), compiled.fight.save());
        prop_assert_eq!((edited.events, edited.hits), (compiled.events, compiled.hits));
    }
}
