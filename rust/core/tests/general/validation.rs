use bosskit_core::Definition;
use bosskit_core::compile::{check_target, misspellings};
use bosskit_core::fight::State;
use bosskit_core::math::Extent;
use bosskit_core::spec::{
    AttackIndex, AttackSpec, FollowUp, KindName, PhaseSpec, TargetFacts, TransitionFacts,
};

use crate::support::{BODY, Fighter, attack, of_kind, performing, phase_at};

#[track_caller]
fn assert_one_problem(fighter: &Fighter, start: &str) {
    assert_one(&fighter.problems(), start);
}

#[track_caller]
fn assert_one(problems: &[String], start: &str) {
    assert!(problems.len() == 1 && problems[0].starts_with(start), "{problems:#?}");
}

fn hero(layers: u32) -> TargetFacts {
    TargetFacts { name: "Hero".into(), extent: BODY, layers, solid: true }
}

fn problems_against(Fighter { spec, scene }: &Fighter, target: TargetFacts) -> Vec<String> {
    let (def, problems) = Definition::compile(spec, scene);
    check_target(&problems, spec, scene, &def, &target).iter().map(ToString::to_string).collect()
}

fn with_edge(auto: bool, immediate: bool, condition: &str) -> Fighter {
    let mut fighter = Fighter::three_phases().rig(&[]);
    fighter.scene.rig.as_mut().unwrap().transitions.push(TransitionFacts {
        from: "swipe_active".into(),
        to: "idle".into(),
        auto,
        immediate,
        condition: condition.into(),
        fades: false,
        has_expression: false,
    });
    fighter
}

#[test]
fn a_sound_fighter_has_no_problems() {
    let rigged = Fighter::three_phases().rig(&[]).hitbox(20.0, 80.0);
    assert_eq!(problems_against(&rigged, hero(1)), [""; 0]);
    for fighter in
        [Fighter::three_phases(), rigged, with_edge(true, false, ""), with_edge(true, true, "idle")]
    {
        assert_eq!(fighter.problems(), [""; 0]);
    }
}

#[test]
fn a_fighter_with_no_phases_stands_and_can_be_killed() {
    assert_one_problem(&Fighter::empty(), "Boss: `phases` holds no phase");
    let mut game = Fighter::empty().against(500.0);
    game.run(2.0).damage(40.0);
    assert_eq!((game.position.x, game.fight.state()), (0.0, State::Dead));
}

#[test]
fn empty_slots_are_skipped_and_keep_their_numbers() {
    let mut fighter = Fighter::three_phases();
    fighter.spec.phases.insert(0, None);
    assert_one_problem(&fighter, "Boss: `phases[0]` is empty");
    let mut game = fighter.against(50.0);
    game.run(0.1).damage(20.0);
    assert_eq!(game.run(2.0).phases_entered(), [1, 2]);

    let gap = Fighter::with([attack("a")]).edit_phase(0, |phase| phase.attacks.insert(0, None));
    assert_one_problem(&gap, "phase0: `attacks[0]` is empty");
    assert_eq!(gap.against(50.0).run(1.0).attacks, ["a"]);
}

#[test]
fn a_ratio_that_cannot_be_meant_never_fires() {
    for ratio in [1.0, 50.0, -1.0, f64::NAN] {
        let fighter = Fighter::with([attack("a")]).phase(phase_at(ratio), [attack("b")]);
        assert_one_problem(&fighter, &format!("phase1: `enter_at_health_ratio` is {ratio}, so"));
        let mut game = fighter.against(500.0);
        game.damage(39.0);
        assert_eq!(game.run(2.0).phases_entered(), [0]);
    }
}

#[test]
fn phases_must_be_ordered_and_distinct() {
    let unordered =
        Fighter::three_phases().edit_phase(2, |phase| phase.enter_at_health_ratio = 0.7);
    assert_one_problem(&unordered, "phase2: `enter_at_health_ratio` is 0.7, but an earlier");
    let twice = unordered.edit_phase(2, |phase| phase.same_as = Some(1));
    assert_one_problem(&twice, "Boss: `phases[1]` and `phases[2]` are the same resource");
}

#[test]
fn bad_numbers_fall_back_to_their_defaults() {
    let no_health = Fighter::three_phases().traits(|it| it.max_health = 0.0);
    assert_one_problem(&no_health, "Boss: `max_health` is 0, so 40 is used instead");
    let endless = Fighter::with([AttackSpec { windup_time: f64::INFINITY, ..attack("a") }]);
    assert_one_problem(&endless, "a: `windup_time` is inf, so 0.55 is used instead");
    let inverted = Fighter::with([AttackSpec { min_range: 200.0, ..attack("a") }]);
    assert_one_problem(&inverted, "a: `min_range` (200) is not below `reach` (96)");
}

#[test]
fn a_phase_needs_something_to_pick() {
    assert_one_problem(&Fighter::with([]), "phase0: `attacks` holds no attack");
    let weightless = Fighter::with([AttackSpec { weight: 0.0, ..attack("a") }]);
    assert_one_problem(&weightless, "phase0: every one of its `attacks` has `weight` 0");
    assert_eq!(weightless.traits(|it| it.auto_attack = false).problems(), [""; 0]);
}

#[test]
fn only_clips_that_would_be_shown_must_exist() {
    let misspelt = AttackSpec { animation_windup: "wnidup".into(), ..attack("a") };
    let fighter = Fighter::with([misspelt.clone()]).rig(&[]);
    assert_one_problem(&fighter, "a: `animation_windup` is \"wnidup\", which Rig does not have");

    let mut fighter = Fighter::three_phases().rig(&[]);
    let wave = fighter.add(misspelt);
    let fighter = fighter.edit_phase(1, |phase| phase.shift_attack = Some(wave));
    assert_eq!(
        fighter.edit_phase(0, |phase| phase.animation_shift = "x".into()).problems(),
        [""; 0]
    );
}

