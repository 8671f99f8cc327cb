//! One convex piece of a level, and how a body meets it.

use bosskit_core::math::{Bounds, Hull, Plane};
use glam::DVec3;

use super::face::Face;
use super::rounded_box::{RoundedBox, Separation};

/// Pixels to each side that a 2D hull is given, so that it is a solid. A box can have far more.
const HULL_DEPTH: f64 = 256.0;
const BOX_DEPTH: f64 = 1e9;
const EVERYWHERE: Bounds = Bounds { min: DVec3::splat(-1e18), max: DVec3::splat(1e18) };
/// A cast ends within this many pixels of its goal, or after this many steps.
const TOLERANCE: f64 = 1e-3;
const MOST_STEPS: u32 = 24;
/// The least y of the normal with which a one-way platform stops a body.
const PLATFORM_NORMAL: f64 = 0.1;

/// The space that a collider takes.
#[derive(Clone, Debug, PartialEq)]
pub enum Solid {
    /// A box along the axes, a ball or an upright capsule.
    Box(RoundedBox),
    /// Any other convex shape.
    Hull(Hull),
    /// Everything behind a plane.
    HalfSpace {
        /// The unit vector that points out of it.
        normal: DVec3,
        /// The pixels from the origin to the plane, along `normal`.
        distance: f64,
    },
}

/// A part of a level that stops bodies.
#[derive(Clone, Debug, PartialEq)]
pub struct Collider {
    /// The space that it takes.
    pub solid: Solid,
    /// The physics layers that it is on.
    pub layers: u32,
    /// Whether it stops only what comes from above.
    pub is_one_way: bool,
}

impl Solid {
    /// The space that `hull` takes, as a box if it is one.
    pub fn of_hull(hull: Hull, plane: Plane) -> Option<Self> {
        let core = Bounds::around(hull.points.iter().map(|it| plane.flatten(*it)))?;
        let is_a_point =
            |corner: &DVec3| hull.points.iter().any(|it| it.abs_diff_eq(*corner, TOLERANCE));
        Some(match Hull::of_box(core).points.iter().all(is_a_point) {
            true => Self::Box(RoundedBox { core, radius: hull.radius }),
            false => Self::Hull(hull),
        })
    }

    /// The same solid, with a thickness along the axis that `plane` lacks.
    pub(super) fn extruded(self, plane: Plane) -> Self {
        let axis = DVec3::ONE - plane.flatten(DVec3::ONE);
        match self {
            Self::Box(RoundedBox { core, radius }) => {
                let (min, max) = (core.min - axis * BOX_DEPTH, core.max + axis * BOX_DEPTH);
                Self::Box(RoundedBox { core: Bounds { min, max }, radius })
            }
            Self::Hull(hull) if axis != DVec3::ZERO => {
                let side = |sign: f64| hull.map(|it| it + axis * HULL_DEPTH * sign);
                Self::Hull(side(1.0).swept_to(&side(-1.0)))
            }
            other => other,
        }
    }

    /// The solid as it was before it was extruded, moved by `offset` and then scaled by `factor`.
    pub(crate) fn transformed(&self, offset: DVec3, factor: f64, plane: Plane) -> Self {
        let place = |point: DVec3| plane.flatten(point + offset) * factor;
        match *self {
            Self::Box(RoundedBox { core, radius }) => Self::Box(RoundedBox {
                core: Bounds::between(place(core.min), place(core.max)),
                radius: radius * factor,
            }),
            Self::Hull(ref hull) => {
                Self::Hull(Hull { radius: hull.radius * factor, ..hull.map(place) })
            }
            Self::HalfSpace { normal, distance } => {
                Self::HalfSpace { normal, distance: (distance + normal.dot(offset)) * factor }
            }
        }
    }

    pub(crate) fn bounds(&self) -> Option<Bounds> {
        match self {
            Self::Box(it) => Some(it.bounds()),
            Self::Hull(it) => it.bounds(),
            Self::HalfSpace { .. } => None,
        }
    }

