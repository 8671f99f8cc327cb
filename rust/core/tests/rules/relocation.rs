use bosskit_core::damage::Outcome;
use bosskit_core::fight::{Event, State};
use bosskit_core::math::{Bounds, Span};
use bosskit_core::spec::RelocationKind::*;
use bosskit_core::spec::{AttackSpec, KindName, RelocationKind};
use bosskit_core::view::MarkKind;
use bosskit_core::world::Anchor;
use glam::DVec3;

use crate::PLANE;
use crate::support::{BODY, Fighter, Game, attack, of_kind, off_the_line, phase_at};

const POOL: DVec3 = DVec3::new(-640.0, 0.0, 0.0);

fn mover(kind: RelocationKind) -> Fighter {
    Fighter::with([attack("a")])
        .phase(phase_at(0.5), [attack("a")])
        .standing()
        .edit_phase(0, |it| it.relocation.kind = kind)
}

fn under_way(fighter: &Fighter) -> Game {
    under_way_to(fighter, POOL)
}

/// It has just set out, and a wall stands between it and the one anchor.
fn under_way_to(fighter: &Fighter, position: DVec3) -> Game {
    let mut game = fighter.against(100.0);
    game.anchors = vec![Anchor { name: "pool".into(), position }];
    game.pillar = Some(Span::new(-400.0, -200.0));
    assert!(game.fight.request_relocation());
    game.until(State::Relocate);
    game
}

#[test]
fn the_timer_counts_seconds_of_fight_unless_it_pauses_for_attacks() {
    for (pauses, due, attacks) in [(false, 120..=123, 1), (true, 254..=257, 2)] {
        let fighter = mover(Teleport).traits(|it| it.auto_attack = true).edit_phase(0, |it| {
            (it.relocation.relocate_interval, it.relocation.relocate_timer_pauses) = (2.0, pauses);
        });
        let mut game = fighter.against(50.0);
        let ticks = game.until(State::Relocate);
        assert!(due.contains(&ticks) && game.attacks.len() == attacks, "{ticks}");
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
        let mut game = mover(Submerge).against(700.0);
        (game.pillar, game.room.max) = (Some(Span::new(100.0, 120.0)), 720.0);
        game.fight.reseed(seed);
        game.fight.request_relocation();
        game.until(State::Relocate);
        game.until(State::Idle);
        assert!(
            (game.distance() - 320.0).abs() < 1.0 && game.position.x <= 720.0,
            "{}",
            game.position
        );
    }
}

#[test]
fn it_submerges_out_of_reach_and_surfaces_at_an_anchor() {
    let mut game = under_way(&mover(Submerge));
    assert_eq!((game.run(2.0).damage(1.0), game.fight.pose().tint.w), (Outcome::Ignored, 0.0));
    assert_eq!(game.marks(MarkKind::Shadow).len(), 1);
    assert_eq!(game.until(State::Idle), 120);
    assert!(game.position.distance(POOL) < 1e-6);
    assert_eq!(
        (game.damage(1.0), game.fight.pose().tint.w, game.height()),
        (Outcome::Landed, 1.0, 0.0)
    );
}

#[test]
fn fatigue_ends_in_a_submerge() {
    let fighter = mover(Submerge).traits(|it| it.auto_attack = true);
    let mut game = fighter.edit_phase(0, |it| it.rhythm.fatigue_attacks = 1).against(50.0);
    game.until(State::Punish);
    assert_eq!(game.until(State::Relocate), 180);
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
    let mut game = under_way(&fighter);
    assert_eq!((game.run(3.1).height(), game.position.x.round()), (192.0, POOL.x));
    while game.attacks.len() < 3 {
        game.tick();
    }
    assert_eq!(game.run(0.1).spots(MarkKind::Telegraph), [DVec3::X * 100.0 + BODY.middle()]);
    assert_eq!(game.until(State::Active), 42);
    assert_eq!(
        game.hits.iter().map(|hit| hit.attack.as_str()).collect::<Vec<_>>(),
        ["lob", "lob", "slam"]
    );
    assert!(game.distance() < 1e-6 && game.height() == 0.0);
}

