//! What a table says about a bad file, and what it lets pass.

use bosskit_table::{MAX_BYTES, Refusal, Table};
use serde_json::json;

use crate::{OURS, attack, read, texts, with_boss};

#[test]
fn our_own_table_has_nothing_to_report() {
    let table = read(OURS);
    assert_eq!((table.errors(), table.warnings(), table.boss_ids().count()), (&[][..], &[][..], 8));
}

#[test]
fn every_fault_comes_at_once_with_its_path_and_its_fix() {
    let table = with_boss(json!({
        "arena": "moon",
        "spawn_pos": [1, 2],
        "stats": {"hp": "300", "move_speed": -1, "attack_base": 1e300},
        "fsm": {"stationary": 1, "fatigue_attacks": 2.5, "relocate_kind": "walk"},
        "phases": [{"id": "ground"}, {"id": "ground", "hp_frac": 35}],
        "attacks": [
            {"clip": "a", "kind": "projectle", "chain": []},
            7,
            attack("bite", json!({"phases": ["gruond"], "min_range": 5, "max_range": 4, "anchor": "x"})),
            attack("bite", json!({"kind": "clone", "split": 33, "windup_frac": 0.7})),
        ],
    }));
    let errors = texts(table.errors());
    let errors: Vec<_> = errors.iter().map(|it| it.strip_prefix("bosses.b.").unwrap()).collect();
    assert_eq!(
        errors,
        [
            "spawn_pos: found a list of 2. Write three numbers, as [x, y, z].",
            "stats.hp: found the text \"300\". Write a number above 0, without quotes.",
            "stats.move_speed: found -1. Write a number of 0 or more.",
            "stats.attack_base: found 1e+300. Write a number from 0 to 1000000000.",
            "fsm.stationary: found 1. Write true or false.",
            "fsm.fatigue_attacks: found 2.5. Write a whole number of 0 or more.",
            "fsm.relocate_kind: found the text \"walk\". Write one of \"flight\", \"submerge\", \"post\".",
            "phases[1].hp_frac: found 35. Write a number above 0 and up to 1.",
            "attacks[0].kind: found the text \"projectle\". Write \"projectile\".",
            "attacks[0].chain: found a list of 0. Write a list of 1 or more, in [ ].",
            "attacks[0].id: it is missing. Add it, as a name in double quotes.",
            "attacks[1]: found 7. Write an object, in { }.",
            "arena: there is no \"moon\" in `arenas`. Add it there, or fix the name.",
            "phases[1].id: \"ground\" is already the id of entry 0. Rename one of them.",
            "attacks[3].id: \"bite\" is already the id of entry 2. Rename one of them.",
            "attacks[2].phases[0]: there is no \"gruond\" in `phases`. Did you mean \"ground\"?",
            "attacks[2].anchor: there is no \"x\" in `anchors`. Add it there, or fix the name.",
            "attacks[2].min_range: 5 is above `max_range`, which is 4. Lower this or raise that.",
            "attacks[3].windup_frac: 0.7 is above `damage_end_frac`, which is 0.6. Lower this or raise that.",
            "attacks[3].split: found 33. Write a number of decoys from 1 to 32.",
        ]
    );
}

#[test]
fn one_fault_brings_no_false_ones_after_it() {
    let gated = attack("a", json!({"phases": ["ground"], "anchor": "x"}));
    for boss in [
        json!({"phases": {"id": "ground"}, "anchors": [{"name": "x", "pos": [0, 0, 0]}], "attacks": [gated]}),
        json!({"phases": [{"id": "ground"}], "anchors": [{"pos": [0, 0, 0]}], "attacks": [gated]}),
        json!({"attacks": [attack("a", json!({"windup_frac": 0.7, "damage_end_frac": "0.9"}))]}),
    ] {
        assert_eq!(with_boss(boss).errors().len(), 1);
    }
}

#[test]
fn a_bad_boss_or_arena_does_not_block_the_others() {
    let table = read(
        r#"{"schema_version": 2, "arenas": {"pit": {"label": 1}},
        "bosses": {"bad one": [], "good": {"arena": "pit"}}}"#,
    );
    assert_eq!(table.boss_ids().collect::<Vec<_>>(), ["bad one", "good"]);
    assert_eq!(table.check("good"), Ok(()));
    assert_eq!(
        table.check("bad one").unwrap_err().to_string(),
        r#"bosses["bad one"]: found a list of 0. Write an object, in { }."#
    );
    assert!(matches!(table.check("other"), Err(Refusal::UnknownBoss { .. })));
}

#[test]
fn a_key_that_is_there_twice_is_not_dropped_in_silence() {
    let table = read(
        r#"{"schema_version": 2, "bosses": {
        "a": {}, "a": {}, "b": {"stats": {"hp": 1, "hp": 2}}, "c": {"//": 1, "//": 2}}}"#,
    );
    assert_eq!(["a", "b", "c"].map(|id| table.check(id).is_ok()), [false, false, true]);
    assert!(texts(table.errors())[1].starts_with("bosses.b.stats.hp: this key is there twice"));
}

