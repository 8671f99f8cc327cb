//! The `BosskitPart` and `BosskitPart3D` nodes: extra pieces of a fighter's rig.

mod bender;
mod dim2;
mod dim3;

pub use dim2::BosskitPart;
pub use dim3::BosskitPart3D;
use godot::prelude::*;

use super::driver_of;
use crate::engine::dimension::{Either, either};
use crate::engine::node_ref::lineage;

pub type Part = Either<BosskitPart, BosskitPart3D>;

impl Part {
    pub fn is_animated(&self) -> bool {
        either!(self, part => part.bind().animated)
    }
}

/// Has the fighter above `part` look at its rigs again.
fn tell_fighter(part: &Node) {
    let fighter = part.get_parent().and_then(|parent| lineage(parent).find_map(driver_of));
    fighter.inspect(|driver| driver.mark_stale());
}
