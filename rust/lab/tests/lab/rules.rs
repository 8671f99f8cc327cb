//! For each rule: a boss that breaks it, the fix that clears it, and a similar boss that passes.

use bosskit_core::math::Plane;
use bosskit_core::spec::{
    AttackIndex, AttackSpec, FollowUp, FollowUpCondition, KindName, PhaseSpec, RelocationKind,
    Selector, Timing,
};
use bosskit_core::world::Anchor;
use bosskit_lab::{FightModel, Finding, Options, Profile, Rule};
use glam::DVec3;

use crate::{attack, audit_only, boss, phase, report, swipe};

const PLANES: [Plane; 2] = [Plane::TopDown, Plane::Side];

/// Checks that `build(broken)` has one finding, of `rule`, that its fix works, and that
/// `build(fine)` has none.
#[track_caller]
fn check_with<T>(
    options: &Options,
    rule: Rule,
    [broken, fine]: [T; 2],
    build: impl Fn(T) -> FightModel,
) -> Finding {
    let findings = |boss: &FightModel| report(boss, options).findings;
    let mut boss = build(broken);
    let [finding] = &findings(&boss)[..] else { panic!("{:?}", findings(&boss)) };
    assert_eq!(finding.rule, rule, "{finding:?}");
    finding.changes.iter().for_each(|change| change.apply(&mut boss));
    assert!(findings(&boss).iter().all(|it| it.rule != rule), "{finding:?} is not cleared");
    assert_eq!(findings(&build(fine)), []);
    finding.clone()
}

#[track_caller]
fn check<T>(rule: Rule, values: [T; 2], build: impl Fn(T) -> FightModel) -> Finding {
    check_with(&audit_only(), rule, values, build)
}

#[test]
fn a_boss_with_every_default_is_fair_by_283_ms() {
    for plane in PLANES {
        let report = report(&boss(plane, [swipe()]), &audit_only());
        assert_eq!(
            (report.findings, report.stats.phases[0].attacks[0].margin_ms),
            (vec![], Some(283.0))
        );
    }
}

#[test]
fn a_windup_within_the_reaction_time_is_unreactable() {
    for plane in PLANES {
        let finding = check(Rule::Unreactable, [0.2, 0.27], |windup_time| {
            boss(plane, [AttackSpec { windup_time, ..swipe() }])
        });
        assert_eq!(
            finding.message,
            "From 44 px in phases[0], the last escape starts at 183 ms, which is 67 ms before the player can react. Set `windup_time` of swipe to 0.26."
        );
    }
}

#[test]
fn a_later_phase_can_make_an_attack_unreactable() {
    let finding = check(Rule::Unreactable, [0.4, 0.6], |windup_scale| {
        let mut boss = boss(Plane::TopDown, [swipe()]);
        boss.boss.spec.phases.push(Some(PhaseSpec {
            overlay: true,
            windup_scale,
            enter_at_health_ratio: 0.5,
            ..PhaseSpec::DEFAULT
        }));
        boss
    });
    assert!(finding.message.contains("in phases[1]"));
}

#[test]
fn a_chain_is_fixed_by_its_window_and_the_advice_names_table_keys() {
    let options = Options { pixels_per_unit: 32.0, ..audit_only() };
    let finding = check_with(&options, Rule::Unreactable, [0.1, 0.35], |window_start| {
        let chained = AttackSpec {
            timing: Timing::Chain,
            chain: vec!["atk".into()],
            window_start,
            window_end: window_start + 0.1,
            ..swipe()
        };
        boss(Plane::TopDown, [chained])
    });
    assert!(
        finding.message.ends_with(
            "Set `windup_frac` of swipe to 0.32 and `damage_end_frac` of swipe to 0.42."
        )
    );
}

#[test]
fn a_blast_too_wide_to_outrun_is_undodgeable_for_a_player_with_no_dodge() {
    let options =
        Options { profile: Profile { dodge_time: 0.0, ..Profile::default() }, ..audit_only() };
    for plane in PLANES {
        check_with(&options, Rule::Undodgeable, [400.0, 96.0], |hit_radius| {
            boss(
                plane,
                [AttackSpec {
                    hit_radius,
                    recover_time: 4.0,
                    ..attack("blast", KindName::AoeBurst)
                }],
            )
        });
    }
}

#[test]
fn a_beam_that_outlasts_a_dodge_is_undodgeable() {
    check(Rule::Undodgeable, [1200.0, 24.0], |beam_width| {
        let mut beam = AttackSpec { active_time: 2.0, ..attack("beam", KindName::Spout) };
        (beam.kind.beam_width, beam.kind.repeat_interval) = (beam_width, 0.1);
        boss(Plane::TopDown, [beam])
    });
}

