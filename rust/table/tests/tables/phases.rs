//! How a table's phases, forms and `fsm` are read.

use bosskit_core::math::Plane;
use bosskit_core::spec::{AttackIndex, ClipFacts, FighterSpec, RelocationKind, RigFacts, Selector};
use bosskit_table::Host;
use glam::DVec3;
use serde_json::{Value, json};

use crate::{attack, fighter, fitted, moveset, phases, texts, with_boss};

/// Each phase's name, its threshold in thousandths and its attacks.
fn summary(fighter: &FighterSpec) -> Vec<String> {
    let line = |phase: &bosskit_core::spec::PhaseSpec| {
        let ids: Vec<_> = moveset(fighter, phase).iter().map(|it| it.id.as_str()).collect();
        format!("{} {:.3} {}", phase.display_name, phase.enter_at_health_ratio, ids.join("+"))
    };
    phases(fighter).into_iter().map(line).collect()
}

fn gated(id: &str, kind: &str, phase: &str) -> Value {
    attack(id, json!({"kind": kind, "phases": [phase]}))
}

fn forms(ids: &[&str]) -> Vec<Value> {
    ids.iter().map(|id| json!({"model_id": id})).collect()
}

#[test]
fn a_bare_boss_has_the_formats_defaults() {
    let boss = fighter(json!({}));
    let [phase] = phases(&boss)[..] else { panic!("{boss:?}") };
    assert_eq!((boss.traits.max_health, boss.traits.intro_time), (300.0, 0.8));
    assert_eq!((phase.move_speed, phase.attack_cooldown), (128.0, 2.5));
    let rhythm = &phase.rhythm;
    assert_eq!((rhythm.disengage_time_min, rhythm.disengage_time_max), (2.5, 4.0));
    assert_eq!((rhythm.turn_speed, rhythm.break_damage, rhythm.punish_time), (120.0, 60.0, 0.0));
    assert_eq!(phase.relocation.kind, RelocationKind::Off);
}

#[test]
fn phases_that_label_a_state_become_that_state() {
    let boss = fighter(json!({
        "fsm": {"relocate_kind": "submerge", "fatigue_attacks": 3, "stationary": true},
        "phases": [{"id": "up"}, {"id": "tired"}, {"id": "downed"}, {"id": "submerged"}],
        "attacks": [gated("slap", "melee_arc", "up"), gated("splash", "aoe_burst", "submerged")],
    }));
    let phase = phases(&boss)[0];
    assert_eq!(summary(&boss), ["up 1.000 slap"]);
    assert_eq!((phase.move_speed, phase.relocation.relocate_speed), (0.0, 320.0));
    assert_eq!(
        (phase.relocation.kind, phase.relocation.relocate_interval),
        (RelocationKind::Submerge, 0.0)
    );
    assert_eq!(boss.attacks[phase.relocation.landing_attack.unwrap().0].id, "splash");
}

#[test]
fn a_state_means_the_same_wherever_it_is_listed() {
    let ways = [
        ("submerged", "submerge"),
        ("tired", "submerge"),
        ("downed", "submerge"),
        ("flight", "flight"),
        ("high_ground", "post"),
    ];
    for (state, way) in ways {
        let with = |phases: Value| {
            json!({
                "fsm": {"relocate_kind": way, "flight_interval": 9},
                "phases": phases,
                "attacks": [gated("slap", "melee_arc", "up"), gated("bite", "melee_arc", "low"),
                    gated("splash", "aoe_burst", state)],
            })
        };
        let (up, low) = (json!({"id": "up"}), json!({"id": "low", "hp_frac": 0.5}));
        let expected = fighter(with(json!([up, low, {"id": state}])));
        assert_eq!(summary(&expected), ["up 1.000 slap", "low 0.500 bite"]);
        for phases in [
            json!([{"id": state}, up, low]),
            json!([{"id": state}, low, up]),
            json!([{"id": state, "hp_frac": 1}, up, low]),
        ] {
            assert_eq!(fighter(with(phases.clone())), expected, "{phases}");
        }
    }
}

#[test]
fn a_boss_that_lists_a_state_first_starts_where_it_has_an_attack() {
    let fought = |phases: Value, armed: &str| {
        summary(&fighter(json!({"phases": phases, "attacks": [gated("slap", "melee_arc", armed)]})))
    };
    let low = json!({"id": "low", "hp_frac": 0.5});
    assert_eq!(fought(json!([{"id": "flight"}]), "flight"), ["flight 1.000 slap"]);
    assert_eq!(fought(json!([{"id": "tired"}, {"id": "flight"}]), "flight"), ["flight 1.000 slap"]);
    assert_eq!(fought(json!([{"id": "tired"}, low]), "low"), ["low 1.000 slap"]);
    assert_eq!(
        fought(json!([{"id": "flight"}, low]), "flight"),
        ["flight 1.000 slap", "low 0.500 "]
    );
}

