//! Shows a fight on the fighter's nodes: its rig, its collision shapes and its marks.

pub mod collision_toggles;
pub mod marks;
pub mod rig;
