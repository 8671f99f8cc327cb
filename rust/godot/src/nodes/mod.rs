//! The fighters that designers add to scenes, and the health bar.

mod boss;
mod enemy;
mod fighter;
mod health_bar;

pub use boss::{AnyBoss, Boss};
