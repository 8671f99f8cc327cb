//! The bots, the report and the options.

use bosskit_core::math::Plane;
use bosskit_core::spec::AttackSpec;
use bosskit_lab::{Bot, Intent, Options, Profile, Progress, Sim, Skill, Stage, examine, to_html};
use serde_json::{Value, json};

use crate::{boss, our_bosses, report, swipe};

fn options(given: Value) -> Result<Options, String> {
    Options::from_json(given.as_object().unwrap().clone(), Plane::TopDown)
        .map_err(|why| why.to_string())
}

#[test]
fn the_same_seed_gives_the_same_report_on_any_number_of_threads() {
    let moth = &our_bosses(Plane::TopDown)[5];
    let [one, five, other] = [(1, 1), (5, 1), (5, 2)].map(|(threads, seed)| {
        report(moth, &Options { threads, seed, fights: 12, ..Options::default() })
    });
    assert_eq!(one, five);
    assert_ne!(one.stats.playtests, other.stats.playtests);
}

#[test]
fn more_skill_wins_more_and_the_figures_add_up() {
    for plane in [Plane::TopDown, Plane::Side] {
        let (progress, options) = (
            Progress::default(),
            options(json!({"fights": 60, "health": 3, "attack_damage": 0.7})).unwrap(),
        );
        let report = json!(examine(&boss(plane, [swipe()]), &options, &progress).unwrap());
        let number = |skill: usize, at: &str| {
            report["stats"]["playtests"][skill].pointer(at).unwrap().as_f64().unwrap()
        };
        let [novice, regular, expert] = [0, 1, 2].map(|skill| number(skill, "/win_rate/value"));
        assert!(
            novice < regular && regular < expert && expert > 0.9,
            "{novice} {regular} {expert}"
        );
        assert!(number(1, "/win_rate/low") < regular && regular < number(1, "/win_rate/high"));
        assert!((number(1, "/phases/0/seconds") - number(1, "/seconds/value")).abs() < 1e-9);
        assert!(number(0, "/attacks/0/damage") >= 3.0 * (1.0 - novice));
        assert_eq!(progress.get().0, progress.get().1);
    }
}

#[test]
fn a_bot_does_the_same_whatever_happens_until_its_reaction_time_has_passed() {
    let stage = Stage::new(boss(Plane::TopDown, [swipe()]));
    let profile = Profile::default().against(stage.definition());
    let moves = |attacks: bool| {
        let mut sim = Sim::new(&stage, profile, 1);
        sim.room.player.feet.x = 80.0;
        let mut bot = Bot::new(Skill::Expert, &profile, 1);
        let turn = |tick| {
            if attacks && tick == 30 {
                let seen = sim.observe();
                sim.fighters[0].fight.request_attack("swipe", Some(&seen)).unwrap();
            }
            sim.step_fighters();
            bot.play(&sim.opponents(), &sim.room.player, &stage)
        };
        (0..53).map(turn).collect::<Vec<Intent>>()
    };
    let first_difference =
        moves(false).iter().zip(moves(true)).position(|(calm, alarmed)| *calm != alarmed);
    assert_eq!(first_difference, Some(30 + 15));
}

#[test]
fn names_stay_text_in_the_page() {
    let name = "</table><script>alert(`x`)</script>\" onload=\"{{ 1 }}";
    let mut boss =
        boss(Plane::TopDown, [AttackSpec { id: name.into(), windup_time: 0.1, ..swipe() }]);
    boss.boss.spec.label = name.into();
    crate::phase(&mut boss).display_name = name.into();
    let page = to_html(&[report(&boss, &Options { fights: 3, ..Options::default() })]).unwrap();
    assert!(
        page.matches("<script").count() == 1
            && !page.contains("\" onload")
            && !page.contains("src=")
    );
    assert!(page.matches("&lt;script&gt;").count() >= 10 && page.contains("{{ 1 }}"));
    assert!(to_html(&[json!({"boss": "half a report"})]).is_err());
}

#[test]
fn a_bad_option_is_refused_by_name() {
    for (given, start) in [
        (json!({"sped": 1}), "there is no option \"sped\". The options are: speed, radius"),
        (json!({"speed": 0}), "`speed` is 0. Set it to a number from 0.01"),
        (json!({"reaction_time": 250}), "`reaction_time` is 250. Set it to a number from 0 to 10"),
        (json!({"fights": 1.5}), "`fights` is 1.5. Set it to a whole number"),
        (json!({"ignore": ["wiffs"]}), "`ignore` is [\"wiffs\"]. Set it to a list"),
    ] {
        assert!(options(given).unwrap_err().starts_with(start));
    }
    assert_eq!(
        options(json!({"fights": 5.0, "speed": 9})).map(|it| (it.fights, it.profile.speed)),
        Ok((5, 9.0))
    );
}
