//! Physics helpers that only 2D needs.

mod one_way;
mod rounded_box;
mod wall;
mod wall_map;
mod wall_source;

pub use one_way::is_one_way;
pub use rounded_box::RoundedBox;
pub use wall::Wall;
pub use wall_map::{Passes, WallMap};
pub use wall_source::WallSource;
