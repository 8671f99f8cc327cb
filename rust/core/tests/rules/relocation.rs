use bosskit_core::fight::{Event, State, Taken};
use bosskit_core::mark::MarkKind;
use bosskit_core::math::{Bounds, Span};
use bosskit_core::spec::RelocationKind::*;
use bosskit_core::spec::{AttackSpec, KindName, RelocationKind};
use bosskit_core::world::Anchor;
use glam::DVec3;

use crate::bout::{Bout, Fighter, attack, of_kind, phase_at};

const POOL: DVec3 = DVec3::new(-640.0, 0.0, 0.0);

fn mover(kind: RelocationKind) -> Fighter {
    Fighter::with([attack("a")])
        .phase(phase_at(0.5), [attack("a")])
        .standing()
        .edit_phase(0, |it| it.relocation.kind = kind)
}

/// It has just set out, and a wall stands between it and the one anchor.
fn under_way(fighter: &Fighter) -> Bout {
    let mut bout = fighter.against(100.0);
    bout.anchors = vec![Anchor { name: "pool".into(), position: POOL }];
    bout.pillar = Some(Span::new(-400.0, -200.0));
    assert!(bout.fight.request_relocation());
    bout.until(State::Relocate);
    bout
}

#[test]
fn the_timer_counts_seconds_of_fight_unless_it_pauses_for_attacks() {
    for (pauses, due, attacks) in [(false, 120..=123, 1), (true, 254..=257, 2)] {
        let fighter = mover(Teleport).traits(|it| it.auto_attack = true).edit_phase(0, |it| {
            (it.relocation.relocate_interval, it.relocation.relocate_timer_pauses) = (2.0, pauses);
        });
        let mut bout = fighter.against(50.0);
        let ticks = bout.until(State::Relocate);
        assert!(due.contains(&ticks) && bout.attacks.len() == attacks, "{ticks}");
    }
}

#[test]
fn the_timer_runs_out_even_if_it_never_rests() {
    let fighter = mover(Teleport).traits(|it| it.auto_attack = true).edit_phase(0, |it| {
        (it.relocation.relocate_interval, it.attack_cooldown) = (3.0, 0.0);
    });
    assert!((180..250).contains(&fighter.against(50.0).until(State::Relocate)));
}

#[test]
fn with_no_anchor_it_surfaces_around_its_target_whatever_walls_are_near() {
    for seed in 0..20 {
        let mut bout = mover(Submerge).against(700.0);
        (bout.pillar, bout.room.max) = (Some(Span::new(100.0, 120.0)), 720.0);
        bout.fight.reseed(seed);
        bout.fight.request_relocation();
        bout.until(State::Relocate);
        bout.until(State::Idle);
        assert!(
            (bout.distance() - 320.0).abs() < 1.0 && bout.position.x <= 720.0,
            "{}",
            bout.position
        );
    }
}

#[test]
fn it_submerges_out_of_reach_and_surfaces_at_an_anchor() {
    let mut bout = under_way(&mover(Submerge));
    assert_eq!((bout.run(2.0).damage(1.0), bout.fight.pose().tint.w), (Taken::Ignored, 0.0));
    assert_eq!(bout.marks(MarkKind::Shadow).len(), 1);
    assert_eq!(bout.until(State::Idle), 120);
    assert!(bout.position.distance(POOL) < 1e-6);
    assert_eq!(
        (bout.damage(1.0), bout.fight.pose().tint.w, bout.fight.pose().lift),
        (Taken::Landed, 1.0, 0.0)
    );
}

#[test]
fn fatigue_ends_in_a_submerge() {
    let fighter = mover(Submerge).traits(|it| it.auto_attack = true);
    let mut bout = fighter.edit_phase(0, |it| it.rhythm.fatigue_attacks = 1).against(50.0);
    bout.until(State::Punish);
    assert_eq!(bout.until(State::Relocate), 180);
}

#[test]
fn a_flight_attacks_from_the_air_and_lands_on_its_target() {
    let mut fighter = mover(Flight);
    let lob = fighter.add(AttackSpec { id: "lob".into(), ..of_kind(KindName::Lob, |_| ()) });
    let slam = fighter.add(AttackSpec {
        id: "slam".into(),
        hit_radius: 80.0,
        ..of_kind(KindName::AoeBurst, |_| ())
    });
    let fighter = fighter.edit_phase(0, |it| {
        (it.relocation.air_attack, it.relocation.air_attack_count) = (Some(lob), 2);
        it.relocation.landing_attack = Some(slam);
    });
    let mut bout = under_way(&fighter);
    assert_eq!((bout.run(3.1).fight.pose().lift, bout.position.x.round()), (192.0, POOL.x));
    while bout.attacks.len() < 3 {
        bout.tick();
    }
    assert_eq!(bout.run(0.1).spots(MarkKind::Telegraph), [DVec3::X * 100.0]);
    assert_eq!(bout.until(State::Active), 42);
    assert_eq!(
        bout.hits.iter().map(|hit| hit.attack.as_str()).collect::<Vec<_>>(),
        ["lob", "lob", "slam"]
    );
    assert!(bout.distance() < 1e-6 && bout.fight.pose().lift == 0.0);
}

