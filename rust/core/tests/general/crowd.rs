//! What fighters share: tokens, room and definitions.

use std::sync::Arc;

use bosskit_core::Definition;
use bosskit_core::crowd::{Member, Room, Spacing, Tokens};
use bosskit_core::definition::Pool;
use glam::DVec3;

use crate::support::{Fighter, PLAYER};

fn room(radius: f64) -> Room {
    Room { radius, engaged: true }
}

#[test]
fn a_holder_that_stops_ticking_loses_its_token() {
    let mut tokens = Tokens::default();
    tokens.hold(Member(0), Some(PLAYER));
    let free_after = (1..100).find(|round| {
        tokens.next_round();
        tokens.ask(PLAYER, 1, f64::from(*round))
    });
    assert_eq!(free_after, Some(31));
}

#[test]
fn a_newcomer_that_wants_more_room_is_given_it() {
    let mut spacing = Spacing::default();
    spacing.place(Member(0), DVec3::X * 300.0, room(16.0));
    spacing.place(Member(1), DVec3::ZERO, room(400.0));
    assert_eq!(spacing.neighbours(Member(0), DVec3::X * 300.0, room(16.0)).len(), 1);
    spacing.remove(Member(1));
    assert_eq!(spacing.neighbours(Member(0), DVec3::X * 300.0, room(16.0)).len(), 0);
}

#[test]
fn only_equal_fighters_share_a_definition() {
    let mut pool = Pool::default();
    let share = |it: Fighter| pool.share(Definition::compile(&it.spec, &it.scene).0);
    let slow = Fighter::enemy().edit_phase(0, |phase| phase.move_speed = 1.0);
    let [first, odd, second] = [Fighter::enemy(), slow, Fighter::enemy()].map(share);
    assert!(Arc::ptr_eq(&first, &second) && !Arc::ptr_eq(&first, &odd));
}

#[test]
fn a_giant_and_a_gnat_find_each_other() {
    let mut spacing = Spacing::default();
    let pair = [(Member(0), DVec3::ZERO, room(400.0)), (Member(1), DVec3::X * 400.0, room(4.0))];
    pair.iter().for_each(|(member, position, room)| spacing.place(*member, *position, *room));
    let found = |spacing: &Spacing| {
        pair.map(|(member, at, room)| spacing.neighbours(member, at, room).len())
    };
    assert_eq!(found(&spacing), [1, 1]);
    spacing.remove(Member(0));
    assert_eq!(found(&spacing), [1, 0]);
}
