//! Bodies, shapes and queries, in the core's coordinates. Nothing here runs game code.

mod collisions;
pub mod dim2;
pub mod dim3;
pub mod frame;
mod hull;
pub mod layers;
pub mod mover;
pub mod overlap;
mod query;
mod raycast;
pub mod shapes;
pub mod volume;

pub use dim2::REST_PERIOD;
pub use layers::Collision;
pub use query::{Found, Region, ShapeQuery};
pub use raycast::{SolidShapes, WallFinder, is_hidden};
