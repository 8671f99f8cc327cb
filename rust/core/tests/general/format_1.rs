//! Snapshots that were saved in format 1 still load, and damaged ones are safe.

use bosskit_core::fight::State;
use bosskit_core::math::Plane;
use bosskit_core::save::{LoadError, Snapshot};
use bosskit_core::spec::{AttackSpec, KindName, PhaseSpec};
use bosskit_core::view::MarkKind;
use glam::DVec3;
use once_cell::sync::Lazy;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};
use strum::IntoEnumIterator;

use crate::support::random::{any_value, config, pointers};
use crate::support::{Fighter, Game, of_kind};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/format_1");

/// A snapshot in the fixtures.
struct Stored {
    /// Most start with the state. One that ends in `+hazards` has hazards but no attack.
    moment: String,
    text: String,
    body: Value,
}

/// The files that are lists hold snapshots. The other is the table that their bosses come from.
static STORED: Lazy<Vec<Stored>> = Lazy::new(|| {
    let mut paths: Vec<_> =
        std::fs::read_dir(FOLDER).unwrap().map(|it| it.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == "json"));
    paths.sort();
    let parse = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    let files = paths.iter().map(|path| parse(&std::fs::read_to_string(path).unwrap()));
    let entries = files.flat_map(|file| file.as_array().cloned().unwrap_or_default());
    let stored = entries.map(|entry| {
        let [moment, text] =
            ["moment", "snapshot"].map(|key| entry[key].as_str().unwrap().to_owned());
        Stored { moment, body: parse(&text)["body"].take(), text }
    });
    let stored: Vec<_> = stored.collect();
    assert!(stored.len() >= 86, "only {} snapshots were found", stored.len());
    stored
});

impl Stored {
    /// A fighter with the view, health, phases and attacks that the snapshot names.
    fn game(&self) -> Game {
        let identity = &self.body["fight"]["fighter"];
        let attack = |pair: &Value| {
            let kind = match pair[1].as_str().unwrap() {
                "Burst" => KindName::AoeBurst,
                "Beam" => KindName::BeamSweep,
                name => KindName::iter().find(|it| format!("{it:?}") == name).unwrap(),
            };
            AttackSpec { id: pair[0].as_str().unwrap().into(), ..of_kind(kind, |_| ()) }
        };
        let mut fighter = Fighter::empty();
        fighter.spec.traits.max_health = identity["max_health"].as_f64().unwrap();
        fighter.scene.plane = match identity["plane"].as_str().unwrap() {
            "Side" => Plane::Side,
            "Space" => Plane::ThreeD,
            _ => Plane::TopDown,
        };
        for name in identity["phases"].as_object().unwrap().values() {
            let phase =
                PhaseSpec { display_name: name.as_str().unwrap().into(), ..PhaseSpec::DEFAULT };
            fighter =
                fighter.phase(phase, identity["attacks"].as_array().unwrap().iter().map(attack));
        }
        fighter.against(120.0)
    }
}

/// A text in format 1 with this `body`, and a checksum that fits.
fn text_of(body: &Value) -> String {
    let checksum = crc32fast::hash(body.to_string().as_bytes());
    json!({ "format": "bosskit-snapshot", "version": 1, "checksum": checksum, "body": body })
        .to_string()
}

#[test]
fn every_stored_snapshot_reads_and_keeps_its_values() {
    let moved = [
        ("/health", "/health/current"),
        ("/mercy", "/health/invulnerable_for"),
        ("/clock", "/clock/time"),
        ("/stopped", "/clock/hit_stop"),
        ("/random", "/random"),
        ("/phases/current", "/phases/current"),
        ("/phases/owed", "/phases/crossed"),
        ("/awareness", "/aggro/awareness"),
        ("/movement/facing", "/body/facing/direction"),
        ("/movement/altitude", "/body/altitude/height"),
        ("/movement/refuge", "/body/safe_position"),
        ("/rhythm/settled_for", "/relocation_timer/elapsed"),
        ("/gems/held", "/gems/held"),
        ("/takes", "/counts/started"),
        ("/cuts", "/counts/cancelled"),
    ];
    for Stored { moment, text, body } in STORED.iter() {
        let (snapshot, host) = Snapshot::from_text::<Value>(text).expect(moment);
        assert_eq!(host, body["host"]);
        let (old, new) = (&body["fight"]["state"], &json!(snapshot)["state"]);
        for (from, to) in moved {
            assert_eq!(
                old.pointer(from).expect(from),
                new.pointer(to).expect(to),
                "{from} of {moment}"
            );
        }
        assert_eq!(Snapshot::from_text(&snapshot.to_text(&host)), Ok((snapshot, host)));
    }
}

/// A missing `Option` reads as `None`, so a field that the migration misnames raises no error.
#[test]
fn no_stored_number_is_lost() {
    let numbers = |state: &Value| -> Vec<(String, f64)> {
        let number = |path: String| Some((path.clone(), state.pointer(&path)?.as_f64()?));
        pointers(state, String::new()).into_iter().filter_map(number).collect()
    };
    for Stored { moment, text, body } in STORED.iter() {
        let mut kept = numbers(&json!(Snapshot::from_text::<Value>(text).unwrap().0)["state"]);
        // A sector's reach becomes a direction and a radius. Every swing had a plan and a count of
        // releases, and only the effects that use them keep them.
        // A shot looks for walls afresh. A trap takes its size and life from its attack, and a lob's
        // spots become the ends of paths.
        let is_dropped = |path: &str| {
            let of_a_trap =
                path.contains("/traps/") && (path.ends_with("/radius") || path.ends_with("/life"));
            let is_a_spot = path.contains("/spots/")
                && path.rsplit('/').nth(1) == Some("1")
                && path.rsplit('/').nth(2) != Some("spots");
            of_a_trap
                || is_a_spot
                || [
                    "Sector/reach",
                    "/plan/way",
                    "/plan/swept",
                    "/released",
                    "/looked_at",
                    "/clear_to",
                ]
                .iter()
                .any(|it| path.contains(it))
        };
        let stored = numbers(&body["fight"]["state"]).into_iter();
        for (path, number) in stored.filter(|(path, _)| !is_dropped(path)) {
            let found = kept.iter().position(|(_, it)| *it == number);
            kept.swap_remove(found.unwrap_or_else(|| panic!("{path} of {moment} is lost")));
        }
    }
}

