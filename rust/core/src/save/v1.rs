//! The migration from format 1 to format 2. It works on JSON, so it depends on no type that may change.
//!
//! The host's part is the same in both. A field that 0.1.0 did not store is missing from some
//! snapshots, and gets the value that it has in a fresh fight.

use glam::DVec3;
use serde_json::{Value, json};

/// Rewrites the body of a snapshot, unless it does not have the shape of one.
pub fn migrate(body: &mut Value) -> Option<()> {
    let plane = body.pointer_mut("/fight/fighter/plane")?;
    *plane = match plane.as_str()? {
        "Ground" => "TopDown",
        "Space" => "ThreeD",
        other => other,
    }
    .into();
    let old = body.pointer_mut("/fight/state")?;
    *old = state(old);
    Some(())
}

fn state(old: &Value) -> Value {
    let (movement, approach, rhythm, phases) =
        (&old["movement"], &old["approach"], &old["rhythm"], &old["phases"]);
    json!({
        "clock": {
            "started": old["started"],
            "time": old["clock"],
            "tick": old["tick"],
            "hit_stop": old["stopped"],
        },
        "random": old["random"],
        "health": { "current": old["health"], "invulnerable_for": old["mercy"] },
        "poise": {
            "damage": with(&old["strain"], |it| json!({ "amount": it["damage"] })),
            "broken_windups": or(&old["broken_windups"], json!(0)),
        },
        "phases": with(phases, |it| json!({ "crossed": it["owed"] })),
        "body": {
            "facing": { "direction": movement["facing"], "is_left": movement["faces_left"] },
            "walking": with(approach, |it| json!({
                "blocked_ahead": it["balked_ahead"],
                "blocked_behind": it["balked_behind"],
                "is_at_ledge": or(&it["is_at_ledge"], json!(false)),
            })),
            "knockback": { "slide": movement["slide"] },
            "altitude": { "height": movement["altitude"], "climb": movement["climb"] },
            "safe_position": movement["refuge"],
            "forced": movement["carry"],
        },
        "activity": activity(&old["activity"]),
        "hazards": hazards(&old["hazards"]),
        "remainders": old["remainders"],
        "aggro": { "awareness": old["awareness"], "provocation": old["provocation"] },
        "selection": old["selection"],
        "rhythm": rhythm,
        "relocation_timer": {
            "elapsed": rhythm["settled_for"],
            "is_due": rhythm["must_relocate"],
            "owes_an_attack": rhythm["has_just_relocated"],
        },
        "gems": old["gems"],
        "counts": { "started": old["takes"], "cancelled": old["cuts"], "resets": old["resets"] },
    })
}

fn activity(old: &Value) -> Value {
    match variant(old) {
        Some(("Roam", free)) => json!({ "Free": free }),
        Some(("Attack", it)) => json!({ "Attack": swing(it) }),
        Some((name @ ("Relocate" | "Shift"), it)) => {
            json!({ name: with(it, |it| json!({ "path": it["way"], "swing": swing(&it["swing"]) })) })
        }
        _ => old.clone(),
    }
}

fn swing(old: &Value) -> Value {
    let beat = match variant(&old["beat"]) {
        Some((name, window)) => json!({ name: with(window, |it| json!({
            "already_hit": it["settled"],
            "undelivered": each(&it["undelivered"], hit),
            "shapes": each(&it["zones"], shape),
        }))}),
        None => old["beat"].clone(),
    };
    with(old, |old| {
        json!({
            "beat": beat,
            "is_landing": old["tires"] == false,
            "hits_overhead": or(&old["hits_overhead"], json!(false)),
            "plan": with(&old["plan"], |it| json!({ "path": it["way"], "shapes": each(&it["zones"], shape) })),
            "grab": with(&old["grip"], |it| json!({ "first": hit(&it["first"]), "later_hits": it["squeezes"] })),
        })
    })
}

fn hit(old: &Value) -> Value {
    with(old, |it| {
        json!({
            "attack_index": or(&it["attack_index"], json!(0)),
            "swing_id": it["cast"],
            "damage": {
                "amount": it["damage"],
                "knockback": it["knockback"],
                "freeze": it["freeze"],
                "hold": it["hold"],
            },
        })
    })
}

fn hazards(old: &Value) -> Value {
    let hazard = |it: &Value| with(it, |it| json!({ "swing_id": it["cast"] }));
    let salvo = |it: &Value| {
        with(it, |it| {
            json!({
                "shots": each(&it["shots"], hazard),
                "struck": each(&or(&it["struck"], json!([])), hazard),
                "passed": or(&it["passed"], json!([])),
            })
        })
    };
    let decoy = |it: &Value| json!([it[0], shape(&it[1])]);
    let impact = |it: &Value| with(it, |it| json!({ "shape": shape(&it["zone"]) }));
    with(old, |old| {
        json!({
            "salvos": each(&old["salvos"], salvo),
            "lobs": each(&old["lobs"], hazard),
            "traps": each(&old["traps"], hazard),
            "ring": with(&old["ring"], |it| json!({ "decoys": each(&it["decoys"], decoy) })),
            "output": with(&old["aftermath"], |it| json!({
                "undelivered": each(&it["undelivered"], hit),
                "impacts": each(&it["impacts"], impact),
            })),
        })
    })
}

fn shape(old: &Value) -> Value {
    match variant(old) {
        Some(("Strip", capsule)) => json!({ "Capsule": capsule }),
        Some(("Sector", sector)) => {
            let reach: DVec3 = serde_json::from_value(sector["reach"].clone()).unwrap_or_default();
            let (direction, radius) = reach.normalize_and_length();
            let heights = json!({ "min": -radius, "max": radius });
            json!({ "Sector": with(sector, |_| json!({ "direction": direction, "radius": radius, "heights": heights })) })
        }
        _ => Value::Null,
    }
}

/// The object `old` with the fields that `new` makes of it. The old names stay, and reading ignores
/// them. Anything but an object, such as a null, stays as it is.
fn with(old: &Value, new: impl FnOnce(&Value) -> Value) -> Value {
    match (old.clone(), new(old)) {
        (Value::Object(old), Value::Object(new)) => old.into_iter().chain(new).collect(),
        (other, _) => other,
    }
}

fn each(list: &Value, migrate: impl Fn(&Value) -> Value) -> Value {
    list.as_array().map_or(Value::Null, |list| list.iter().map(migrate).collect())
}

fn or(value: &Value, default: Value) -> Value {
    if value.is_null() { default } else { value.clone() }
}

/// The name and the contents of an enum's variant that has any.
fn variant(value: &Value) -> Option<(&str, &Value)> {
    value.as_object()?.iter().next().map(|(name, contents)| (name.as_str(), contents))
}
