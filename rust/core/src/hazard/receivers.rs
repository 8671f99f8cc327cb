//! Which hazards are near anyone that they could hit.
//!
//! Asking the world about each hazard on each tick would cost more than all the rest. So it is asked
//! who is about once for all the space that the hazards fill, or else for each cell of a grid.

use glam::{DVec3, IVec3, Vec3A};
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
/// The pixels by which single precision may be off within that space.
const ROUNDING: f32 = 0.01;

type Boxes = SmallVec<[Bounds; 4]>;

/// What the world has said on this tick.
pub struct Receivers {
    uses_cells: bool,
    cells: FxHashMap<(Option<u32>, IVec3), Boxes>,
    pub field: Field,
}

/// The space that most of the hazards are in, with all the boxes on the layers of `mask` there. It is
/// in single precision, so that a box is tested in a few instructions.
#[derive(Clone, Copy, Default)]
pub struct Field {
    pub mask: Option<u32>,
    middle: DVec3,
    half_size: Vec3A,
    /// The middle of each, measured from that of the field, and half its size.
    boxes: [[Vec3A; 2]; MOST_BOXES],
    count: usize,
}

impl Field {
    /// The field for points that stand for all within `reach` of them.
    pub fn for_reach(mut self, reach: f64) -> Self {
        let reach = reach as f32 + ROUNDING;
        self.half_size -= reach;
        self.boxes.iter_mut().for_each(|[_, half_size]| *half_size += reach);
        self
    }

    /// Whether `point` is in the field, and in none of its boxes.
    #[inline(always)]
    pub fn is_clear(&self, point: DVec3) -> bool {
        let point = (point - self.middle).as_vec3a();
        let holds = |[own, half_size]: &[Vec3A; 2]| (point - *own).abs().cmple(*half_size).all();
        point.abs().cmplt(self.half_size).all() && !self.boxes[..self.count].iter().any(holds)
    }

    /// Whether anyone is in `region`, if the field holds that.
    fn has_anyone(&self, region: Bounds) -> Option<bool> {
        let (middle, reach) =
            ((region.middle() - self.middle).as_vec3a(), region.size().as_vec3a() * 0.5 + ROUNDING);
        let meets =
            |[own, half_size]: &[Vec3A; 2]| (middle - *own).abs().cmple(*half_size + reach).all();
        (middle.abs() + reach)
            .cmplt(self.half_size)
            .all()
            .then(|| self.boxes[..self.count].iter().any(meets))
    }

    /// The field around the `count` hazards of `groups`, unless they are spread too thin or the place is crowded.
    fn around(groups: &[Group], count: usize, world: &mut dyn World) -> Option<Self> {
        let mask = groups.first()?.source.hazard()?.on_hit.mask;
        let samples =
            groups.iter().flat_map(|it| it.instances.iter().step_by(count.div_ceil(SAMPLES) | 1));
        let Bounds { min, max } =
            Bounds::around(samples.map(|it| it.position))?.grown(MARGIN * 0.75);
        // A host is quicker when the size stays the same from tick to tick.
        let space =
            Bounds { min: (min / MARGIN).floor() * MARGIN, max: (max / MARGIN).ceil() * MARGIN };
        let cells = (space.size() / CELL).ceil().element_product();
        let boxes =
            (cells <= MOST_CELLS.min(count as f64)).then(|| world.receiver_bounds(mask, space))?;
        let (middle, count) = (space.middle(), Some(boxes.len()).filter(|it| *it <= MOST_BOXES)?);
        let mut field = Self {
            mask,
            middle,
            half_size: space.size().as_vec3a() / 2.0,
            count,
            ..Self::default()
        };
        for (slot, it) in field.boxes.iter_mut().zip(boxes) {
            let Bounds { min, max } = Bounds::between(
                it.min.clamp(space.min, space.max),
                it.max.clamp(space.min, space.max),
            );
            *slot = [min.midpoint(max) - middle, (max - min) / 2.0].map(|it| it.as_vec3a());
        }
        Some(field)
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
        if let Some(answer) = self.field.has_anyone(region).filter(|_| mask == self.field.mask) {
            return answer;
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
