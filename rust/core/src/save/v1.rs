//! The migration from format 1 to format 2. It works on JSON, so it depends on no type that may change.
//!
//! The host's part is the same in both. A field that 0.1.0 did not store is missing from some
//! snapshots, and gets the value that it has in a fresh fight.

use glam::DVec3;
use serde_json::{Value, json};

/// The seconds for which a shot remembers whom it has flown past. It forgets sooner if it ends.
const LONGEST_LIFE: f64 = 1e9;

/// Rewrites the body of a snapshot, unless it does not have the shape of one.
pub fn migrate(body: &mut Value) -> Option<()> {
    let plane = body.pointer_mut("/fight/fighter/plane")?;
    *plane = match plane.as_str()? {
        "Ground" => "TopDown",
        "Space" => "ThreeD",
        other => other,
    }
    .into();
    let kinds = body.pointer_mut("/fight/fighter/attacks")?;
    let ids = each(kinds, |it| it[0].clone());
    let kinds = std::mem::replace(kinds, ids);
    let old = body.pointer_mut("/fight/state")?;
    *old = state(old, &kinds);
    Some(())
}

/// `kinds` lists each attack's id with its kind.
fn state(old: &Value, kinds: &Value) -> Value {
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
        "health": { "current": old["health"], "invulnerable_for": old["mercy"], "is_dying": false },
        "meters": [
            { "id": "fatigue", "value": rhythm["attacks_made"], "rest": 0.0, "is_fresh": false },
            { "id": "knockdown", "value": rhythm["damage_taken"], "rest": 0.0, "is_fresh": false },
        ],
        "reactions": { "rules": [], "tick": 0, "queue": [], "interruptions": 0, "rule_attacks": 0, "is_reacting": false },
        "summons": { "list": [], "serial": 0, "is_owner_dead": old["health"] == 0.0, "last_awaited": null },
        "poise": {
            "damage": with(&old["strain"], |it| json!({ "amount": it["damage"] })),
            "broken_windups": or(&old["broken_windups"], json!(0)),
        },
        "phases": with(phases, |it| json!({ "crossed": it["owed"] })),
        "body": {
            "facing": { "direction": movement["facing"], "is_left": movement["faces_left"] },
            "walking": with(approach, |it| json!({
                "attempt": it["attempt"].get(1).map(|course| json!([[it["attempt"][0][0], 0.0, it["attempt"][0][1]], course])),
                "stalled": 0.0,
                "is_queuing": false,
                "blocked_ahead": it["balked_ahead"],
                "blocked_behind": it["balked_behind"],
                "is_at_ledge": or(&it["is_at_ledge"], json!(false)),
            })),
            "knockback": { "slide": movement["slide"] },
            "altitude": { "height": movement["altitude"], "climb": movement["climb"] },
            "safe_position": movement["refuge"],
            "forced": movement["carry"],
            "has_arrived": true,
            "anchor_turns": {},
            "pathing": {
                "steps": [], "has_set_out": false, "falls_short": false, "next_look": 0.0,
                "next_full_search": 0.0,  "is_shifted": false, "failures": [],
            },
        },
        "contact": { "was_off": false, "spared": [], "undelivered": [], "next_look": 0.0, "is_anyone_near": false, "is_touching": false },
        "gaits": gaits(),
        "activity": activity(&old["activity"], kinds),
        "background": [],
        "coast": { "time_left": 0.0, "elapsed": 0.0, "tick": 0.0, "velocity": [0.0, 0.0, 0.0], "position": [0.0, 0.0, 0.0], "gives_way": false },
        "senses": {
            "footing": { "on_floor": false, "target_on_floor": false, "at_wall": false, "at_ledge": false },
            "random": 0.0,
            "landed_hit": false,
            "damage_taken": 0.0,
        },
        "hazards": hazards(&old["hazards"]),
        "remainders": old["remainders"],
        "aggro": { "awareness": old["awareness"], "provocation": old["provocation"], "is_alert": false },
        "selection": old["selection"],
        "rhythm": with(rhythm, |it| json!({
            "ended": it["ended"].get(1).map(|landed| json!([attack(&it["ended"][0], ""), landed])),
        })),
        "relocation_timer": {
            "elapsed": rhythm["settled_for"],
            "is_due": rhythm["must_relocate"],
            "owes_an_attack": rhythm["has_just_relocated"],
        },
        "gems": old["gems"],
        "counts": { "started": old["takes"], "cancelled": old["cuts"], "resets": old["resets"], "timelines": 0 },
    })
}

fn gaits() -> Value {
    let zero = DVec3::ZERO;
    json!({
        "is_returning": false, "center": zero, "heading": zero, "start": zero, "is_reversed": false,
        "shrinkage": 0.0, "closing_time": 0.0, "pause": 0.0, "moves": 0,
    })
}

