//! Plays the core's clips on an AnimationPlayer, an AnimationTree or an animated sprite.

mod animator;
mod copied_clip;
mod ending;
mod follower;
mod handover;
mod keys;
mod player;
mod source;
mod sprite;
mod state_machine;
mod timeline;
mod tree;

pub use animator::Animator;
pub use copied_clip::CopiedClip;
pub use follower::Follower;
pub use source::ClipSource;
pub use sprite::AnimatedSprite;

/// Who has had the chance to write to a node since the last look at it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Writer {
    /// It writes values as drawn.
    Clip,
    /// It may write a value as drawn, or one worked out from what it read.
    Script,
}
