//! Following a path from the host's navigation, and when to ask for a new one.

use glam::DVec3;

use crate::math::{ground, lift};

/// Each new destination costs a search, so the old one stands until it is this many body sizes out.
const REPATH_DISTANCE: f64 = 0.25;
/// From far away, the old destination stands until it is out by this share of the distance.
const REPATH_SHARE: f64 = 0.1;

/// A path around walls.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Route {
    /// The next corner to walk to. Where the path gives out, that is the fighter's own position.
    pub next: DVec3,
    /// Pixels from the fighter to the path's end.
    pub length: f64,
    /// Whether it ends short of its goal.
    pub falls_short: bool,
    /// Whether it does, with a wall between the fighter and the target.
    pub cut_off: bool,
    /// Whether it does, and ends no nearer to its goal than the fighter is.
    pub is_spent: bool,
    /// The two ends of the next link on it, if the fighter can jump one.
    pub link: Option<[DVec3; 2]>,
}

/// A fighter's need for a path, on one tick.
#[derive(Clone, Copy, Debug)]
pub struct PathQuery {
    /// Where the fighter is.
    pub position: DVec3,
    /// Where the fighter wants to go.
    pub goal: DVec3,
    /// Where the host's current path was meant to lead.
    pub last_goal: DVec3,
    /// The pixels in one of its [body sizes](crate::math::Extent::size).
    pub size: f64,
}

impl PathQuery {
    /// Whether the goal has moved far enough to need a new path.
    pub fn is_outdated(&self) -> bool {
        let slack =
            (REPATH_DISTANCE * self.size).max(REPATH_SHARE * self.goal.distance(self.position));
        self.last_goal.distance(self.goal) > slack
    }

    /// Whether a navigation agent that stops `stop_distance` from its goal would stop about here.
    pub fn is_near_goal(&self, stop_distance: f64) -> bool {
        self.goal.distance(self.position) <= stop_distance + REPATH_DISTANCE * self.size
    }

    /// The route to `next`, and on along the `corners` that are left of the path. A fighter that
    /// walks into a wall with `wall_normal` follows the wall, because a path may cut its corner.
    pub fn route(
        &self,
        next: DVec3,
        corners: &[DVec3],
        wall_normal: DVec3,
        is_target_behind_wall: impl FnOnce() -> bool,
    ) -> Option<Route> {
        let goal = if self.is_outdated() { self.goal } else { self.last_goal };
        let (left, slack) = (ground(*corners.last()? - goal).length(), REPATH_DISTANCE * self.size);
        let falls_short = left > slack;
        let legs = std::iter::once(&self.position).chain(corners).zip(corners);
        let (position, normal) = (ground(self.position), ground(wall_normal).normalize_or_zero());
        let way = ground(next) - position;
        let along_wall =
            || position - normal.perp() * way.length().copysign(-way.dot(normal.perp()));
        Some(Route {
            next: if way.dot(normal) >= 0.0 { next } else { lift(along_wall(), next.y) },
            falls_short: falls_short || (corners.last()?.y - goal.y).abs() > 4.0 * self.size,
            is_spent: falls_short && left + slack >= ground(self.position - goal).length(),
            link: None,
            length: legs.map(|(from, to)| ground(*to - *from).length()).sum(),
            cut_off: falls_short && is_target_behind_wall(),
        })
    }
}
