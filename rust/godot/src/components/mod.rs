//! The nodes that go with a fighter: hurtboxes, parts, decoys and arenas.

mod arena;
mod damage_method;
mod decoy;
mod fighter;
mod hurtbox;
mod part;

pub use arena::Arena;
pub use damage_method::*;
pub use decoy::Decoy;
pub use fighter::{DamageCall, Fighter, FighterNode, as_fighter};
pub use hurtbox::Hurtbox;
pub use part::Part;
