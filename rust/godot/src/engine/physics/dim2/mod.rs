//! Physics helpers that only 2D needs.

mod one_way;
mod rest;
mod wake_area;
mod wall_map;

pub use one_way::is_one_way;
pub use rest::{REST_PERIOD, Rest};
pub use wall_map::WallMap;
