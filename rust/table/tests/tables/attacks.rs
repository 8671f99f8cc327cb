//! How a table's attacks are read.

use bosskit_core::Definition;
use bosskit_core::spec::{AttackIndex, AttackSpec, Scene};
use bosskit_table::{Host, Refusal};
use serde_json::{Value, json};

use crate::{attack, fighter, fitted, with_boss};

fn spec(fields: Value) -> AttackSpec {
    fighter(json!({"attacks": [attack("a", fields)]})).attacks.remove(0)
}

#[test]
fn a_bare_attack_has_the_formats_defaults() {
    let it = spec(json!({}));
    assert_eq!((it.chain, it.window_start, it.window_end), (vec!["atk".into()], 0.35, 0.6));
    assert_eq!(
        (it.min_range, it.reach, it.hit_radius, it.hit_half_angle),
        (0.0, 999.0 * 32.0, 64.0, 45.0)
    );
    assert_eq!((it.damage, it.weight), (12.0, 1.0));
}

#[test]
fn with_no_rig_a_chain_runs_on_the_fallback_length() {
    let volley =
        json!({"kind": "projectile", "chain": ["st", "lp", "ed"], "lp_loops": 3, "max_range": 9});
    let boss = fighter(json!({"attacks": [attack("a", volley)]}));
    let (definition, problems) = Definition::compile(&boss, &Scene::default());
    let compiled = definition.attack(AttackIndex(0));
    let hundredths = |time: &f64| (time * 100.0).round();
    assert_eq!(compiled.times.each_ref().map(hundredths), [348.0, 20.0, 32.0]);
    assert_eq!(
        Vec::from_iter(compiled.effects[0].schedule.spans().map(|it| hundredths(&it.min))),
        [160.0, 240.0, 320.0]
    );
    assert_eq!(problems, []);
}

#[test]
fn each_kind_takes_its_own_meaning_of_the_shared_fields() {
    let fsm = json!({"clone_ring_radius": 5, "clone_life": 9, "trap_radius": 1, "self_trap": true});
    let anchors: Vec<_> =
        ["p", "q", "r"].map(|name| json!({"name": name, "pos": [0, 0, 0]})).into();
    let of_kind = |kind: &str| {
        let fields = json!({"kind": kind, "hit_reach": 3, "max_range": 10, "damage_mult": 0.25, "anchor": "q"});
        fighter(json!({"fsm": fsm, "anchors": anchors, "attacks": [attack("a", fields)]}))
            .attacks
            .remove(0)
    };
    assert_eq!(of_kind("aoe_burst").size(), ("hit_radius", 96.0));
    assert_eq!(of_kind("leap").size(), ("blast_radius", 96.0));
    assert_eq!(of_kind("heal").kind.heal_ratio, 0.25);
    let spout = of_kind("spout");
    assert_eq!(
        (spout.size().1, spout.kind.beam_width, spout.kind.repeat_interval),
        (320.0, 24.0, 0.4)
    );
    let ring = of_kind("clone").kind;
    assert_eq!(
        (ring.split, ring.ring_radius, ring.ring_life, ring.decoy_alpha),
        (6, 160.0, 9.0, 0.9)
    );
    let trap = of_kind("trap").kind;
    assert_eq!(
        (trap.split, trap.scatter_radius, trap.trap_radius, trap.trap_life, trap.self_trap),
        (3, 96.0, 32.0, 10.0, true)
    );
    let pass = of_kind("fly_pass").kind;
    assert_eq!(
        (pass.anchors, pass.blast_radius, pass.jump_height),
        (vec!["q".into(), "r".into()], 96.0, 96.0)
    );
}

#[test]
fn every_distance_follows_pixels_per_unit() {
    let boss = json!({"spawn_pos": [1, 0, 0], "attacks": [attack("a", json!({"kind": "projectile", "max_range": 9, "knockback": 2}))]});
    let small = fitted(boss.clone(), &Host { pixels_per_unit: 8.0, ..Host::default() });
    let shot = &small.fighter.attacks[0];
    assert_eq!(
        (shot.reach, shot.knockback, shot.kind.shot_speed, shot.kind.shot_radius),
        (72.0, 16.0, 96.0, 4.0)
    );
    assert_eq!(small.spawn.unwrap().x, 8.0);
    for pixels_per_unit in [0.0, -1.0, f64::NAN] {
        let refused =
            with_boss(boss.clone()).blueprint("b", &Host { pixels_per_unit, ..Host::default() });
        assert!(matches!(refused, Err(Refusal::BadNumber(_))));
    }
}
