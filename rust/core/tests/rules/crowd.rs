use std::sync::Arc;

use bosskit_core::Definition;
use bosskit_core::crowd::{Member, Room, Spacing, Tokens};
use bosskit_core::definition::Pool;
use glam::DVec3;

use crate::bout::{Bout, Fighter, PLAYER};

fn room(radius: f64) -> Room {
    Room { radius, engaged: true }
}

/// Enemies around one player at the origin, hosted as the engine binding hosts them.
struct Pack {
    bouts: Vec<Bout>,
    tokens: Tokens,
    spacing: Spacing,
}

impl Pack {
    fn at(places: impl Iterator<Item = DVec3>) -> Self {
        let enemy = Fighter::enemy().traits(|it| it.aggro_radius = 0.0);
        let bouts = places.map(|position| Bout { position, ..enemy.against(0.0) }).collect();
        Self { bouts, tokens: Tokens::default(), spacing: Spacing::default() }
    }

    fn ring() -> Self {
        let angles = (0..8).map(|step| f64::from(step) * std::f64::consts::TAU / 8.0);
        Self::at(angles.map(|angle| DVec3::new(angle.cos(), 0.0, angle.sin()) * 45.0))
    }

    fn tick(&mut self) {
        self.tokens.next_round();
        for (index, bout) in self.bouts.iter_mut().enumerate() {
            let member = Member(index);
            bout.tick_in_crowd(|fight, seen| {
                let wait = fight.wants_token(seen);
                seen.must_wait = wait.is_some_and(|waited| !self.tokens.ask(PLAYER, 2, waited));
                self.spacing.neighbours(member, seen.position, room(16.0))
            });
            self.spacing.place(member, bout.position, room(16.0));
            match bout.fight.is_swinging() {
                true => self.tokens.hold(PLAYER, member),
                false => self.tokens.release(PLAYER, member),
            }
        }
    }

    fn closest_pair(&self) -> f64 {
        let others = |index: usize| self.bouts[..index].iter().map(move |other| (index, other));
        let pairs = (0..self.bouts.len()).flat_map(others);
        pairs
            .map(|(index, other)| self.bouts[index].position.distance(other.position))
            .fold(f64::MAX, f64::min)
    }
}

#[test]
fn two_swing_at_once_and_all_get_their_turn() {
    let mut pack = Pack::ring();
    for _ in 0..1200 {
        pack.tick();
        assert!(pack.bouts.iter().filter(|bout| bout.fight.is_swinging()).count() <= 2);
    }
    for bout in &mut pack.bouts {
        bout.collect();
        assert!((7..=8).contains(&bout.attacks.len()), "{}", bout.attacks.len());
    }
}

#[test]
fn a_holder_that_stops_ticking_loses_its_token() {
    let mut tokens = Tokens::default();
    tokens.hold(PLAYER, Member(0));
    let free_after = (1..100).find(|round| {
        tokens.next_round();
        tokens.ask(PLAYER, 1, f64::from(*round))
    });
    assert_eq!(free_after, Some(31));
}

#[test]
fn a_horde_from_one_spot_closes_on_its_target_without_stacking() {
    let mut pack = Pack::at(std::iter::repeat_n(DVec3::X * 400.0, 60));
    (0..900).for_each(|_| pack.tick());
    assert!(pack.closest_pair() > 24.0, "{}", pack.closest_pair());
    assert!(pack.bouts.iter().all(|bout| bout.distance() < 350.0));
    assert!(pack.bouts.iter().filter(|bout| bout.distance() <= 48.0).count() >= 4);
    let mut trembling = 0;
    let mut steps = vec![DVec3::ZERO; 60];
    for _ in 0..60 {
        let before: Vec<DVec3> = pack.bouts.iter().map(|bout| bout.position).collect();
        pack.tick();
        for ((bout, before), last) in pack.bouts.iter().zip(before).zip(&mut steps) {
            let step = bout.position - before;
            trembling += usize::from(step.dot(std::mem::replace(last, step)) < -0.1);
        }
    }
    assert_eq!(trembling, 0);
}

#[test]
fn those_in_single_file_step_around_each_other() {
    let mut pack = Pack::at((1..5).map(|place| DVec3::X * 60.0 * f64::from(place)));
    (0..600).for_each(|_| pack.tick());
    assert!(pack.bouts.iter().filter(|bout| bout.distance() <= 48.0).count() >= 3);
}

#[test]
fn a_newcomer_that_wants_more_room_is_given_it() {
    let mut spacing = Spacing::default();
    spacing.place(Member(0), DVec3::X * 300.0, room(16.0));
    spacing.place(Member(1), DVec3::ZERO, room(400.0));
    assert_eq!(spacing.neighbours(Member(0), DVec3::X * 300.0, room(16.0)).len(), 1);
    spacing.remove(Member(1));
    assert_eq!(spacing.neighbours(Member(0), DVec3::X * 300.0, room(16.0)).len(), 0);
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let mut pack = Pack::ring();
    pack.bouts.push(Fighter::three_phases().rig(&[]).traits(|it| it.spacing = 0.0).against(60.0));
    pack.bouts[8].position.z = 500.0;
    pack.bouts[8].player = Some(DVec3::new(60.0, 0.0, 500.0));
    let mut run = || {
        let mut hits = 0;
        for _ in 0..600 {
            pack.tick();
            for Bout { fight, .. } in &mut pack.bouts {
                hits += std::iter::from_fn(|| fight.next_hit()).count();
                while fight.next_event().is_some() {}
                std::hint::black_box(fight.pose());
            }
        }
        assert!(hits > 10);
    };
    run();
    assert_eq!(allocation_counter::measure(run).count_total, 0);
}

#[test]
fn only_equal_fighters_share_a_definition() {
    let mut pool = Pool::default();
    let share = |it: Fighter| pool.share(Definition::compile(&it.spec, &it.scene).0);
    let slow = Fighter::enemy().edit_phase(0, |phase| phase.move_speed = 1.0);
    let [first, odd, second] = [Fighter::enemy(), slow, Fighter::enemy()].map(share);
    assert!(Arc::ptr_eq(&first, &second) && !Arc::ptr_eq(&first, &odd));
}

#[test]
fn a_giant_and_a_gnat_find_each_other() {
    let mut spacing = Spacing::default();
    let pair = [(Member(0), DVec3::ZERO, room(400.0)), (Member(1), DVec3::X * 400.0, room(4.0))];
    pair.iter().for_each(|(member, position, room)| spacing.place(*member, *position, *room));
    let found = |spacing: &Spacing| {
        pair.map(|(member, at, room)| spacing.neighbours(member, at, room).len())
    };
    assert_eq!(found(&spacing), [1, 1]);
    spacing.remove(Member(0));
    assert_eq!(found(&spacing), [1, 0]);
}
