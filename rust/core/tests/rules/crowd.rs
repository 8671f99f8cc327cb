use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use bosskit_core::Definition;
use bosskit_core::crowd::{Crowd, Member, Room, Spacing, Tokens};
use bosskit_core::definition::Pool;
use glam::DVec3;

use crate::support::{Fighter, Game, PLAYER};

fn room(radius: f64) -> Room {
    Room { radius, engaged: true }
}

/// Enemies in one crowd, around a player at the origin.
struct Pack {
    games: Vec<Game>,
    crowd: Rc<RefCell<Crowd>>,
}

impl Pack {
    fn at(places: impl Iterator<Item = DVec3>) -> Self {
        let enemy = Fighter::enemy().traits(|it| it.aggro_radius = 0.0);
        let mut pack = Self { games: Vec::new(), crowd: Rc::default() };
        places.for_each(|position| pack.add(Game { position, ..enemy.against(0.0) }));
        pack
    }

    fn add(&mut self, game: Game) {
        let crowd = Some((self.crowd.clone(), Member(self.games.len())));
        self.games.push(Game { crowd, ..game });
    }

    fn ring() -> Self {
        let angles = (0..8).map(|step| f64::from(step) * std::f64::consts::TAU / 8.0);
        Self::at(angles.map(|angle| DVec3::new(angle.cos(), 0.0, angle.sin()) * 45.0))
    }

    fn tick(&mut self) {
        self.crowd.borrow_mut().tokens.next_round();
        self.games.iter_mut().for_each(Game::tick);
    }

    fn closest_pair(&self) -> f64 {
        let others = |index: usize| self.games[..index].iter().map(move |other| (index, other));
        let pairs = (0..self.games.len()).flat_map(others);
        pairs
            .map(|(index, other)| self.games[index].position.distance(other.position))
            .fold(f64::MAX, f64::min)
    }
}

#[test]
fn two_swing_at_once_and_all_get_their_turn() {
    let mut pack = Pack::ring();
    for _ in 0..1200 {
        pack.tick();
        assert!(pack.games.iter().filter(|game| game.fight.is_swinging()).count() <= 2);
    }
    for game in &pack.games {
        assert!((7..=8).contains(&game.attacks.len()), "{}", game.attacks.len());
    }
}

#[test]
fn a_holder_that_stops_ticking_loses_its_token() {
    let mut tokens = Tokens::default();
    tokens.hold(Member(0), Some(PLAYER));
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
    assert!(pack.games.iter().all(|game| game.distance() < 350.0));
    assert!(pack.games.iter().filter(|game| game.distance() <= 48.0).count() >= 4);
    let mut trembling = 0;
    let mut steps = vec![DVec3::ZERO; 60];
    for _ in 0..60 {
        let before: Vec<DVec3> = pack.games.iter().map(|game| game.position).collect();
        pack.tick();
        for ((game, before), last) in pack.games.iter().zip(before).zip(&mut steps) {
            let step = game.position - before;
            trembling += usize::from(step.dot(std::mem::replace(last, step)) < -0.1);
        }
    }
    assert_eq!(trembling, 0);
}

#[test]
fn those_in_single_file_step_around_each_other() {
    let mut pack = Pack::at((1..5).map(|place| DVec3::X * 60.0 * f64::from(place)));
    (0..600).for_each(|_| pack.tick());
    assert!(pack.games.iter().filter(|game| game.distance() <= 48.0).count() >= 3);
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
    let boss = Fighter::three_phases().rig(&[]).against(560.0);
    pack.add(Game { position: DVec3::X * 500.0, ..boss });
    let mut run = || {
        let mut hits = 0;
        for _ in 0..600 {
            pack.tick();
            for game in &mut pack.games {
                hits += game.hits.drain(..).count();
                game.events.clear();
                game.attacks.clear();
                std::hint::black_box(game.fight.pose());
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