#[test]
fn a_range_beyond_the_arc_whiffs() {
    for plane in PLANES {
        let finding = check(Rule::Whiffs, [120.0, 110.0], |reach| {
            boss(plane, [AttackSpec { reach, hit_radius: 96.5, ..swipe() }])
        });
        assert_eq!(
            finding.message,
            "It is picked from 44 px to 120 px, but hits a standing player only from 44 px to 110 px. Set `reach` of swipe to 109."
        );
    }
}

#[test]
fn an_even_fan_and_a_short_charge_whiff() {
    check(Rule::Whiffs, [2, 3], |split| {
        let mut fan = AttackSpec { reach: 400.0, ..attack("fan", KindName::Projectile) };
        fan.kind.split = split;
        boss(Plane::TopDown, [fan, swipe()])
    });
    check(Rule::Whiffs, [400.0, 200.0], |reach| {
        boss(Plane::TopDown, [AttackSpec { reach, ..attack("rush", KindName::Charge) }])
    });
}

#[test]
fn a_casters_burst_whiffs_whatever_its_range() {
    let finding = check(Rule::Whiffs, [96.0, 640.0], |hit_radius| {
        let burst = AttackSpec { hit_radius, ..attack("burst", KindName::AoeBurst) };
        let mut boss = boss(
            Plane::TopDown,
            [burst, AttackSpec { recover_time: 3.0, ..attack("lob", KindName::Lob) }],
        );
        phase(&mut boss).rhythm.selector = Selector::Gems;
        boss
    });
    assert!(finding.message.contains("Set `hit_radius` of burst to 62"));
}

#[test]
fn a_boss_that_cannot_get_away_from_its_blind_spot_has_a_safe_spot() {
    for plane in PLANES {
        let finding = check(Rule::SafeSpot, [60.0, 40.0], |min_range| {
            let mut boss = boss(plane, [AttackSpec { min_range, ..swipe() }]);
            phase(&mut boss).retreat = false;
            boss
        });
        assert!(finding.message.ends_with("Set `min_range` of swipe to 0."));
    }
}

#[test]
fn a_rooted_boss_that_is_outreached_has_a_safe_spot() {
    check(Rule::SafeSpot, [90.0, 112.0], |reach| {
        let mut boss = boss(Plane::TopDown, [AttackSpec { reach, ..swipe() }]);
        phase(&mut boss).move_speed = 0.0;
        boss
    });
}

#[test]
fn a_short_recovery_is_no_punish_window_unless_a_break_makes_one() {
    let finding = check(Rule::NoPunishWindow, [0.2, 0.25], |recover_time| {
        boss(Plane::Side, [AttackSpec { recover_time, ..swipe() }])
    });
    assert!(finding.message.ends_with("Set `recover_time` of swipe to 0.25."));
    check(Rule::NoPunishWindow, [50.0, 20.0], |break_damage| {
        let mut boss = boss(Plane::TopDown, [AttackSpec { recover_time: 0.1, ..swipe() }]);
        phase(&mut boss).rhythm.break_damage = break_damage;
        boss
    });
}

#[test]
fn a_freeze_that_outlasts_the_next_windup_is_a_stun_lock() {
    for plane in PLANES {
        let finding = check(Rule::StunLock, [2.5, 1.5], |freeze| {
            boss(plane, [AttackSpec { freeze, ..swipe() }])
        });
        assert!(finding.message.contains("Set `freeze` of swipe to 1.7"), "{finding:?}");
    }
}

#[test]
fn a_grab_that_leads_into_the_next_is_a_stun_lock() {
    let options = Options {
        profile: Profile {
            mercy_time: 0.0,
            attack_reach: 66.0,
            attack_time: 0.01,
            ..Profile::default()
        },
        ..audit_only()
    };
    check_with(&options, Rule::StunLock, [0.0, 0.9], |attack_cooldown| {
        let grab = AttackSpec {
            windup_time: 0.3,
            recover_time: 0.02,
            hit_radius: 82.0,
            freeze: 0.2,
            ..attack("grab", KindName::Grab)
        };
        let mut boss = boss(Plane::TopDown, [grab]);
        phase(&mut boss).attack_cooldown = attack_cooldown;
        boss
    });
}

