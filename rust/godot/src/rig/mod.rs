//! Shows the core's pose on whatever nodes the designer has.

mod animator;
mod copied_clip;
mod deep;
mod ending;
mod flat;
mod follower;
mod gates;
mod handover;
mod keys;
mod layer;
mod look;
mod player;
mod source;
mod speed;
mod sprite;
mod state_machine;
mod timeline;
mod tree;

pub use animator::Animator;
pub use copied_clip::CopiedClip;
pub use follower::Follower;
pub use gates::{Gates, Presence};
pub use layer::Writer;
pub use look::{Appearance, Look};
pub use source::ClipSource;
pub use speed::Speed;
pub use sprite::AnimatedSprite;
