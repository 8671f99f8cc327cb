//! How a fighter decides: whom it targets, when it has aggro, which attack it picks and where it walks.

mod aggro;
mod chase;
mod combos;
mod gaits;
mod gems;
mod picker;
mod reactions;
mod relocation_timer;
mod rhythm;
mod selection;
mod targeting;

pub use aggro::{AGGRO_SLACK, Aggro, Awareness, Provocation};
pub use chase::Chase;
pub use combos::follow_up;
pub use gaits::{Gaits, Roam, Wish};
pub use gems::Gems;
pub use picker::{Picker, SkipReason};
pub use reactions::{MAX_INTERRUPTIONS, MAX_RULE_ATTACKS, Reactions, RuleState};
pub use relocation_timer::RelocationTimer;
pub use rhythm::{Rhythm, disengage};
pub use selection::Selection;
pub use targeting::{PossibleTarget, Target};
