//! Tells each body of a crowd the walls around it. Where several are together they share the cells of a
//! map, and one that is alone gets a small query of its own.

use std::ops::Range;

use bosskit_core::math::Bounds;
use glam::IVec2;
use godot::builtin::Rid;
use rustc_hash::FxHashMap;

use super::Wall;
use super::wall_map::{Passes, WallMap};
use crate::engine::View;
use crate::engine::dimension::{Body, either};

/// The bodies in a cell from which on it pays to read the whole cell, and the most shapes for each of them.
const LEAST_SHARERS: usize = 4;
const SHAPES_FOR_EACH: usize = 2;
/// The frames for which a cell with more shapes than that is not read again.
const BUSY_FRAMES: u64 = 120;
/// With more shapes than this around it, a body saves nothing by knowing them.
const MOST_SHAPES: usize = 12;

pub struct WallSource {
    map: WallMap,
    mask: u32,
    frame: u64,
    /// The frames for which an answer holds.
    memory: u64,
    /// How many have asked in each cell since `counted_from`, and in as many frames before.
    askers: [FxHashMap<IVec2, usize>; 2],
    counted_from: u64,
    /// The frame until which each is left alone.
    busy_cells: FxHashMap<IVec2, u64>,
}

impl WallSource {
    pub fn new(mask: u32, passes: Option<Passes>) -> Self {
        let (frame, memory, askers, counted_from, busy_cells) = Default::default();
        Self { map: WallMap::new(passes), mask, frame, memory, askers, counted_from, busy_cells }
    }

    /// The physics frame that it last [entered](Self::enter), if any.
    pub fn frame(&self) -> Option<u64> {
        (self.memory > 0).then_some(self.frame)
    }

    /// Gets ready for physics frame `frame`, with answers that hold for `memory` frames.
    pub fn enter(&mut self, frame: u64, memory: u64) {
        (self.frame, self.memory) = (frame, memory);
        self.map.enter(self.mask, frame, memory);
        if frame >= self.counted_from + memory {
            self.counted_from = frame;
            self.askers.swap(0, 1);
            self.askers[0].clear();
            self.busy_cells.retain(|_, until| *until > frame);
        }
    }

    /// See [`WallMap::stop_passing`].
    pub fn stop_passing(&mut self, character: Rid) {
        self.map.stop_passing(character);
    }

    /// Calls `add` with each wall that is in `region` now. Returns only this frame.
    pub fn list_now(
        &mut self,
        body: &Body,
        view: View,
        region: Bounds,
        add: impl FnMut(&Wall),
    ) -> Range<u64> {
        self.map.enter(self.mask, self.frame, self.memory);
        let own = either!(body, it => it.get_rid());
        self.map
            .read(body, view, region, MOST_SHAPES)
            .iter()
            .filter(|it| it.body != own)
            .for_each(add);
        self.frame..self.frame + 1
    }

    /// Calls `add` with each wall in `region`, as it was at most `age` frames ago. Returns the frames for which that holds.
    pub fn list(
        &mut self,
        body: &Body,
        view: View,
        (region, age): (Bounds, u64),
        mut add: impl FnMut(&Wall),
    ) -> Range<u64> {
        let cell = WallMap::cell_of(view, region.middle());
        *self.askers[0].entry(cell).or_default() += 1;
        let sharers = self.askers[1].get(&cell).copied().unwrap_or(0);
        let is_shared = sharers >= LEAST_SHARERS && !self.busy_cells.contains_key(&cell);
        let look_up =
            is_shared.then(|| self.map.visit(body, view, (region, age), &mut add)).flatten();
        match look_up {
            Some(it) if it.shapes > SHAPES_FOR_EACH * sharers => {
                self.busy_cells.insert(cell, self.frame + BUSY_FRAMES);
            }
            Some(_) => {}
            None => self.map.read(body, view, region, MOST_SHAPES).iter().for_each(add),
        }
        let read = look_up.map_or(self.frame, |it| it.read);
        read..read + self.memory
    }
}
