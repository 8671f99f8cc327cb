//! Saving and editing lose nothing.

use bosskit_table::{Edit, Host, Refusal, Table};
use glam::DVec3;

use crate::read;

const ODD: &str = "{\r\n\t\"bosses\": {\r\n\t\t\"b\": {\r\n\t\t\t\"z\": [1.50, 12345678901234567890123, \"\\u00e9\"],\r\n\
    \t\t\t\"anchors\": [{\"note\": \"keep\", \"name\": \"a\", \"pos\": [1, 0, 1]}]\r\n\t\t}\r\n\t},\r\n\t\"schema_version\": 2\r\n}";

#[test]
fn the_text_comes_back_to_the_byte_even_with_faults() {
    for text in [ODD, "{\"bosses\": ", crate::OURS] {
        assert_eq!(read(text).text(), Some(text));
    }
    assert_eq!(Table::from_bytes(b"\xff").text(), None);
}

#[test]
fn an_edit_changes_only_its_own_value() {
    let mut table = read(ODD);
    table.edit("b", Edit::Anchor("a", DVec3::new(f64::from(0.1_f32), -0.0, -3.0))).unwrap();
    let moved = ODD.replace("[1, 0, 1]", "[0.1, 0, -3]");
    assert_eq!(table.text(), Some(moved.as_str()));
    table.edit("b", Edit::Spawn(DVec3::X)).unwrap();
    let placed = moved.replace("}]\r\n", "}],\r\n\t\t\t\"spawn_pos\": [1, 0, 0]\r\n");
    assert_eq!(table.text(), Some(placed.as_str()));
}

#[test]
fn an_anchor_of_any_name_comes_and_goes() {
    let (mut table, name) = (read(crate::OURS), "a \"b\" \\ \n\u{1} é");
    for id in ["soot_wyvern", "paper_moth"] {
        table.edit(id, Edit::Anchor(name, DVec3::Z)).unwrap();
        let anchor = table.blueprint(id, &Host::default()).unwrap().anchors.pop().unwrap();
        assert_eq!((anchor.name.as_str(), anchor.position), (name, DVec3::Z * 32.0));
        table.edit(id, Edit::RemoveAnchor(name)).unwrap();
    }
    assert!(
        table.text().unwrap().split_whitespace().collect::<String>()
            == crate::OURS.split_whitespace().collect::<String>()
    );
}

#[test]
fn an_edit_that_would_break_the_boss_changes_nothing() {
    let text = ODD.replace("\"z\"", r#""attacks": [{"id": "x", "clip": "x", "anchor": "a"}], "z""#);
    let mut table = read(&text);
    assert!(matches!(table.edit("b", Edit::RemoveAnchor("a")), Err(Refusal::Faulty(_))));
    assert!(matches!(table.edit("b", Edit::Anchor("", DVec3::ZERO)), Err(Refusal::Faulty(_))));
    assert!(matches!(table.edit("b", Edit::Spawn(DVec3::NAN)), Err(Refusal::BadNumber(_))));
    assert!(matches!(table.edit("b", Edit::RemoveAnchor("c")), Err(Refusal::UnknownAnchor(_))));
    assert!(matches!(table.edit("c", Edit::Spawn(DVec3::X)), Err(Refusal::UnknownBoss { .. })));
    assert_eq!(table.text(), Some(text.as_str()));
}

#[test]
fn the_schema_file_matches_the_types() {
    let file = include_str!("../../../../data/boss_arenas.schema.json");
    assert!(file == format!("{:#}\n", bosskit_table::schema()), "run `cargo xtask schema`");
}