#[test]
fn a_file_that_is_no_table_says_why() {
    let nested = "[".repeat(100_000);
    for (bytes, start) in [
        (&b" \n"[..], "the file is empty"),
        (b"{\n  \"bosses\": {},\n}", "line 2, column 15: Trailing commas are not allowed. Remove"),
        (b"{\r\n// hi\r\n}", "line 2, column 1: Comments are not allowed. Move"),
        (b"{\n\"comment\": \"caf\xe9\"}", "line 2, column 16: this is not UTF-8 text"),
        (b"{\xc2\xa0}", "line 1, column 2: This is not JSON. Retype the spaces"),
        (b"[]", "found a list of 0. Write an object"),
        (b"{\"bosses\": {\"b\": {}}}", "schema_version: it is missing. Add it, as 2."),
        (
            b"{\"schema_version\": 3, \"bosses\": {\"b\": {}}}",
            "schema_version: found 3, and Bosskit reads version 2.",
        ),
        (nested.as_bytes(), "line 1, column "),
    ] {
        let table = Table::from_bytes(bytes);
        let errors = texts(table.errors());
        assert!(errors.len() == 1 && errors[0].starts_with(start), "{errors:?}");
        assert_eq!(table.check("b"), Err(Refusal::Faulty(table.errors().to_vec())));
    }
}

#[test]
fn a_file_as_windows_saves_it_loads() {
    let (ours, host) = (read(OURS), &Default::default());
    let crlf = OURS.replace('\n', "\r\n");
    let marked = format!("\u{feff}{crlf}");
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [crlf.as_bytes(), marked.as_bytes(), &utf16] {
        let table = Table::from_bytes(bytes);
        assert_eq!(table.text(), Some(crlf.as_str()));
        assert_eq!(
            table.blueprint("paper_moth", host).unwrap(),
            ours.blueprint("paper_moth", host).unwrap()
        );
    }
}

#[test]
fn other_revisions_load_in_silence() {
    let table = read(
        r#"{"schema_version": 2.0, "$schema": "x", "generator": {"v": 9}, "bosses": {
        "bare": {},
        "empty": {"phases": [], "attacks": [], "note": ["two", "lines"], "spawn_pos": null},
        "later": {"runtime_controller": "a.gd", "runtime_note": "", "asset_model_id": "m", "pack_pending": true,
            "fsm": {"fatigue_attacks": 3.0}, "parts": ["horn", {"part": "arm", "instances": [{"pos": [1, 2, 3]}]}]}
    }}"#,
    );
    assert_eq!((table.errors(), table.warnings()), (&[][..], &[][..]));
    assert!(table.boss_ids().all(|id| table.blueprint(id, &Default::default()).is_ok()));
}

#[test]
fn a_key_that_looks_like_a_typo_gets_the_likely_one() {
    let slips =
        json!({"max_rnage": 1, "hitReach": 1, "damage": 1, "wieght": 1, "sound": 1, "notes": 1});
    let table = with_boss(
        json!({"hp": 1, "fsm": {"move_speed": 1, "anchors": []}, "attacks": [attack("a", slips)]}),
    );
    assert_eq!(table.check("b"), Ok(()));
    assert_eq!(
        texts(table.warnings()),
        [
            "bosses.b.fsm.move_speed: this key has no effect here. Move it into `stats`.",
            "bosses.b.fsm.anchors: this key has no effect here. Move it into the object above.",
            "bosses.b.attacks[0].max_rnage: this key is unknown, and has no effect. Did you mean `max_range`?",
            "bosses.b.attacks[0].hitReach: this key is unknown, and has no effect. Did you mean `hit_reach`?",
            "bosses.b.attacks[0].damage: this key is unknown, and has no effect. Did you mean `damage_mult`?",
            "bosses.b.attacks[0].wieght: this key is unknown, and has no effect. Did you mean `weight`?",
            "bosses.b.hp: this key has no effect here. Move it into `stats`.",
        ]
    );
}

#[test]
fn past_a_limit_there_is_one_error_and_at_it_none() {
    let padded = |size: usize| format!("{OURS}{}", " ".repeat(size - OURS.len()));
    assert_eq!(read(&padded(MAX_BYTES)).errors(), []);
    assert!(texts(read(&padded(MAX_BYTES + 1)).errors())[0].contains("limit of 8 MB"));
    for (list, limit) in [("attacks", 1024), ("phases", 256)] {
        let entries = |count| {
            (0..count).map(|id: usize| attack(&id.to_string(), json!({}))).collect::<Vec<_>>()
        };
        assert_eq!(with_boss(json!({list: entries(limit)})).errors(), []);
        assert_eq!(
            texts(with_boss(json!({list: entries(limit + 1)})).errors()),
            [format!(
                "bosses.b.{list}: it has {} entries, and the limit is {limit}. Remove the rest.",
                limit + 1
            )]
        );
    }
    let attacks: Vec<_> = (0..513).map(|id| attack(&id.to_string(), json!({}))).collect();
    let table =
        with_boss(json!({"attacks": attacks, "forms": [{"model_id": "a"}, {"model_id": "b"}]}));
    assert!(texts(table.errors())[0].starts_with("bosses.b.forms: its forms have 1026 attacks"));
}

#[test]
fn a_boss_whose_fault_is_too_far_down_to_be_listed_is_still_refused() {
    let bosses: serde_json::Map<_, _> = (0..1500).map(|id| (id.to_string(), json!(0))).collect();
    let table = read(&json!({"schema_version": 2, "bosses": bosses}).to_string());
    assert_eq!(table.errors().len(), 1001);
    assert!(table.check("1499").unwrap_err().to_string().starts_with("only the first 1000"));
}

#[test]
fn a_synonym_gets_the_key_that_it_stands_for() {
    for (key, likely) in [
        ("range", "max_range"),
        ("reach", "max_range"),
        ("hit_radius", "hit_reach"),
        ("type", "kind"),
    ] {
        let table =
            with_boss(json!({"stats": {"max_hp": 1}, "attacks": [attack("a", json!({key: 1}))]}));
        let warnings = texts(table.warnings());
        assert!(warnings[0].ends_with("`hp`?") && warnings[1].ends_with(&format!("`{likely}`?")));
    }
}
