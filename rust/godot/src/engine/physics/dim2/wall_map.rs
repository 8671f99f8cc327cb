//! The outlines of the walls, remembered for a moment. A ray or a move that meets none of them needs no query.

use bosskit_core::math::Bounds;
use glam::{DVec3, IVec2};
use rustc_hash::FxHashMap;

use super::{RoundedBox, Wall};
use crate::engine::View;
use crate::engine::dimension::Body;
use crate::engine::physics::query::{Found, Region, ShapeQuery};

/// The pixels across a cell, and the most cells along each axis that one region is looked up in.
const CELL: f64 = 384.0;
const MOST_CELLS: i32 = 3;
/// Cells are counted from this far out, so that rounding towards zero rounds down.
const FIRST_CELL: f64 = 1_048_576.0;
/// The pixels around a body that moves which a map for bodies takes to be blocked. At 60 Hz, one that
/// comes from beyond them needs 750 px/s to get there before its cell is read again.
const MOVER_MARGIN: f64 = 64.0;
/// A cell with more shapes than this costs a map for bodies more than it saves, and is left alone for so many frames.
const MOST_SHAPES: usize = 64;
const BUSY_FRAMES: u64 = 120;
/// The frames for which a body that is passed through is taken to stay so.
const PASSING_FRAMES: u64 = 30;

/// What a map is for.
#[derive(Clone, Copy)]
pub enum MapUse {
    Rays,
    /// Bodies that pass through each character for which the function is true.
    Bodies(Option<fn(&Body) -> bool>),
}

pub struct WallMap {
    purpose: MapUse,
    query: ShapeQuery,
    cells: FxHashMap<IVec2, Cell>,
    mask: u32,
    frame: u64,
    /// The frames for which a cell is remembered, at most.
    memory: u64,
    /// The frames in which the query last entered its world, and last forgot whom it skips.
    entered: Option<u64>,
    skips_since: u64,
}

struct Cell {
    /// The frame in which it was read, unless it was found too busy to be of use.
    read: Option<u64>,
    expiry: u64,
    walls: Vec<Wall>,
}

impl WallMap {
    pub fn new(purpose: MapUse) -> Self {
        let (cells, mask, frame, memory, entered, skips_since) = Default::default();
        let query = ShapeQuery::new(false, false);
        Self { purpose, query, cells, mask, frame, memory, entered, skips_since }
    }

    /// Gets ready for the questions of physics frame `frame`, about the walls on the layers of `mask`.
    pub fn enter(&mut self, mask: u32, frame: u64, memory: u64) {
        self.cells.retain(|_, cell| cell.expiry > frame && mask == self.mask);
        (self.mask, self.frame, self.memory, self.entered) = (mask, frame, memory, None);
    }

    /// The frame that it last [entered](Self::enter).
    pub fn frame(&self) -> u64 {
        self.frame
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
        let is_known = self.visit(body, view, (RoundedBox::sharp(region), u64::MAX), |wall| {
            let (way, length) = (to - from).normalize_and_length();
            let bounds = wall.outline.bounds().grown(margin);
            open = bounds.entry(from, way, length.min(open)).unwrap_or(open);
        });
        if is_known { open } else { 0.0 }
    }

    /// Calls `act` with each wall that meets `region`, as it was at most `age` frames ago. Returns false,
    /// having done nothing, if the region is too large.
    pub fn visit(
        &mut self,
        body: &Body,
        view: View,
        (region, age): (RoundedBox, u64),
        mut act: impl FnMut(&Wall),
    ) -> bool {
        let (Bounds { min, max }, plane, now) = (region.bounds(), view.plane(), self.frame);
        let [a, b] =
            [min, max].map(|it| (plane.to_screen(it) * CELL.recip() + FIRST_CELL).as_ivec2());
        let (first, last) = (a.min(b), a.max(b));
        if last.saturating_sub(first).max_element() >= MOST_CELLS {
            return false;
        }
        for x in first.x..=last.x {
            for y in first.y..=last.y {
                let known = self.cells.get(&IVec2::new(x, y));
                let cell = match known.filter(|it| it.read.is_none_or(|it| now - it <= age)) {
                    Some(known) => known,
                    None => self.read(IVec2::new(x, y), body, view),
                };
                cell.walls.iter().filter(|it| it.outline.meets(region)).for_each(&mut act);
            }
        }
        true
    }

    #[cold]
    fn read(&mut self, index: IVec2, body: &Body, view: View) -> &Cell {
        let (margin, most, passes) = match self.purpose {
            MapUse::Rays => (0.0, usize::MAX, None),
            MapUse::Bodies(passes) => (MOVER_MARGIN * view.pixel(), MOST_SHAPES, passes),
        };
        if self.entered.replace(self.frame).is_none() {
            self.query.enter(body);
        }
        if passes.is_some() && self.frame >= self.skips_since + PASSING_FRAMES {
            self.skips_since = self.frame;
            self.query.forget_skipped();
        }
        let corners = [0.0, 1.0]
            .map(|it| view.plane().from_screen((index.as_dvec2() + it - FIRST_CELL) * CELL));
        let whole = Bounds::between(corners[0], corners[1]);
        let is_passed = |it: &Found| {
            passes.is_some_and(|passes| {
                it.collider().and_then(Body::of).is_some_and(|it| passes(&it))
            })
        };
        let found =
            self.query.find(body, view, (Region::Box(whole.grown(margin)), self.mask), is_passed);
        let wall_of = |it: &Found| match it.wall(view) {
            Some(wall) if wall.moves => Wall { outline: wall.outline.grown(margin), ..wall },
            wall => wall.unwrap_or(Wall::filling(whole)),
        };
        // Cells that were read together grow old at different times, which spreads the work.
        let early =
            (i64::from(index.x) + 3 * i64::from(index.y)).unsigned_abs() % (self.memory / 4 + 1);
        let (read, memory, walls) = match found.len() > most {
            true => (None, BUSY_FRAMES, vec![Wall::filling(whole)]),
            false => (Some(self.frame), self.memory, found.iter().map(wall_of).collect()),
        };
        let cell = Cell { read, expiry: self.frame + memory - early, walls };
        self.cells.entry(index).insert_entry(cell).into_mut()
    }
}
