//! The `BosskitPart` and `BosskitPart3D` nodes: extra pieces of a fighter's rig.

mod bender;
mod deep;
mod flat;

pub use deep::BosskitPart3D;
pub use flat::BosskitPart;

use crate::either::{Either, either};

pub type Part = Either<BosskitPart, BosskitPart3D>;

impl Part {
    pub fn is_animated(&self) -> bool {
        either!(self, part => part.bind().animated)
    }
}
