//! The nodes that go with a fighter: hurtboxes, parts, decoys, the bodies of hazards, arenas and waves.

mod arena;
mod damage_method;
mod decoy;
mod fighter;
mod hazard_body;
mod hurtbox;
mod part;
mod wave;

pub use arena::Arena;
pub use damage_method::*;
pub use decoy::Decoy;
pub use fighter::{DamageCall, Fighter, FighterNode, HitZone, as_fighter};
pub use hazard_body::HazardBody;
pub use hurtbox::Hurtbox;
pub use part::Part;
pub use wave::BosskitWave;
