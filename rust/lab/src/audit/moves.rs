//! A route, as the moves that the player makes.

use smallvec::SmallVec;

use crate::{Action, Intent};

/// The input that holds from a turn on. An action other than a block is made on that turn only.
pub type Move = (u32, Intent);
pub type Moves = SmallVec<[Move; 4]>;

/// The player's input on `turn` of a route.
pub fn intent_at(moves: &[Move], turn: u32) -> Intent {
    match moves.iter().rfind(|(from, _)| *from <= turn) {
        Some((from, intent)) if *from == turn || intent.action == Action::Block => *intent,
        Some((_, intent)) => Intent { action: Action::Run, ..*intent },
        None => Intent::default(),
    }
}
