//! What a fight tells its host: events, and the reasons for refusing a call.

use std::sync::Arc;

use glam::DVec3;
use smol_str::SmolStr;
use thiserror::Error;

use super::state::State;
use crate::spec::{AttackIndex, CueSpec};
use crate::world::ReceiverId;

/// Something that happened. At most one attack runs at a time, and each one that starts finishes.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// The fighter does something else now.
    StateChanged {
        /// The old state.
        from: State,
        /// The new state.
        to: State,
    },
    /// The shift into the phase in this slot began.
    PhaseShiftStarted(usize),
    /// The phase in this slot is in force. The first tick announces the first phase.
    PhaseChanged(usize),
    /// Health or its maximum changed. The first tick announces both.
    HealthChanged {
        /// What is left.
        health: f64,
        /// The most that there can be.
        max_health: f64,
    },
    /// A windup began. The index holds until the next [`set_definition`](super::Fight::set_definition).
    AttackStarted(AttackIndex),
    /// A Cue began.
    Cued {
        /// What it signals, plays and shows.
        cue: Arc<CueSpec>,
        /// Whether it has a duration, so that [`Fight::lasting_cues`](super::Fight::lasting_cues) lists it.
        is_lasting: bool,
        /// Where the hazard that gave it is. The fighter's own cues have no place.
        place: Option<DVec3>,
    },
    /// Some hazards were not released, because the fighter has [as many as it may](super::MAX_HAZARDS).
    TooManyHazards,
    /// The attack's active beat began.
    WindowOpened,
    /// The attack ended.
    AttackFinished {
        /// Whether it ended before its time.
        cancelled: bool,
    },
    /// The fighter was stopped while passing through walls. The host has to put it here at once.
    Placed(DVec3),
    /// The fighter is now after this target, or after none.
    TargetChanged(Option<ReceiverId>),
    /// Health ran out.
    Died,
}

/// Why the fight refused a call. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, Error)]
pub enum CallError {
    /// A negative or non-finite amount.
    #[error("{what} must be a finite number of 0 or more, not {value}")]
    BadAmount {
        /// What the number stood for.
        what: &'static str,
        /// The number.
        value: f64,
    },
    /// A non-finite vector.
    #[error("knockback must be a finite vector")]
    BadKnockback,
    /// An id that no attack has.
    #[error("there is no attack with the id \"{id}\"; the ids are: {known}")]
    UnknownAttack {
        /// The id asked for.
        id: SmolStr,
        /// The ids that there are.
        known: String,
    },
    /// More effects than a script may run at once.
    #[error("{0} effects that scripts have run are still running, which is the limit")]
    TooManyEffects(usize),
    /// A slot that holds no phase.
    #[error("`phases` has no phase at index {0}")]
    UnknownPhase(i64),
}

impl CallError {
    /// `value`, if it can stand for an amount of `what`.
    pub(super) fn check_amount(what: &'static str, value: f64) -> Result<f64, Self> {
        if value.is_finite() && value >= 0.0 {
            Ok(value)
        } else {
            Err(Self::BadAmount { what, value })
        }
    }
}