#[test]
fn a_flight_takes_its_air_and_landing_attacks_and_leaves_a_fly_pass_on_the_ground() {
    let boss = json!({
        "fsm": {"flight_interval": 9, "flight_attacks": 2, "relocate_untargetable": true},
        "phases": [{"id": "ground"}, {"id": "flight"}],
        "attacks": [gated("slam", "aoe_burst", "flight"), gated("shot", "projectile", "flight"),
            gated("bomb", "lob", "flight"), gated("pass", "fly_pass", "flight"), attack("bite", json!({}))],
    });
    let warnings = texts(with_boss(boss.clone()).warnings());
    assert!(warnings.len() == 1 && warnings[0].starts_with("bosses.b.attacks[1]: it is left out"));
    let boss = fighter(boss);
    let (flight, id) = (&phases(&boss)[0].relocation, |it: Option<AttackIndex>| {
        boss.attacks[it.unwrap().0].id.as_str()
    });
    assert_eq!(summary(&boss), ["ground 1.000 pass+bite"]);
    assert_eq!([flight.air_attack, flight.landing_attack].map(id), ["bomb", "slam"]);
    assert_eq!(
        (flight.air_attack_count, flight.relocate_height, flight.relocate_invulnerable),
        (2, 256.0, true)
    );
}

#[test]
fn an_enrage_keeps_the_attacks_and_lasts_into_later_phases() {
    let boss = fighter(json!({
        "phases": [{"id": "one"}, {"id": "two", "hp_frac": 0.3}, {"id": "mad", "hp_frac": 0.6, "speed_mult": 1.5, "cooldown_mult": 0.5}],
        "attacks": [attack("a", json!({})), gated("b", "lob", "two")],
    }));
    assert_eq!(summary(&boss), ["one 1.000 a", "mad 0.600 ", "two 0.300 a+b"]);
    let [_, mad, two] = phases(&boss)[..] else { panic!() };
    assert_eq!(
        (mad.overlay, mad.speed_multiplier, mad.animation_growl.as_str()),
        (true, 1.5, "tht")
    );
    assert_eq!(
        (two.move_speed, two.attack_cooldown, two.rhythm.disengage_time_max),
        (192.0, 1.25, 2.0)
    );
    assert_eq!(two.tint, mad.tint);
}

#[test]
fn forms_with_no_trigger_split_health_evenly() {
    let (attacks, three) = ([attack("x", json!({}))], forms(&["a", "b", "c"]));
    let unlisted = fighter(json!({"forms": three, "attacks": attacks}));
    assert_eq!(summary(&unlisted), ["a 1.000 x", "b 0.667 x", "c 0.333 x"]);
    let listed = json!([{"id": "p"}, {"id": "downed"}, {"id": "q"}, {"id": "r", "hp_frac": 0.2}, {"id": "s"}]);
    let mixed = fighter(json!({"forms": forms(&["a", "b", "c", "d"]), "phases": listed}));
    assert_eq!(summary(&mixed), ["p 1.000 ", "q 0.600 ", "r 0.200 ", "s 0.100 "]);
}

#[test]
fn forms_swap_the_rig_only_on_a_fighter_that_has_their_nodes() {
    let boss = json!({"forms": forms(&["a", "b"])});
    let paths = |host: &Host| {
        let boss = fitted(boss.clone(), host).fighter;
        phases(&boss).iter().map(|phase| phase.form_path.to_string()).collect::<Vec<_>>()
    };
    assert_eq!(paths(&Host::default()), ["", ""]);
    assert_eq!(paths(&Host { forms: [("b".into(), None)].into(), ..Host::default() }), ["a", "b"]);
}

#[test]
fn what_the_fight_will_not_show_gets_a_warning() {
    let table = with_boss(json!({
        "fsm": {"loaf_duration_max": 1},
        "phases": [{"id": "one"}, {"id": "two"}, {"id": "flight"}, {"id": "mad", "hp_frac": 0.5, "speed_mult": 2}],
        "attacks": [gated("a", "lob", "flight"), gated("b", "lob", "mad")],
    }));
    let starts = [
        "fsm.loaf_duration_min: 2.5 is above",
        "phases[1]: nothing starts",
        "attacks[0]: it never relocates",
        "attacks[1]: it is left out",
    ];
    let warnings = texts(table.warnings());
    assert_eq!(warnings.len(), starts.len());
    assert!(
        warnings.iter().zip(starts).all(|(it, start)| it.starts_with(&format!("bosses.b.{start}"))),
        "{warnings:#?}"
    );
    let boss = table.blueprint("b", &Host::default()).unwrap().fighter;
    assert_eq!(summary(&boss), ["one 1.000 ", "mad 0.500 ", "two 0.000 "]);
}

