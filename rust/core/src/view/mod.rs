//! What there is to see of a fight. It follows from the state alone, so no way out of a state can
//! leave a boss hidden or a shot on screen.

mod blend;
mod hazards;
mod mark;
mod marks;
mod pose;
mod telegraphs;

pub use blend::{BlendLayout, Locomotion};
pub use hazards::{HazardBatch, HazardPose};
pub use mark::{Mark, MarkKind};
pub use pose::{ClipState, Pose, Presence};
