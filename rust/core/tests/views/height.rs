//! The rules that need height: side view and 3D.

use bosskit_core::damage::Outcome;
use bosskit_core::fight::State;
use bosskit_core::math::Bounds;
use bosskit_core::spec::AttackSpec;
use glam::DVec3;

use crate::support::{Fighter, Floor, Game, TICK, attack, behind_decoys, rooted};

const NEAR_SIDE: Floor = Floor::level(-900.0, 100.0, 0.0);
const FAR_SIDE: Floor = Floor::level(200.0, 900.0, 0.0);

fn walker() -> Fighter {
    Fighter::with([attack("swipe")])
}

/// The game after 4 s of chasing a player who stands at x = 400 and at this `height`.
fn chase(fighter: &Fighter, floors: &'static [Floor], height: f64) -> Game {
    let player = Some(DVec3::new(400.0, height, 0.0));
    let mut game = Game { floors, player, is_player_solid: true, ..fighter.against(0.0) };
    game.run(4.0);
    game
}

#[test]
fn it_stands_at_a_pit_with_or_without_a_bottom() {
    const PITS: [&[Floor]; 2] =
        [&[NEAR_SIDE, FAR_SIDE], &[NEAR_SIDE, Floor::level(100.0, 200.0, -16.0), FAR_SIDE]];
    for pit in PITS {
        let careful = chase(&walker(), pit, 0.0);
        let (x, state) = (careful.position.x, careful.fight.state());
        assert!((88.0..=90.0).contains(&x) && state == State::Idle, "{state:?} at {x}");
        let fallen = chase(&walker().traits(|it| it.walks_off_ledges = true), pit, 0.0).position;
        assert!(fallen.x > 100.0 && fallen.y <= -16.0, "{fallen}");
    }
}

#[test]
fn it_takes_a_slope_a_crack_and_a_drop_to_its_targets_floor() {
    const VALLEY: &[Floor] = &[
        Floor::level(-900.0, 0.0, 0.0),
        Floor::ramp(0.0, 100.0, 0.0, -1.0),
        Floor::level(100.0, 200.0, -100.0),
        Floor::ramp(200.0, 300.0, -100.0, 1.0),
        Floor::level(300.0, 900.0, 0.0),
    ];
    const CRACK: &[Floor] = &[NEAR_SIDE, Floor::level(106.0, 900.0, 0.0)];
    const DROP: &[Floor] = &[NEAR_SIDE, Floor::level(100.0, 900.0, -200.0)];
    for (floors, height) in [(VALLEY, 0.0), (CRACK, 0.0), (DROP, -200.0)] {
        let end = chase(&walker(), floors, height).position;
        assert!(end.x > 300.0 && end.y == height, "{end} on {floors:?}");
    }
}

#[test]
fn it_slides_off_a_head_away_from_a_pit() {
    const FLOORS: [&[Floor]; 2] = [&[Floor::ENDLESS], &[Floor::level(-900.0, 15.0, 0.0)]];
    let head = Bounds::between(DVec3::new(-10.0, 0.0, 0.0), DVec3::new(10.0, 40.0, 0.0));
    let slides_right = FLOORS.map(|floors| {
        let position = DVec3::new(2.0, 40.0, 0.0);
        let mut game = Game {
            floors,
            position,
            standing_on: Some(head),
            player: None,
            ..walker().against(0.0)
        };
        game.tick();
        let slid = (game.position - position).with_y(0.0);
        assert!(slid.length() > 1.0, "{slid}");
        slid.x > 0.0
    });
    assert_eq!(slides_right, [true, false]);
}

#[test]
fn it_attacks_a_target_on_its_head_but_not_one_in_the_air() {
    for (height, state) in [(40.1, State::Windup), (60.0, State::Idle)] {
        let player = Some(DVec3::Y * height);
        let mut game = Game { player, is_player_solid: true, ..walker().against(0.0) };
        assert_eq!(game.run(1.0).fight.state(), state);
    }
}

#[test]
fn flight_ends_with_death() {
    let mut game = Fighter::with([attack("a")]).against(900.0);
    (game.flying, game.on_floor, game.position.y) = (true, false, 100.0);
    game.tick();
    assert_eq!(game.climb, 0.0);
    game.fight.kill();
    game.tick();
    assert_eq!(game.climb, -1200.0 * TICK);
}

#[test]
fn a_target_on_another_storey_is_out_of_its_radius() {
    let mut game = Fighter::enemy().against(0.0);
    game.player = Some(DVec3::new(100.0, 300.0, 0.0));
    assert!(!game.run(1.0).fight.is_aware());
}

#[test]
fn it_keeps_to_the_range_of_the_attack_that_reaches_a_target_on_a_ledge() {
    let bolt =
        AttackSpec { min_range: 150.0, reach: 300.0, vertical_reach: 300.0, ..attack("bolt") };
    let mut game = Fighter::with([attack("swipe"), bolt]).against(0.0);
    game.player = Some(DVec3::new(200.0, 200.0, 0.0));
    assert_eq!(game.run(6.0).attacks, ["bolt"; 3]);
}

#[test]
fn a_target_overhead_needs_vertical_reach() {
    for (vertical_reach, attacks) in [(0.0, 0), (600.0, 1)] {
        let mut game = rooted([AttackSpec { vertical_reach, ..attack("a") }]).against(0.0);
        game.player = Some(DVec3::Y * 570.0);
        assert_eq!(game.run(1.0).attacks.len(), attacks);
    }
}

#[test]
fn a_ring_does_not_stall_it_when_melee_cannot_reach() {
    let mut game = behind_decoys(0.0);
    (game.player, game.outcome) = (Some(DVec3::new(300.0, 200.0, 0.0)), Outcome::Dodged);
    assert_eq!(game.run(10.0).attacks, ["ring", "it"]);
}
