//! What only 2D has.

mod one_way;
mod repose;
mod tripwire;
mod volume;

pub use one_way::is_one_way;
pub use repose::{REST_PERIOD, Repose};
pub use volume::{arc, capsule, rectangle};
