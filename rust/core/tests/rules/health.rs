use bosskit_core::damage::{Damage, Outcome};
use bosskit_core::fight::{CallError, Event, State};
use glam::DVec3;

use crate::support::{Fighter, attack};

#[test]
fn fractions_add_up_to_a_kill() {
    let mut game = Fighter::with([attack("swipe")]).against(500.0);
    (0..399).for_each(|_| assert_eq!(game.damage(0.1), Outcome::Landed));
    assert_ne!(game.fight.state(), State::Dead);
    game.damage(0.1);
    assert_eq!((game.fight.state(), game.fight.health()), (State::Dead, 0.0));
}

#[test]
fn bad_damage_is_refused_and_changes_nothing() {
    let mut game = Fighter::three_phases().against(50.0);
    let before = game.fight.save();
    for damage in [-100.0, f64::NAN, f64::INFINITY] {
        assert!(game.fight.take_hit(Damage::of(damage)).is_err());
        assert!(game.fight.heal(damage).is_err());
    }
    assert_eq!(game.damage(0.0), Outcome::Ignored);
    assert_eq!((game.fight.save(), game.events.len()), (before, 0));
}

#[test]
fn healing_stops_at_the_maximum_and_keeps_the_phase() {
    let mut game = Fighter::three_phases().against(500.0);
    game.damage(25.0);
    assert_eq!(game.run(2.0).fight.heal(100.0), Ok(25.0));
    assert_eq!(game.run(2.0).fight.phase().slot, 1);
}

#[test]
fn death_cancels_the_swing_and_is_final() {
    let mut game = Fighter::three_phases().against(50.0);
    game.until(State::Active);
    game.damage(40.0);
    game.fight.kill();
    assert_eq!(game.fight.heal(5.0), Ok(0.0));
    assert_eq!(game.damage(1.0), Outcome::Ignored);
    game.run(5.0);
    assert_eq!(game.count(Event::AttackFinished { cancelled: true }), 1);
    assert_eq!((game.count(Event::Died), game.attacks.len()), (1, 1));
}

#[test]
fn a_new_maximum_keeps_the_share_of_health() {
    let mut game = Fighter::three_phases().against(500.0);
    game.damage(10.0);
    game.fight.set_definition(Fighter::three_phases().traits(|it| it.max_health = 100.0).compile());
    assert_eq!(game.fight.health(), 75.0);
}

#[test]
fn a_reset_fighter_fights_as_a_new_one() {
    let fighter = Fighter::with([attack("a"), attack("b"), attack("c")]);
    let mut used = fighter.against(50.0);
    used.run(7.0).damage(40.0);
    used.fight.reset(7);
    used.attacks.clear();
    assert_eq!(used.run(30.0).attacks, fighter.against(50.0).run(30.0).attacks);
    assert_eq!(used.fight.health(), 40.0);
}

#[test]
fn can_take_hit_tells_whether_a_hit_could_land_and_changes_nothing() {
    let mut game = Fighter::enemy().against(500.0);
    let before = game.fight.save();
    // A script may still give an empty hit some damage.
    assert_eq!([0.0, 1.0].map(|it| game.fight.can_take_hit(Damage::of(it))), [Ok(true), Ok(true)]);
    assert_eq!(game.fight.save(), before);
    game.damage(1.0);
    assert_eq!(game.fight.can_take_hit(Damage::of(1.0)), Ok(false));
    assert_eq!(game.run(0.2).fight.can_take_hit(Damage::of(1.0)), Ok(true));
}

#[test]
fn can_take_hit_refuses_a_bad_hit_even_when_none_could_land() {
    let mut fight = Fighter::enemy().against(500.0).fight;
    fight.kill();
    let refusal = |damage| fight.can_take_hit(damage).unwrap_err();
    let hit = Damage::of(1.0);
    assert_eq!(refusal(Damage::of(-1.0)), CallError::BadAmount { what: "damage", value: -1.0 });
    assert_eq!(
        refusal(Damage { freeze: -2.0, ..hit }),
        CallError::BadAmount { what: "freeze", value: -2.0 }
    );
    assert_eq!(refusal(Damage { knockback: DVec3::NAN, ..hit }), CallError::BadKnockback);
}

#[test]
fn damage_from_a_source_pushes_away_from_it_along_the_ground() {
    let fight = Fighter::enemy().against(500.0).fight;
    let push = |amount, offset, knockback| {
        fight.damage_from(amount, 1.0, Some(offset), knockback).knockback
    };
    let offset = DVec3::new(5.0, 70.0, 0.0);
    assert_eq!(fight.damage_from(2.0, 1.0, Some(offset), Some(0.0)), Damage::of(2.0));
    assert_eq!(push(1.0, offset, None), DVec3::X * 16.0);
    assert_eq!(push(0.0, -offset, Some(30.0)), DVec3::X * -30.0);
    // A harmless hit pushes only if it names a knockback.
    assert_eq!(push(0.0, offset, None), DVec3::ZERO);
    // A hit from straight above pushes the fighter backwards.
    assert_eq!(push(1.0, DVec3::NEG_Y, None), DVec3::X * -16.0);
}

#[test]
fn a_hurtbox_multiplies_damage_but_not_knockback_and_one_that_takes_none_is_not_pushed() {
    let fight = Fighter::enemy().against(100.0).fight;
    let on = |multiplier| fight.damage_from(2.0, multiplier, Some(DVec3::X), None);
    assert_eq!(on(3.0), Damage { knockback: DVec3::X * 16.0, ..Damage::of(6.0) });
    assert_eq!(on(0.0), Damage::of(0.0));
    assert_eq!(fight.damage_from(2.0, 0.5, None, None), Damage::of(1.0));
}
