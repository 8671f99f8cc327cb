//! Runs a fight on a node: answers the core, moves the body and calls game code.
//!
//! Each file here is one part with its own state. [`Driver`] owns the parts and coordinates them.

pub mod debug_messages;
mod delivery;
mod driver;
mod edits;
pub mod encounter;
mod navigation;
mod receiver;
mod recorder;
mod scripts;
mod signals;
mod surroundings;
mod target;
mod weapons;
mod world;

pub use driver::{Driver, driver_of, fighters_below};
pub use target::default_target;
