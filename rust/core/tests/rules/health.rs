use bosskit_core::damage::{Damage, Outcome};
use bosskit_core::fight::{Event, State};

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
