//! The outlines of the walls, remembered for a moment. A ray or a move that meets none of them needs no query.

use bosskit_core::math::Bounds;
use glam::{DVec3, IVec2};
use godot::builtin::Rid;
use rustc_hash::FxHashMap;

use super::Wall;
use crate::engine::View;
use crate::engine::dimension::Body;
use crate::engine::physics::query::{Found, Region, ShapeQuery};

/// The pixels across a cell, and the most cells along each axis that one region is looked up in.
const CELL: f64 = 384.0;
const MOST_CELLS: i32 = 3;
/// Cells are counted from this far out, so that rounding towards zero rounds down.
const FIRST_CELL: f64 = 1_048_576.0;
/// The frames after which the list of the bodies that are passed through is made anew, without those that have gone.
const PASSING_FRAMES: u64 = 300;

/// Tells the characters that are no walls.
pub type Passes = fn(&Body) -> bool;

pub struct WallMap {
    passes: Option<Passes>,
    query: ShapeQuery,
    cells: FxHashMap<IVec2, Cell>,
    mask: u32,
    frame: u64,
    /// The frames for which a cell is remembered, at most.
    memory: u64,
    /// Whether the query has entered its world in this frame, and whether it could.
    is_ready: bool,
    can_query: bool,
    /// The frame in which it last forgot whom it skips.
    skips_since: u64,
}

struct Cell {
    /// The frame in which it was read, and the one from which on it is too old.
    read: u64,
    expiry: u64,
    walls: Vec<Wall>,
}

/// What the cells of a look-up came to.
#[derive(Clone, Copy)]
pub struct LookUp {
    /// The frame in which the oldest was read.
    pub read: u64,
    /// The most shapes that one holds.
    pub shapes: usize,
}

impl WallMap {
    pub fn new(passes: Option<Passes>) -> Self {
        let (cells, mask, frame, memory, is_ready, can_query, skips_since) = Default::default();
        let query = ShapeQuery::new(false, false);
        Self { passes, query, cells, mask, frame, memory, is_ready, can_query, skips_since }
    }

    /// Gets ready for the questions of physics frame `frame`, about the walls on the layers of `mask`.
    pub fn enter(&mut self, mask: u32, frame: u64, memory: u64) {
        self.cells.retain(|_, cell| cell.expiry > frame && mask == self.mask);
        (self.mask, self.frame, self.memory, self.is_ready) = (mask, frame, memory, false);
    }

    /// Call this when a character may no longer be one that is passed through.
    pub fn stop_passing(&mut self, character: Rid) {
        self.query.forget_skipped_body(character);
    }

    pub fn cell_of(view: View, point: DVec3) -> IVec2 {
        (view.plane().to_screen(point) * CELL.recip() + FIRST_CELL).as_ivec2()
    }

    /// The pixels from `from` towards `to` that no wall's box is within `margin` of, or infinity.
    pub fn open_distance(
        &mut self,
        body: &Body,
        view: View,
        [from, to]: [DVec3; 2],
        margin: f64,
    ) -> f64 {
        let (region, mut open) = (Bounds::between(from, to).grown(margin), f64::INFINITY);
        let look_up = self.visit(body, view, (region, u64::MAX), |wall| {
            let (way, length) = (to - from).normalize_and_length();
            let bounds = wall.outline.bounds().grown(margin);
            open = bounds.entry(from, way, length.min(open)).unwrap_or(open);
        });
        if look_up.is_some() { open } else { 0.0 }
    }

    /// Calls `act` with each wall whose box meets `region`, as it was at most `age` frames ago, unless
    /// the region is too large. A wall that is in several cells comes once for each.
    pub fn visit(
        &mut self,
        body: &Body,
        view: View,
        (region, age): (Bounds, u64),
        mut act: impl FnMut(&Wall),
    ) -> Option<LookUp> {
        let ([a, b], now) =
            ([region.min, region.max].map(|it| Self::cell_of(view, it)), self.frame);
        let (first, last, mut look_up) = (a.min(b), a.max(b), LookUp { read: now, shapes: 0 });
        (last.saturating_sub(first).max_element() < MOST_CELLS).then_some(())?;
        for index in
            (first.x..=last.x).flat_map(|x| (first.y..=last.y).map(move |y| IVec2::new(x, y)))
        {
            let Cell { read, walls, .. } =
                match self.cells.get(&index).filter(|it| now - it.read <= age) {
                    Some(known) => known,
                    None => self.read_cell(index, body, view),
                };
            look_up =
                LookUp { read: look_up.read.min(*read), shapes: look_up.shapes.max(walls.len()) };
            walls.iter().filter(|it| it.outline.bounds().meets(region)).for_each(&mut act);
        }
        Some(look_up)
    }

    /// Asks the engine for the walls in `region`. More than `most` come as one that fills it.
    pub fn read(&mut self, body: &Body, view: View, region: Bounds, most: usize) -> Vec<Wall> {
        if !std::mem::replace(&mut self.is_ready, true) {
            self.can_query = self.query.enter(body);
        }
        if self.passes.is_some() && self.frame >= self.skips_since + PASSING_FRAMES {
            self.skips_since = self.frame;
            self.query.forget_skipped();
        }
        let is_passed = |found: &Found| {
            let character = || Body::of(found.collider()?);
            self.passes.is_some_and(|passes| character().is_some_and(|it| passes(&it)))
        };
        let found = self.query.find(body, view, (Region::Box(region), self.mask), is_passed);
        match found.len() > most || !self.can_query {
            true => vec![Wall::filling(region)],
            false => found
                .iter()
                .map(|it| Wall::of_found(it, view).unwrap_or(Wall::filling(region)))
                .collect(),
        }
    }

    #[cold]
    fn read_cell(&mut self, index: IVec2, body: &Body, view: View) -> &Cell {
        let corners = [0.0, 1.0]
            .map(|it| view.plane().from_screen((index.as_dvec2() + it - FIRST_CELL) * CELL));
        let walls = self.read(body, view, Bounds::between(corners[0], corners[1]), usize::MAX);
        // Cells that were read together grow old at different times, which spreads the work.
        let early =
            (i64::from(index.x) + 3 * i64::from(index.y)).unsigned_abs() % (self.memory / 4 + 1);
        let cell = Cell { read: self.frame, expiry: self.frame + self.memory - early, walls };
        self.cells.entry(index).insert_entry(cell).into_mut()
    }
}
