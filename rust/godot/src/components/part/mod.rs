//! The `BosskitPart` and `BosskitPart3D` nodes: extra pieces of a fighter's rig.

mod bender;
mod dim2;
mod dim3;

pub use dim2::BosskitPart;
pub use dim3::BosskitPart3D;
use godot::prelude::*;

use super::fighter::fighter_above;
use crate::engine::dimension::{Either, either};

pub type Part = Either<BosskitPart, BosskitPart3D>;

impl Part {
    pub fn is_animated(&self) -> bool {
        either!(self, part => part.bind().animated)
    }
}

/// Makes the fighter above `part` scan its nodes again.
fn request_scan(part: &Node) {
    part.get_parent().and_then(fighter_above).inspect(|fighter| fighter.request_scan());
}
