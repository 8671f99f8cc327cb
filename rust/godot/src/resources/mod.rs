//! The objects that designers author and scripts pass around.

mod attack_def;
mod behavior;
mod boss_phase;
mod caption;
mod follow_up;
mod hit;
mod mark;
mod mirror;
pub mod properties;

pub use attack_def::{AttackDef, MarkStyle};
pub use behavior::BosskitBehavior;
pub use boss_phase::BossPhase;
pub use follow_up::BosskitFollowUp;
pub use hit::{BosskitHit, Outcome};
pub use mark::BosskitMark;
pub use mirror::Mirror;
