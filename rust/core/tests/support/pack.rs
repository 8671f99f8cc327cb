//! Several fighters that share a crowd.

use std::cell::RefCell;
use std::rc::Rc;

use bosskit_core::crowd::{Crowd, Member};
use glam::DVec3;

use super::{Fighter, Game};
use crate::PLANE;

/// Enemies in one crowd, around a player at the origin.
pub struct Pack {
    pub games: Vec<Game>,
    pub crowd: Rc<RefCell<Crowd>>,
}

impl Pack {
    pub fn at(places: impl Iterator<Item = DVec3>) -> Self {
        let enemy = Fighter::enemy().traits(|it| it.aggro_radius = 0.0);
        let mut pack = Self { games: Vec::new(), crowd: Rc::default() };
        places.for_each(|position| pack.add(Game { position, ..enemy.against(0.0) }));
        pack
    }

    pub fn add(&mut self, game: Game) {
        let crowd = Some((self.crowd.clone(), Member(self.games.len())));
        self.games.push(Game { crowd, ..game });
    }

    pub fn ring() -> Self {
        Self::at((0..8).map(|index| PLANE.around(index, 8, 45.0)))
    }

    pub fn tick(&mut self) {
        self.crowd.borrow_mut().tokens.next_round();
        self.games.iter_mut().for_each(Game::tick);
    }

    pub fn closest_pair(&self) -> f64 {
        let others = |index: usize| self.games[..index].iter().map(move |other| (index, other));
        let pairs = (0..self.games.len()).flat_map(others);
        pairs
            .map(|(index, other)| self.games[index].position.distance(other.position))
            .fold(f64::MAX, f64::min)
    }
}
