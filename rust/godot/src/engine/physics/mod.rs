//! Bodies, shapes and queries, in the core's coordinates. Nothing here runs game code.

mod collisions;
pub mod dim2;
pub mod dim3;
mod flat_walk;
pub mod frame;
mod ground_test;
mod hull;
mod known_walls;
pub mod layers;
pub mod mover;
mod muted_move;
mod open_walk;
mod polled;
mod query;
mod raycast;
mod rest;
pub mod shapes;
mod silhouette;
mod sweep;
pub mod volume;
mod wake_area;

pub use flat_walk::Lookout;
pub use known_walls::{KnownWalls, NearWalls};
pub use muted_move::MutedMove;
pub use polled::{Collision, Polled};
pub use query::{Found, Region, ShapeQuery};
pub use raycast::{SolidShapes, WallFinder, is_hidden};
pub use rest::REST_PERIOD;
pub use sweep::Sweeper;
