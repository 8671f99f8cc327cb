//! Lays a fighter's facing, tint and squash over its visuals, so that they can be taken off again.

mod dim2;
mod dim3;
mod layer;
mod look;

pub use look::{Appearance, Look};
