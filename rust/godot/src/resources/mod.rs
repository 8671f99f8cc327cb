//! The objects that designers author and scripts pass around.

mod attack_def;
mod behavior;
mod boss_phase;
pub mod effects;
mod follow_up;
mod gait;
mod hit;
mod mark;
mod meter;
pub mod mirror;
mod named_resource;
pub mod properties;
mod rule;

pub use attack_def::AttackDef;
pub use behavior::BosskitBehavior;
pub use boss_phase::BossPhase;
pub use follow_up::BosskitFollowUp;
pub use gait::BosskitGait;
pub use hit::{BosskitHit, Outcome};
pub use mark::{BosskitMark, LiveMark, MarkStyle};
pub use meter::BosskitMeter;
pub use mirror::Mirror;
pub use rule::BosskitRule;
