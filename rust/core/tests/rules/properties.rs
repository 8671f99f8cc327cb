//! Random fighters meet random abuse.

use bosskit_core::Fight;
use bosskit_core::definition::Kind;
use bosskit_core::fight::{Event, Snapshot, State};
use bosskit_core::spec::AttackSpec;
use bosskit_core::world::World;
use glam::DVec3;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::bout::{Bout, Fighter, attack};
use crate::flat::Flat;
use crate::random::{Action, after, any_action, any_fighter, apply, config, in_arena};

/// What a listener would believe, knowing only the events.
struct Listener {
    state: State,
    attacking: bool,
    window_opened: bool,
    hits_this_swing: usize,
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
                (self.attacking, self.hits_this_swing) = (true, 0);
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
            Event::PhaseShiftStarted(_) | Event::PhaseChanged(_) | Event::Placed(_) => {}
        }
    }

    fn check(&mut self, bout: &mut Bout) {
        // A parry closes the window on the very tick of its hit.
        let had_window = self.window_opened || bout.events.contains(&Event::WindowOpened);
        bout.events.drain(..).for_each(|event| self.hear(event));
        let (fight, dead) = (&bout.fight, self.state == State::Dead);
        assert_eq!((fight.state(), fight.is_swinging()), (self.state, self.attacking));
        assert_eq!(self.deaths_this_life, usize::from(dead));
        assert!((0.0..=fight.definition().traits.max_health).contains(&fight.health()));
        assert_eq!(fight.health() == 0.0, dead);
        assert!(bout.position.is_finite());

        assert!(self.window_opened || fight.open_attack().is_none());
        assert!(fight.open_attack().is_some() || fight.held().is_none());
        assert!(!dead || (fight.hazard_count() == 0 && !fight.is_concealed()));
        let is_passing = self.state == State::Relocate || self.attacking;
        assert!(
            is_passing || Flat::of(bout).has_room(bout.position),
            "left in a wall at {}",
            bout.position
        );

        let kind = fight.current_attack().map(|attack| &attack.kind);
        let hits = bout.hits.drain(..).filter(|hit| hit.by_swing).count();
        assert!(hits == 0 || had_window, "a hit outside a window");
        self.hits_this_swing += hits;
        let hits_once = kind.is_some_and(|it| !matches!(it, Kind::Beam { .. } | Kind::Grab { .. }));
        assert!(!hits_once || self.hits_this_swing <= 1, "one swing hit the player twice");
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn windows_health_and_events_stay_consistent(fighter in any_fighter(), actions in vec(any_action(), 1..60)) {
        let mut bout = in_arena(&fighter);
        let mut listener = Listener {
            state: State::Idle, attacking: false, window_opened: false, hits_this_swing: 0, deaths_this_life: 0,
        };
        for action in actions.iter().chain([&Action::Kill]) {
            apply(&mut bout, action, &mut |bout| listener.check(bout));
        }
        prop_assert!(!listener.attacking);
    }

    #[test]
    fn every_state_but_death_ends_with_no_outside_help(fighter in any_fighter(), actions in vec(any_action(), 1..40)) {
        let mut bout = after(&fighter, &actions);
        (bout.player, bout.delta) = (None, 0.05);
        let fight = &bout.run(40.0).fight;
        let at_rest = fight.state() == State::Idle && !fight.is_invulnerable() && fight.pose().lift >= 0.0;
        prop_assert!(at_rest || fight.state() == State::Dead, "stuck in {:?}", fight.state());
    }

    #[test]
    fn a_target_that_it_can_walk_up_to_is_attacked_again_and_again(
        bands in vec((0.0..200.0, 20.0..200.0, 0.0..300.0), 0..4),
        opens_with_the_last: bool,
        retreat: bool,
        max_repeats in 0..3u32,
        [distance, height, room_behind] in [0.0..400.0, 0.0..100.0, 0.0..100.0],
    ) {
        let others = bands.iter().enumerate().map(|(index, &(min_range, width, vertical_reach))| {
            AttackSpec { min_range, reach: min_range + width, vertical_reach, ..attack(&index.to_string()) }
        });
        let swipe = AttackSpec { vertical_reach: 100.0, ..attack("swipe") };
        let fighter = Fighter::with([swipe].into_iter().chain(others)).edit_phase(0, |phase| {
            (phase.retreat, phase.max_repeats) = (retreat, max_repeats);
            phase.opening_attack = phase.attacks.last().copied().flatten().filter(|_| opens_with_the_last);
        });
        let mut bout = fighter.against(distance);
        (bout.player, bout.room.min) = (Some(DVec3::new(distance, height, 0.0)), -room_behind);
        for _ in 0..3 {
            bout.attacks.clear();
            prop_assert!(!bout.run(9.0).attacks.is_empty());
        }
    }

    #[test]
    fn a_fight_resumed_from_json_continues_identically(
        fighter in any_fighter(), before in vec(any_action(), 1..30), later in vec(any_action(), 1..30),
    ) {
        // After an edit, a swing keeps its old attack, and a loaded one gets the new.
        let before: Vec<_> = before.into_iter().filter(|it| !matches!(it, Action::Retune(_))).collect();
        let mut original = after(&fighter, &before);
        let (snapshot, ()) = Snapshot::from_text(&original.fight.save().to_text(&())).unwrap();
        let mut fight = Fight::new(original.fight.definition().clone(), 0);
        fight.load(snapshot).unwrap();
        let mut resumed = Bout { fight, ..original.clone() };
        for action in &later {
            apply(&mut original, action, &mut |_| ());
            apply(&mut resumed, action, &mut |_| ());
        }
        prop_assert_eq!(original.fight.save(), resumed.fight.save());
        prop_assert_eq!((original.events, original.hits), (resumed.events, resumed.hits));
    }
}
