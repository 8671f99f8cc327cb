use bosskit_core::damage::Outcome;
use bosskit_core::fight::State;
use bosskit_core::spec::{
    AttackIndex, AttackSpec, FollowUp, FollowUpCondition, KindName, PhaseSpec, RhythmSpec,
};
use glam::DVec3;

use crate::PLANE;
use crate::support::{Fighter, Game, attack, of_kind, performing, phase_at};

fn with_rhythm(edit: impl FnOnce(&mut RhythmSpec)) -> Fighter {
    Fighter::with([attack("a")]).edit_phase(0, |phase| edit(&mut phase.rhythm))
}

fn ticks_in(game: &mut Game, state: State) -> usize {
    game.until(state);
    (1..).find(|_| game.run(1.0 / 60.0).fight.state() != state).unwrap()
}

#[test]
fn the_intro_plays_once_when_the_fight_begins() {
    let mut fighter =
        Fighter::with([attack("a")]).rig(&[("roar", 1.5)]).traits(|it| it.aggro_radius = 100.0);
    fighter.spec.animation_intro = "roar".into();
    let mut game = fighter.against(500.0);
    assert_eq!(game.run(2.0).fight.state(), State::Idle);
    game.player = Some(DVec3::X * 50.0);
    assert_eq!(ticks_in(&mut game, State::Intro), 90);
    assert_eq!(game.run(5.0).attacks.len(), 3);
}

#[test]
fn it_disengages_on_a_curve_at_six_tenths_of_its_speed() {
    let mut game =
        with_rhythm(|it| (it.disengage_time_min, it.disengage_time_max) = (2.5, 4.0)).against(50.0);
    let mut lengths = Vec::new();
    for _ in 0..20 {
        game.until(State::Disengage);
        let (start, heading, distance) =
            (game.position, game.run(0.1).fight.facing(), game.distance());
        assert!((game.position.distance(start) - 5.4).abs() < 0.01);
        assert!(game.run(1.0).distance() > distance + 10.0);
        // From the side there is no room for a curve.
        assert_eq!(game.fight.facing() != heading, PLANE.has_depth());
        lengths.push(66 + ticks_in(&mut game, State::Disengage));
    }
    assert!(
        lengths.iter().all(|it| (149..=240).contains(it)) && lengths[0] != lengths[1],
        "{lengths:?}"
    );
}

#[test]
fn a_rooted_one_rests_in_place_and_an_enrage_shortens_that() {
    let enrage = PhaseSpec { overlay: true, cooldown_multiplier: 0.5, ..phase_at(0.5) };
    let fighter = with_rhythm(|it| it.disengage_time_min = 3.0).phase(enrage, []);
    let mut game = fighter.edit_phase(0, |phase| phase.move_speed = 0.0).against(50.0);
    assert_eq!(ticks_in(&mut game, State::Disengage), 180);
    game.damage(20.0);
    assert_eq!((ticks_in(&mut game, State::Disengage), game.position), (90, DVec3::ZERO));
}

#[test]
fn a_slow_turner_has_to_face_its_target_before_it_attacks() {
    let fighter =
        with_rhythm(|it| it.turn_speed = 80.0).edit_phase(0, |phase| phase.attack_cooldown = 0.0);
    let ticks = fighter.against(-50.0).until(State::Windup);
    assert!((120..=122).contains(&ticks), "{ticks}");
}

#[test]
fn fatigue_opens_a_punish_window_with_three_clips_and_double_damage() {
    let fighter = with_rhythm(|it| {
        (it.fatigue_attacks, it.punish_time) = (3, 2.0);
        (it.animation_punish_start, it.animation_punish_end) = ("fall".into(), "rise".into());
    });
    let mut game = fighter.rig(&[("fall", 0.5), ("punish", 0.8), ("rise", 0.25)]).against(50.0);
    game.until(State::Punish);
    game.damage(3.0);
    assert_eq!((game.attacks.len(), game.fight.health()), (3, 34.0));
    let shown = [0.25, 1.25, 1.1].map(|time| {
        let shown = game.run(time).fight.pose().clip.unwrap();
        format!("{} {:.2}", shown.clip, shown.progress.unwrap())
    });
    assert_eq!(shown, ["fall 0.50", "punish 0.25", "rise 0.40"]);
    assert_eq!(game.until(State::Idle), 9);
    game.until(State::Punish);
    assert_eq!(game.attacks.len(), 6);
}

#[test]
fn break_damage_adds_up_cuts_an_attack_and_does_not_count_in_the_window() {
    let mut game =
        with_rhythm(|it| it.break_damage = 10.0).traits(|it| it.max_health = 100.0).against(50.0);
    game.damage(6.0);
    game.run(10.0).until(State::Windup);
    game.damage(4.0);
    game.damage(15.0);
    assert_eq!(ticks_in(&mut game, State::Punish), 180);
    game.damage(9.0);
    assert_eq!((game.fight.state(), game.fight.health()), (State::Idle, 51.0));
}

