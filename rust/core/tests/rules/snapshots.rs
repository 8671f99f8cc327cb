//! Loading a snapshot that does not match, or no longer quite does.

use bosskit_core::fight::{Event, LoadError, Snapshot, State};
use bosskit_core::math::Plane;
use bosskit_core::spec::{AttackSpec, KindName, PhaseSpec};

use crate::bout::{Bout, Fighter, attack, of_kind, performing, phase_at};

fn reread(bout: &Bout) -> Snapshot {
    Snapshot::from_text::<()>(&bout.fight.save().to_text(&())).unwrap().0
}

fn loaded(fighter: Fighter, from: &Bout) -> Bout {
    let mut bout = Bout { position: from.position, player: from.player, ..fighter.against(0.0) };
    bout.fight.load(reread(from)).unwrap();
    bout.collect();
    bout
}

#[test]
fn a_text_that_is_not_as_it_was_saved_is_refused() {
    let text = performing(attack("it"), 50.0).run(0.6).fight.save().to_text(&());
    let read = |text: &str| Snapshot::from_text::<()>(text).err();
    assert!((0..text.len()).all(|end| read(&text[..end]) == Some(LoadError::Truncated)));
    for other in ["hello", "[1]", "{}", r#"{"format": "other", "version": 1}"#] {
        assert_eq!(read(other), Some(LoadError::NotASnapshot));
    }
    assert_eq!(
        read(&text.replace(r#""version":1"#, r#""version":2"#)),
        Some(LoadError::Version(2))
    );
    assert_eq!(
        read(&text.replace(r#""health":40.0"#, r#""health":-1.0"#)),
        Some(LoadError::Damaged)
    );
    assert_eq!(read(&text.replace(',', ",\r\n  ")), None);
}

#[test]
fn another_fighters_snapshot_changes_nothing() {
    let saved = Fighter::three_phases().against(50.0).run(1.0).fight.save();
    let mut sideways = Fighter::three_phases();
    sideways.scene.plane = Plane::Side;
    let stranger = (Fighter::with([attack("bite")]), LoadError::OtherFighter("swipe".into()));
    for (fighter, error) in [stranger, (sideways, LoadError::OtherView)] {
        let mut fight = fighter.against(50.0).fight;
        let before = fight.save();
        assert_eq!((fight.load(saved.clone()), fight.save()), (Err(error), before));
    }
}

#[test]
fn a_retuned_swing_ends_on_its_old_times_with_its_new_damage() {
    let mut original = performing(attack("it"), 50.0);
    original.run(0.5).damage(10.0);
    let retuned = AttackSpec { damage: 7.0, windup_time: 9.0, ..attack("it") };
    let mut bout = loaded(Fighter::with([retuned]).traits(|it| it.max_health = 80.0), &original);
    assert_eq!((bout.fight.health(), bout.events.len()), (60.0, 0));
    assert_eq!((bout.until(State::Active), bout.hits[0].damage), (3, 7.0));
}

#[test]
fn what_an_attack_that_has_gone_left_behind_goes_with_it() {
    for kind in [KindName::Projectile, KindName::Lob, KindName::Trap, KindName::Clone] {
        let mut original = performing(of_kind(kind, |_| ()), 390.0);
        original.run(0.6);
        let count = |attack| loaded(Fighter::with([attack]), &original).fight.hazard_count();
        assert_eq!([of_kind(kind, |_| ()), attack("it"), attack("other")].map(count), [1, 0, 0]);
        assert_eq!(loaded(Fighter::with([attack("other")]), &original).fight.state(), State::Idle);
    }
}

#[test]
fn a_swing_whose_kind_has_changed_is_cut_short() {
    let mut original = performing(of_kind(KindName::FlyPass, |_| ()), 60.0);
    let bout = loaded(Fighter::with([attack("it")]), original.run(0.7));
    assert!(original.fight.is_passing() && !bout.fight.is_passing());
    assert!(matches!(bout.events[..], [Event::Placed(_)]) && !bout.fight.is_swinging());
}

#[test]
fn a_named_phase_is_followed_to_its_new_slot() {
    let named = || PhaseSpec { display_name: "late".into(), ..phase_at(0.5) };
    let mut original = Fighter::with([attack("a")]).phase(named(), [attack("a")]).against(500.0);
    original.damage(25.0);
    let longer = Fighter::with([attack("a")])
        .phase(phase_at(0.8), [attack("a")])
        .phase(named(), [attack("a")]);
    assert_eq!(loaded(longer, &original).run(2.0).phases_entered().last(), Some(&2));
    assert_eq!(loaded(Fighter::with([attack("a")]), &original).run(2.0).fight.phase().slot, 0);
}

#[test]
fn only_an_attack_that_the_load_abandons_is_reported() {
    let mut bout = performing(attack("it"), 50.0);
    let (before, during) =
        (Fighter::with([attack("it")]).against(50.0).fight.save(), bout.run(0.2).fight.save());
    for (snapshot, events) in [(during, 0), (before, 1)] {
        bout.fight.load(snapshot).unwrap();
        bout.collect();
        assert_eq!(bout.count(Event::AttackFinished { cancelled: true }), events);
    }
}

#[test]
fn a_grab_whose_victim_has_gone_lets_go() {
    let mut bout = performing(of_kind(KindName::Grab, |_| ()), 50.0);
    let mut snapshot = bout.run(0.6).fight.save();
    snapshot.rename_receivers(&mut |_| None);
    assert!(bout.fight.held().is_some());
    bout.fight.load(snapshot).unwrap();
    assert_eq!((bout.fight.held(), bout.until(State::Recover)), (None, 1));
}

#[test]
fn an_attack_that_is_known_only_by_its_slot_does_not_make_two_fighters_one() {
    let ogre = || Fighter::with([attack("phases[0].attacks[0]")]);
    let saved = ogre().against(50.0).run(1.0).fight.save();
    let loads = |fighter: Fighter| fighter.against(50.0).fight.load(saved.clone()).is_ok();
    let weaker = |fighter: Fighter| fighter.traits(|it| it.max_health = 30.0);
    let longer = || ogre().phase(phase_at(0.5), [attack("phases[1].attacks[0]")]);
    assert_eq!([weaker(ogre()), longer(), weaker(longer())].map(loads), [true, true, false]);
}

#[test]
fn one_common_attack_does_not_make_two_fighters_the_same() {
    let saved = Fighter::with(["swipe", "rock"].map(attack)).against(50.0).fight.save();
    let others: [(&[&str], f64, bool); 4] = [
        (&["swipe", "beam"], 900.0, false),
        (&["swipe", "beam"], 40.0, true),
        (&["swipe", "rock", "beam"], 900.0, true),
        (&["swipe"], 900.0, true),
    ];
    for (ids, max_health, fits) in others {
        let other =
            Fighter::with(ids.iter().map(|id| attack(id))).traits(|it| it.max_health = max_health);
        assert_eq!(other.against(50.0).fight.load(saved.clone()).is_ok(), fits, "{ids:?}");
    }
}
