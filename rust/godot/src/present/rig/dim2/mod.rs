//! The look of a 2D fighter.

mod facing_guard;
mod look;
mod scale_tween;
mod turned;

pub use look::Look;
