//! What shows that a rule is broken.

use bosskit_core::spec::AttackIndex;

use super::moves::Moves;
use super::spot::Spot;

#[derive(Clone, Debug)]
pub enum Evidence {
    /// The case at `index`, against a player who makes these `moves` from `spot`.
    Attack { index: usize, is_combo: bool, spot: Spot, moves: Moves, is_in_the_level: bool },
    /// The phase at `slot`, as the boss fights it by itself.
    Fight { slot: usize, player: Conduct },
}

/// What the player does in a fight.
#[derive(Clone, Copy, Debug)]
pub enum Conduct {
    /// Stands at this distance, while the boss picks this attack whenever it may.
    Stands(f64, AttackIndex),
    /// Keeps this distance, and strikes.
    Follows(f64),
    /// Plays as the expert bot does.
    Plays,
}
