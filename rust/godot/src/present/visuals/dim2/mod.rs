//! The look of a 2D fighter.

mod facing_guard;
mod facing_node;
mod look;
mod scale_tween;

pub use look::Look2D;
