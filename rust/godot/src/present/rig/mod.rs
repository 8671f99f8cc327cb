//! Lays a fighter's facing, tint and squash over its visuals, so that they can be taken off again.

mod dim2;
mod dim3;
mod look;
mod property_override;

pub use look::{Appearance, Look};
