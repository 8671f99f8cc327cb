//! Walls, platforms, pits and solid bodies.

use bosskit_core::math::{Bounds, Hull, Plane};
use bosskit_core::spec::{AttackSpec, KindName};
use bosskit_lab::{
    Action, Collider, FightModel, Intent, Level, RoundedBox, Rule, Sim, Solid, Stage, Verdict,
};
use glam::DVec3;
use serde_json::json;

use crate::{attack, boss, options, report};

/// A wall between two corners, each as x and y. In 3D it is 400 px deep.
fn block(from: [f64; 2], to: [f64; 2]) -> Collider {
    let core =
        Bounds::between(DVec3::new(from[0], from[1], -200.0), DVec3::new(to[0], to[1], 200.0));
    Collider::wall(Solid::Box(RoundedBox { core, radius: 0.0 }))
}

fn floor() -> Collider {
    block([-3000.0, -50.0], [3000.0, 0.0])
}

fn within(mut model: FightModel, colliders: impl IntoIterator<Item = Collider>) -> FightModel {
    model.level = Level::new(colliders, model.boss.scene.plane);
    model
}

/// The player after two seconds of going `way` from 300 px to the right of an idle boss. It begins with `action`.
fn run(plane: Plane, level: Vec<Collider>, way: DVec3, action: Action) -> bosskit_lab::Player {
    let mut model = within(boss(plane, []), level);
    model.boss.spec.traits.speed_multiplier = 0.0;
    let stage = Stage::new(model);
    let profile = options(plane, json!({"profile": "platformer"}), json!({})).profile;
    let mut sim = Sim::new(&stage, profile.against(stage.definition()), 1);
    for tick in 0..120 {
        sim.step_fighters();
        sim.step_player(Intent { way, action: if tick == 0 { action } else { Action::Run } });
    }
    sim.room.player
}

#[track_caller]
fn assert_at(player: bosskit_lab::Player, x: f64, y: f64) {
    assert!(player.feet.abs_diff_eq(DVec3::new(x, y, 0.0), 0.5), "it is at {}", player.feet);
}

#[test]
fn a_wall_and_the_bosss_body_stop_the_player() {
    for plane in [Plane::Side, Plane::ThreeD] {
        let level = || vec![floor(), block([400.0, 0.0], [401.0, 300.0])];
        assert_at(run(plane, level(), DVec3::X, Action::Dodge), 386.0, 0.0);
        assert_at(run(plane, level(), DVec3::NEG_X, Action::Run), 44.0, 0.0);
    }
}

#[test]
fn a_jump_passes_a_one_way_platform_and_not_a_ceiling() {
    let shelf =
        |is_one_way| vec![floor(), Collider { is_one_way, ..block([200.0, 80.0], [400.0, 90.0]) }];
    assert_at(run(Plane::Side, shelf(true), DVec3::ZERO, Action::Jump), 300.0, 90.0);
    assert_at(run(Plane::Side, shelf(false), DVec3::ZERO, Action::Jump), 300.0, 0.0);
}

#[test]
fn a_gentle_slope_is_climbed_and_a_steep_one_is_a_wall() {
    let height_after = |rise: f64| {
        let corners =
            [[400.0, 0.0], [1000.0, 0.0], [1000.0, rise]].map(|[x, y]| DVec3::new(x, y, 0.0));
        let slope = Collider::wall(Solid::Hull(Hull {
            points: corners.into_iter().collect(),
            radius: 0.0,
        }));
        run(Plane::Side, vec![floor(), slope], DVec3::X, Action::Run).feet.y
    };
    assert!(height_after(300.0) > 100.0 && height_after(1200.0) < 1.0);
}

#[test]
fn a_fall_into_a_pit_costs_a_hit() {
    let player =
        run(Plane::Side, vec![block([-400.0, -50.0], [500.0, 0.0])], DVec3::X, Action::Run);
    assert_eq!(player.health, player.profile.health * 0.8);
}

#[test]
fn a_blast_that_can_be_outrun_in_the_open_is_unfair_between_walls() {
    let blast = AttackSpec {
        hit_radius: 200.0,
        windup_time: 1.2,
        recover_time: 3.0,
        ..attack("blast", KindName::AoeBurst)
    };
    let verdict = |half_width: f64| {
        let walls = [-1.0, 1.0].map(|side| block([side * half_width, 0.0], [side * 900.0, 400.0]));
        let model = within(boss(Plane::Side, [blast.clone()]), walls.into_iter().chain([floor()]));
        let options =
            options(Plane::Side, json!({"fights": 0}), json!({"dodge_time": 0, "jump_height": 0}));
        report(&model, &options).verdicts[0].verdict
    };
    assert_eq!([400.0, 180.0].map(verdict), [Verdict::Fair, Verdict::Unfair]);
}

#[test]
fn no_escape_leads_through_a_solid_body() {
    // Only the boss's back is safe from this swing.
    let swing =
        AttackSpec { windup_time: 1.2, hit_radius: 2000.0, ..attack("swing", KindName::Melee) };
    let verdict = |is_solid: bool| {
        let mut model = boss(Plane::Side, [swing.clone()]);
        (model.boss.collision.stops_player, model.boss.collision.is_stopped_by_player) =
            (is_solid, is_solid);
        let options =
            options(Plane::Side, json!({"fights": 0}), json!({"dodge_time": 0, "jump_height": 0}));
        report(&model, &options).verdicts[0].verdict
    };
    assert_eq!([false, true].map(verdict), [Verdict::Fair, Verdict::Unfair]);
}

#[test]
fn a_place_behind_a_wall_is_no_safe_spot() {
    let has_a_safe_spot = |walls: Vec<Collider>| {
        let swing = AttackSpec { reach: 200.0, hit_radius: 200.0, ..crate::swipe() };
        let mut model = within(boss(Plane::TopDown, [swing]), walls);
        model.boss.spec.traits.speed_multiplier = 0.0;
        let options = options(Plane::TopDown, json!({"profile": "shooter"}), json!({"fights": 0}));
        report(&model, &options).findings.iter().any(|it| it.rule == Rule::SafeSpot)
    };
    let walls = [-170.0, 150.0].map(|x| block([x, -50.0], [x + 20.0, 50.0]));
    assert_eq!([vec![], walls.to_vec()].map(has_a_safe_spot), [true, false]);
}

#[test]
fn a_player_who_collides_with_nothing_stands_on_the_floor_of_the_boss() {
    for level in [vec![], vec![floor()]] {
        let mut model = within(boss(Plane::Side, [crate::swipe()]), level);
        let usual = report(&model, &crate::audit_only());
        model.player_mask = 0;
        let report = report(&model, &crate::audit_only());
        assert_eq!((report.verdicts[0].verdict, report.findings), (Verdict::Fair, usual.findings));
    }
}
