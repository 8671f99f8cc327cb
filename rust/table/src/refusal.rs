//! The error of a table's methods.

use thiserror::Error;

use crate::check::Finding;

/// Why a table rejected a call. A rejected call changes nothing.
#[derive(Clone, Debug, PartialEq, Error)]
pub enum Refusal {
    /// An id that no boss has.
    #[error("there is no boss {id:?}; the ids are: {known}")]
    UnknownBoss {
        /// The id asked for.
        id: String,
        /// The ids that the table has.
        known: String,
    },
    /// A name that none of the boss's anchors has.
    #[error("it has no anchor {0:?}")]
    UnknownAnchor(String),
    /// The boss or the whole file has these errors, or would have after the edit.
    #[error("{}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))]
    Faulty(Vec<Finding>),
    /// An invalid scale or position.
    #[error("{0}")]
    BadNumber(&'static str),
}
