//! What hits do to a fighter: its health, its poise and its progress through the phases.

mod health;
mod phases;
mod poise;

pub use health::Health;
pub use phases::Phases;
pub use poise::{Poise, PoiseDamage};
