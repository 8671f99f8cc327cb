//! The fighters that designers add to scenes, the encounter that holds them, and the health bar.

mod boss;
mod encounter;
mod enemy;
mod fighter;
mod health_bar;

pub use boss::AnyBoss;
