//! The questions that a fight asks about its surroundings.

pub mod arena;
pub mod cover;
mod route;

use glam::{DVec2, DVec3};
pub use route::{PathQuery, Route};
use smallvec::SmallVec;
use smol_str::SmolStr;

use crate::definition::HitVolume;
use crate::math::{Bounds, Extent, Frame, Hull, Plane, Shape};

/// Pixels above and below a point within which its floor is looked for.
pub const FLOOR_SEARCH: [f64; 2] = [8.0, 2000.0];
/// The body sizes above the floor at which a spot on it is looked at, so that the floor is not in the way.
pub(crate) const SPOT_HEIGHT: f64 = 0.25;

/// The most pixels across that a question about overlaps should cover. An engine looks at only so
/// many shapes for one, on whatever layer, and a crowded world has more than that in a larger region.
pub const QUERY_SIZE: f64 = 256.0;

/// The seconds for which a host may remember where the walls are.
pub const WALL_MEMORY: f64 = 0.25;

/// Pixels that are kept between a wall and a point that it stops.
pub(crate) const WALL_GAP: f64 = 1.0;

/// The host's name for something that can be hit. All its bodies and hurtboxes share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ReceiverId(pub i64);

/// A receiver inside a hit volume.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// Who it is.
    pub receiver: ReceiverId,
    /// Where its origin is.
    pub position: DVec3,
    /// Whether it is on the attacker's team.
    pub ally: bool,
}

/// The receivers inside one volume. Up to four take no allocation.
pub type Contacts = SmallVec<[Contact; 4]>;

/// Where a ray meets a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    /// The pixels from the ray's start.
    pub distance: f64,
    /// The unit vector that points out of the wall.
    pub normal: DVec3,
}

/// A question about where the fighter's body can go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Probe {
    /// What is straight below this point?
    Floor(DVec3),
    /// What would the body run into, between these two places of its origin? A one-way platform stops
    /// it only from above.
    Body(DVec3, DVec3),
}

/// What a [`Probe`] meets.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Obstacle {
    /// The pixels from the probe's start.
    pub distance: f64,
    /// The unit vector that points out of it.
    pub normal: DVec3,
    /// For a floor that can move: the pixels a second at which it does.
    pub velocity: Option<DVec3>,
    /// For a floor: whether it is a one-way platform.
    pub is_one_way: bool,
}

/// How much of its telegraphs a fighter has to work out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TelegraphDetail {
    /// They may stay as they were.
    None,
    /// Enough for a bot, which needs only a few of the places that a swing passes through.
    Rough,
    /// All that can be drawn.
    Full,
}

/// A named place in an arena.
#[derive(Clone, Debug, PartialEq)]
pub struct Anchor {
    /// What phases and attacks call it.
    pub name: SmolStr,
    /// Where it is.
    pub position: DVec3,
}

/// The questions that a host answers. Answering runs no game code. Characters are never walls.
///
/// A `mask` is the layers to hit, or `None` for the target's. Each default is the answer of an empty world.
#[allow(unused_variables)]
pub trait World {
    /// How closely anyone looks at the telegraphs after this tick.
    fn telegraph_detail(&self) -> TelegraphDetail {
        TelegraphDetail::Full
    }

    /// Everything but the attacker that overlaps its `volume`, aimed along `facing`.
    fn overlaps(&mut self, mask: Option<u32>, volume: &HitVolume, facing: DVec2) -> Contacts {
        Contacts::new()
    }

    /// The same for a `hull` that one of its volumes has passed through.
    fn overlaps_hull(&mut self, mask: Option<u32>, hull: &Hull) -> Contacts {
        Contacts::new()
    }

    /// The same for `shape`.
    fn overlaps_shape(&mut self, mask: Option<u32>, shape: Shape) -> Contacts {
        Contacts::new()
    }

    /// The same for the attacker's own body, grown by `margin`. `shape` is about that.
    fn overlaps_body(&mut self, mask: Option<u32>, shape: Shape, margin: f64) -> Contacts {
        self.overlaps_shape(mask, shape)
    }

    /// The attacker itself and those of its team that overlap `shape`.
    fn team_in(&mut self, shape: Shape) -> Contacts {
        Contacts::new()
    }

    /// Where the node at `path` is now, on a fighter in `frame`, if the host has a rig that poses it.
    fn muzzle(&mut self, path: &str, frame: Frame) -> Option<DVec3> {
        None
    }

    /// The pieces of the hitbox at `path` where they are now, if the host has a rig that poses them.
    fn hitbox_hulls(&mut self, path: &str) -> Option<Vec<Hull>> {
        None
    }

    /// The point of `receiver`, which the last overlap found, that is nearest to `point`.
    fn nearest_point_of(&mut self, receiver: Contact, point: DVec3) -> DVec3 {
        self.bounds_of(receiver.receiver)
            .map_or(receiver.position, |it| point.max(it.min).min(it.max))
    }

