//! Loading a snapshot that does not match, or no longer quite does.

use bosskit_core::fight::{Event, State};
use bosskit_core::math::Plane;
use bosskit_core::save::{LoadError, Snapshot};
use bosskit_core::spec::{AttackSpec, KindName, PhaseSpec};
use bosskit_core::view::Presence;

use crate::PLANE;
use crate::support::{Fighter, Game, attack, of_kind, performing, phase_at};

fn reread(game: &Game) -> Snapshot {
    Snapshot::from_text::<()>(&game.fight.save().to_text(&())).unwrap().0
}

fn loaded(fighter: Fighter, from: &Game) -> Game {
    let mut game = Game { position: from.position, player: from.player, ..fighter.against(0.0) };
    game.fight.load(reread(from)).unwrap();
    game.collect();
    game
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
        read(&text.replace(r#""version":2"#, r#""version":3"#)),
        Some(LoadError::Version(3))
    );
    assert_eq!(
        read(&text.replace(r#""current":40.0"#, r#""current":-1.0"#)),
        Some(LoadError::Damaged)
    );
    assert_eq!(read(&text.replace(',', ",\r\n  ")), None);
}

#[test]
fn another_fighters_snapshot_changes_nothing() {
    let saved = Fighter::three_phases().against(50.0).run(1.0).fight.save();
    let mut in_another_view = Fighter::three_phases();
    in_another_view.scene.plane = if PLANE == Plane::Side { Plane::TopDown } else { Plane::Side };
    let stranger = (Fighter::with([attack("bite")]), LoadError::OtherFighter("swipe".into()));
    for (fighter, error) in [stranger, (in_another_view, LoadError::OtherView)] {
        let mut fight = fighter.against(50.0).fight;
        let before = fight.save();
        assert_eq!((fight.load(saved.clone()), fight.save()), (Err(error), before));
    }
}

#[test]
fn an_edited_swing_ends_on_its_old_times_with_its_new_damage() {
    let mut original = performing(attack("it"), 50.0);
    original.run(0.5).damage(10.0);
    let edited = AttackSpec { damage: 7.0, windup_time: 9.0, ..attack("it") };
    let mut game = loaded(Fighter::with([edited]).traits(|it| it.max_health = 80.0), &original);
    assert_eq!((game.fight.health(), game.events.len()), (60.0, 0));
    assert_eq!((game.until(State::Active), game.hits[0].damage.amount), (3, 7.0));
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
    let game = loaded(Fighter::with([attack("it")]), original.run(0.7));
    assert_eq!(original.fight.presence(false), Presence::Unsolid);
    assert_eq!(game.fight.presence(false), Presence::Solid);
    assert!(matches!(game.events[..], [Event::Placed(_)]) && !game.fight.is_swinging());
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
    let mut game = performing(attack("it"), 50.0);
    let (before, during) =
        (Fighter::with([attack("it")]).against(50.0).fight.save(), game.run(0.2).fight.save());
    for (snapshot, events) in [(during, 0), (before, 1)] {
        game.fight.load(snapshot).unwrap();
        game.collect();
        assert_eq!(game.count(Event::AttackFinished { cancelled: true }), events);
    }
}

#[test]
fn a_grab_whose_victim_has_gone_lets_go() {
    let mut game = performing(of_kind(KindName::Grab, |_| ()), 50.0);
    let mut snapshot = game.run(0.6).fight.save();
    snapshot.rename_receivers(|_| None);
    assert!(game.fight.held().is_some());
    game.fight.load(snapshot).unwrap();
    assert_eq!((game.fight.held(), game.until(State::Recover)), (None, 1));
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
