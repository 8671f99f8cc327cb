//! The rules that hold in every view, tested through the public API.

mod aggro;
mod allocations;
mod chain;
mod cover;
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
mod relocation;
mod rhythm;
mod selection;
mod selectors;
mod sleep;
mod snapshots;
mod stagger;
mod step;
mod targeting;
mod timing;
mod tokens;
mod traits;
