//! What a fight tells its host: events, and the reasons for refusing a call.

use std::sync::Arc;

use glam::DVec3;
use smol_str::SmolStr;
use thiserror::Error;

use super::state::State;
use crate::definition::RuleId;
use crate::spec::{AttackIndex, CueSpec, Trigger};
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
    /// A meter or its maximum changed. The first tick announces each.
    MeterChanged {
        /// What conditions call it.
        id: SmolStr,
        /// From 0 to the maximum.
        value: f64,
        /// The most that it holds.
        max_value: f64,
    },
    /// A rule fired. What it does comes after this.
    RuleFired(Box<Firing>),
    /// The rule that has just fired did not interrupt or punish the fighter, because rules have done so
    /// [too often](super::MAX_INTERRUPTIONS) since its last attack.
    RuleHeldBack(RuleId),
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
    /// Health ran out, and the strikes and the summons of its Death rules have happened.
    Died,
}

/// Which rule fired, and why.
#[derive(Clone, Debug, PartialEq)]
pub struct Firing {
    /// Where it is listed.
    pub rule: RuleId,
    /// What the designer calls it.
    pub name: SmolStr,
    /// What set it off.
    pub on: Trigger,
    /// Its condition.
    pub only_if: SmolStr,
    /// Each name in the condition, with the value that it had.
    pub values: Vec<(SmolStr, f64)>,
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
    /// An id that no meter has.
    #[error("there is no meter with the id \"{id}\"; the ids are: {known}")]
    UnknownMeter {
        /// The id asked for.
        id: SmolStr,
        /// The ids that there are.
        known: String,
    },
    /// A NaN.
    #[error("{0} is not a number")]
    NotANumber(&'static str),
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
