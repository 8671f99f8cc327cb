//! The scenes that a fighter has summoned, from their warning until they are gone.
//!
//! The core decides when each appears, dies and is removed. A host gives each a node to match, and
//! reports those that the game kills or frees.

use std::sync::Arc;

use glam::DVec3;
use smol_str::SmolStr;

use crate::definition::Attack;
use crate::hazard::Source;
use crate::math::time::reached;
use crate::spec::SummonSpec;

/// How far a summon has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// A mark shows where it is about to appear.
    Warning,
    /// It is in the world.
    Alive,
    /// It has died or has to, and its corpse is still there.
    Dead,
}

/// One summoned scene.
#[derive(Clone, Debug, PartialEq)]
pub struct Summon {
    /// It tells this one from any other in its list.
    pub id: u64,
    /// The host's name for the scene.
    pub scene: SmolStr,
    /// Where it appears: the floor under it, or its origin if it appears in the air.
    pub position: DVec3,
    /// Whether it appears in the air.
    pub in_air: bool,
    /// How far it has got.
    pub stage: Stage,
    /// The seconds in that stage.
    pub age: f64,
    /// The seconds for which a mark warns of it.
    pub warn_time: f64,
    /// The seconds that it lives. At 0 that has no end.
    pub life: f64,
    /// The seconds for which its corpse stays.
    pub corpse_time: f64,
    /// Whether it dies when its owner does.
    pub ends_with_owner: bool,
    /// The effect that made it, unless it has changed hands since.
    pub(crate) source: Option<Source>,
}

/// The summons of one owner, oldest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summons {
    pub(crate) list: Vec<Summon>,
    /// The last id that was given out.
    pub(crate) serial: u64,
    pub(crate) is_owner_dead: bool,
    /// The last id that the news of the owner's death waits for.
    pub(crate) last_awaited: Option<u64>,
}

impl Summon {
    fn enter(&mut self, stage: Stage) {
        (self.stage, self.age) = (stage, 0.0);
    }

    fn is_time_up(&self) -> bool {
        match self.stage {
            Stage::Warning => reached(self.age, self.warn_time),
            Stage::Alive => self.life > 0.0 && reached(self.age, self.life),
            Stage::Dead => reached(self.age, self.corpse_time),
        }
    }
}

impl Summons {
    /// Each of them.
    pub fn iter(&self) -> impl Iterator<Item = &Summon> {
        self.list.iter()
    }

    /// The one with this `id`.
    pub fn get(&self, id: u64) -> Option<&Summon> {
        self.list.get(self.list.binary_search_by_key(&id, |it| it.id).ok()?)
    }

    /// Whether there is none, in any stage.
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// How many are alive, or about to appear.
    pub fn count(&self) -> usize {
        self.iter().filter(|it| it.stage != Stage::Dead).count()
    }

    /// Lets `delta` seconds pass. A corpse stays for at least one tick, so that a host sees it.
    pub fn advance(&mut self, delta: f64) {
        self.list.retain_mut(|it| {
            it.age += delta;
            match it.stage {
                _ if !it.is_time_up() => {}
                Stage::Warning => it.enter(Stage::Alive),
                Stage::Alive => it.enter(Stage::Dead),
                Stage::Dead => return false,
            }
            true
        });
    }

    /// Notes that the game has killed one.
    pub fn note_death(&mut self, id: u64) {
        self.list
            .iter_mut()
            .filter(|it| it.id == id && it.stage == Stage::Alive)
            .for_each(|it| it.enter(Stage::Dead));
    }

    /// Forgets one that is gone from the world, or could not be made.
    pub fn remove(&mut self, id: u64) -> Option<Summon> {
        self.list.extract_if(.., |it| it.id == id).next()
    }

    /// Takes over one whose owner is gone, and returns its new id.
    pub fn adopt(&mut self, summon: Summon, ends_with_owner: bool) -> u64 {
        self.serial += 1;
        self.list.push(Summon { id: self.serial, ends_with_owner, source: None, ..summon });
        if self.is_owner_dead && ends_with_owner {
            self.note_death(self.serial);
        }
        self.serial
    }

    /// Removes them all, for an owner that starts over.
    pub fn clear(&mut self) {
        *self = Self { serial: self.serial, ..Self::default() };
    }

    /// Kills those that end with their owner. Those that have yet to appear never do.
    pub fn end_with_owner(&mut self) {
        self.is_owner_dead = true;
        self.cancel_warnings();
        let doomed = |it: &&mut Summon| it.ends_with_owner && it.stage == Stage::Alive;
        self.list.iter_mut().filter(doomed).for_each(|it| it.enter(Stage::Dead));
    }

    pub(crate) fn cancel_warnings(&mut self) {
        self.list.retain(|it| it.stage != Stage::Warning);
    }

    pub(crate) fn has_warnings(&self) -> bool {
        self.iter().any(|it| it.stage == Stage::Warning)
    }

    /// Whether those that were marked at the first call have appeared. A corpse may go on marking more for ever.
    pub(crate) fn have_last_ones_appeared(&mut self) -> bool {
        let last = *self.last_awaited.get_or_insert(self.serial);
        self.iter().all(|it| it.id > last || it.stage != Stage::Warning)
    }

    /// How many more of its scene `spec` may summon.
    pub(crate) fn room_for(&self, spec: &SummonSpec) -> u32 {
        let alive = self.iter().filter(|it| it.stage != Stage::Dead && it.scene == spec.scene);
        spec.max_alive.saturating_sub(alive.count() as u32)
    }

    /// What a dead owner summons outlives it.
    pub(crate) fn add(&mut self, spec: &SummonSpec, source: Source, position: DVec3) {
        self.serial += 1;
        self.list.push(Summon {
            id: self.serial,
            scene: spec.scene.clone(),
            position,
            in_air: spec.in_air,
            stage: if spec.warn_time > 0.0 { Stage::Warning } else { Stage::Alive },
            age: 0.0,
            warn_time: spec.warn_time,
            life: spec.life,
            corpse_time: spec.corpse_time,
            ends_with_owner: spec.ends_with_owner && !self.is_owner_dead,
            source: Some(source),
        });
    }

    /// Gives each the `counterpart` of its attack, and the name that its scene has there.
    pub(crate) fn refit(&mut self, mut counterpart: impl FnMut(&Attack) -> Option<Arc<Attack>>) {
        for it in &mut self.list {
            let source = it
                .source
                .take()
                .and_then(|it| Some(Source { attack: counterpart(&it.attack)?, ..it }));
            if let Some(spec) = source.as_ref().and_then(Source::summon) {
                it.scene.clone_from(&spec.scene);
                it.source = source;
            }
        }
    }

    /// Whether the ids are as they are given out, which a forged snapshot's may not be.
    pub(crate) fn is_sound(&self) -> bool {
        self.serial < crate::hazard::MOST_IDS
            && self.list.is_sorted_by(|a, b| a.id < b.id)
            && self.list.last().is_none_or(|it| it.id <= self.serial)
    }
}
