//! Which hazards are near anyone that they could hit.
//!
//! Asking the world about each hazard on each tick would cost more than all the rest. So it is asked
//! who is about once for all the space that the hazards fill, or else for each cell of a grid.

use glam::{DVec3, IVec3};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::source::Group;
use crate::math::Bounds;
use crate::world::{QUERY_SIZE, World};

/// The pixels across a cell, and the most by which a hazard that starts in it may stick out of it.
const CELL: f64 = 1.75 * QUERY_SIZE;
const MARGIN: f64 = 2.0 * QUERY_SIZE - CELL;
/// Cells are counted from this far out, so that rounding towards zero rounds down.
const FIRST_CELL: f64 = 1_048_576.0;
/// Up to this many hazards each ask about the little space that they take.
const FEW: usize = 4;
/// How many hazards are looked at to find the space that they fill.
const SAMPLES: usize = 256;
/// The most cells that this space may take, and the most boxes in it that each hazard is tested against.
const MOST_CELLS: f64 = 64.0;
const MOST_BOXES: usize = 8;

type Boxes = SmallVec<[Bounds; 4]>;

/// What the world has said on this tick.
pub struct Receivers {
    uses_cells: bool,
    cells: FxHashMap<(Option<u32>, IVec3), Boxes>,
    pub field: Field,
}

/// The space that most of the hazards are in, with all the boxes on the layers of `mask` there.
#[derive(Clone, Default)]
pub struct Field {
    pub mask: Option<u32>,
    space: Cube,
    boxes: SmallVec<[Cube; MOST_BOXES]>,
}

/// A box as its middle and half its size.
#[derive(Clone, Copy, Default)]
struct Cube(DVec3, DVec3);

impl Cube {
    fn of(bounds: Bounds) -> Self {
        Self(bounds.middle(), bounds.size() / 2.0)
    }

    /// The pixels by which `point` is outside it, along the axis on which it is farthest out.
    #[inline(always)]
    fn gap(self, point: DVec3) -> f64 {
        ((point - self.0).abs() - self.1).max_element()
    }
}

impl Field {
    /// Whether it is known that nobody is within `reach` of `point`. This has no branch that is hard to predict.
    #[inline(always)]
    pub fn is_clear(&self, point: DVec3, reach: f64) -> bool {
        self.space.gap(point) < -reach && self.boxes.iter().all(|it| it.gap(point) > reach)
    }

    /// The field around the `count` hazards of `groups`, unless they are spread too thin or the place is crowded.
    fn around(groups: &[Group], count: usize, world: &mut dyn World) -> Option<Self> {
        let mask = groups.first()?.source.hazard()?.on_hit.mask;
        let samples =
            groups.iter().flat_map(|it| it.instances.iter().step_by(count.div_ceil(SAMPLES) | 1));
        let Bounds { min, max } =
            Bounds::around(samples.map(|it| it.position))?.grown(MARGIN / 2.0);
        // A host is quicker when the size stays the same from tick to tick.
        let space =
            Bounds { min: (min / MARGIN).floor() * MARGIN, max: (max / MARGIN).ceil() * MARGIN };
        let cells = (space.size() / CELL).ceil().element_product();
        let boxes =
            (cells <= MOST_CELLS.min(count as f64)).then(|| world.receiver_bounds(mask, space))?;
        (boxes.len() <= MOST_BOXES).then(|| Self {
            mask,
            space: Cube::of(space),
            boxes: boxes.into_iter().map(Cube::of).collect(),
        })
    }
}

impl Receivers {
    /// For a tick of the `count` hazards of `groups`.
    pub fn new(groups: &[Group], count: usize, world: &mut dyn World) -> Self {
        let field = (count > FEW).then(|| Field::around(groups, count, world)).flatten();
        Self {
            uses_cells: count > FEW,
            cells: FxHashMap::default(),
            field: field.unwrap_or_default(),
        }
    }

    /// Whether `region` meets the box of anything on the layers of `mask`.
    pub fn are_in(&mut self, region: Bounds, mask: Option<u32>, world: &mut dyn World) -> bool {
        let Cube(middle, half) = Cube::of(region);
        if mask == self.field.mask && self.field.space.gap(middle) < -half.max_element() {
            return self.field.boxes.iter().any(|it| Cube(it.0, it.1 + half).gap(middle) <= 0.0);
        }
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