#[test]
fn an_attack_with_no_weight_or_no_room_or_no_occasion_is_never_picked() {
    let other = || attack("other", KindName::Melee);
    check(Rule::NeverPicked, [0.0, 0.1], |weight| {
        boss(Plane::TopDown, [swipe(), AttackSpec { weight, ..other() }])
    });
    check(Rule::NeverPicked, [40.0, 50.0], |reach| {
        boss(Plane::TopDown, [swipe(), AttackSpec { reach, ..other() }])
    });
    check(Rule::NeverPicked, [0.0, 60.0], |vertical_reach| {
        let mut boss = boss(
            Plane::Side,
            [attack("lob", KindName::Lob), AttackSpec { vertical_reach, ..other() }],
        );
        phase(&mut boss).relocation.hover_height = 100.0;
        boss
    });
    check(Rule::NeverPicked, [0.0, 9.0], |interval| {
        let mut boss = boss(Plane::TopDown, [swipe()]);
        boss.boss.spec.attacks.push(attack("slam", KindName::AoeBurst));
        let flight = &mut phase(&mut boss).relocation;
        (flight.kind, flight.relocate_interval, flight.landing_attack) =
            (RelocationKind::Flight, interval, Some(AttackIndex(1)));
        boss
    });
}

#[test]
fn a_phase_with_no_trigger_or_below_the_last_strike_is_unreachable() {
    for ratios in [[0.0, 0.5], [0.005, 0.01]] {
        let finding = check(Rule::UnreachablePhase, ratios, |enter_at_health_ratio| {
            let mut boss = boss(Plane::TopDown, [swipe()]);
            let second = PhaseSpec { enter_at_health_ratio, ..phase(&mut boss).clone() };
            boss.boss.spec.phases.push(Some(second));
            boss
        });
        assert!(finding.message.ends_with("Set `enter_at_health_ratio` of phases[1] to 0.5."));
    }
}

#[test]
fn a_finding_can_be_ignored_by_rule_or_by_subject() {
    let boss = boss(
        Plane::TopDown,
        [swipe(), AttackSpec { weight: 0.0, ..attack("taunt", KindName::Melee) }],
    );
    let count = |entry: &str| {
        report(&boss, &Options { ignore: [(entry.into(), String::new())].into(), ..audit_only() })
            .findings
            .len()
    };
    assert_eq!(
        ["never_picked", "never_picked:taunt", "never_picked:swipe", "whiffs"].map(count),
        [0, 0, 1, 1]
    );
}

#[test]
fn a_spot_that_only_a_rare_attack_reaches_is_not_safe() {
    let rare = AttackSpec { reach: 112.0, weight: 0.001, ..attack("rare", KindName::Melee) };
    let mut boss =
        boss(Plane::TopDown, [AttackSpec { reach: 112.0, hit_radius: 60.0, ..swipe() }, rare]);
    phase(&mut boss).move_speed = 0.0;
    let rules: Vec<_> = report(&boss, &audit_only()).findings.iter().map(|it| it.rule).collect();
    assert_eq!(rules, [Rule::Whiffs]);
}

fn burst(id: &str, windup_time: f64, recover_time: f64) -> AttackSpec {
    let burst = attack(id, KindName::AoeBurst);
    AttackSpec { hit_radius: 2000.0, windup_time, active_time: 0.02, recover_time, ..burst }
}

/// A boss whose one attack, `first`, leads to each of `links` within its distances.
fn combo(first: AttackSpec, links: Vec<(AttackSpec, [f64; 2])>) -> FightModel {
    let mut boss = boss(Plane::TopDown, [first]);
    for (next, [min_range, max_range]) in links {
        let (attack, condition) =
            (AttackIndex(boss.boss.spec.attacks.len()), FollowUpCondition::Always);
        boss.boss.spec.attacks[0].follow_ups.push(Some(FollowUp {
            attack,
            condition,
            only_if: "".into(),
            min_range,
            max_range,
        }));
        boss.boss.spec.attacks.push(next);
    }
    boss
}

#[test]
fn a_combo_whose_hits_come_faster_than_dodges_is_undodgeable() {
    // In the fair boss, the first dodge has to begin early for the second to be ready.
    let finding = check(Rule::Undodgeable, [0.28, 0.45], |windup| {
        combo(burst("one", 0.8, 0.0), vec![(burst("two", windup, 20.0), [0.0; 2])])
    });
    assert!(finding.message.contains("with its follow-ups") && finding.message.contains("of two"));
}

