use bosskit_core::fight::{Route, State};
use bosskit_core::math::Span;
use bosskit_core::spec::{AttackSpec, HitShape};
use glam::{DVec2, DVec3};

use crate::bout::{Bout, Fighter, attack};

fn state_at(bout: &mut Bout, distance: f64) -> State {
    bout.player = Some(bout.position + DVec3::X * distance);
    bout.tick();
    bout.fight.state()
}

fn watchful() -> Fighter {
    Fighter::enemy().traits(|it| it.line_of_sight = true)
}

#[test]
fn it_notices_at_its_radius_and_loses_a_little_further_out() {
    let bout = &mut Fighter::enemy().against(0.0);
    let states = [221.0, 220.0, 252.0, 254.0, 240.0].map(|distance| state_at(bout, distance));
    assert_eq!(states, [State::Idle, State::Chase, State::Chase, State::Idle, State::Idle]);
}

#[test]
fn a_target_on_another_storey_is_out_of_its_radius() {
    let mut bout = Fighter::enemy().against(0.0);
    bout.player = Some(DVec3::new(100.0, 300.0, 0.0));
    assert!(!bout.run(1.0).fight.is_aware());
}

#[test]
fn it_walks_to_where_it_last_saw_the_target_and_gives_up_there() {
    let mut bout = watchful().against(200.0);
    bout.tick();
    (bout.hidden, bout.player) = (true, Some(DVec3::new(150.0, 0.0, 30.0)));
    bout.run(3.0);
    assert!(bout.position.distance(DVec3::X * 200.0) <= 4.0, "{}", bout.position);
    assert_eq!((bout.fight.is_aware(), bout.attacks.len()), (false, 0));
}

#[test]
fn a_search_that_a_wall_stops_still_ends() {
    let mut bout = watchful().against(200.0);
    bout.tick();
    (bout.hidden, bout.room.max) = (true, 20.0);
    assert_eq!(bout.run(4.0).fight.state(), State::Chase);
    assert_eq!(bout.run(0.5).fight.state(), State::Idle);
}

#[test]
fn a_hidden_target_is_not_noticed() {
    let mut bout = watchful().against(100.0);
    bout.hidden = true;
    assert_eq!(bout.run(1.0).position, DVec3::ZERO);
}

#[test]
fn phase_timers_wait_for_the_fight_to_begin() {
    let fighter = Fighter::three_phases().edit_phase(1, |phase| phase.enter_after_time = 2.0);
    let mut bout = fighter.traits(|it| it.aggro_radius = 300.0).against(900.0);
    bout.run(10.0).player = Some(DVec3::X * 250.0);
    assert_eq!(bout.until(State::PhaseShift), 121);
}

#[test]
fn it_is_dormant_only_once_every_timer_has_run_out() {
    let fighter = Fighter::with([AttackSpec { cooldown: 5.0, ..attack("a") }]);
    let mut bout = fighter.traits(|it| it.aggro_radius = 100.0).against(50.0);
    bout.until(State::Recover);
    bout.player = Some(DVec3::X * 900.0);
    assert!(!bout.run(5.0).fight.is_dormant());
    assert!(bout.run(0.5).fight.is_dormant());
    bout.fight.push(DVec3::X).unwrap();
    assert!(!bout.fight.is_dormant());
}

#[test]
fn it_follows_a_route_around_a_wall_rather_than_swing_through_it() {
    let around = Some(Route { next: DVec2::new(0.0, 100.0), length: 240.0, cut_off: false });
    let mut bout = Fighter::enemy().against(40.0);
    bout.route = around;
    bout.run(0.5);
    assert!(bout.position.distance(DVec3::Z * 60.0) < 1e-6, "{}", bout.position);
    assert_eq!((bout.fight.facing(), bout.attacks.len()), (DVec2::Y, 0));

    let shot = AttackSpec { hit_shape: HitShape::Nothing, reach: 300.0, ..attack("shot") };
    let mut archer = Fighter::with([shot]).against(40.0);
    archer.route = around;
    assert_eq!(archer.run(1.0).attacks, ["shot"]);
}

#[test]
fn a_hit_from_afar_has_it_come_until_it_arrives_or_gives_up() {
    let mut bout = Fighter::enemy().against(2000.0);
    bout.run(1.0).damage(1.0);
    assert!(!bout.run(18.0).hits.is_empty());
    state_at(&mut bout, 5000.0);
    assert!(!bout.run(1.0).fight.is_aware());

    bout.pillar = Some(Span::new(2100.0, 2200.0));
    bout.damage(1.0);
    assert_eq!([10.0, 80.0].map(|time| bout.run(time).fight.is_aware()), [true, false]);
}

#[test]
fn a_hit_from_behind_a_wall_has_it_search() {
    let mut bout = watchful().against(600.0);
    bout.hidden = true;
    bout.run(1.0).damage(1.0);
    assert!(bout.run(2.0).position.x > 200.0 && bout.attacks.is_empty());
    assert!((0..360).all(|_| bout.run(1.0 / 60.0).fight.is_aware()));
}
