//! The rules that hold in every view, tested through the public API.

mod aggro;
mod chain;
mod cover;
mod crowd;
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
mod snapshots;
mod stagger;
mod timing;
