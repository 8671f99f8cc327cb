//! What is fair, unfair and not checked, and the fighters beside the boss.

use bosskit_core::math::Plane;
use bosskit_core::spec::*;
use bosskit_lab::{EncounterModel, FightModel, FighterModel, Report, Summoned, Verdict};
use glam::DVec3;
use serde_json::json;

use crate::{attack, audit_only, boss, effect, options, phase, report, swipe, timeline};

fn verdicts(report: &Report) -> Vec<(&str, Verdict)> {
    report.verdicts.iter().map(|it| (it.attack.as_str(), it.verdict)).collect()
}

fn quick() -> AttackSpec {
    AttackSpec { windup_time: 0.1, ..attack("quick", KindName::Melee) }
}

fn summoner(summoned: Summoned) -> FightModel {
    let summon = SummonSpec { scene: "imp".into(), ..SummonSpec::DEFAULT };
    let mut model = boss(
        Plane::TopDown,
        [timeline(400.0, [effect(0.5, 0.0, ActionSpec::Summon(summon))]), swipe()],
    );
    model.summons.insert("imp".into(), summoned);
    model
}

fn imp(attack: AttackSpec) -> FighterModel {
    let mut imp = boss(Plane::TopDown, [attack]).boss;
    imp.spec.label = "Imp".into();
    imp
}

#[test]
fn a_scripted_attack_is_not_checked_and_the_summary_says_so() {
    let mut model = boss(Plane::TopDown, [swipe(), attack("other", KindName::Melee)]);
    assert_eq!(report(&model, &audit_only()).summary, "no findings");
    model.boss.scripts.attack_hooks.push((AttackIndex(1), "_strike"));
    let report = report(&model, &audit_only());
    assert_eq!(verdicts(&report), [("swipe", Verdict::Fair), ("other", Verdict::NotChecked)]);
    assert_eq!((report.summary.as_str(), report.is_clean()), ("1 attack not checked", false));
}

#[test]
fn an_ignored_finding_keeps_its_verdict_and_its_reason() {
    let ignore = json!({"ignore": {"unreactable:quick": "It is a counter.", "whiffs:gone": ""}});
    let report = report(
        &boss(Plane::TopDown, [quick()]),
        &options(Plane::TopDown, json!({"fights": 0}), ignore),
    );
    assert_eq!(verdicts(&report), [("quick", Verdict::Unfair)]);
    assert_eq!((report.findings.len(), report.ignored[0].reason.as_str()), (0, "It is a counter."));
    assert!(report.problems.iter().any(|it| it.contains("\"whiffs:gone\"")));
}

#[test]
fn the_effects_of_a_phase_have_a_verdict() {
    let wide = StrikeSpec {
        shape: StrikeShape::Circle,
        radius: 900.0,
        rehit_interval: 0.1,
        ..StrikeSpec::DEFAULT
    };
    let mut model = boss(Plane::TopDown, [swipe()]);
    phase(&mut model).effects.push(effect(1.0, 2.0, ActionSpec::Strike(wide)));
    assert_eq!(
        verdicts(&report(&model, &audit_only()))[1],
        ("effects of phases[0]", Verdict::Unfair)
    );
}

#[test]
fn a_shot_of_a_phase_that_nothing_announces_is_unfair_however_late_it_comes() {
    let verdict = |(start, warn_time)| {
        let mut model = boss(Plane::TopDown, [swipe()]);
        let hazard = Some(HazardSpec { warn_time, ..HazardSpec::DEFAULT });
        let shot = EmitSpec { hazard, ..EmitSpec::DEFAULT };
        phase(&mut model).effects.push(effect(start, 0.0, ActionSpec::Emit(shot)));
        report(&model, &audit_only()).verdicts[1].verdict
    };
    let verdicts = [(5.0, 0.6), (5.0, 0.0), (15.0, 0.6)].map(verdict);
    assert_eq!(verdicts, [Verdict::Fair, Verdict::Unfair, Verdict::NotChecked]);
}

#[test]
fn an_effect_whose_condition_never_held_is_not_checked() {
    let verdict = |only_if: &str| {
        let mut strike = effect(0.6, 0.1, ActionSpec::Strike(StrikeSpec::DEFAULT));
        strike.iter_mut().for_each(|it| it.when.only_if = only_if.into());
        report(&boss(Plane::TopDown, [timeline(96.0, [strike])]), &audit_only()).verdicts[0].verdict
    };
    assert_eq!(
        ["distance < 70", "health < 0.5"].map(verdict),
        [Verdict::Fair, Verdict::NotChecked]
    );
}