#[test]
fn a_caster_has_the_first_attack_of_each_colour_and_teleports_within_its_radius() {
    let gem = |id, gem| attack(id, json!({"gem": gem}));
    let fsm = json!({"gem_caster": true, "teleport_interval": 9, "teleport_radius": 5});
    let caster = fitted(
        json!({"fsm": fsm, "attacks": [gem("a", "red"), gem("b", "red"), gem("c", "blue")]}),
        &Host::default(),
    );
    let phase = phases(&caster.fighter)[0];
    assert_eq!(summary(&caster.fighter), ["Main 1.000 a+c"]);
    assert_eq!((phase.rhythm.selector, phase.relocation.relocate_interval), (Selector::Gems, 9.0));
    let distances: Vec<_> = caster.anchors.iter().map(|it| it.position.length().round()).collect();
    assert!(distances.is_sorted() && (distances[0], distances[15]) == (64.0, 160.0));
    assert!(
        texts(with_boss(json!({"fsm": fsm, "attacks": [gem("a", "red")]})).errors())[0]
            .contains("two colours")
    );
}

#[test]
fn from_the_side_a_posts_anchor_is_its_top() {
    let boss =
        json!({"fsm": {"relocate_kind": "post"}, "anchors": [{"name": "a", "pos": [1, 0, 2]}]});
    let place =
        |plane| fitted(boss.clone(), &Host { plane, ..Host::default() }).anchors[0].position;
    assert_eq!(
        [Plane::TopDown, Plane::Side].map(place),
        [DVec3::new(32.0, 0.0, 64.0), DVec3::new(32.0, 192.0, 64.0)]
    );
}

#[test]
fn a_clip_that_the_table_only_assumes_gives_way_to_what_the_rig_has() {
    let clip = |path: &str| ClipFacts { path: path.into(), length: Some(1.0), looping: false };
    let rig =
        RigFacts { clips: ["drake_wat", "idle", "death"].map(clip).into(), ..RigFacts::default() };
    let host = Host { rig: Some(rig), ..Host::default() };
    let boss = fitted(json!({"fsm": {"walk_clip": "typo"}}), &host).fighter;
    let phase = phases(&boss)[0];
    assert_eq!(
        [
            &phase.animation_idle,
            &phase.animation_walk,
            &boss.animation_death,
            &boss.animation_intro
        ],
        ["wat", "typo", "death", ""]
    );
    let chosen = Host { animation_death: "die".into(), ..host };
    assert_eq!(fitted(json!({}), &chosen).fighter.animation_death, "die");
}

#[test]
fn each_form_assumes_only_its_own_clips() {
    let clip = |path: &str| ClipFacts { path: path.into(), length: Some(1.0), looping: false };
    let rig =
        |names: [&str; 2]| Some(RigFacts { clips: names.map(clip).into(), ..RigFacts::default() });
    let rigs = [("a".into(), rig(["wat", "ded"])), ("b".into(), rig(["idle", "death"]))];
    let boss = fitted(
        json!({"forms": forms(&["a", "b"])}),
        &Host { forms: rigs.into(), ..Host::default() },
    )
    .fighter;
    assert_eq!(
        [&phases(&boss)[0].animation_idle, &phases(&boss)[1].animation_idle, &boss.animation_death],
        ["wat", "idle", "death"]
    );
}

#[test]
fn a_caster_casts_only_what_its_phase_allows() {
    let gem = |id, gem, phases: &[&str]| attack(id, json!({"gem": gem, "phases": phases}));
    let caster = |second: &[&str]| {
        json!({
            "fsm": {"gem_caster": true},
            "phases": [{"id": "p"}, {"id": "q", "hp_frac": 0.5}],
            "attacks": [gem("a", "red", &["p", "q"]), gem("b", "blue", second), gem("c", "green", &["q"])],
        })
    };
    assert_eq!(summary(&fighter(caster(&["p"]))), ["p 1.000 a+b", "q 0.500 a+c"]);
    assert!(texts(with_boss(caster(&["q"])).errors())[0].contains("and one has 1"));
}

#[test]
fn a_likely_oversight_gets_a_warning() {
    let table = with_boss(json!({
        "fsm": {"punish_break_damage": 0, "flight_interval": 9},
        "phases": [{"id": "a", "hp_frac": 0.5}, {"id": "tired"}, {"id": "submerged"}, {"id": "high_ground"}],
        "attacks": [attack("a", json!({"kind": "heal"})), attack("b", json!({"phases": []}))],
    }));
    let parts = [
        "restores all",
        "starts in the first",
        "nothing opens",
        "not submerge",
        "not perch",
        "is empty",
    ];
    let warnings = texts(table.warnings());
    assert!(
        warnings.len() == 6 && warnings.iter().zip(parts).all(|(it, part)| it.contains(part)),
        "{warnings:#?}"
    );
}
