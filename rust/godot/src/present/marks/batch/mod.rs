//! Draws the hazards of each look, and all the sparks, in one call each.

mod art;
mod layer;
mod pictures;
mod placing;

use bosskit_core::view::{HazardBatch, HazardPose};
use glam::DVec3;
use godot::prelude::*;

pub use self::art::ArtKey;
use self::art::{Art, Facing, flat_layer};
use self::layer::Layer;
use self::pictures::Picture;
use self::placing::Placing;
use super::drawing::Level;
use crate::engine::View;

/// Art that is not in use is kept while a fighter has no more looks than this.
const MOST_KEPT: usize = 32;

#[derive(Default)]
pub struct Batches {
    arts: Vec<(ArtKey, Art)>,
    sparks: Option<Layer>,
    view: View,
    /// What is added to each position.
    offset: DVec3,
    /// Under physics interpolation, the seconds since the last tick and how far the fighter has moved since.
    since_last_tick: Option<(f64, DVec3)>,
}

impl Batches {
    /// Starts a new drawing. It shows after [`commit`](Self::commit).
    pub fn begin(&mut self, view: View, offset: DVec3, since_last_tick: Option<(f64, DVec3)>) {
        if view != self.view {
            *self = Self::default();
        }
        (self.view, self.offset, self.since_last_tick) = (view, offset, since_last_tick);
    }

    /// Removes the art that is made from the game's own resources.
    pub fn take_art(&mut self) -> Vec<(ArtKey, Art)> {
        self.arts.extract_if(.., |(key, _)| key.is_the_games_own()).collect()
    }

    pub fn add(&mut self, key: ArtKey, batch: &HazardBatch) {
        let index = self.arts.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
            let art = Art::new(&key, self.view);
            self.arts.push((key, art));
            self.arts.len() - 1
        });
        let (key, art) = &mut self.arts[index];
        let placing = Placing::new(&batch.hazard.spec, art, key.facing, self.view, self.offset);
        match batch.round_poses() {
            Some(poses) => write_round(poses, &placing, art),
            None => batch
                .poses()
                .for_each(|pose| placing.write(&pose, pose.direction, art.floats_at(pose.age, 0))),
        }
        let Some((seconds, moved)) = self.since_last_tick else { return };
        let back = if batch.hazard.spec.follows_owner { moved } else { DVec3::ZERO };
        for (now, earlier) in batch.poses().zip(batch.earlier_poses(seconds)) {
            let earlier = HazardPose { position: earlier.position - back, ..earlier };
            placing.write(&earlier, now.direction, art.floats_at(now.age, 1));
        }
    }

    /// Adds a fading disc.
    pub fn add_spark(&mut self, position: DVec3, radius: f64, alpha: f32) {
        let view = self.view;
        let layer = self.sparks.get_or_insert_with(|| {
            flat_layer(Picture::spark(), None, Facing::StaysUpright, view, true)
        });
        let pose = HazardPose { position, radius, direction: DVec3::X, ..HazardPose::default() };
        Placing::of_sparks(view, self.offset, alpha).write_round(
            &pose,
            DVec3::X,
            &mut layer.floats[0],
        );
    }

    pub fn commit(&mut self) {
        let layers = self.arts.iter_mut().flat_map(|(_, art)| &mut art.layers);
        layers.chain(&mut self.sparks).for_each(Layer::commit);
        if self.arts.len() > MOST_KEPT {
            self.arts.retain(|(_, art)| !art.layers.iter().all(Layer::is_empty));
        }
    }

    /// Whether it draws anything at `level`.
    pub fn uses(&self, level: Level) -> bool {
        self.layers().any(|(own, layer)| own == level && !layer.is_empty())
    }

    /// Draws what is at `level` on a canvas `item`.
    pub fn draw_on(&self, level: Level, item: Rid) {
        self.layers().filter(|(own, _)| *own == level).for_each(|(_, layer)| layer.draw_on(item));
    }

    pub fn show_in(&self, scenario: Rid) {
        self.layers().for_each(|(_, layer)| layer.show_in(scenario));
    }

    fn layers(&self) -> impl Iterator<Item = (Level, &Layer)> {
        let of_arts = self.arts.iter().flat_map(|(key, art)| {
            let level = if key.facing == Facing::LiesFlat { Level::Floor } else { Level::Air };
            art.layers.iter().map(move |it| (level, it))
        });
        self.sparks.iter().map(|it| (Level::Air, it)).chain(of_arts)
    }
}

/// This loop is most of what drawing costs. On its own it keeps each pose in registers.
#[inline(never)]
fn write_round(poses: impl Iterator<Item = HazardPose>, placing: &Placing, art: &mut Art) {
    for pose in poses {
        placing.write_round(&pose, pose.direction, art.floats_at(pose.age, 0));
    }
}
