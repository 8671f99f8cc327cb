//! What hits do to a fighter: its health, its meters, its poise and its progress through the phases.

mod health;
mod meters;
mod phases;
mod poise;

pub use health::Health;
pub use meters::{MeterState, fit_meters};
pub use phases::Phases;
pub use poise::{Poise, PoiseDamage};
