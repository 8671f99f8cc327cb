//! What fighters share: turns to attack, and room to stand in.
//!
//! None of it is part of a fight's own state. The host asks here, and tells the fight.

mod spacing;
mod tokens;

pub(crate) use spacing::keep_apart;
pub use spacing::{MAX_SPACING, Neighbour, Neighbours, Room, Spacing};
pub use tokens::Tokens;

/// The host's number for one fighter. Small numbers take the least memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member(pub usize);
