//! Where the player stands as an attack begins.

use glam::DVec2;

/// One place from which an attack is tried.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    /// From the boss, along the ground.
    pub place: DVec2,
    /// The way that the boss faces.
    pub facing: DVec2,
    /// Seeds whatever the attack leaves to chance.
    pub seed: u32,
}

impl Spot {
    /// In front of a boss that faces right.
    pub fn ahead(distance: f64) -> Self {
        Self { place: DVec2::X * distance, facing: DVec2::X, seed: 1 }
    }
}
