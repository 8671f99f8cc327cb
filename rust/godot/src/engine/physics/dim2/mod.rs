//! Physics helpers that only 2D needs.

mod one_way;
mod rounded_box;
mod wall;
mod wall_map;

pub use one_way::is_one_way;
pub use rounded_box::RoundedBox;
pub use wall::Wall;
pub use wall_map::{MapUse, WallMap};
