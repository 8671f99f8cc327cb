//! Which hazards are near anyone that they could hit.
//!
//! Asking the world about each hazard on each tick would cost more than all the rest. So it is asked
//! who is about once for each cell of a grid.

use glam::IVec3;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::math::Bounds;
use crate::world::{QUERY_SIZE, World};

/// The pixels across a cell, and the most by which a hazard that starts in it may stick out of it.
const CELL: f64 = 1.75 * QUERY_SIZE;
const MARGIN: f64 = 2.0 * QUERY_SIZE - CELL;
/// Cells are counted from this far out, so that rounding towards zero rounds down.
const FIRST_CELL: f64 = 1_048_576.0;
/// Up to this many hazards each ask about the little space that they take.
const FEW: usize = 4;

pub type Boxes = SmallVec<[Bounds; 4]>;

/// What the world has said on this tick.
pub struct Receivers {
    uses_cells: bool,
    cells: FxHashMap<(Option<u32>, IVec3), Boxes>,
}

impl Receivers {
    /// For a tick of `count` hazards.
    pub fn new(count: usize) -> Self {
        Self { uses_cells: count > FEW, cells: FxHashMap::default() }
    }

    /// Whether `region` meets the box of anything on the layers of `mask`.
    #[inline]
    pub fn are_in(&mut self, region: Bounds, mask: Option<u32>, world: &mut dyn World) -> bool {
        let meets = |boxes: &[Bounds]| boxes.iter().any(|it| it.meets(region));
        match region.size().max_element() {
            size if size <= MARGIN && self.uses_cells => {
                let cell = (region.min * CELL.recip() + FIRST_CELL).as_ivec3();
                meets(self.cells.entry((mask, cell)).or_insert_with(|| {
                    let min = (cell.as_dvec3() - FIRST_CELL) * CELL;
                    world.receiver_bounds(mask, Bounds { min, max: min + CELL + MARGIN })
                }))
            }
            size if size <= 2.0 * QUERY_SIZE => meets(&world.receiver_bounds(mask, region)),
            // Testing the hazard itself is cheaper than searching all this.
            _ => true,
        }
    }
}
