use bosskit_core::fight::{Blow, Event, State, Taken};

use crate::bout::{Fighter, attack};

#[test]
fn fractions_add_up_to_a_kill() {
    let mut bout = Fighter::with([attack("swipe")]).against(500.0);
    (0..399).for_each(|_| assert_eq!(bout.damage(0.1), Taken::Landed));
    assert_ne!(bout.fight.state(), State::Dead);
    bout.damage(0.1);
    assert_eq!((bout.fight.state(), bout.fight.health()), (State::Dead, 0.0));
}

#[test]
fn bad_damage_is_refused_and_changes_nothing() {
    let mut bout = Fighter::three_phases().against(50.0);
    let before = bout.fight.save();
    for damage in [-100.0, f64::NAN, f64::INFINITY] {
        assert!(bout.fight.take(Blow { damage, ..Blow::default() }).is_err());
        assert!(bout.fight.heal(damage).is_err());
    }
    assert_eq!(bout.damage(0.0), Taken::Ignored);
    assert_eq!((bout.fight.save(), bout.events.len()), (before, 0));
}

#[test]
fn healing_stops_at_the_maximum_and_keeps_the_phase() {
    let mut bout = Fighter::three_phases().against(500.0);
    bout.damage(25.0);
    assert_eq!(bout.run(2.0).fight.heal(100.0), Ok(25.0));
    assert_eq!(bout.run(2.0).fight.phase().slot, 1);
}

#[test]
fn death_cancels_the_swing_and_is_final() {
    let mut bout = Fighter::three_phases().against(50.0);
    bout.until(State::Active);
    bout.damage(40.0);
    bout.fight.kill();
    assert_eq!(bout.fight.heal(5.0), Ok(0.0));
    assert_eq!(bout.damage(1.0), Taken::Ignored);
    bout.run(5.0);
    assert_eq!(bout.count(Event::AttackFinished { cancelled: true }), 1);
    assert_eq!((bout.count(Event::Died), bout.attacks.len()), (1, 1));
}

#[test]
fn a_new_maximum_keeps_the_share_of_health() {
    let mut bout = Fighter::three_phases().against(500.0);
    bout.damage(10.0);
    bout.fight.retune(Fighter::three_phases().traits(|it| it.max_health = 100.0).compile());
    assert_eq!(bout.fight.health(), 75.0);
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