#[test]
fn reach_is_checked_against_what_can_be_known() {
    let long = AttackSpec { reach: 300.0, ..attack("a") };
    let mut fighter = Fighter::with([long.clone()]).hitbox(20.0, 80.0);
    assert_one_problem(&fighter, "a: `reach` is 300, but Hitbox ends 80 px in front");
    fighter.scene.hitboxes.get_mut("").unwrap().animated = true;
    assert_eq!(fighter.problems(), [""; 0]);
    let lunge = Fighter::with([AttackSpec { steered: true, ..long }]).hitbox(20.0, 80.0);
    assert_eq!(lunge.problems(), [""; 0]);

    assert_one_problem(
        &Fighter::with([attack("a")]).hitbox(-80.0, -20.0),
        "a: its hitbox Hitbox lies",
    );
    let stubby = Fighter::with([AttackSpec { reach: 15.0, ..attack("a") }]);
    assert_one(
        &problems_against(&stubby, hero(1)),
        "a: `reach` is 15, but the fighter bumps into Hero 20 px away",
    );
}

#[test]
fn a_mask_must_include_the_target() {
    let mut fighter = Fighter::three_phases().hitbox(20.0, 80.0);
    assert_one(
        &problems_against(&fighter, hero(0b10)),
        "Hitbox: `collision_mask` has none of the collision layers of Hero",
    );
    fighter.scene.hit_mask = 0b100;
    assert_one(&problems_against(&fighter, hero(0b10)), "Boss: `hit_mask` has none");
    assert_one(&problems_against(&fighter, hero(0)), "Boss: its target Hero has no body");
}

#[test]
fn transitions_that_misbehave_silently_are_named() {
    let start = "Rig: the transition from \"swipe_active\" to \"idle\"";
    for condition in ["", "active"] {
        assert_one_problem(
            &with_edge(true, true, condition),
            &format!("{start} is Auto and Immediate"),
        );
    }
    assert_one_problem(&with_edge(false, true, "tired"), &format!("{start} has the condition"));
}

#[test]
fn a_fighter_past_the_limits_is_cut_down_to_them() {
    let crowded = Fighter::with((0..1030).map(|number| attack(&number.to_string())));
    assert_one_problem(&crowded, "Boss: it has 1030 attacks, and only the first 1024 are used");
    assert_eq!(crowded.against(50.0).run(2.0).hits.len(), 1);

    let scripted = PhaseSpec { enter_at_health_ratio: 0.0, ..PhaseSpec::DEFAULT };
    let long = (0..300).fold(Fighter::empty(), |it, _| it.phase(scripted.clone(), [attack("a")]));
    assert_one_problem(&long, "Boss: it has 300 phases, and only the first 256 are used");
    assert_eq!(long.compile().phases().len(), 256);
}

#[test]
fn a_combo_that_loops_is_named_and_one_that_only_rejoins_is_not() {
    let leading_to = |id, next: &[usize]| {
        let link = |next: &usize| Some(FollowUp::to(AttackIndex(*next)));
        AttackSpec { follow_ups: next.iter().map(link).collect(), ..attack(id) }
    };
    let with_last = |next| {
        Fighter::with([leading_to("a", &[1, 2]), leading_to("b", &[2]), leading_to("c", next)])
    };
    assert_eq!(with_last(&[]).problems(), [""; 0]);
    assert_one_problem(&with_last(&[1]), "c: `follow_ups` leads back to \"b\"");
}

#[test]
fn a_number_past_its_limit_is_refused() {
    let wide = Fighter::with([attack("a")]).traits(|it| it.spacing = 1e30);
    assert_one_problem(
        &wide,
        "Boss: `spacing` is 1e30, so 0 is used instead. Set it to at most 1000.",
    );

    let hail = of_kind(KindName::Projectile, |it| it.split = u32::MAX);
    assert_one_problem(&Fighter::with([hail.clone()]), "it: `split` is 4294967295, so 1 is used");
    assert_eq!(performing(hail, 900.0).run(0.6).fight.hazard_count(), 1);
}

#[test]
fn a_large_target_clears_the_warning_about_reach_and_no_other() {
    let long = AttackSpec { reach: 300.0, cooldown: -1.0, ..attack("a") };
    let fighter = Fighter::with([long]).hitbox(20.0, 80.0);
    assert_eq!(fighter.problems().len(), 2);
    let giant = TargetFacts { extent: Extent { radius: 250.0, ..BODY }, ..hero(1) };
    assert_one(&problems_against(&fighter, giant), "a: `cooldown` is -1");
    assert_eq!(problems_against(&fighter, hero(1)), fighter.problems());
}

#[test]
fn checking_a_target_repeats_no_problem() {
    let backwards = Fighter::with([attack("a")]).hitbox(-80.0, -20.0);
    assert_one(&problems_against(&backwards, hero(1)), "a: its hitbox Hitbox lies");
}

#[test]
fn a_short_reach_is_fine_against_a_target_that_the_fighter_can_walk_into() {
    let stubby = Fighter::with([AttackSpec { reach: 15.0, ..attack("a") }]);
    assert_eq!(problems_against(&stubby, TargetFacts { solid: false, ..hero(1) }), [""; 0]);
}

#[test]
fn a_group_may_be_misspelt_by_its_case_or_its_number() {
    let names: Vec<_> = misspellings("player").collect();
    assert_eq!(names, ["Player", "PLAYER", "Players", "PLAYERS", "players"]);
    assert!(misspellings("Players").any(|name| name == "player"));
}