#[test]
fn what_a_script_may_do_is_neither_passed_nor_a_finding() {
    let cued = timeline(96.0, [effect(0.5, 0.0, ActionSpec::Cue(CueSpec::DEFAULT))]);
    let mut model =
        boss(Plane::TopDown, [cued, AttackSpec { reach: 300.0, hit_radius: 96.0, ..quick() }]);
    model.boss.scripts.is_watched = true;
    model.boss.scripts.attack_hooks.push((AttackIndex(1), "_steer"));
    assert_eq!(report(&model, &audit_only()).summary, "2 attacks not checked");
}

#[test]
fn an_attack_that_is_picked_from_afar_is_also_tried_where_it_follows_another() {
    let shot = AttackSpec {
        min_range: 300.0,
        reach: 400.0,
        windup_time: 0.1,
        ..attack("shot", KindName::Projectile)
    };
    let verdict = |follow_ups| {
        let model = boss(Plane::TopDown, [AttackSpec { follow_ups, ..swipe() }, shot.clone()]);
        report(&model, &audit_only()).verdicts[1].verdict
    };
    let links = [vec![], vec![Some(FollowUp::to(AttackIndex(1)))]];
    assert_eq!(links.map(verdict), [Verdict::Fair, Verdict::Unfair]);
}

#[test]
fn a_summon_is_audited_and_hurts_the_bots() {
    let options = options(Plane::TopDown, json!({"fights": 3}), json!({}));
    let report = report(&summoner(Summoned::Fighter(Box::new(imp(quick())))), &options);
    assert_eq!(verdicts(&report)[2], ("Imp/quick", Verdict::Unfair));
    assert_eq!(json!(report)["stats"]["playtests"][0]["other_damage"][0]["source"], "Imp");
}

#[test]
fn an_attack_that_summons_an_unknown_scene_is_not_checked() {
    let verdict = |it| report(&summoner(it), &audit_only()).verdicts[0].verdict;
    assert_eq!(
        [Summoned::Decoration, Summoned::Unknown("Turret".into())].map(verdict),
        [Verdict::Fair, Verdict::NotChecked]
    );
}

#[test]
fn an_encounter_is_won_only_when_all_of_it_has_fallen() {
    let options =
        options(Plane::TopDown, json!({"fights": 3, "health": 1e6}), json!({"attack_damage": 4}));
    let seconds = |model: &FightModel| report(model, &options).stats.playtests[2].seconds.value;
    let mut model = boss(Plane::TopDown, [swipe()]);
    let alone = seconds(&model);
    let mut ally = FighterModel { start: DVec3::Z * 200.0, ..imp(swipe()) };
    ally.spec.traits.max_health *= 3.0;
    model.encounter = Some(EncounterModel { allies: vec![ally], ..EncounterModel::default() });
    assert!(seconds(&model) > 2.5 * alone, "{} against {alone}", seconds(&model));
}

#[test]
fn an_attack_among_many_is_judged_as_it_is_alone() {
    let mut opener = AttackSpec { reach: 110.0, ..attack("opener", KindName::Melee) };
    let combo = |opener: &AttackSpec, others: usize| {
        let fillers = (0..others).map(|it| attack(&format!("filler_{it}"), KindName::Melee));
        let mut model = boss(Plane::TopDown, fillers.chain([opener.clone()]));
        model.boss.spec.attacks.push(quick());
        let report = report(&model, &audit_only());
        let findings = Vec::from_iter(report.findings.iter().map(|it| it.message.clone()));
        (findings, report.stats.phases[0].attacks[others..].to_vec())
    };
    let [few, many] = [1, 24].map(|others| {
        opener.follow_ups = vec![Some(FollowUp::to(AttackIndex(others + 1)))];
        combo(&opener, others)
    });
    assert!(!few.0.is_empty());
    assert_eq!(few, many);
}

#[test]
fn each_finding_has_a_replay_that_shows_the_escape() {
    for plane in [Plane::TopDown, Plane::Side, Plane::ThreeD] {
        let idle = AttackSpec { weight: 0.0, ..swipe() };
        let findings = report(&boss(plane, [idle, quick()]), &audit_only()).findings;
        assert!(findings.len() == 2 && findings.iter().all(|it| it.replay.is_some()));
        let frames = json!(findings[1].replay)["frames"].as_array().unwrap().clone();
        assert!(frames.iter().any(|it| it["state"] == "dodging" && it["hits"] != ""));
    }
}

#[test]
fn an_effect_that_skips_the_windup_is_named_as_the_cause() {
    let blast = StrikeSpec { radius: 900.0, ..StrikeSpec::DEFAULT };
    let mut attack = timeline(96.0, [effect(0.0, 0.1, ActionSpec::Strike(blast))]);
    attack.windup_time = 0.6;
    let report = report(&boss(Plane::TopDown, [attack]), &audit_only());
    let message = &report.findings[0].message;
    assert!(message.ends_with("Set the `beat` of that effect to Active."), "{message}");
}
