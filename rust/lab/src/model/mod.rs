//! The lab's input: a boss, those who fight beside it, and their level.

mod descendants;
mod fighter;
mod narrowing;
mod omissions;

use std::collections::BTreeMap;

use bosskit_core::encounter::Wave;
use bosskit_core::math::Bounds;
pub use descendants::{hazards_of, summoned_scenes};
pub use fighter::{Collision, FighterModel, Hurtbox, Scripts};
use smol_str::SmolStr;

use crate::level::Level;

/// A boss and its surroundings. The boss starts at the origin, and lengths are in its pixels.
#[derive(Clone, Debug)]
pub struct FightModel {
    /// The fighter to examine.
    pub boss: FighterModel,
    /// The encounter that it is part of.
    pub encounter: Option<EncounterModel>,
    /// Each scene that can be summoned, by the host's name for it.
    pub summons: BTreeMap<SmolStr, Summoned>,
    /// The collision shapes around it.
    pub level: Level,
    /// Whether some of those can move.
    pub has_moving_walls: bool,
    /// The edges of the arena.
    pub bounds: Option<Bounds>,
    /// The layers that stop the player.
    pub player_mask: u32,
}

/// The rest of a boss's encounter.
#[derive(Clone, Debug, Default)]
pub struct EncounterModel {
    /// Its other fighters.
    pub allies: Vec<FighterModel>,
    /// Its waves, in order.
    pub waves: Vec<Wave>,
    /// Whether its fighters share their health.
    pub shares_health: bool,
}

/// What a summoned scene is.
#[derive(Clone, Debug)]
pub enum Summoned {
    /// A boss or an enemy.
    Fighter(Box<FighterModel>),
    /// A scene with this name that holds scripts, bodies or fighters, and so may take part.
    Unknown(SmolStr),
    /// A scene that is only seen or heard.
    Decoration,
}

impl FightModel {
    /// A boss alone on open ground.
    pub fn new(boss: FighterModel) -> Self {
        Self {
            level: Level::new([], boss.scene.plane),
            boss,
            encounter: None,
            summons: BTreeMap::new(),
            has_moving_walls: false,
            bounds: None,
            player_mask: 1,
        }
    }

    /// The boss, and then the others of its encounter.
    pub(crate) fn members(&self) -> impl Iterator<Item = &FighterModel> {
        std::iter::once(&self.boss).chain(self.encounter.iter().flat_map(|it| &it.allies))
    }

    pub(crate) fn members_mut(&mut self) -> impl Iterator<Item = &mut FighterModel> {
        std::iter::once(&mut self.boss)
            .chain(self.encounter.iter_mut().flat_map(|it| &mut it.allies))
    }

    /// The fighters that can be summoned, each with the name of its scene.
    pub(crate) fn summoned_fighters(&self) -> impl Iterator<Item = (&SmolStr, &FighterModel)> {
        self.summons.iter().filter_map(|(scene, it)| match it {
            Summoned::Fighter(fighter) => Some((scene, &**fighter)),
            _ => None,
        })
    }
}