#[test]
fn every_stored_snapshot_carries_on_from_its_moment() {
    for stored @ Stored { moment, text, body } in STORED.iter() {
        let mut game = stored.game();
        game.fight.load(Snapshot::from_text::<Value>(text).unwrap().0).unwrap();
        let old = &body["fight"]["state"];
        let relocation = old["activity"].get("Relocate");
        // One was saved as a teleport cut short the windup that it is named for.
        let named = moment.split(' ').next().and_then(State::named);
        if let Some(state) = relocation.map(|_| State::Relocate).or(named) {
            assert_eq!(game.fight.state(), state, "{moment}");
        }
        let swings = ["Attack", "Relocate/swing", "Shift/swing"];
        let stored_attack =
            swings.iter().find_map(|it| old.pointer(&format!("/activity/{it}/attack/id")));
        let attack = game.fight.current_attack().map(|it| it.id.as_str());
        assert_eq!(attack, stored_attack.and_then(Value::as_str), "{moment}");
        assert_eq!(old["health"], game.fight.health());
        assert!(game.fight.hazard_count() > 0 || !moment.ends_with("+hazards"), "{moment}");
        game.player = None;
        assert!(matches!(game.run(30.0).fight.state(), State::Idle | State::Dead), "{moment}");
    }
}

#[test]
fn every_stored_shot_lob_and_trap_is_where_it_was() {
    let vector = |it: &Value| serde_json::from_value::<DVec3>(it.clone()).unwrap();
    let list = |it: &Value| it.as_array().cloned().unwrap_or_default();
    let mut seen = [0; 3];
    for stored @ Stored { moment, text, body } in STORED.iter() {
        let mut game = stored.game();
        game.fight.load(Snapshot::from_text::<Value>(text).unwrap().0).unwrap();
        let old = &body["fight"]["state"]["hazards"];
        let shots = list(&old["salvos"]).into_iter().flat_map(|it| list(&it["shots"]));
        let shots = shots.map(|it| {
            vector(&it["origin"]) + vector(&it["direction"]) * it["flown"].as_f64().unwrap()
        });
        let spots = list(&old["lobs"])
            .into_iter()
            .flat_map(|it| list(&it["spots"]))
            .map(|it| vector(&it[1]));
        let traps = list(&old["traps"]).into_iter().map(|it| vector(&it["position"]));
        let marks =
            [MarkKind::Shot, MarkKind::Telegraph, MarkKind::Trap].map(|it| game.spots(it)).concat();
        for (sort, places) in
            [Vec::from_iter(shots), spots.collect(), traps.collect()].iter().enumerate()
        {
            seen[sort] += places.len();
            assert!(
                places.iter().all(|place| marks.iter().any(|it| it.distance(*place) < 1e-6)),
                "{moment}"
            );
        }
    }
    assert!(!seen.contains(&0), "{seen:?}");
}

#[test]
fn each_old_name_of_a_view_is_understood() {
    for (old, new) in [("Ground", "TopDown"), ("Side", "Side"), ("Space", "ThreeD")] {
        let mut body = STORED[0].body.clone();
        body["fight"]["fighter"]["plane"] = old.into();
        let (snapshot, _) = Snapshot::from_text::<Value>(&text_of(&body)).unwrap();
        assert_eq!(json!(snapshot)["fighter"]["plane"], new);
    }
}

#[test]
fn an_edited_text_is_refused_before_it_is_migrated() {
    let edited = STORED[0].text.replace(r#""health":"#, r#""health":1"#);
    assert_eq!(Snapshot::from_text::<Value>(&edited), Err(LoadError::Damaged));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, ..config() })]

    #[test]
    fn a_mutated_text_with_a_fitting_checksum_is_refused_or_runs(
        // A counter at its very limit would wrap in the addon, but overflows in a test's build.
        stored: Index, changes in vec((any::<Index>(), any_value(i32::MAX as u64)), 1..3),
    ) {
        let stored = stored.get(&STORED);
        let mut body = stored.body.clone();
        for (place, value) in changes {
            let places = pointers(&body, String::new());
            *body.pointer_mut(&places[place.index(places.len())]).unwrap() = value;
        }
        let mut game = Game { delta: 0.1, ..stored.game() };
        let untouched = game.fight.save();
        match Snapshot::from_text::<Value>(&text_of(&body)).map(|(it, _)| game.fight.load(it)) {
            Err(error) => prop_assert_eq!(error, LoadError::Damaged),
            Ok(Err(_)) => prop_assert_eq!(game.fight.save(), untouched),
            Ok(Ok(())) => {
                for _ in 0..20 {
                    game.tick();
                    game.draw();
                }
                prop_assert!(game.fight.has_started());
            }
        }
    }
}
