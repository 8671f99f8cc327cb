use bosskit_core::fight::{Host, State};
use bosskit_core::math::Span;
use bosskit_core::spec::AttackSpec;
use glam::DVec3;

use crate::support::{Fighter, Game, attack, off_the_line};

fn state_at(game: &mut Game, distance: f64) -> State {
    game.player = Some(game.position + DVec3::X * distance);
    game.tick();
    game.fight.state()
}

fn watchful() -> Fighter {
    Fighter::enemy().traits(|it| it.line_of_sight = true)
}

#[test]
fn it_notices_at_its_radius_and_loses_a_little_further_out() {
    let game = &mut Fighter::enemy().against(0.0);
    let states = [221.0, 220.0, 252.0, 254.0, 240.0].map(|distance| state_at(game, distance));
    assert_eq!(states, [State::Idle, State::Chase, State::Chase, State::Idle, State::Idle]);
}

#[test]
fn it_walks_to_where_it_last_saw_the_target_and_gives_up_there() {
    let mut game = watchful().against(200.0);
    game.tick();
    (game.hidden, game.player) = (true, Some(off_the_line(150.0, 30.0)));
    game.run(3.0);
    assert!(game.position.distance(DVec3::X * 200.0) <= 4.0, "{}", game.position);
    assert_eq!((game.fight.is_aware(), game.attacks.len()), (false, 0));
}

#[test]
fn a_search_that_a_wall_stops_still_ends() {
    let mut game = watchful().against(200.0);
    game.tick();
    (game.hidden, game.room.max) = (true, 20.0);
    assert_eq!(game.run(4.0).fight.state(), State::Chase);
    assert_eq!(game.run(0.5).fight.state(), State::Idle);
}

#[test]
fn a_hidden_target_is_not_noticed() {
    let mut game = watchful().against(100.0);
    game.hidden = true;
    assert_eq!(game.run(1.0).position, DVec3::ZERO);
}

#[test]
fn phase_timers_wait_for_the_fight_to_begin() {
    let fighter = Fighter::three_phases().edit_phase(1, |phase| phase.enter_after_time = 2.0);
    let mut game = fighter.traits(|it| it.aggro_radius = 300.0).against(900.0);
    game.run(10.0).player = Some(DVec3::X * 250.0);
    assert_eq!(game.until(State::PhaseShift), 121);
}

#[test]
fn it_is_dormant_only_once_every_timer_has_run_out() {
    let fighter = Fighter::with([AttackSpec { cooldown: 5.0, ..attack("a") }]);
    let mut game = fighter.traits(|it| it.aggro_radius = 100.0).against(50.0);
    game.until(State::Recover);
    game.player = Some(DVec3::X * 900.0);
    let may_sleep = |game: &Game| game.fight.sleep(&game.observe()).is_some();
    assert!(!may_sleep(game.run(5.0)));
    assert!(may_sleep(game.run(0.5)));
    game.fight.push(DVec3::X).unwrap();
    assert!(!may_sleep(&game));
}

#[test]
fn a_hit_from_afar_has_it_come_until_it_arrives_or_gives_up() {
    let mut game = Fighter::enemy().against(2000.0);
    game.run(1.0).damage(1.0);
    assert!(!game.run(18.0).hits.is_empty());
    state_at(&mut game, 5000.0);
    assert!(!game.run(1.0).fight.is_aware());

    game.pillar = Some(Span::new(2100.0, 2200.0));
    game.damage(1.0);
    assert_eq!([10.0, 80.0].map(|time| game.run(time).fight.is_aware()), [true, false]);
}

#[test]
fn a_hit_from_behind_a_wall_has_it_search() {
    let mut game = watchful().against(600.0);
    game.hidden = true;
    game.run(1.0).damage(1.0);
    assert!(game.run(2.0).position.x > 200.0 && game.attacks.is_empty());
    assert!((0..360).all(|_| game.run(1.0 / 60.0).fight.is_aware()));
}
