//! What the player can do: jump, block, parry and shoot.

use bosskit_core::math::Plane;
use bosskit_core::spec::*;
use bosskit_lab::{Action, FightModel, Intent, Profile, Sim, Stage, Verdict};
use serde_json::{Value, json};

use crate::{attack, boss, effect, options, report, swipe, timeline};

fn verdict(boss: &FightModel, player: Value) -> Verdict {
    // An ignored finding keeps its verdict, and spares the search for a fix.
    let usual = json!({"fights": 0, "dodge_time": 0, "ignore": ["unreactable", "undodgeable"]});
    let options = options(boss.boss.scene.plane, usual, player);
    report(boss, &options).verdicts[0].verdict
}

/// A wave that runs along the floor, faster than the player and without end.
fn wave(plane: Plane, radius: f64) -> FightModel {
    let hazard = HazardSpec { on_floor: true, radius, life: 1.5, ..HazardSpec::DEFAULT };
    let emit = EmitSpec { hazard: Some(hazard), ..EmitSpec::DEFAULT };
    boss(plane, [timeline(300.0, [effect(0.6, 0.0, ActionSpec::Emit(emit))])])
}

#[test]
fn a_low_wave_is_fair_only_to_a_player_who_jumps_higher() {
    let heights = [json!({}), json!({"jump_height": 12}), json!({"jump_height": 0})];
    let verdicts = heights.map(|it| verdict(&wave(Plane::Side, 16.0), it));
    assert_eq!(verdicts, [Verdict::Fair, Verdict::Unfair, Verdict::Unfair]);
}

#[test]
fn a_jump_is_as_high_as_the_profile_says() {
    for plane in [Plane::Side, Plane::ThreeD] {
        let stage = Stage::new(boss(plane, []));
        let profile = Profile { jump_height: 90.0, ..Profile::default() };
        let mut sim = Sim::new(&stage, profile.against(stage.definition()), 1);
        let floor = sim.room.player.feet.y;
        let heights = Vec::from_iter((0..60).map(|tick| {
            let action = if tick == 0 { Action::Jump } else { Action::Run };
            sim.step_player(Intent { action, ..Intent::default() });
            sim.room.player.feet.y - floor
        }));
        let top = heights.iter().copied().fold(0.0, f64::max);
        assert!((top - 90.0).abs() < 0.1 && heights[59].abs() < 0.1, "{heights:?}");
    }
}

#[test]
fn a_block_or_a_parry_answers_a_blast_unless_that_is_unblockable() {
    let blast = |tags: &[&str]| {
        let hit =
            HitSpec { tags: tags.iter().map(|it| (*it).into()).collect(), ..HitSpec::DEFAULT };
        let wide =
            StrikeSpec { shape: StrikeShape::Circle, radius: 900.0, hit, ..StrikeSpec::DEFAULT };
        boss(Plane::TopDown, [timeline(96.0, [effect(0.6, 0.1, ActionSpec::Strike(wide))])])
    };
    assert_eq!(verdict(&blast(&[]), json!({})), Verdict::Unfair);
    for player in [json!({"can_block": true}), json!({"parry_time": 0.15})] {
        assert_eq!(verdict(&blast(&[]), player.clone()), Verdict::Fair);
        assert_eq!(verdict(&blast(&["unblockable"]), player), Verdict::Unfair);
    }
}

#[test]
fn no_block_stops_a_grab() {
    let grab =
        AttackSpec { hit_radius: 900.0, hit_half_angle: 180.0, ..attack("grab", KindName::Grab) };
    assert_eq!(verdict(&boss(Plane::TopDown, [grab]), json!({"can_block": true})), Verdict::Unfair);
}

#[test]
fn a_shot_takes_its_time_to_arrive() {
    let mut model = boss(Plane::TopDown, [swipe()]);
    model.boss.spec.traits.speed_multiplier = 0.0;
    let stage = Stage::new(model);
    let profile =
        options(Plane::TopDown, json!({"profile": "shooter"}), json!({"shot_speed": 270})).profile;
    let mut sim = Sim::new(&stage, profile.against(stage.definition()), 1);
    let health = sim.boss().fight.health();
    let hit = (0..120).position(|_| {
        sim.step_fighters();
        sim.step_player(Intent { action: Action::Attack, ..Intent::default() });
        sim.boss().fight.health() < health
    });
    // It leaves half-way through the attack, and has 270 px to the boss's body.
    assert!(hit.is_some_and(|it| (65..70).contains(&it)), "{hit:?}");
}

#[test]
fn the_view_picks_a_profile_and_any_number_overrides_it() {
    let jump = |plane, given| options(plane, given, json!({})).profile.jump_height;
    assert_eq!(
        [Plane::Side, Plane::TopDown, Plane::ThreeD].map(|it| jump(it, json!({}))),
        [112.0, 0.0, 40.0]
    );
    assert_eq!(jump(Plane::ThreeD, json!({"profile": "platformer"})), 112.0);
    assert_eq!(jump(Plane::Side, json!({"jump_height": 5, "profile": "platformer"})), 5.0);
}
