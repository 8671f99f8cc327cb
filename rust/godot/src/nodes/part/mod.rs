//! The `BosskitPart` and `BosskitPart3D` nodes: extra pieces of a fighter's rig.

mod bender;
mod deep;
mod flat;

pub use deep::BosskitPart3D;
pub use flat::BosskitPart;

use godot::prelude::*;

use super::driver_of;
use crate::either::{Either, either};
use crate::node_ref::lineage;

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