fn activity(old: &Value, kinds: &Value) -> Value {
    match variant(old) {
        Some(("Roam", free)) => json!({ "Free": with(free, |it| json!({ "course": it["gait"] })) }),
        Some(("Pause", it)) if it["kind"] == "Punish" => {
            json!({ "Pause": with(it, |_| json!({ "kind": { "Punish": null } })) })
        }
        Some(("Attack", it)) => json!({ "Attack": swing(it, kinds) }),
        Some((name @ ("Relocate" | "Shift"), it)) => {
            json!({ name: with(it, |it| json!({ "path": it["way"], "swing": swing(&it["swing"], kinds) })) })
        }
        _ => old.clone(),
    }
}

fn swing(old: &Value, kinds: &Value) -> Value {
    let mut named = kinds.as_array().into_iter().flatten();
    let kind = named
        .find(|it| it[0] == old["attack"]["id"])
        .and_then(|it| it[1].as_str())
        .unwrap_or_default();
    let (beat, window) = variant(&old["beat"])
        .map_or((old["beat"].clone(), &Value::Null), |(name, it)| (name.into(), it));
    let (signature, tracks) = tracks(kind, old, &beat, window);
    let strike = tracks.len() - 1;
    with(old, |old| {
        json!({
            "attack": attack(&old["attack"], signature),
            "playhead": { "times": old["times"], "elapsed": old["elapsed"], "beat": beat },
            "held": 0.0,
            "grab": with(&old["grip"], |it| json!({ "first": hit(&it["first"], strike), "later_hits": it["squeezes"] })),
            "aim": old["plan"]["aim"],
            "tracks": tracks,
            "undelivered": each(&or(&window["undelivered"], json!([])), |it| hit(it, strike)),
            "is_landing": old["tires"] == false,
            "hits_overhead": or(&old["hits_overhead"], json!(false)),
        })
    })
}

/// The effects that an attack of `kind` has become, and the state of each. The one that hits is last.
fn tracks(kind: &str, old: &Value, beat: &Value, window: &Value) -> (&'static str, Vec<Value>) {
    let list = |it: &Value| or(it, json!([]));
    let (plan, is_active, is_windup) = (&old["plan"], *beat == "Active", *beat == "Windup");
    let (released, swept) = (old["released"].as_u64().unwrap_or(0), or(&plan["swept"], json!(0.0)));
    let (has_begun, is_done, is_spent) =
        (!plan.is_null(), released > 0, window["is_spent"] == true);
    let track = |begun: u64, run: Option<(Value, bool)>| {
        let run = run.map(|(done, is_over)| {
            json!({
                "is_in_force": !is_spent,
                "is_over": is_over,
                "done": done,
                "random": 0.0,
                "shapes": each(&list(&window["zones"]), shape),
                "last_hulls": [],
            })
        });
        json!({ "begun": begun, "is_stopped": false, "gained": 0.0, "run": run, "telegraph": [], "forecast": [], "path": [], "already_hit": [] })
    };
    let hitting = |track: Value| {
        with(
            &track,
            |_| json!({ "telegraph": each(&list(&plan["zones"]), shape), "already_hit": list(&window["settled"]) }),
        )
    };
    let moving = |track: Value| with(&track, |_| json!({ "path": list(&plan["way"]) }));
    let melee = || hitting(track((!is_windup).into(), is_active.then(|| (json!(0.0), is_spent))));
    let lasting = || track((!is_windup).into(), is_active.then(|| (swept.clone(), is_done)));
    let has_shapes = window["zones"].as_array().is_some_and(|it| !it.is_empty());
    let once = || hitting(track(released, has_shapes.then(|| (json!(1.0), true))));
    let in_windup =
        |runs: bool| track((has_begun || !is_windup).into(), runs.then(|| (swept.clone(), false)));
    match kind {
        "Melee" => ("melee", vec![melee()]),
        "Grab" => ("grab", vec![melee()]),
        "Charge" => ("run melee", vec![in_windup(has_begun && is_windup), melee()]),
        "Evade" => ("run", vec![in_windup(has_begun && swept.as_f64() < Some(1.0))]),
        "Beam" => ("beam", vec![hitting(lasting())]),
        "FlyPass" => ("fly circle", vec![moving(lasting()), hitting(lasting())]),
        "Leap" => {
            let has_jumped = plan["way"].get(1).is_some();
            let jump =
                track(has_jumped.into(), (has_jumped && is_active).then(|| (json!(1.0), is_done)));
            ("go circle", vec![moving(jump), once()])
        }
        "Burst" => ("circle", vec![once()]),
        "Projectile" => ("shot", vec![once()]),
        "Lob" => ("lob", vec![once()]),
        "Trap" => ("trap", vec![once()]),
        "Clone" => ("decoy", vec![once()]),
        _ => ("adjust", vec![once()]),
    }
}

