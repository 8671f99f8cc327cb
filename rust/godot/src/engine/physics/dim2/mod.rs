//! Physics helpers that only 2D needs.

mod one_way;
mod wall_map;

pub use one_way::is_one_way;
pub use wall_map::WallMap;
