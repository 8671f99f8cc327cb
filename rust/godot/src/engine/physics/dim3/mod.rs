//! What only 3D has.

mod corners;
mod heading;

pub use corners::{bounds, corners};
pub use heading::{heading, rotation_along, turn};
