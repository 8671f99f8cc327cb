//! The rules of a Bosskit fight, with no engine and no I/O.
//!
//! A host describes a fighter as a [`spec`], and [compiles](Definition::compile) that into a
//! [`Definition`]. It then implements [`Host`](fight::Host), and calls [`step`](fight::step) on
//! each tick. The same definition, seed and observations give the same [`Fight`].
//!
//! The modules are listed here from the bottom up. Each imports only those before it.
#![forbid(unsafe_code)]

pub mod math;

pub mod spec;

pub mod definition;

pub mod world;

pub mod crowd;
pub mod damage;

mod hazard;
pub mod summon;

pub mod fight;

pub mod compile;
pub mod drag_handle;
pub mod encounter;
pub mod view;

pub mod save;

pub use compile::Problem;
pub use definition::Definition;
pub use fight::Fight;
