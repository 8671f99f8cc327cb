//! Whom a fighter goes for, when it switches, and what listeners are told.

use bosskit_core::fight::{Event, State};
use bosskit_core::spec::{Targeting, Traits};
use bosskit_core::world::ReceiverId;
use glam::DVec3;

use crate::support::{Fighter, Game, PLAYER, SECOND_PLAYER, attack};

/// A fighter that stands still, and has noticed the player at 100 px. It notices within 300 px.
fn guard() -> Game {
    guard_that_is(Targeting::Nearest)
}

fn guard_that_is(targeting: Targeting) -> Game {
    let fighter = Fighter::with([attack("a")]).standing();
    let mut game =
        fighter.traits(|it| (it.aggro_radius, it.targeting) = (300.0, targeting)).against(100.0);
    game.tick();
    game
}

/// The target after a tick with the second player at `distance`.
fn target_with_second_at(game: &mut Game, distance: f64) -> Option<ReceiverId> {
    game.second_player = Some(DVec3::NEG_X * distance);
    game.tick();
    game.fight.target()
}

fn announced(game: &Game) -> Vec<Option<ReceiverId>> {
    let target = |event: &Event| match event {
        Event::TargetChanged(target) => Some(*target),
        _ => None,
    };
    game.events.iter().filter_map(target).collect()
}

#[test]
fn nearest_switches_only_for_a_target_that_is_nearer_by_half_a_body_size() {
    let margin = crate::support::BODY.size() / 2.0;
    let game = &mut guard();
    let targets = [101.0 - margin, 99.0 - margin, 99.0 + margin, 101.0 + margin]
        .map(|it| target_with_second_at(game, it).unwrap());
    assert_eq!(targets, [PLAYER, SECOND_PLAYER, SECOND_PLAYER, PLAYER]);
}

#[test]
fn with_no_target_yet_the_nearest_is_taken_and_a_tie_goes_to_the_first() {
    for (distance, target) in [(99.0, SECOND_PLAYER), (100.0, PLAYER)] {
        let mut game = guard();
        game.fight.reset(1);
        assert_eq!(target_with_second_at(&mut game, distance), Some(target));
    }
}

#[test]
fn a_named_target_comes_before_a_nearer_member_of_the_group() {
    let mut game = Game { named_target: Some(PLAYER), ..guard() };
    assert_eq!(target_with_second_at(&mut game, 1.0), Some(PLAYER));
    game.named_target = None;
    assert_eq!(target_with_second_at(&mut game, 1.0), Some(SECOND_PLAYER));
}

#[test]
fn sticky_holds_its_target_until_that_is_gone() {
    let mut game = guard_that_is(Targeting::Sticky);
    assert_eq!(target_with_second_at(&mut game, 1.0), Some(PLAYER));
    game.player = None;
    assert_eq!(target_with_second_at(&mut game, 1.0), Some(SECOND_PLAYER));
}

#[test]
fn sticky_does_not_hold_a_target_that_it_has_not_noticed() {
    let mut game = Fighter::enemy().traits(|it| it.targeting = Targeting::Sticky).against(900.0);
    assert_eq!(target_with_second_at(&mut game, 800.0), Some(SECOND_PLAYER));
}

#[test]
fn a_target_that_can_be_noticed_comes_before_one_that_cannot() {
    for targeting in [Targeting::Nearest, Targeting::Sticky] {
        let mut game = Game { hidden: true, ..guard_that_is(targeting) };
        assert!(game.fight.set_traits(Traits { line_of_sight: true, ..*game.fight.traits() }));
        assert_eq!(target_with_second_at(&mut game, 200.0), Some(SECOND_PLAYER));
    }
}

#[test]
fn an_assigned_target_is_hunted_at_any_distance_until_it_is_lost() {
    let mut game = Game { scripted_target: Some(PLAYER), ..guard() };
    game.fight.assign_target(Some(SECOND_PLAYER));
    assert_eq!(target_with_second_at(&mut game, 5000.0), Some(SECOND_PLAYER));
    assert_eq!(game.fight.destination(), game.second_player);
    game.second_player = None;
    game.tick();
    assert_eq!((game.fight.target(), game.fight.is_target_assigned()), (Some(PLAYER), false));
}

#[test]
fn assigning_no_target_goes_back_to_searching() {
    let mut game = guard();
    game.fight.assign_target(Some(SECOND_PLAYER));
    game.fight.assign_target(None);
    assert_eq!(target_with_second_at(&mut game, 200.0), Some(PLAYER));
    assert_eq!(announced(&game), [Some(PLAYER), Some(SECOND_PLAYER), None, Some(PLAYER)]);
}

#[test]
fn a_scripts_choice_comes_before_the_nearest_for_as_long_as_it_makes_one() {
    let mut game = Game { scripted_target: Some(SECOND_PLAYER), ..guard() };
    assert_eq!(target_with_second_at(&mut game, 200.0), Some(SECOND_PLAYER));
    game.scripted_target = None;
    assert_eq!(target_with_second_at(&mut game, 200.0), Some(PLAYER));
}

#[test]
fn in_a_swing_the_target_can_be_lost_but_not_replaced() {
    let mut game = guard();
    game.request("a");
    assert_eq!(target_with_second_at(&mut game, 1.0), Some(PLAYER));
    game.player = None;
    assert_eq!(target_with_second_at(&mut game, 1.0), None);
    game.until(State::Idle);
    assert_eq!(announced(&game), [Some(PLAYER), None, Some(SECOND_PLAYER)]);
}

#[test]
fn the_dead_look_for_no_other_target() {
    let mut game = guard();
    game.fight.kill();
    game.scripted_target = Some(SECOND_PLAYER);
    assert_eq!(target_with_second_at(&mut game, 1.0), Some(PLAYER));
}

#[test]
fn listeners_are_told_of_a_target_once_and_only_while_it_is_hunted() {
    let mut game = Fighter::enemy().standing().against(900.0);
    game.run(0.5);
    assert_eq!((game.fight.target(), game.fight.hunted_target()), (Some(PLAYER), None));
    for distance in [100.0, 150.0, 900.0] {
        game.player = Some(DVec3::X * distance);
        game.run(0.5);
    }
    assert_eq!(announced(&game), [Some(PLAYER), None]);
}

#[test]
fn a_reset_keeps_only_an_assigned_target_and_announces_it_again() {
    for (is_assigned, kept) in [(false, None), (true, Some(PLAYER))] {
        let mut game = guard();
        if is_assigned {
            game.fight.assign_target(Some(PLAYER));
        }
        game.fight.reset(1);
        assert_eq!(game.fight.target(), kept);
        assert_eq!(announced(game.run(0.1)), [Some(PLAYER); 2]);
    }
}

#[test]
fn a_restored_target_is_announced_only_if_the_fight_has_yet_to_begin() {
    let fresh = Fighter::with([attack("a")]).against(100.0);
    for (mut game, news) in [(guard(), &[][..]), (fresh, &[Some(SECOND_PLAYER)])] {
        game.events.clear();
        game.fight.restore_target(Some(SECOND_PLAYER), true);
        assert_eq!(target_with_second_at(&mut game, 900.0), Some(SECOND_PLAYER));
        assert_eq!(announced(&game), news);
    }
}
