//! The parts of the core that are the same in every view, and the tests that name their own views.

#![allow(clippy::unwrap_used)] // Support code may panic as tests do.

#[path = "../support/mod.rs"]
mod support;

mod arenas;
mod conditions;
mod crowd;
mod curves;
mod drag_handles;
mod encounters;
mod format_1;
mod paths;
mod queries;
mod receivers;
mod shapes;
mod sleep;
mod validation;
mod weapons;

use bosskit_core::math::Plane;

const PLANE: Plane = Plane::TopDown;