#[test]
fn blasts_from_the_air_that_come_faster_than_dodges_are_undodgeable() {
    check(Rule::Undodgeable, [5, 1], |air_attack_count| {
        let mut boss = boss(Plane::TopDown, [swipe()]);
        boss.boss.spec.attacks.push(burst("air", 0.3, 0.0));
        let flight = &mut phase(&mut boss).relocation;
        (flight.kind, flight.relocate_interval) = (RelocationKind::Flight, 3.0);
        (flight.air_attack, flight.air_attack_count) = (Some(AttackIndex(1)), air_attack_count);
        boss
    });
}

#[test]
fn a_follow_up_is_tried_only_where_it_can_begin() {
    let shot =
        AttackSpec { reach: 600.0, windup_time: 0.1, ..attack("shot", KindName::Projectile) };
    let findings = |links| {
        let found = report(&combo(swipe(), links), &audit_only()).findings.into_iter();
        found.map(|it| format!("{} {}", it.rule, it.subject)).collect::<Vec<_>>()
    };
    let other = |id| attack(id, KindName::Melee);
    assert_eq!(findings(vec![(shot.clone(), [300.0, 0.0])]), [""; 0]);
    assert_eq!(findings(vec![(shot, [0.0; 2])]), ["unreactable shot"]);
    assert_eq!(findings(vec![(other("a"), [0.0, 5.0])]), ["never_picked a"]);
    assert_eq!(findings(vec![(other("a"), [0.0; 2]), (other("b"), [0.0; 2])]), ["never_picked b"]);
}

#[test]
fn a_pass_is_tried_along_its_anchors_wherever_they_are() {
    for (plane, far) in [(Plane::Side, DVec3::X * -600.0), (Plane::TopDown, DVec3::Z * 600.0)] {
        check(Rule::Unreactable, [0.05, 0.6], |windup_time| {
            let mut pass =
                AttackSpec { reach: 400.0, windup_time, ..attack("pass", KindName::FlyPass) };
            pass.kind.anchors = vec!["a".into(), "b".into()];
            let mut boss = boss(plane, [swipe(), pass]);
            let anchors = [("a", far / 4.0), ("b", far)];
            boss.boss.anchors =
                anchors.map(|(name, position)| Anchor { name: name.into(), position }).into();
            boss
        });
    }
}

#[test]
fn a_boss_that_hovers_out_of_reach_has_no_punish_window() {
    check(Rule::NoPunishWindow, [400.0, 100.0], |height| {
        let mut boss =
            boss(Plane::Side, [AttackSpec { reach: 200.0, ..attack("lob", KindName::Lob) }]);
        phase(&mut boss).relocation.hover_height = height;
        boss
    });
}

#[test]
fn a_harmless_hit_does_not_spoil_a_safe_spot() {
    check(Rule::SafeSpot, [0.0, 1.0], |damage| {
        let far = AttackSpec { min_range: 200.0, reach: 400.0, ..attack("far", KindName::Lob) };
        let puff = AttackSpec { damage, reach: 120.0, ..attack("puff", KindName::AoeBurst) };
        let mut boss = boss(Plane::TopDown, [far, puff]);
        phase(&mut boss).move_speed = 0.0;
        boss
    });
}

#[test]
fn a_shift_attack_is_counted_and_hides_no_phase() {
    let mut boss = boss(Plane::TopDown, [swipe()]);
    boss.boss.spec.attacks.push(attack("ring", KindName::AoeBurst));
    let (enter_at_health_ratio, shift_attack) = (0.5, Some(AttackIndex(1)));
    let second = PhaseSpec { enter_at_health_ratio, shift_attack, ..phase(&mut boss).clone() };
    boss.boss.spec.phases.push(Some(second));
    let profile = Profile { health: 1e6, ..Profile::default() };
    let report = report(&boss, &Options { fights: 2, profile, ..Options::default() });
    assert_eq!(report.findings, []);
    assert_eq!(serde_json::json!(report)["stats"]["playtests"][0]["attacks"][1]["uses"], 1.0);
}

#[test]
fn no_fix_empties_a_range() {
    let narrow = AttackSpec { min_range: 96.0, reach: 99.2, hit_radius: 84.0, ..swipe() };
    let mut boss = boss(Plane::TopDown, [narrow, attack("other", KindName::Melee)]);
    let findings = report(&boss, &Options { pixels_per_unit: 32.0, ..audit_only() }).findings;
    assert_eq!(findings[0].rule, Rule::Whiffs);
    findings[0].changes.iter().for_each(|change| change.apply(&mut boss));
    assert!(
        !findings[0].changes.is_empty() && boss.boss.spec.attacks[0].reach > 96.0,
        "{}",
        findings[0].message
    );
}
