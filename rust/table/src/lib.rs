//! Fight tables: `boss_arenas.json`, version 2. No engine and no I/O.
//!
//! A [`Table`] keeps the text that it was read from, and an edit changes only its own part of that,
//! so saving loses nothing. Each sound boss in it can be had as a [`Blueprint`]: an ordinary
//! fighter, as a designer might have authored it.

#![forbid(unsafe_code)]

mod blueprint;
mod check;
mod edit;
mod format;
mod syntax;
mod table;

pub use blueprint::{Blueprint, Figure, Host, PIXELS_PER_UNIT, Piece};
pub use check::Finding;
pub use edit::Edit;
pub use format::schema;
pub use table::{MAX_BYTES, Refusal, Table};
