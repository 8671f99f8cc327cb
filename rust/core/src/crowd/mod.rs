//! What the fighters of one world share: turns to attack, room to stand in, and sleep.
//!
//! None of this is part of a fight's own state, so a snapshot holds none of it.

mod places;
mod sleep;
mod spacing;
mod tokens;

pub use places::Places;
pub use sleep::{LOOK_INTERVAL, Sleep, look_period};
pub(crate) use spacing::keep_apart;
pub use spacing::{MAX_SPACING, Neighbour, Neighbours, Room, Spacing};
pub use tokens::Tokens;

/// The fighters from which on a crowd is large, so that they may [coast](crate::Fight::coasts). A
/// smaller one would save too little to be worth any delay.
pub const LARGE_CROWD: usize = 16;

/// The host's number for one fighter. Small numbers take the least memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member(pub usize);

/// The shared state of a crowd.
#[derive(Clone, Debug, Default)]
pub struct Crowd {
    /// Who may attack each target.
    pub tokens: Tokens,
    /// Where everyone stands.
    pub spacing: Spacing,
}

impl Crowd {
    /// Takes back the token and the room of a fighter that leaves.
    pub fn remove(&mut self, member: Member) {
        self.tokens.hold(member, None);
        self.spacing.remove(member);
    }
}
