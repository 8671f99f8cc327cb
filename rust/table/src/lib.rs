//! Fight tables: `boss_arenas.json`, version 2. No engine and no I/O.
//!
//! A [`Table`] keeps the text that it was read from, and an edit changes only its own part of that,
//! so saving loses nothing. Each boss with no errors can be turned into a [`Blueprint`]: an
//! ordinary fighter, as a designer might have authored it.

#![forbid(unsafe_code)]

mod blueprint;
mod check;
mod edit;
mod fault;
mod format;
mod refusal;
mod syntax;
mod table;

pub use blueprint::{Blueprint, Host, PIXELS_PER_UNIT, PartInstance, Visuals};
pub use check::Finding;
pub use edit::Edit;
pub use format::schema;
pub use refusal::Refusal;
pub use table::{MAX_BYTES, Table};
