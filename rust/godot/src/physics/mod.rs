//! The physics world, in the core's terms. Nothing here runs game code.
//!
//! What only 2D has is in `flat`, and what only 3D has in `deep`.

mod bumps;
pub mod deep;
mod flat;
pub mod frame;
pub mod layers;
pub mod mover;
mod overlap;
mod place;
mod query;
mod receiver;
pub mod shapes;
mod sight;
mod view;
mod volume;

pub use flat::REST_PERIOD;
pub use layers::Collision;
pub use place::Place;
pub use query::{Callees, Surroundings, anchors, cover_mask};
pub use receiver::{has_damage_method, is_on_team};
pub use sight::{WallFinder, is_hidden};
pub use view::{Vector, View};
pub use volume::volume_shapes;
