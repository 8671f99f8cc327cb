//! Shows a fight on the fighter's nodes: its rig, its collision shapes, its marks and its debug view.
//!
//! Each part is told what the fight looks like now, so showing it twice changes nothing.

mod collision_toggles;
mod cues;
mod debug_draw;
mod form_body;
pub mod marks;
mod rig;
mod visuals;

pub use cues::Cues;
pub use debug_draw::{DebugDraw, is_debugging};
pub use rig::Rig;
