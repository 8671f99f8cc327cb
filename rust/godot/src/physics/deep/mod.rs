//! What only 3D has.

mod heading;
mod hull;
mod volume;

pub use heading::{heading, rotation_along, turn};
pub use hull::{bounds, corners};
pub use volume::{arc, capsule, cuboid, follow_bones};
