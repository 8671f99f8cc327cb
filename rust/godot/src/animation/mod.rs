//! Plays the core's clips on an AnimationPlayer, an AnimationTree or an animated sprite.

mod animator;
mod blend_spaces;
mod copied_clip;
mod cosmetic;
mod handover;
mod keyed;
mod keys;
mod loop_ending;
mod node_copy;
mod part_rig;
mod played_clip;
mod player;
mod source;
mod sprite;
mod tree_graph;
mod tree_playback;
mod tree_state;
mod tree_switch;

pub use animator::Animator;
pub use copied_clip::CopiedClip;
pub use cosmetic::Unseen;
pub use keys::is_pose_track;
pub use node_copy::{NodeCopy, carriers};
pub use part_rig::PartRig;
pub use played_clip::PlayedClip;
pub use source::ClipSource;
pub use sprite::AnimatedSprite;

/// Who may have written to a node since it was last read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Writer {
    /// A clip writes authored values, with no mirroring or telegraph.
    Clip,
    /// A script may write an authored value, or one computed from the value that it read.
    Script,
}
