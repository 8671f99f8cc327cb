//! When a fighter may skip its ticks, and what wakes it.

use bosskit_core::crowd::Sleep;
use bosskit_core::fight::{Host, State};
use bosskit_core::math::Bounds;
use bosskit_core::spec::{BehaviorScript, KindName, RelocationKind};
use glam::DVec3;

use crate::support::{Fighter, Game, of_kind};

fn sleep(game: &Game) -> Option<Sleep> {
    game.fight.sleep(&game.observe())
}

/// An enemy that has nothing to do. It notices within 220 px.
fn idle() -> Game {
    let mut enemy =
        Fighter::enemy().edit_phase(0, |it| it.relocation.kind = RelocationKind::Teleport);
    enemy.add(of_kind(KindName::Trap, |_| ()));
    let mut game = enemy.against(900.0);
    game.tick();
    game
}

#[test]
fn it_sleeps_only_after_its_first_tick_and_only_with_an_aggro_radius() {
    assert!(sleep(&idle()).is_some());
    assert_eq!(sleep(&Fighter::enemy().against(900.0)), None);
    let mut watchful = Fighter::enemy().traits(|it| it.aggro_radius = 0.0).against(900.0);
    watchful.player = None;
    assert_eq!(sleep(watchful.run(1.0)), None);
}

#[test]
fn a_script_that_is_asked_on_each_tick_keeps_it_awake() {
    let sleeps_with = |script: fn(&mut Fighter)| {
        let mut enemy = Fighter::enemy();
        script(&mut enemy);
        sleep(enemy.against(900.0).run(0.1)).is_some()
    };
    assert!(sleeps_with(|it| it.scene.hooks.choose_attack = true));
    assert!(!sleeps_with(|it| it.scene.hooks.choose_target = true));
    assert!(!sleeps_with(|it| it.scene.hooks.steer = true));
    assert!(!sleeps_with(
        |it| it.spec.phases[0].as_mut().unwrap().behavior = BehaviorScript::Usable
    ));
}

#[test]
fn whatever_is_pending_keeps_it_awake_until_that_is_over() {
    let causes: [fn(&mut Game); 6] = [
        |game| _ = game.damage(1.0),
        |game| game.fight.hit_stop(1.0).unwrap(),
        |game| game.fight.push(DVec3::X).unwrap(),
        |game| _ = game.fight.request_attack("swing", None),
        |game| _ = game.fight.request_relocation(),
        |game| {
            game.request("it");
            game.until(State::Idle);
            assert_eq!(game.fight.hazard_count(), 1);
        },
    ];
    for (number, cause) in causes.into_iter().enumerate() {
        let mut game = idle();
        cause(&mut game);
        assert_eq!(sleep(&game), None, "cause {number}");
        game.player = None;
        assert!(sleep(game.run(15.0)).is_some(), "cause {number}");
    }
}

#[test]
fn a_hidden_target_within_its_radius_keeps_it_awake() {
    let mut game = Fighter::enemy().traits(|it| it.line_of_sight = true).against(100.0);
    game.hidden = true;
    assert_eq!((game.run(1.0).fight.is_aware(), sleep(&game)), (false, None));
}

#[test]
fn a_target_wakes_it_at_its_aggro_radius() {
    let sleep = sleep(&idle()).unwrap();
    assert_eq!([220.0, 221.0].map(|x| sleep.is_woken_by_target(DVec3::X * x)), [true, false]);
}

#[test]
fn a_corpse_sleeps_with_its_target_beside_it() {
    let mut game = Fighter::enemy().against(30.0);
    game.run(0.1).fight.kill();
    assert!(!sleep(&game).unwrap().is_woken_by_target(DVec3::X));
}

#[test]
fn a_wall_wakes_it_within_its_own_width_and_a_margin() {
    let (sleep, wall) =
        (sleep(&idle()).unwrap(), |x| Bounds::between(DVec3::X * x, DVec3::X * 500.0));
    assert_eq!([49.0, 51.0].map(|x| sleep.is_woken_by_wall(wall(x))), [true, false]);
}

#[test]
fn a_fighter_that_skips_its_ticks_while_it_may_sleep_fights_as_one_that_does_not() {
    let (mut asleep, mut awake) = (idle(), idle());
    awake.run(5.0);
    assert_eq!(sleep(&awake), sleep(&asleep));
    for game in [&mut asleep, &mut awake] {
        game.player = Some(DVec3::X * 150.0);
        assert!(!game.run(5.0).hits.is_empty());
    }
    assert_eq!((asleep.position, asleep.events), (awake.position, awake.events));
}
