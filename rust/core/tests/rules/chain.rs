use bosskit_core::fight::State;
use bosskit_core::spec::{AttackSpec, ClipFacts, KindName, Timing};

use crate::support::{Fighter, Game, of_kind};

fn chained(kind: KindName, chain: &[&str]) -> Fighter {
    let chain = chain.iter().copied().map(Into::into).collect();
    let attack =
        AttackSpec { timing: Timing::Chain, chain, chain_loops: 3, ..of_kind(kind, |_| ()) };
    let clips = [("dragon_st", 0.5), ("dragon_lp", 0.25), ("claw2go", 9.0), ("dragon_go", 1.0)];
    Fighter::with([attack]).rig(&clips).standing()
}

fn begun(fighter: &Fighter) -> Game {
    let mut game = fighter.against(5000.0);
    game.request("it");
    game
}

#[test]
fn the_window_is_a_share_of_the_last_clip_after_every_loop() {
    let mut game = begun(&chained(KindName::Melee, &["st", "lp", "go"]));
    assert_eq!([State::Active, State::Recover, State::Idle].map(|it| game.until(it)), [96, 15, 24]);
}

#[test]
fn its_clips_play_in_turn_and_a_loop_starts_over() {
    let mut game = begun(&chained(KindName::Melee, &["st", "lp", "go"]));
    let shown = [0.25, 0.45, 0.1, 1.0].map(|time| {
        let shown = game.run(time).fight.pose().clip.unwrap();
        format!("{} {:.2}", shown.clip, shown.progress.unwrap())
    });
    assert_eq!(shown, ["dragon_st 0.50", "dragon_lp 0.80", "dragon_lp 0.20", "dragon_go 0.55"]);
}

#[test]
fn an_exact_name_comes_before_a_suffix_and_an_unknown_one_lasts_the_fallback() {
    let mut fighter = chained(KindName::Melee, &["nope", "go"]);
    let clips = &mut fighter.scene.rig.as_mut().unwrap().clips;
    clips.push(ClipFacts { path: "go".into(), length: Some(2.0), looping: false });
    assert_eq!(begun(&fighter).until(State::Idle), 168);
    assert!(fighter.problems()[0].contains("`chain` is \"nope\""));
}

#[test]
fn a_projectile_fires_at_the_end_of_each_loop() {
    let mut game = begun(&chained(KindName::Projectile, &["st", "lp", "go"]));
    assert_eq!(
        [0.73, 0.02, 0.25, 0.25, 1.0].map(|it| game.run(it).fight.hazard_count()),
        [0, 1, 2, 3, 3]
    );
}

#[test]
fn an_empty_chain_and_a_backward_window_are_named() {
    assert!(chained(KindName::Melee, &[]).problems()[0].contains("`chain` is empty"));
    let mut fighter = chained(KindName::Melee, &["go"]);
    fighter.spec.attacks[0].window_start = 0.9;
    assert!(fighter.problems()[0].contains("`window_start` is 0.9 and `window_end` is 0.6"));
}

#[test]
fn a_word_that_happens_to_end_in_lp_is_no_loop() {
    for (clip, passes) in [("swinglp", 3.0), ("breathelp", 3.0), ("gulp", 1.0), ("drake_yelp", 1.0)]
    {
        let game = begun(&chained(KindName::Melee, &[clip, "go"]));
        let windup = game.fight.beat_times().unwrap()[0];
        assert!((windup - 0.35 - 0.8 * passes).abs() < 1e-9, "{clip}: {windup}");
    }
}
