//! Physics helpers that only 3D needs.

mod corners;
mod heading;

pub use corners::corners;
pub use heading::{heading, rotation_along, turn};
