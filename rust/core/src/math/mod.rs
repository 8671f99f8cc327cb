//! Space, shapes and time. Nothing here knows about fights.
//!
//! Core space is a ground plane (x, z) plus height (y, up), in pixels. A side view uses x and
//! height, a top-down view uses the ground plane with every height at 0, and 3D uses all of it.

mod bounds;
pub mod curve;
mod frame;
mod hull;
mod plane;
mod shape;
pub(crate) mod time;

pub use bounds::{Bounds, Coverage, Extent, Span};
pub use frame::Frame;
pub use hull::Hull;
pub use plane::{Plane, arch, ground, lift};
pub use shape::{Shape, Upright, arc_points, nearest_on_segment};
