//! The fairness rules.

use serde::Serialize;

/// A way in which a fight can be unfair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Rule {
    /// Every escape from an attack has to start before the player can react.
    Unreactable,
    /// An attack has no escape at all.
    Undodgeable,
    /// An attack is picked where it cannot hit a player who stands still.
    Whiffs,
    /// There is a distance from which the player hits and is never hit.
    SafeSpot,
    /// No recovery or punish window lasts long enough to reach the boss, strike and get clear.
    NoPunishWindow,
    /// A freeze or a grab lands again before the player has got away from the last.
    StunLock,
    /// An attack is never chosen.
    NeverPicked,
    /// A phase is never entered.
    UnreachablePhase,
}
