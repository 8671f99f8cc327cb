//! The look of a 2D fighter.

mod look;
mod turned;

pub use look::Look;
