//! Shows the core's pose on whatever nodes the designer has.

mod animator;
mod deep;
mod flat;
mod follower;
mod gates;
mod layer;
mod look;
mod player;
mod source;
mod sprite;
mod state_machine;
mod tree;

pub use animator::Animator;
pub use follower::Follower;
pub use gates::{Gates, Presence};
pub use layer::Writer;
pub use look::{Appearance, Look};
pub use source::ClipSource;
