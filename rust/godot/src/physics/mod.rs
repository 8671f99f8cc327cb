//! The 2D physics world, in the core's terms. Nothing here runs game code.

mod arc;
pub mod body;
mod query;
mod receiver;
pub mod shapes;
mod sight;
mod tripwire;
mod view;
mod volume;

pub use query::{Callees, Surroundings, anchors};
pub use receiver::is_on_team;
pub use sight::{WallFinder, is_hidden};
pub use view::View;
pub use volume::volume_shapes;
