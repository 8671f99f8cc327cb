//! The paths of hazards, and their limits. The engine's tests have the rest.

use bosskit_core::Fight;
use bosskit_core::fight::{Event, MAX_HAZARDS};
use bosskit_core::math::Span;
use bosskit_core::save::Snapshot;
use bosskit_core::spec::*;
use bosskit_core::view::MarkKind;
use glam::{DVec2, DVec3};

use crate::PLANE;
use crate::support::{BODY, Fighter, Game, of_kind};

fn shot() -> HazardSpec {
    HazardSpec { speed: 200.0, radius: 4.0, ..HazardSpec::DEFAULT }
}

fn at(start: f64, action: ActionSpec) -> Option<EffectSpec> {
    Some(EffectSpec { when: ScheduleSpec { start, ..ScheduleSpec::DEFAULT }, action })
}

fn every(repeat_every: f64, repeat: i32, action: ActionSpec) -> Option<EffectSpec> {
    Some(EffectSpec {
        when: ScheduleSpec { repeat, repeat_every, ..ScheduleSpec::DEFAULT },
        action,
    })
}

fn ring(count: u32, hazard: HazardSpec) -> EmitSpec {
    EmitSpec { hazard: Some(hazard), count, spread: 360.0, aim: AimAt::Fixed, ..EmitSpec::DEFAULT }
}

fn fighter(effects: Vec<Option<EffectSpec>>) -> Fighter {
    Fighter::with([AttackSpec { effects, ..of_kind(KindName::Timeline, |_| ()) }]).standing()
}

/// A game at `rate` ticks a second, with the player far off, whose attack has just begun.
fn firing(effects: Vec<Option<EffectSpec>>, rate: f64) -> Game {
    firing_in(Span::new(-1e6, 1e6), effects, rate)
}

fn firing_in(room: Span, effects: Vec<Option<EffectSpec>>, rate: f64) -> Game {
    let mut game = Game { delta: rate.recip(), room, ..fighter(effects).against(5000.0) };
    game.tick();
    game.request("it");
    game.tick();
    game
}

/// Where the hazards are `seconds` into the attack, from the muzzle and as on the screen.
fn places(game: &mut Game, seconds: f64) -> Vec<DVec2> {
    (0..((seconds - game.fight.attack_time()) / game.delta).round() as u32)
        .for_each(|_| game.tick());
    let muzzle = DVec3::Y * BODY.heights.middle();
    game.fight.hazard_positions().map(|it| PLANE.to_screen(it - muzzle)).collect()
}

fn assert_same(mut places: Vec<DVec2>, expected: &[DVec2], what: &str) {
    assert!(
        places.len() == expected.len() && !places.is_empty(),
        "{what}: {} of {}",
        places.len(),
        expected.len()
    );
    for place in expected {
        let found = places.iter().position(|it| it.distance(*place) < 0.01);
        places.swap_remove(
            found.unwrap_or_else(|| panic!("{what}: nothing is at {place}, in {places:?}")),
        );
    }
}

/// Each sort of path, by name.
fn paths() -> Vec<(&'static str, HazardSpec)> {
    let aim = |aim, angle, turn_speed| {
        ActionSpec::Aim(AimSpec { aim, angle, turn_speed, ..AimSpec::DEFAULT })
    };
    let homing = ScheduleSpec { start: 0.21, duration: 1.0, ..ScheduleSpec::DEFAULT };
    let sparks = || {
        ActionSpec::Emit(EmitSpec {
            angle_jitter: 20.0,
            speed_jitter: 0.3,
            aim: AimAt::Facing,
            ..ring(3, shot())
        })
    };
    let bouncing = HazardSpec { at_wall: AtWall::Bounce, ..shot() };
    let wait = ActionSpec::Wait(WaitSpec { min_time: 0.1, max_time: 0.6 });
    vec![
        ("straight", shot()),
        ("warned of", HazardSpec { warn_time: 0.31, ..shot() }),
        ("boomerang", HazardSpec { acceleration: -300.0, ..bouncing.clone() }),
        (
            "curves",
            HazardSpec {
                speed_curve: vec![2.0, 0.0, 1.0],
                turn_rate: 90.0,
                turn_curve: vec![1.0, -3.0],
                ..bouncing.clone()
            },
        ),
        ("falling", HazardSpec { gravity: 700.0, ..bouncing.clone() }),
        ("on the floor", HazardSpec { on_floor: true, ..bouncing.clone() }),
        ("arc", HazardSpec { arc_height: 80.0, ..shot() }),
        (
            "re-aimed",
            HazardSpec {
                effects: vec![at(0.43, aim(AimAt::Facing, 100.0, 0.0))],
                ..bouncing.clone()
            },
        ),
        (
            "homing",
            HazardSpec {
                effects: vec![Some(EffectSpec {
                    when: homing,
                    action: aim(AimAt::Target, 0.0, 150.0),
                })],
                ..bouncing.clone()
            },
        ),
        ("trail", HazardSpec { effects: vec![every(0.13, -1, sparks())], ..bouncing.clone() }),
        (
            "split",
            HazardSpec {
                life: 0.37,
                end_effects: vec![at(0.0, sparks()), at(0.29, sparks())],
                ..shot()
            },
        ),
        ("fuse", HazardSpec { effects: vec![at(0.1, wait), at(0.2, sparks())], ..bouncing }),
    ]
}

fn in_a_room(hazard: &HazardSpec, count: u32, rate: f64) -> Game {
    let spiral = EmitSpec { angle: 5.0, spin: 11.0, ..ring(count, hazard.clone()) };
    firing_in(Span::new(-130.0, 170.0), vec![every(0.021, 5, ActionSpec::Emit(spiral))], rate)
}