fn attack(old: &Value, signature: &str) -> Value {
    with(old, |_| json!({ "owner": "Moveset", "signature": signature }))
}

/// The hit of the effect at `index`.
fn hit(old: &Value, index: usize) -> Value {
    with(old, |it| {
        json!({
            "effect": index,
            "point": it["origin"],
            "tags": [],
            "attack_index": or(&it["attack_index"], json!(0)),
            "swing_id": it["cast"],
            "hazard": it["shot"],
            "is_reflected": false,
            "damage": {
                "amount": it["damage"],
                "knockback": it["knockback"],
                "freeze": it["freeze"],
                "hold": it["hold"],
            },
        })
    })
}

/// Shots, lobs and traps become groups of one sort of hazard.
fn hazards(old: &Value) -> Value {
    let source =
        |it: &Value| json!({ "attack": attack(&it["attack"], ""), "effect": 0, "nested": [] });
    let list = |it: &Value| it.as_array().cloned().unwrap_or_default();
    let group = |it: &Value, flight: &str, speed: Option<f64>, mut instances: Vec<Value>| {
        instances.sort_by_key(|it| it["id"].as_u64());
        json!({ "source": source(it), "flight": flight, "speed": speed, "instances": instances, "ended": 0 })
    };
    // A shot kept the distance that it had flown, which is its age at a speed of 1.
    let shot = |it: &Value, status: &str| {
        let [origin, way] = [&it["origin"], &it["direction"]].map(vector);
        let position = origin + way * it["flown"].as_f64().unwrap_or_default();
        with(
            &instance(it, path(origin, way, 1.0), position),
            |_| json!({ "age": it["flown"], "status": status }),
        )
    };
    let salvos = list(&old["salvos"]);
    let shots = salvos.iter().map(|it| {
        let of =
            |field: &str, status| list(&it[field]).into_iter().map(move |it| shot(&it, status));
        group(it, "Flies", Some(1.0), of("shots", "Live").chain(of("struck", "Struck")).collect())
    });
    let lobs = list(&old["lobs"]).into_iter().map(|lob| {
        let (origin, spots) = (vector(&lob["origin"]), list(&lob["spots"]));
        let blast = |spot: &Value| {
            let (way, distance) = (vector(&spot[1]) - origin).normalize_and_length();
            let own = json!({ "id": spot[0], "volley": spots[0][0], "is_hidden": spot[0] != spots[0][0] });
            with(&instance(&lob, path(origin, way, distance), origin), |_| own)
        };
        group(&lob, "Arcs", None, spots.iter().map(blast).collect())
    });
    let traps = list(&old["traps"]).into_iter().map(|it| {
        let position = vector(&it["position"]);
        group(&it, "Stays", None, vec![instance(&it, path(position, DVec3::X, 1.0), position)])
    });
    let groups = Vec::from_iter(shots.chain(lobs).chain(traps));
    let passed =
        salvos.iter().flat_map(|it| list(&it["passed"])).map(|it| json!([it, LONGEST_LIFE]));
    let passed = Vec::from_iter(passed);
    let decoy = |it: &Value| json!([it[0], shape(&it[1])]);
    let impact = |it: &Value| {
        with(it, |it| json!({ "attack": attack(&it["attack"], ""), "shape": shape(&it["zone"]) }))
    };
    with(old, |old| {
        json!({
            "groups": groups,
            "owner_position": DVec3::ZERO,
            "at_muzzles": [],
            "ring": with(&old["ring"], |it| json!({ "source": source(it), "decoys": each(&it["decoys"], decoy) })),
            "output": with(&old["aftermath"], |it| json!({
                "undelivered": each(&it["undelivered"], |it| hit(it, 0)),
                "impacts": each(&it["impacts"], impact),
                "passed": passed,
                "resting": [],
            })),
        })
    })
}

fn instance(old: &Value, path: Value, position: DVec3) -> Value {
    json!({
        "id": old["id"],
        "volley": old["id"],
        "swing_id": old["cast"],
        "path": path,
        "position": position,
        "age": old["age"],
        "owed": 0.0,
        "clear_until": 0.0,
        "status": "Live",
        "is_hidden": false,
    })
}

/// A straight line, which needs no side to turn to.
fn path(origin: DVec3, forward: DVec3, scale: f64) -> Value {
    json!({ "origin": origin, "forward": forward, "side": DVec3::ZERO, "scale": scale, "drift": DVec3::ZERO, "since": 0.0 })
}

/// One that is damaged is not finite, and so is refused.
fn vector(value: &Value) -> DVec3 {
    serde_json::from_value(value.clone()).unwrap_or(DVec3::NAN)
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
