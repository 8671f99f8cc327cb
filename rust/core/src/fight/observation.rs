//! What the host tells the fight about the world on each tick.

use glam::{DVec2, DVec3};

use crate::math::{Bounds, Extent, ground};
use crate::world::Route;

/// How much longer than the straight line a path has to be to count as leading around something.
const DETOUR_RATIO: f64 = 1.25;
/// The body sizes that the mesh's margins may add to a path that is as good as straight.
const DETOUR_SLACK: f64 = 0.5;

/// Pixels that a place to go to keeps from the arena's edge. Physics engines differ over whether a
/// body that just touches a wall there has room.
const EDGE_GAP: f64 = 1.0;

/// Pixels above a body within which feet stand on it.
const RIDING_GAP: f64 = 2.0;

/// The fighter's situation. The host fills in all but `findings`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Observation {
    /// Where the fighter's origin is.
    pub position: DVec3,
    /// The pixels a second at which the last move left it rising.
    pub climb: f64,
    /// Whether something other than the ground holds it up.
    pub flying: bool,
    /// Whether the last move left it standing on something.
    pub on_floor: bool,
    /// The normal of the wall or the ceiling that the last move ran into, or zero. Only a fighter that
    /// [minds bumps](super::Fight::minds_bumps) needs it.
    pub bump: DVec3,
    /// The box around the player or fighter that it stands on, if any.
    pub standing_on: Option<Bounds>,
    /// Its target, if it has one.
    pub target: Option<TargetInfo>,
    /// The edges of its arena, if it has one.
    pub bounds: Option<Bounds>,
    /// What the tick has found out since.
    pub findings: Findings,
}

/// What [`step`](super::step) finds out before the fighter decides.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Findings {
    /// The way to the fighter's destination, if the host finds paths.
    pub route: Option<Route>,
    /// Whether that destination is a place of its gait, and not its target.
    pub is_roaming: bool,
    /// Whether others hold the tokens for the target, or have waited longer for one.
    pub must_wait: bool,
    /// Whether a wall would stop a swing at the target.
    pub has_cover: bool,
    /// Whether another fighter queues behind this one.
    pub is_in_the_way: bool,
}

/// The target's situation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TargetInfo {
    /// Where the target's origin is.
    pub position: DVec3,
    /// The size of its body.
    pub extent: Extent,
    /// Whether a wall stands between it and the fighter.
    pub hidden: bool,
    /// Whether its body and the fighter's collide.
    pub solid: bool,
}

impl TargetInfo {
    /// The box around its body.
    pub(crate) fn bounds(&self) -> Bounds {
        let Extent { radius, heights, .. } = self.extent;
        let half = DVec3::new(radius, heights.length() / 2.0, radius);
        Bounds::between(self.middle() - half, self.middle() + half)
    }

    /// The middle of its body.
    pub(crate) fn middle(&self) -> DVec3 {
        self.position + self.extent.middle()
    }
}

impl Observation {
    /// Whether the target stands on top of a fighter with this `body`.
    pub(crate) fn is_target_on_head(&self, body: Extent) -> bool {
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
    pub(crate) fn confine(&self, point: DVec3, radius: f64) -> DVec3 {
        self.bounds.map_or(point, |bounds| bounds.confine(point, radius + EDGE_GAP))
    }

    /// Whether a wall stands in the way from a fighter with this `body` to `target`.
    pub(crate) fn is_walled_off(&self, target: &TargetInfo, body: &Extent) -> bool {
        let direct = || self.offset_to(target).length() * DETOUR_RATIO + DETOUR_SLACK * body.size();
        let route = self.findings.route.filter(|_| !self.findings.is_roaming);
        self.findings.has_cover
            || route.is_some_and(|route| route.cut_off || route.length > direct())
    }

    /// From the fighter to `target`, along the ground.
    pub fn offset_to(&self, target: &TargetInfo) -> DVec2 {
        ground(target.position - self.position)
    }
}
