use bosskit_core::Fight;
use bosskit_core::definition::Attack;
use bosskit_core::fight::{Observation, Sighting, State};
use bosskit_core::math::{Bounds, Plane, Zone};
use bosskit_core::world::{Anchor, Contacts, ReceiverId, World};
use glam::{DVec2, DVec3};
use smallvec::SmallVec;

use crate::bout::{BODY, Fighter, TICK, attack};

/// A floor whose height depends on x, and nothing else. A pit has no height.
struct Terrain(fn(f64) -> Option<f64>);

impl World for Terrain {
    fn overlaps(&mut self, _: &Attack, _: DVec2) -> Contacts {
        Contacts::new()
    }

    fn overlaps_zone(&mut self, _: &Attack, _: Zone) -> Contacts {
        Contacts::new()
    }

    fn receiver_bounds(&mut self, _: &Attack, _: Bounds) -> SmallVec<[Bounds; 4]> {
        SmallVec::new()
    }

    fn is_hidden(&mut self, _: ReceiverId) -> bool {
        false
    }

    fn bounds_of(&mut self, _: ReceiverId) -> Option<Bounds> {
        None
    }

    fn wall_between(&mut self, from: DVec3, to: DVec3) -> Option<f64> {
        let floor = self.0(from.x).filter(|floor| (to.y..from.y).contains(floor))?;
        Some(from.y - floor)
    }

    fn has_room(&mut self, _: DVec3) -> bool {
        true
    }

    fn anchors(&mut self, _: DVec3) -> Vec<Anchor> {
        Vec::new()
    }
}

fn walker(plane: Plane) -> Fighter {
    let mut fighter = Fighter::with([attack("swipe")]);
    fighter.scene.plane = plane;
    fighter
}

fn sighting(position: DVec3) -> Option<Sighting> {
    Some(Sighting { position, extent: BODY, hidden: false, solid: true, assigned: false })
}

/// One tick, and the step that it takes along the ground.
fn step(fight: &mut Fight, seen: &Observation, world: &mut Terrain) -> DVec3 {
    fight.advance(TICK).unwrap();
    fight.perceive(seen);
    fight.decide(seen, None);
    let mut motion = fight.motion(seen, &[]);
    if fight.needs_footing(&motion, seen) {
        fight.keep_footing(&mut motion, seen, world);
    }
    (motion.velocity + motion.push).with_y(0.0) * TICK
}

/// Where it is after 4 s of chasing a target at x = 400, and in which state.
fn chase(fighter: &Fighter, floor: fn(f64) -> Option<f64>) -> (f64, State) {
    let target = sighting(DVec3::new(400.0, floor(400.0).unwrap(), 0.0));
    let mut seen = Observation { on_floor: true, target, ..Observation::default() };
    let mut fight = Fight::new(fighter.compile(), 1);
    for _ in 0..240 {
        seen.position += step(&mut fight, &seen, &mut Terrain(floor));
        seen.position.y = floor(seen.position.x).unwrap_or(seen.position.y);
    }
    (seen.position.x, fight.state())
}

#[test]
fn it_stands_at_a_pit_with_or_without_a_bottom() {
    let pits: [fn(f64) -> Option<f64>; 2] = [
        |x| (!(100.0..200.0).contains(&x)).then_some(0.0),
        |x| Some(if (100.0..200.0).contains(&x) { -16.0 } else { 0.0 }),
    ];
    for plane in [Plane::Side, Plane::ThreeD] {
        for pit in pits {
            let (x, state) = chase(&walker(plane), pit);
            assert!((88.0..=90.0).contains(&x) && state == State::Idle, "{state:?} at {x}");
            assert!(chase(&walker(plane).traits(|it| it.walks_off_ledges = true), pit).0 > 300.0);
        }
    }
}

#[test]
fn it_takes_a_slope_a_crack_and_a_drop_to_its_targets_floor() {
    let ways: [fn(f64) -> Option<f64>; 3] = [
        |x| Some(-x.min(100.0) + (x - 200.0).clamp(0.0, 100.0)),
        |x| (!(100.0..106.0).contains(&x)).then_some(0.0),
        |x| Some(if x < 100.0 { 0.0 } else { -200.0 }),
    ];
    for way in ways {
        assert!(chase(&walker(Plane::Side), way).0 > 300.0);
    }
}

#[test]
fn it_slides_off_a_head_away_from_a_pit() {
    let head = Bounds::between(DVec3::new(-10.0, 0.0, 0.0), DVec3::new(10.0, 40.0, 0.0));
    let seen = Observation {
        position: DVec3::new(2.0, 40.0, 0.0),
        on_floor: true,
        standing_on: Some(head),
        ..Observation::default()
    };
    let floors: [fn(f64) -> Option<f64>; 2] = [|_| Some(0.0), |x| (x < 15.0).then_some(0.0)];
    let sides = floors.map(|floor| {
        step(&mut Fight::new(walker(Plane::Side).compile(), 1), &seen, &mut Terrain(floor))
            .x
            .signum()
    });
    assert_eq!(sides, [1.0, -1.0]);
}

#[test]
fn it_attacks_a_target_on_its_head_but_not_one_in_the_air() {
    for (height, state) in [(40.1, State::Windup), (60.0, State::Idle)] {
        let seen = Observation { target: sighting(DVec3::Y * height), ..Observation::default() };
        let mut fight = Fight::new(walker(Plane::Side).compile(), 1);
        (0..60).for_each(|_| _ = step(&mut fight, &seen, &mut Terrain(|_| Some(0.0))));
        assert_eq!(fight.state(), state);
    }
}
