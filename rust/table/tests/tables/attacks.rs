//! How a table's attacks are read.

use bosskit_core::Definition;
use bosskit_core::definition::Kind;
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
    assert_eq!(compiled.releases.iter().map(hundredths).collect::<Vec<_>>(), [160.0, 240.0, 320.0]);
    assert_eq!(problems, []);
}

#[test]
fn each_kind_takes_its_own_meaning_of_the_shared_fields() {
    let fsm = json!({"clone_ring_radius": 5, "clone_life": 9, "trap_radius": 1, "self_trap": true});
    let anchors: Vec<_> =
        ["p", "q", "r"].map(|name| json!({"name": name, "pos": [0, 0, 0]})).into();
    let kind = |kind: &str| {
        let fields = json!({"kind": kind, "hit_reach": 3, "max_range": 10, "damage_mult": 0.25, "anchor": "q"});
        let boss =
            fighter(json!({"fsm": fsm, "anchors": anchors, "attacks": [attack("a", fields)]}));
        Definition::compile(&boss, &Scene::default()).0.attack(AttackIndex(0)).kind.clone()
    };
    assert_eq!(kind("aoe_burst"), Kind::Burst { radius: 96.0 });
    assert_eq!(kind("leap"), Kind::Leap { radius: 96.0, height: 96.0 });
    assert_eq!(kind("heal"), Kind::Heal { ratio: 0.25 });
    assert_eq!(
        kind("spout"),
        Kind::Beam { length: 320.0, half_angle: 0.0, radius: 12.0, interval: 0.4 }
    );
    assert_eq!(
        kind("clone"),
        Kind::Clone { split: 6, radius: 160.0, life: Some(9.0), alpha: 0.9, clip: None }
    );
    assert_eq!(
        kind("trap"),
        Kind::Trap { split: 3, scatter: 96.0, radius: 32.0, life: 10.0, catches_owner: true }
    );
    assert_eq!(
        kind("fly_pass"),
        Kind::FlyPass { anchors: vec!["q".into(), "r".into()], radius: 96.0, height: 96.0 }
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