#[test]
fn it_perches_on_a_post_and_its_drop_can_be_stepped_out_of() {
    let mut fighter = mover(Post);
    let drop = fighter.add(of_kind(KindName::Leap, |_| ()));
    let fighter = fighter.edit_phase(0, |it| it.relocation.landing_attack = Some(drop));
    for (step, hits) in [(0.0, 1), (80.0, 0)] {
        let mut bout = under_way(&fighter);
        assert_eq!((bout.run(1.5).fight.pose().lift, bout.position.x.round()), (192.0, POOL.x));
        bout.run(0.2).player = Some(DVec3::new(100.0, 0.0, step));
        assert_eq!(bout.run(3.0).hits.len(), hits);
        assert!(bout.position.distance(DVec3::X * 100.0) < 1e-6);
    }
}

#[test]
fn with_no_anchor_it_stays_on_its_side_of_the_walls_and_inside_the_arena() {
    for kind in [Submerge, Teleport, Post, Flight] {
        let mut bout = mover(kind).against(100.0);
        bout.pillar = Some(Span::new(-120.0, -100.0));
        bout.bounds =
            Some(Bounds::between(DVec3::new(-500.0, 0.0, -150.0), DVec3::new(250.0, 0.0, 150.0)));
        let mut farthest: f64 = 0.0;
        for _ in 0..30 {
            bout.fight.request_relocation();
            farthest = farthest.max(bout.run(1.6).position.length());
            bout.until(State::Idle);
            assert!(
                (-90.0..=240.001).contains(&bout.position.x) && bout.position.z.abs() <= 140.001,
                "{}",
                bout.position
            );
        }
        assert!(farthest > 64.0);
    }
}

#[test]
fn cut_short_inside_a_wall_it_is_set_down_outside() {
    let exits: [fn(&mut Bout); 4] = [
        |it| it.fight.kill(),
        |it| _ = it.fight.request_phase(1),
        |it| it.fight.reset(1),
        |it| it.fight.withdraw(),
    ];
    for (kind, exit) in
        [Submerge, Flight].into_iter().flat_map(|kind| exits.map(|exit| (kind, exit)))
    {
        let mut bout = under_way(&mover(kind));
        assert!((-400.0..-200.0).contains(&bout.run(2.0).position.x));
        exit(&mut bout);
        bout.collect();
        assert!(
            bout.position.x > -190.0
                && !bout.fight.is_concealed()
                && bout.fight.pose().tint.w == 1.0
        );
        assert_eq!(bout.run(1.0).fight.pose().lift, 0.0);
    }
}

#[test]
fn a_hover_is_held_until_death() {
    let mut bout = mover(Off).edit_phase(0, |it| it.relocation.hover_height = 40.0).against(100.0);
    assert_eq!((bout.run(5.0).fight.pose().lift, bout.marks(MarkKind::Shadow).len()), (40.0, 1));
    bout.fight.kill();
    assert_eq!((bout.run(0.2).fight.pose().lift, bout.fight.request_relocation()), (0.0, false));
}

#[test]
fn neither_walking_nor_a_push_takes_it_out_of_its_arena() {
    let mut bout = Fighter::with([attack("a")]).against(900.0);
    bout.bounds = Some(Bounds::between(DVec3::splat(-100.0), DVec3::splat(100.0)));
    bout.run(3.0).fight.push(DVec3::X * 50.0).unwrap();
    assert!((bout.run(1.0).position.x - 90.0).abs() < 1e-6);
}

#[test]
fn a_landing_attack_waits_for_the_landing_and_does_not_tire_it() {
    let mut fighter = mover(Submerge)
        .edit_phase(0, |it| it.rhythm.fatigue_attacks = 1)
        .traits(|it| it.hits_through_walls = true);
    let burst = fighter.add(AttackSpec {
        windup_time: 0.0,
        hit_radius: 900.0,
        ..of_kind(KindName::AoeBurst, |_| ())
    });
    let mut bout =
        under_way(&fighter.edit_phase(0, |it| it.relocation.landing_attack = Some(burst)));
    assert_eq!([3.9, 0.2].map(|time| bout.run(time).hits.len()), [0, 1]);
    assert_eq!(bout.run(1.5).fight.state(), State::Idle);
}

#[test]
fn a_teleport_does_not_rest_it() {
    let fighter = mover(Teleport).traits(|it| it.auto_attack = true).edit_phase(0, |it| {
        (it.relocation.relocate_interval, it.rhythm.fatigue_attacks, it.move_speed) =
            (3.0, 5, 300.0);
    });
    let mut bout = fighter.against(50.0);
    bout.until(State::Punish);
    assert_eq!(bout.attacks.len(), 5);
}

#[test]
fn pushed_over_the_edge_of_its_arena_it_comes_back() {
    let mut bout = mover(Off).against(0.0);
    (bout.bounds, bout.position.x) =
        (Some(Bounds::between(DVec3::splat(-100.0), DVec3::splat(100.0))), 120.0);
    assert!((bout.run(0.5).position.x - 90.0).abs() < 1e-6);
}

#[test]
fn a_short_timer_leaves_time_to_attack_and_none_runs_without_auto_attack() {
    for kind in [Flight, Submerge, Post, Teleport] {
        let fighter =
            Fighter::with([of_kind(KindName::Projectile, |_| ())]).edit_phase(0, |phase| {
                (phase.relocation.kind, phase.relocation.relocate_interval) = (kind, 0.5);
                phase.attack_cooldown = 2.5;
            });
        assert!(fighter.against(200.0).run(60.0).attacks.len() >= 4, "{kind:?}");
        let relocates =
            |event: &Event| matches!(event, Event::StateChanged { to: State::Relocate, .. });
        assert!(!fighter.standing().against(200.0).run(9.0).events.iter().any(relocates));
    }
}
