//! The rules of a Bosskit fight. No engine, no I/O, no callbacks.
//!
//! A host describes what a designer [`authored`] and the [`scene`] around it, and compiles both
//! into a [`Definition`]. A [`Fight`] then runs that definition one tick at a time: the host
//! reports what it observes, and the fight answers with motion, a pose, hits and events.
//! The same definition, seed and observations give the same fight.

#![forbid(unsafe_code)]

pub mod cover;
pub mod crowd;
pub mod definition;
pub mod drag_handle;
pub mod fight;
mod hazard;
pub mod hurtboxes;
pub mod mark;
pub mod math;
pub mod spec;
pub mod targeting;
pub mod validation;
pub mod weapons;
pub mod world;

pub use definition::Definition;
pub use fight::Fight;
pub use validation::Problem;
