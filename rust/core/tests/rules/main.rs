//! The rules of a fight, tested through the core's public API.

#![allow(clippy::unwrap_used)] // Helpers may panic as tests do.

mod aggro;
mod bout;
mod chain;
mod cover;
mod crowd;
mod flat;
mod footing;
mod grips;
mod hazards;
mod health;
mod hits;
mod kinds;
mod movement;
mod mutations;
mod odds;
mod phases;
mod pose;
mod properties;
mod random;
mod relocation;
mod rhythm;
mod selection;
mod selectors;
mod snapshots;
mod spines;
mod stagger;
mod timing;
mod validation;
mod weapons;