    /// Boxes that hold all the parts in `region` that can be hit.
    fn receiver_bounds(&mut self, mask: Option<u32>, region: Bounds) -> SmallVec<[Bounds; 4]> {
        SmallVec::new()
    }

    /// Whether a wall stands between the attacker and `receiver`.
    fn is_hidden(&mut self, receiver: ReceiverId) -> bool {
        false
    }

    /// The box around the parts of `receiver` that the last overlap found, or else its origin.
    fn bounds_of(&mut self, receiver: ReceiverId) -> Option<Bounds> {
        None
    }

    /// The pixels from `from` to the first wall or floor on the way to `to` that would stop the
    /// fighter's body, if there is one.
    fn wall_between(&mut self, from: DVec3, to: DVec3) -> Option<f64> {
        None
    }

    /// The same for what stops an attack, which a one-way platform or the edge of a pit does not.
    fn cover_between(&mut self, from: DVec3, to: DVec3) -> Option<f64> {
        self.wall_between(from, to)
    }

    /// The same, with the way that the wall faces.
    fn surface_between(&mut self, from: DVec3, to: DVec3) -> Option<Surface> {
        Some(Surface {
            distance: self.cover_between(from, to)?,
            normal: (from - to).normalize_or_zero(),
        })
    }

    /// Pixels from `from` towards `to` that surely had no cover within `margin` of them, at some time in
    /// the last [`WALL_MEMORY`] seconds. It is infinite if all the way had none. A host that can tell this
    /// much faster than it casts a ray should.
    fn open_distance(&mut self, from: DVec3, to: DVec3, margin: f64) -> f64 {
        0.0
    }

    /// As far towards `to` as an attack gets.
    fn line_of_fire(&mut self, from: DVec3, to: DVec3) -> DVec3 {
        short_of(self.cover_between(from, to), from, to, WALL_GAP)
    }

    /// The answer to `probe`. A host that has only rays casts them from the corners of the `body`.
    fn probe(&mut self, probe: Probe, body: &Extent) -> Option<Obstacle> {
        let (from, way, corners) = match probe {
            Probe::Floor(point) => (point, DVec3::NEG_Y * FLOOR_SEARCH[1], [DVec3::ZERO; 2]),
            Probe::Body(from, to) => {
                let front = (to - from).with_y(0.0).normalize_or_zero() * body.radius;
                (from, to - from, [body.heights.min, body.heights.max].map(|it| front.with_y(it)))
            }
        };
        let hits = corners.map(|it| self.surface_between(from + it, from + it + way));
        let first = hits.into_iter().flatten().min_by(|a, b| a.distance.total_cmp(&b.distance));
        first.map(|Surface { distance, normal }| Obstacle {
            distance,
            normal,
            ..Obstacle::default()
        })
    }

    /// The same, or what it was for such a body at some time in the last [`WALL_MEMORY`] seconds.
    fn recall(&mut self, probe: Probe, body: &Extent) -> Option<Obstacle> {
        self.probe(probe, body)
    }

    /// The points of the path node at `path`. If it is below the fighter, they are measured from `home`.
    fn route_points(&mut self, path: &str, home: DVec3) -> Vec<DVec3> {
        Vec::new()
    }

    /// Whether the fighter's body would be clear of every wall at `position`.
    fn has_room(&mut self, position: DVec3) -> bool {
        true
    }

    /// The anchors of the fighter's arena and its own, in order. With no arena, its own are measured
    /// from `home`, where its fight began.
    fn anchors(&mut self, home: DVec3) -> Vec<Anchor> {
        Vec::new()
    }

    /// As far towards `to` as the walls allow, less `margin` pixels if one is in the way.
    fn towards(&mut self, from: DVec3, to: DVec3, margin: f64) -> DVec3 {
        short_of(self.wall_between(from, to), from, to, margin.max(WALL_GAP))
    }

    /// The pixels from `point` down to whatever the fighter could walk on, which a character that
    /// serves as a platform is too.
    fn footing_below(&mut self, point: DVec3) -> Option<f64> {
        self.wall_between(point, point - DVec3::Y * FLOOR_SEARCH[1])
    }

    /// The point of the floor under `point`, if there is one.
    fn floor_under(&mut self, plane: Plane, point: DVec3) -> Option<DVec3> {
        if !plane.has_height() {
            return Some(plane.flatten(point));
        }
        let [top, bottom] =
            [point + DVec3::Y * FLOOR_SEARCH[0], point - DVec3::Y * FLOOR_SEARCH[1]];
        Some(top - DVec3::Y * self.wall_between(top, bottom)?)
    }
}

/// A world with nobody to hit and nothing in the way.
#[derive(Clone, Copy, Debug)]
pub struct EmptyWorld;

impl World for EmptyWorld {}

/// `to`, or the point that is `margin` pixels short of a `wall` at that distance from `from`.
fn short_of(wall: Option<f64>, from: DVec3, to: DVec3, margin: f64) -> DVec3 {
    wall.map_or(to, |distance| from.move_towards(to, (distance - margin).max(0.0)))
}
