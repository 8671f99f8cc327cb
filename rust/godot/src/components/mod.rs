//! The nodes that go with a fighter: hurtboxes, parts, decoys and arenas.

mod arena;
mod damage_method;
mod decoy;
mod hurtbox;
mod part;

pub use arena::Arena;
pub use damage_method::*;
pub use decoy::Decoy;
pub use hurtbox::Hurtbox;
pub use part::Part;

use crate::nodes::driver_of;