#[test]
fn it_perches_on_a_post_and_its_drop_can_be_stepped_out_of() {
    let mut fighter = mover(Post);
    let drop = fighter.add(of_kind(KindName::Leap, |_| ()));
    let fighter = fighter.edit_phase(0, |it| it.relocation.landing_attack = Some(drop));
    for (step, hits) in [(0.0, 1), (80.0, 0)] {
        // Where there is height, the anchor is the top of the post.
        let mut game = under_way_to(&fighter, PLANE.flatten(POOL.with_y(192.0)));
        assert_eq!((game.run(1.5).height(), game.position.x.round()), (192.0, POOL.x));
        game.run(0.2).player = Some(off_the_line(100.0, step));
        assert_eq!(game.run(3.0).hits.len(), hits);
        assert!(game.position.distance(DVec3::X * 100.0) < 1e-6);
    }
}

#[test]
fn with_no_anchor_it_stays_on_its_side_of_the_walls_and_inside_the_arena() {
    for kind in [Submerge, Teleport, Post, Flight] {
        let mut game = mover(kind).against(100.0);
        game.pillar = Some(Span::new(-120.0, -100.0));
        game.bounds =
            Some(Bounds::between(DVec3::new(-500.0, 0.0, -150.0), DVec3::new(250.0, 0.0, 150.0)));
        let mut farthest: f64 = 0.0;
        for _ in 0..30 {
            game.fight.request_relocation();
            farthest = farthest.max(game.run(1.6).position.length());
            game.until(State::Idle);
            assert!(
                (-90.0..=240.001).contains(&game.position.x) && game.position.z.abs() <= 140.001,
                "{}",
                game.position
            );
        }
        assert!(farthest > 64.0);
    }
}

#[test]
fn cut_short_inside_a_wall_it_is_set_down_outside() {
    let exits: [fn(&mut Game); 4] = [
        |it| it.fight.kill(),
        |it| _ = it.fight.request_phase(1),
        |it| it.fight.reset(1),
        |it| it.fight.withdraw(),
    ];
    for (kind, exit) in
        [Submerge, Flight].into_iter().flat_map(|kind| exits.map(|exit| (kind, exit)))
    {
        let mut game = under_way(&mover(kind));
        assert!((-400.0..-200.0).contains(&game.run(2.0).position.x));
        exit(&mut game);
        game.collect();
        assert!(
            game.position.x > -190.0
                && !game.fight.is_concealed()
                && game.fight.pose().tint.w == 1.0
        );
        assert_eq!(game.run(2.0).height(), 0.0);
    }
}

#[test]
fn a_hover_is_held_until_death() {
    let mut game = mover(Off).edit_phase(0, |it| it.relocation.hover_height = 40.0).against(100.0);
    assert_eq!((game.run(5.0).height(), game.marks(MarkKind::Shadow).len()), (40.0, 1));
    game.fight.kill();
    assert_eq!((game.run(0.4).fight.pose().lift, game.fight.request_relocation()), (0.0, false));
    assert_eq!(game.run(0.2).height(), 0.0);
}

#[test]
fn neither_walking_nor_a_push_takes_it_out_of_its_arena() {
    let mut game = Fighter::with([attack("a")]).against(900.0);
    game.bounds = Some(Bounds::between(DVec3::splat(-100.0), DVec3::splat(100.0)));
    game.run(3.0).fight.push(DVec3::X * 50.0).unwrap();
    assert!((game.run(1.0).position.x - 90.0).abs() < 1e-6);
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
    let mut game =
        under_way(&fighter.edit_phase(0, |it| it.relocation.landing_attack = Some(burst)));
    assert_eq!([3.9, 0.2].map(|time| game.run(time).hits.len()), [0, 1]);
    assert_eq!(game.run(1.5).fight.state(), State::Idle);
}

#[test]
fn a_teleport_does_not_rest_it() {
    let fighter = mover(Teleport).traits(|it| it.auto_attack = true).edit_phase(0, |it| {
        (it.relocation.relocate_interval, it.rhythm.fatigue_attacks, it.move_speed) =
            (3.0, 5, 300.0);
    });
    let mut game = fighter.against(50.0);
    game.until(State::Punish);
    assert_eq!(game.attacks.len(), 5);
}

#[test]
fn pushed_over_the_edge_of_its_arena_it_comes_back() {
    let mut game = mover(Off).against(0.0);
    (game.bounds, game.position.x) =
        (Some(Bounds::between(DVec3::splat(-100.0), DVec3::splat(100.0))), 120.0);
    assert!((game.run(0.5).position.x - 90.0).abs() < 1e-6);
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
