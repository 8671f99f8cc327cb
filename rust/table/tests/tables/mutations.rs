//! Changes random values in the demo's table: a fighter must run whatever is accepted.

use bosskit_core::Definition;
use bosskit_core::compile::Fault;
use bosskit_core::spec::Scene;
use bosskit_table::{Edit, Host, Table};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::{OURS, read};

/// The JSON pointer of each value in `value`, and of the keys that the schema would allow there.
fn pointers(value: &Value, schema: &Value, at: String, all: &mut Vec<(String, String)>) {
    for (key, field) in
        schema["properties"].as_object().into_iter().flatten().filter(|_| value.is_object())
    {
        all.push((at.clone(), key.clone()));
        pointers(&value[key], field, format!("{at}/{key}"), all);
    }
    for (index, element) in value.as_array().into_iter().flatten().enumerate() {
        pointers(element, &schema["items"], format!("{at}/{index}"), all);
    }
}

fn replacement() -> impl Strategy<Value = Value> {
    let numbers = json!([0, 0, 1, 1, 0.5, 0.5, 2, 64, 1e-9, 1e9, -1, 5e9]);
    let others = json!([true, false, null, "", "flight", "tired", "post", "submerge", "clone", "fly_pass", "red",
        [], {}, ["ground"], [0, 1, 2], [{"model_id": "a"}, {"model_id": "b"}], [{"id": "flight"}]]);
    prop::sample::select(
        [numbers, others].iter().flat_map(|it| it.as_array().unwrap().clone()).collect::<Vec<_>>(),
    )
}

/// Whether this is a mistake of design, which a table may have just as a resource may.
fn is_a_design_mistake(fault: &Fault) -> bool {
    matches!(fault, Fault::ReachBeyondVolume { .. } | Fault::NoAttacks | Fault::NoWeight)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_boss_is_refused_or_compiles_cleanly(boss: Index, changes in prop::collection::vec((any::<Index>(), replacement()), 40)) {
        let (ours, schema): (Value, _) = (serde_json::from_str(OURS).unwrap(), bosskit_table::schema());
        let bosses: Vec<_> = ours["bosses"].as_object().unwrap().values().collect();
        let mut file = json!({"schema_version": 2, "arenas": ours["arenas"], "bosses": {"b": boss.get(&bosses)}});
        for (place, value) in changes {
            let mut all = Vec::new();
            pointers(&file["bosses"]["b"], &schema["properties"]["bosses"]["additionalProperties"], "/bosses/b".into(), &mut all);
            let ((object, key), mut changed) = (place.get(&all), file.clone());
            changed.pointer_mut(object).unwrap()[key] = value;
            let mut table = read(&changed.to_string());
            match table.blueprint("b", &Host::default()) {
                Err(_) => prop_assert!(!table.errors().is_empty()),
                Ok(blueprint) => {
                    let (_, problems) = Definition::compile(&blueprint.fighter, &Scene::default());
                    prop_assert!(problems.iter().all(|it| is_a_design_mistake(&it.fault)), "{problems:?}");
                    prop_assert_eq!(table.edit("b", Edit::Anchor("new", glam::DVec3::X)), Ok(()));
                    // Accepted changes accumulate.
                    file = changed;
                }
            }
        }
    }

    #[test]
    fn a_damaged_file_is_refused_or_read(place: Index, byte: u8, cut: bool) {
        let (mut bytes, place) = (OURS.as_bytes().to_vec(), place.index(OURS.len() - 2));
        if cut { bytes.truncate(place) } else { bytes[place] = byte }
        let table = Table::from_bytes(&bytes);
        prop_assert!(!table.errors().is_empty() || (!cut && table.boss_ids().count() == 8));
    }
}