#[test]
fn a_path_is_the_same_at_any_tick_rate() {
    for (name, hazard) in paths() {
        let [slow, usual, fast] =
            [30.0, 60.0, 144.0].map(|rate| places(&mut in_a_room(&hazard, 5, rate), 7.0 / 6.0));
        assert_same(slow, &usual, name);
        assert_same(fast, &usual, name);
    }
}

#[test]
fn a_path_is_the_same_after_a_snapshot() {
    for ((name, hazard), count) in paths().into_iter().flat_map(|it| [(it.clone(), 3), (it, 40)]) {
        let mut original = in_a_room(&hazard, count, 60.0);
        let (snapshot, ()) =
            Snapshot::from_text(&original.run(0.4).fight.save().to_text(&())).unwrap();
        let mut fight = Fight::new(original.fight.definition().clone(), 7);
        fight.load(snapshot).unwrap();
        fight.restore_target(original.fight.target(), false);
        let mut resumed = Game { fight, ..original.clone() };
        let [resumed, original] = [&mut resumed, &mut original].map(|it| places(it, 1.2));
        assert!(resumed == original && !resumed.is_empty(), "{name}");
    }
}

/// Many hazards look ahead for walls, and few do not.
#[test]
fn a_path_is_the_same_among_thousands() {
    for (name, hazard) in
        paths().into_iter().filter(|(_, it)| it.effects.is_empty() && it.end_effects.is_empty())
    {
        let [few, many] = [4, 400].map(|count| places(&mut in_a_room(&hazard, count, 60.0), 1.2));
        let is_among_many = |place: &DVec2| many.iter().any(|it| it.distance(*place) < 0.01);
        assert!(few.iter().all(is_among_many) && !few.is_empty(), "{name}");
    }
}

#[test]
fn a_lane_follows_the_fighter_at_once_and_a_new_wall_within_a_quarter_second() {
    let mut game = firing(vec![at(0.5, ActionSpec::Emit(ring(1, shot())))], 60.0);
    let lane = |game: &Game| game.marks(MarkKind::Telegraph)[0].shape.unwrap();
    game.run(0.02).position.x += 7.0;
    game.tick();
    assert_eq!(lane(&game).origin().x, 7.0);
    assert!(lane(&game).end().x > 150.0);
    game.pillar = Some(Span::new(100.0, 120.0));
    assert!(lane(game.run(0.25)).end().x <= 100.0);
}

#[test]
fn a_flight_is_where_its_numbers_put_it() {
    let quarter_circle = 200.0 / 90_f64.to_radians();
    let cases = [
        (HazardSpec { acceleration: 100.0, ..shot() }, DVec2::new(250.0, 0.0)),
        (HazardSpec { acceleration: -400.0, ..shot() }, DVec2::ZERO),
        (HazardSpec { turn_rate: 90.0, ..shot() }, DVec2::splat(quarter_circle)),
        (
            HazardSpec { turn_rate: -90.0, life: AUTO, ..shot() },
            DVec2::new(quarter_circle, -quarter_circle),
        ),
        (HazardSpec { speed_curve: vec![1.0, 0.0], life: 2.0, ..shot() }, DVec2::new(150.0, 0.0)),
        (
            HazardSpec { turn_rate: 45.0, turn_curve: vec![2.0], ..shot() },
            DVec2::splat(quarter_circle),
        ),
        (HazardSpec { warn_time: 0.25, ..shot() }, DVec2::new(150.0, 0.0)),
    ];
    for (index, (hazard, expected)) in cases.into_iter().enumerate() {
        let mut game = firing(vec![at(0.0, ActionSpec::Emit(ring(1, hazard)))], 60.0).in_open_air();
        assert_same(places(&mut game, 1.0), &[expected], &index.to_string());
    }
}

#[test]
fn a_hazard_with_no_limit_on_its_life_keeps_to_its_circle() {
    let orbit = HazardSpec { turn_rate: 90.0, life: AUTO, at_wall: AtWall::Pass, ..shot() };
    let mut game = firing(vec![at(0.0, ActionSpec::Emit(ring(1, orbit)))], 10.0).in_open_air();
    let first = places(&mut game, 1.0);
    (0..4000).for_each(|_| game.tick());
    assert_same(places(&mut game, 0.0), &first, "after 100 turns");
}

#[test]
fn hazards_that_multiply_stop_at_the_limit_and_say_so() {
    let breed = |hazard| HazardSpec {
        effects: vec![every(0.001, -1, ActionSpec::Emit(ring(1000, hazard)))],
        ..shot()
    };
    for life in [0.0, 4.0] {
        let swarm = breed(breed(breed(HazardSpec { life, ..shot() })));
        let mut game = firing(vec![at(0.0, ActionSpec::Emit(ring(2, swarm)))], 60.0).in_open_air();
        assert!((0..6).all(|_| game.run(0.02).fight.hazard_count() <= MAX_HAZARDS));
        assert!(game.count(Event::TooManyHazards) > 0);
    }
}

#[test]
fn nesting_is_cut_off_below_eight_hazards() {
    let wrap = |inner, _| HazardSpec {
        life: 0.1,
        end_effects: vec![at(0.0, ActionSpec::Emit(ring(1, inner)))],
        ..shot()
    };
    for (depth, problems, left) in [(8, 0, 1), (9, 1, 0)] {
        let effects = vec![at(0.0, ActionSpec::Emit(ring(1, (1..depth).fold(shot(), wrap))))];
        let found = fighter(effects.clone()).problems();
        assert!(
            found.len() == problems && found.iter().all(|it| it.contains("more than 8 deep")),
            "{found:?}"
        );
        assert_eq!(firing(effects, 60.0).in_open_air().run(1.0).fight.hazard_count(), left);
    }
}
