//! Shows the core's pose on whatever nodes the designer has.

mod animator;
mod gates;
mod layer;
mod look;
mod player;
mod source;
mod sprite;
mod state_machine;
mod tree;
mod turned;

pub use animator::Animator;
pub use gates::{Gates, Presence};
pub use layer::Writer;
pub use look::{Appearance, Look};
pub use source::ClipSource;
