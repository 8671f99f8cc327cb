//! The boxes around the walls' shapes, remembered for a moment. A ray that meets none need not be cast.

use bosskit_core::math::Bounds;
use glam::{DVec3, IVec2};
use rustc_hash::FxHashMap;

use crate::engine::View;
use crate::engine::dimension::Body;
use crate::engine::physics::query::{Region, ShapeQuery};

/// The pixels across a cell, and the most cells along each axis that one ray is looked up in.
const CELL: f64 = 384.0;
const MOST_CELLS: f64 = 3.0;
/// Cells are counted from this far out, so that rounding towards zero rounds down.
const FIRST_CELL: f64 = 1_048_576.0;

pub struct WallMap {
    query: ShapeQuery,
    /// The boxes in each cell, and the frame from which they are too old.
    cells: FxHashMap<IVec2, (u64, Vec<Bounds>)>,
    mask: u32,
    frame: u64,
    /// The frames for which a cell is remembered, at most.
    memory: u64,
}

impl Default for WallMap {
    fn default() -> Self {
        Self {
            query: ShapeQuery::new(false, false),
            cells: FxHashMap::default(),
            mask: 0,
            frame: 0,
            memory: 0,
        }
    }
}

impl WallMap {
    /// Gets ready for the rays of physics frame `frame`, against the walls on the layers of `mask`.
    pub fn enter(&mut self, body: &Body, mask: u32, frame: u64, memory: u64) {
        self.cells.retain(|_, (expiry, _)| *expiry > frame && mask == self.mask);
        (self.mask, self.frame, self.memory) = (mask, frame, memory);
        self.query.enter(body);
    }

    /// The pixels from `from` towards `to` that no wall's box is within `margin` of, or infinity.
    pub fn open_distance(
        &mut self,
        body: &Body,
        view: View,
        [from, to]: [DVec3; 2],
        margin: f64,
    ) -> f64 {
        let (region, plane) = (Bounds::between(from, to).grown(margin), view.plane());
        let cell_of = |point| (plane.to_screen(point) * CELL.recip() + FIRST_CELL).as_ivec2();
        let (a, b) = (cell_of(region.min), cell_of(region.max));
        let (first, last, mut open) = (a.min(b), a.max(b), f64::INFINITY);
        if (last.as_dvec2() - first.as_dvec2()).max_element() >= MOST_CELLS {
            return 0.0;
        }
        for cell in
            (first.x..=last.x).flat_map(|x| (first.y..=last.y).map(move |y| IVec2::new(x, y)))
        {
            let (_, boxes) = match self.cells.get(&cell) {
                Some(known) => known,
                None => self.read(cell, body, view),
            };
            for wall in boxes.iter().filter(|it| it.meets(region)) {
                let (way, length) = (to - from).normalize_and_length();
                open = wall.grown(margin).entry(from, way, length.min(open)).unwrap_or(open);
            }
        }
        open
    }

    #[cold]
    fn read(&mut self, cell: IVec2, body: &Body, view: View) -> &(u64, Vec<Bounds>) {
        let corners = [0.0, 1.0]
            .map(|it| view.plane().from_screen((cell.as_dvec2() + it - FIRST_CELL) * CELL));
        let whole = Bounds::between(corners[0], corners[1]);
        let found = self.query.find(body, view, (Region::Box(whole), self.mask), |_| false);
        let boxes = found.iter().map(|it| it.rect_of_body().map_or(whole, |it| view.bounds(it)));
        // Cells that were read together grow old at different times, which spreads the work.
        let early =
            (i64::from(cell.x) + 3 * i64::from(cell.y)).unsigned_abs() % (self.memory / 4 + 1);
        self.cells.entry(cell).or_insert((self.frame + self.memory - early, boxes.collect()))
    }
}
