//! A fight that is ready to run: its fighters compiled, and its level with a floor.

use std::sync::{Arc, OnceLock};

use bosskit_core::Definition;
use bosskit_core::math::{Bounds, Plane};
use bosskit_core::world::FLOOR_SEARCH;
use glam::{DVec2, DVec3};

use crate::level::{Level, SKIN};
use crate::{FightModel, FighterModel, Profile};

/// The pixels along x from the boss at which a level has to have a floor, at one at least.
const FLOOR_SAMPLES: [f64; 5] = [0.0, 150.0, -150.0, 400.0, -400.0];
/// Pixels below the level's lowest point at which a fall ends.
const PIT_DEPTH: f64 = 64.0;
/// The steps in which a place on a hill is looked for, each as high as the player.
const HILL_STEPS: u32 = 4;

/// Everything about a fight that never changes while it runs.
#[derive(Debug)]
pub struct Stage {
    pub(crate) model: FightModel,
    /// The definitions of the model's members, and then of its summoned fighters.
    definitions: Vec<OnceLock<Arc<Definition>>>,
    /// Whether the level had anything in it before it was given a floor.
    pub(crate) has_walls: bool,
    pit_height: f64,
}

impl Stage {
    /// Readies `model`. A boss with no floor in its level gets an endless one under its feet.
    pub fn new(mut model: FightModel) -> Self {
        let (scene, has_walls) = (&model.boss.scene, !model.level.is_empty());
        let feet = scene
            .body
            .or_else(|| scene.forms.values().find_map(|it| it.body))
            .unwrap_or_default()
            .heights
            .min;
        let has_floor = |mask| {
            let tops = FLOOR_SAMPLES.map(|x| DVec3::new(x, feet + FLOOR_SEARCH[0], 0.0));
            let ray = |top| model.level.ray(top, top - DVec3::Y * FLOOR_SEARCH[1], mask, true);
            !scene.plane.has_height() || tops.into_iter().any(|it| ray(it).is_some())
        };
        if !has_floor(model.player_mask) {
            // A script holds such a player up, most likely on the floor that the boss stands on.
            model.player_mask = (model.player_mask | model.boss.collision.body_mask).max(1);
            if !has_floor(model.player_mask) {
                model.level.add_floor(feet - SKIN);
            }
        }
        let bottom = model.level.bottom().filter(|_| scene.plane.has_height());
        let count = model.members().count() + model.summoned_fighters().count();
        let pit_height = bottom.map_or(f64::MIN, |it| it - PIT_DEPTH);
        Self { model, definitions: vec![OnceLock::new(); count], has_walls, pit_height }
    }

    /// The boss's definition.
    pub fn definition(&self) -> &Arc<Definition> {
        self.compiled(0, &self.model.boss)
    }

    /// The boss and the others of its encounter.
    pub(crate) fn members(&self) -> impl Iterator<Item = (&FighterModel, &Arc<Definition>)> {
        self.model.members().enumerate().map(|(index, it)| (it, self.compiled(index, it)))
    }

    /// The fighter that `scene` holds, if it holds one.
    pub(crate) fn summoned(&self, scene: &str) -> Option<(&FighterModel, &Arc<Definition>)> {
        let mut summoned = (self.model.members().count()..).zip(self.model.summoned_fighters());
        let (index, (_, model)) = summoned.find(|(_, (name, _))| *name == scene)?;
        Some((model, self.compiled(index, model)))
    }

    fn compiled(&self, index: usize, model: &FighterModel) -> &Arc<Definition> {
        self.definitions[index].get_or_init(|| model.compile())
    }

    #[inline]
    pub(crate) fn plane(&self) -> Plane {
        self.model.boss.scene.plane
    }

    pub(crate) fn level(&self) -> &Level {
        &self.model.level
    }

    /// The nearest point to `position` at which a body of `radius` is in the arena.
    #[inline]
    pub(crate) fn confined(&self, position: DVec3, radius: f64) -> DVec3 {
        self.model
            .bounds
            .map_or(position, |it: Bounds| self.plane().flatten(it.confine(position, radius)))
    }

    pub(crate) fn is_in_a_pit(&self, position: DVec3) -> bool {
        position.y < self.pit_height
    }

    /// Whether the level has anywhere to fall out of.
    pub(crate) fn has_pits(&self) -> bool {
        self.pit_height > f64::MIN
    }

    /// The pixels to the first wall that stops an attack between two points.
    pub(crate) fn wall_between(&self, from: DVec3, to: DVec3) -> Option<f64> {
        Some(self.level().ray(from, to, self.model.boss.collision.cover_mask, false)?.distance)
    }

    /// The pixels from `point` down to a floor that the player can stand on.
    pub(crate) fn floor_below(&self, point: DVec3) -> Option<f64> {
        let below = point - DVec3::Y * FLOOR_SEARCH[1];
        Some(self.level().ray(point, below, self.model.player_mask, true)?.distance)
    }

    /// Where the player's feet are at `offset` from `from`, on the floor that is level with it or
    /// below, or else on a hill. There may be no such place.
    pub(crate) fn standing_place(
        &self,
        from: DVec3,
        offset: DVec2,
        profile: &Profile,
    ) -> Option<DVec3> {
        let (plane, mask) = (self.plane(), self.model.player_mask);
        let (body, goal) =
            (profile.shape(plane), plane.flatten(from + bosskit_core::math::lift(offset, 0.0)));
        let is_free = |feet: &DVec3| self.level().has_room(body.shifted(*feet), mask);
        if !self.confined(goal, profile.radius).abs_diff_eq(goal, SKIN) {
            return None;
        } else if !plane.has_height() {
            return Some(goal).filter(is_free);
        }
        let tops = (0..HILL_STEPS)
            .map(|it| goal + DVec3::Y * (FLOOR_SEARCH[0] + profile.height * f64::from(it)));
        let top = tops.into_iter().find(is_free)?;
        // Its middle has to be over the floor too, or it would stand on the very edge of a pit.
        self.floor_below(top)?;
        let floor = self.level().sweep(body.shifted(top), DVec3::NEG_Y * FLOOR_SEARCH[1], mask)?;
        Some(top - DVec3::Y * (floor.distance - SKIN / 2.0))
    }
}
