//! What the host tells the fight about the world on each tick.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::math::{Bounds, Extent, ground};

/// How much longer than the straight line a path has to be to count as leading around something.
const DETOUR_RATIO: f64 = 1.25;
/// Pixels that the mesh's margins may add to a path that is as good as straight.
const DETOUR_SLACK: f64 = 16.0;

/// Pixels that a place to go to keeps from the arena's edge. Physics engines differ over whether a
/// body that just touches a wall there has room.
const EDGE_GAP: f64 = 1.0;

/// Pixels above a body within which feet stand on it.
const RIDING_GAP: f64 = 2.0;

/// The fighter's situation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Observation {
    /// Where its origin is.
    pub position: DVec3,
    /// Pixels a second upwards, as its last move left them.
    pub climb: f64,
    /// Whether something other than the ground holds it up.
    pub flying: bool,
    /// Whether its last move left it standing on something.
    pub on_floor: bool,
    /// The box around the player or fighter that it stands on, if it does.
    pub standing_on: Option<Bounds>,
    /// Its target, if it has one.
    pub target: Option<Sighting>,
    /// The edges of its arena, if it has one.
    pub bounds: Option<Bounds>,
    /// The way to its [destination](super::Fight::destination), if the host finds paths.
    pub route: Option<Route>,
    /// Whether others hold the tokens for its target, or have waited longer for one.
    pub must_wait: bool,
    /// Whether a wall would stop a swing at the target, as [`look_for_cover`](super::Fight::look_for_cover) found.
    pub has_cover: bool,
    /// Whether it [is in the way](super::Fight::is_in_the_way) of another fighter.
    pub is_in_the_way: bool,
}

/// A path around walls.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Route {
    /// The next corner to walk to. Where the path gives out, that is the fighter's own position.
    pub next: DVec2,
    /// Pixels from the fighter to the path's end.
    pub length: f64,
    /// Whether it ends short of the target, with a wall in between.
    pub cut_off: bool,
}

/// The target's situation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    /// Where its origin is.
    pub position: DVec3,
    /// Its size.
    pub extent: Extent,
    /// Whether a wall stands in between.
    pub hidden: bool,
    /// Whether its body and the fighter's cannot be in one place.
    pub solid: bool,
    /// Whether a script chose it, so that it is hunted at any distance.
    pub assigned: bool,
}

impl Sighting {
    /// The box around its body.
    pub(super) fn bounds(&self) -> Bounds {
        let Extent { radius, heights, .. } = self.extent;
        let half = DVec3::new(radius, heights.length() / 2.0, radius);
        Bounds::between(self.middle() - half, self.middle() + half)
    }

    /// The middle of its body.
    pub(super) fn middle(&self) -> DVec3 {
        self.position + self.extent.middle()
    }
}

impl Observation {
    /// Whether the target stands on top of a fighter with this `body`.
    pub(super) fn is_ridden(&self, body: Extent) -> bool {
        self.target.is_some_and(|target| {
            let feet = target.position.y + target.extent.heights.min - self.position.y;
            let (offset, touching) = (self.offset_to(&target), body.radius + target.extent.radius);
            target.solid
                && feet > body.heights.middle()
                && feet <= body.heights.max + RIDING_GAP
                && offset.abs().max_element() < touching - EDGE_GAP
        })
    }

    /// The nearest point to `point` at which a body of `radius` is inside the arena.
    pub(super) fn confine(&self, point: DVec3, radius: f64) -> DVec3 {
        self.bounds.map_or(point, |bounds| bounds.confine(point, radius + EDGE_GAP))
    }

    /// Whether the way to `target` leads around something.
    pub(super) fn is_walled_off(&self, target: &Sighting) -> bool {
        let direct = || self.offset_to(target).length() * DETOUR_RATIO + DETOUR_SLACK;
        self.has_cover || self.route.is_some_and(|route| route.cut_off || route.length > direct())
    }

    /// From the fighter to `target`, along the ground.
    pub fn offset_to(&self, target: &Sighting) -> DVec2 {
        ground(target.position - self.position)
    }
}
