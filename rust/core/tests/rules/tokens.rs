//! Attack tokens, as `step` asks for them and holds them.

use bosskit_core::crowd::Member;
use bosskit_core::fight::{State, hold_token};
use bosskit_core::spec::Traits;
use glam::DVec3;

use crate::support::{Game, PLAYER, Pack, SECOND_PLAYER};

/// Two enemies in reach of the player, on either side, that each put up with `max_attackers`.
fn pair(max_attackers: u32) -> Pack {
    let mut pack = Pack::at([40.0, -40.0].into_iter().map(|x| DVec3::X * x));
    for game in &mut pack.games {
        assert!(game.fight.set_traits(Traits { max_attackers, ..*game.fight.traits() }));
    }
    pack
}

fn swinging_after_a_tick(pack: &mut Pack) -> [bool; 2] {
    pack.tick();
    [0, 1].map(|index| pack.games[index].fight.is_swinging())
}

fn is_token_free(pack: &Pack) -> bool {
    pack.crowd.borrow_mut().tokens.ask(PLAYER, 1, f64::MAX)
}

#[test]
fn a_token_is_taken_on_the_tick_that_the_swing_starts() {
    let swinging = [1, 2, 0].map(|limit| swinging_after_a_tick(&mut pair(limit)));
    assert_eq!(swinging, [[true, false], [true, true], [true, true]]);
}

#[test]
fn two_that_share_one_token_take_turns() {
    let mut pack = pair(1);
    (0..780).for_each(|_| assert_ne!(swinging_after_a_tick(&mut pack), [true, true]));
    assert!(pack.games.iter().all(|game| game.hits.len() == 10));
}

#[test]
fn a_fighter_with_no_limit_takes_no_token() {
    let mut pack = pair(0);
    pack.tick();
    assert!(is_token_free(&pack));
}

#[test]
fn each_target_has_its_own_tokens() {
    let mut pack = pair(1);
    pack.games[1].second_player = Some(DVec3::ZERO);
    pack.games[1].scripted_target = Some(SECOND_PLAYER);
    assert_eq!(swinging_after_a_tick(&mut pack), [true, true]);
}

#[test]
fn a_swing_that_is_cut_short_hands_its_token_on() {
    let ends: [fn(&mut Game); 3] =
        [|game| game.fight.kill(), |game| _ = game.damage(1.0), |game| game.player = None];
    for end in ends {
        let mut pack = pair(1);
        pack.tick();
        end(&mut pack.games[0]);
        pack.tick();
        assert!(swinging_after_a_tick(&mut pack)[1]);
    }
}

#[test]
fn a_token_is_kept_through_a_long_hit_stop() {
    let mut pack = pair(1);
    pack.tick();
    pack.games[0].fight.hit_stop(2.0).unwrap();
    (0..120).for_each(|_| assert_eq!(swinging_after_a_tick(&mut pack), [true, false]));
}

#[test]
fn a_requested_attack_does_not_wait_for_a_token() {
    let mut pack = pair(1);
    pack.tick();
    pack.games[1].fight.request_attack("swing", None).unwrap();
    assert_eq!(swinging_after_a_tick(&mut pack), [true, true]);
}

#[test]
fn between_ticks_a_host_can_take_a_token_and_give_it_back() {
    let mut pack = pair(1);
    pack.games[0].request("swing");
    hold_token(&mut pack.games[0]);
    assert_eq!((pack.games[0].fight.state(), is_token_free(&pack)), (State::Windup, false));
    pack.crowd.borrow_mut().remove(Member(0));
    assert!(is_token_free(&pack));
}
