//! The weapons that have already hit, which a host stores under its own names. Part of the format.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::damage::weapons::{SpentWeapons, Touch};

/// A weapon whose current swing has already hit, for a host to store with its own part of a snapshot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SpentWeapon(LastTouch, f64);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct LastTouch {
    weapon: String,
    position: DVec3,
    multiplier: f64,
}

impl<W> SpentWeapons<W> {
    /// The weapons that `name` gives a name to.
    pub fn store(&self, name: impl Fn(&W) -> Option<String>) -> Vec<SpentWeapon> {
        let stored =
            self.0.iter().filter_map(|(Touch { weapon, position, multiplier }, clear_for)| {
                let touch = LastTouch {
                    weapon: name(weapon)?,
                    position: *position,
                    multiplier: *multiplier,
                };
                Some(SpentWeapon(touch, *clear_for))
            });
        stored.collect()
    }

    /// The `stored` weapons that `find` still finds.
    pub fn restore(stored: &[SpentWeapon], find: impl Fn(&str) -> Option<W>) -> Self {
        let found = stored.iter().filter_map(
            |SpentWeapon(LastTouch { weapon, position, multiplier }, clear_for)| {
                Some((
                    Touch { weapon: find(weapon)?, position: *position, multiplier: *multiplier },
                    *clear_for,
                ))
            },
        );
        Self(found.collect())
    }
}