#[test]
fn a_vulnerable_recovery_multiplies_damage() {
    let mut game = performing(AttackSpec { recover_vulnerability: 3.0, ..attack("a") }, 50.0);
    game.damage(1.0);
    game.until(State::Recover);
    game.damage(1.0);
    assert_eq!(game.fight.health(), 36.0);
}

#[test]
fn a_parry_staggers_it() {
    let mut game = performing(attack("a"), 50.0);
    game.outcome = Outcome::Parried;
    assert_eq!(ticks_in(&mut game, State::Stagger), 60);
}

fn branch(attack: usize, condition: FollowUpCondition, min_range: f64) -> Option<FollowUp> {
    Some(FollowUp { condition, min_range, ..FollowUp::to(AttackIndex(attack)) })
}

#[test]
fn a_combo_branches_on_the_hit_and_the_distance_with_no_pause() {
    use FollowUpCondition::{Hit, Missed};
    let opener = AttackSpec {
        follow_ups: vec![branch(1, Hit, 0.0), branch(2, Missed, 200.0)],
        ..attack("a")
    };
    let fighter = Fighter::with([opener, attack("finisher"), attack("chaser")]).standing();
    for (distance, expected) in
        [(50.0, &["a", "finisher"][..]), (300.0, &["a", "chaser"]), (150.0, &["a"])]
    {
        let mut game = fighter.against(distance);
        game.request("a");
        assert_eq!(game.run(1.14).attacks, expected);
    }
}

#[test]
fn a_combo_that_leads_back_to_itself_ends() {
    let follow_ups = vec![branch(0, FollowUpCondition::Always, 0.0)];
    assert_eq!(
        performing(AttackSpec { follow_ups, ..attack("a") }, 50.0).run(60.0).attacks.len(),
        16
    );
}

#[test]
fn a_request_does_not_spin_a_slow_turner_round() {
    let mut game = with_rhythm(|it| it.turn_speed = 20.0).against(-50.0);
    game.request("a");
    assert!(game.fight.facing().x > 0.9);
}

#[test]
fn attacks_that_share_an_id_keep_their_own_follow_ups() {
    let leading_to = |next| vec![branch(next, FollowUpCondition::Always, 0.0)];
    let near = AttackSpec { follow_ups: leading_to(2), reach: 60.0, ..attack("a") };
    let far =
        AttackSpec { follow_ups: leading_to(3), min_range: 100.0, reach: 200.0, ..attack("a") };
    let mut fighter = Fighter::with([near, far]).edit_phase(0, |it| it.move_speed = 0.0);
    for id in ["after_near", "after_far"] {
        fighter.add(attack(id));
    }
    assert_eq!(fighter.against(150.0).run(2.5).attacks, ["a", "after_far"]);
}

#[test]
fn a_combo_after_a_stagger_runs_its_full_length() {
    let follow_ups = vec![branch(0, FollowUpCondition::Always, 0.0)];
    let fighter = Fighter::with([AttackSpec { follow_ups, ..attack("a") }]).standing();
    let mut game = fighter.traits(|it| it.stagger_time = 0.4).against(50.0);
    game.request("a");
    game.run(11.4).damage(1.0);
    assert_eq!((game.fight.state(), game.attacks.len()), (State::Stagger, 11));
    game.request("a");
    assert_eq!(game.run(60.0).attacks.len(), 11 + 16);
}

#[test]
fn only_a_casts_own_hazards_earn_its_follow_up() {
    let lob = of_kind(KindName::Lob, |it| it.flight_time = 3.0);
    let follow_ups = vec![branch(1, FollowUpCondition::Hit, 0.0)];
    for (recover_time, second) in [(1.0, "it"), (3.0, "reward")] {
        let lob = AttackSpec { follow_ups: follow_ups.clone(), recover_time, ..lob.clone() };
        let mut fighter = Fighter::with([lob]).edit_phase(0, |it| it.attack_cooldown = 0.0);
        fighter.add(attack("reward"));
        let mut game = fighter.against(200.0);
        assert!(!game.run(5.0).hits.is_empty());
        assert_eq!(game.attacks.last().unwrap(), second);
    }
}

#[test]
fn it_cannot_be_hurt_in_its_intro_unless_it_is_meant_to() {
    for (is_vulnerable, health) in [(false, 39.0), (true, 38.0)] {
        let fighter = with_rhythm(|_| ())
            .traits(|it| (it.intro_time, it.intro_vulnerable) = (1.0, is_vulnerable));
        let mut game = fighter.against(50.0);
        game.run(0.5).damage(1.0);
        game.run(0.6).damage(1.0);
        assert_eq!(game.fight.health(), health);
    }
}