    /// A box that holds it. That of a half-space has one side at most.
    pub(super) fn reach(&self) -> Bounds {
        let Self::HalfSpace { normal, distance } = *self else {
            return self.bounds().unwrap_or(EVERYWHERE);
        };
        let (side, is_along) = (normal * distance, |it: DVec3| it.cmpge(DVec3::splat(1.0 - 1e-12)));
        Bounds {
            min: DVec3::select(is_along(-normal), side, EVERYWHERE.min),
            max: DVec3::select(is_along(normal), side, EVERYWHERE.max),
        }
    }

    /// Its face, if it is a triangle.
    #[inline]
    pub(super) fn face(&self, body: RoundedBox) -> Option<Face> {
        if let Self::Hull(hull) = self { Face::of(hull, body) } else { None }
    }

    #[inline(always)]
    pub(super) fn separation(&self, body: RoundedBox) -> Option<Separation> {
        match *self {
            Self::Box(own) => Some(body.separation_from(own)),
            Self::Hull(ref hull) => match self.face(body).filter(Face::is_under_the_body) {
                Some(face) => Some(face.separation),
                None => body.separation_from_hull(hull),
            },
            Self::HalfSpace { normal, distance } => {
                let deepest =
                    DVec3::select(normal.cmpgt(DVec3::ZERO), body.core.min, body.core.max);
                Some(Separation { distance: deepest.dot(normal) - distance - body.radius, normal })
            }
        }
    }
}

impl Collider {
    /// A solid wall or floor on every layer.
    pub fn wall(solid: Solid) -> Self {
        Self { solid, layers: u32::MAX, is_one_way: false }
    }

    /// How far `body` goes along the unit vector `way` before it is `gap` from the collider, if that
    /// is within `length`. A ray that starts inside meets nothing, nor does a body inside a platform.
    ///
    /// The distance between two convex shapes is a convex function of the way gone, so a step along
    /// its tangent never goes too far.
    #[inline]
    pub(super) fn cast(
        &self,
        body: RoundedBox,
        way: DVec3,
        length: f64,
        gap: f64,
    ) -> Option<Separation> {
        let is_a_ray = gap == 0.0 && body == RoundedBox::point(body.core.min);
        if let Solid::Box(RoundedBox { core, radius: 0.0 }) = self.solid
            && is_a_ray
            && let Some(hit) = enter(core.grown(TOLERANCE / 2.0), body.core.min, way)
        {
            return Some(hit).filter(|it| it.distance <= length && self.stops(way, it.normal));
        }
        let stays_clear = |Face { separation: it, .. }| {
            it.distance + it.normal.dot(way).min(0.0) * length >= gap - TOLERANCE
        };
        if self.solid.face(body).is_some_and(stays_clear) {
            return None;
        }
        let mut now = self.solid.separation(body)?;
        if now.distance < -TOLERANCE && (gap == 0.0 || self.is_one_way) {
            return None;
        }
        let mut gone = 0.0;
        for _ in 0..MOST_STEPS {
            let closing = -now.normal.dot(way);
            if closing < 1e-6 {
                return None;
            } else if now.distance <= gap + TOLERANCE {
                break;
            }
            gone += (now.distance - gap - TOLERANCE / 2.0) / closing;
            if gone > length {
                return None;
            } else if matches!(self.solid, Solid::HalfSpace { .. }) {
                break;
            }
            let Some(next) = self.solid.separation(body.shifted(way * gone)) else { break };
            now = next;
        }
        self.stops(way, now.normal).then_some(Separation { distance: gone, normal: now.normal })
    }

    /// Whether it stops what goes along `way`, and meets it where it has this `normal`.
    fn stops(&self, way: DVec3, normal: DVec3) -> bool {
        !self.is_one_way || (normal.y > PLATFORM_NORMAL && way.y < 0.0)
    }
}

/// Where a ray from outside `bounds` enters them. Most rays meet a tile, and this is the quick way there.
fn enter(bounds: Bounds, from: DVec3, way: DVec3) -> Option<Separation> {
    let [a, b] = [bounds.min, bounds.max].map(|it| (it - from) / way);
    let (axis, distance) = (a.min(b).max_position(), a.min(b).max_element());
    let normal = DVec3::AXES[axis] * -way.signum();
    (0.0..=a.max(b).min_element()).contains(&distance).then_some(Separation { distance, normal })
}
