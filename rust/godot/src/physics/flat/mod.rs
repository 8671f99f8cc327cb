//! What only 2D has.

mod repose;
mod tripwire;
mod volume;

pub use repose::{REST_PERIOD, Repose};
pub use volume::{arc, capsule, rectangle};
