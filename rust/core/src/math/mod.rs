//! Core space: a ground plane (x, z) plus height (y, up), in pixels.
//!
//! A side view uses x and height; a top-down view uses the plane with every height at 0.
//! 3D uses all of it.

pub mod curve;
pub(crate) mod time;

use glam::{DVec2, DVec3, UVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// The part of a position or offset that lies on the ground plane.
pub fn ground(point: DVec3) -> DVec2 {
    point.xz()
}

/// A ground vector with a height added.
pub fn lift(ground: DVec2, height: f64) -> DVec3 {
    DVec3::new(ground.x, height, ground.y)
}

/// The height of a jump, from 0 up to 1 and back, when it is `progress` of the way through.
pub fn arch(progress: f64) -> f64 {
    4.0 * progress * (1.0 - progress)
}

/// The plane in which a fight is seen and fought.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Plane {
    /// All of the ground.
    #[default]
    #[serde(rename = "Ground")]
    TopDown,
    /// A slice along x, with floors and ledges.
    Side,
    /// All of the ground, with floors and ledges.
    #[serde(rename = "Space")]
    ThreeD,
}

impl Plane {
    /// Whether bodies have a height, fall and stand on floors. Otherwise height is only drawn.
    pub fn has_height(self) -> bool {
        self != Self::TopDown
    }

    /// Whether there is room to go around things.
    pub fn has_depth(self) -> bool {
        self != Self::Side
    }

    /// What the names of its host's nodes end in.
    pub fn suffix(self) -> &'static str {
        if self == Self::ThreeD { "3D" } else { "2D" }
    }

    /// `point` without the part that this plane does not have.
    pub fn flatten(self, point: DVec3) -> DVec3 {
        match self {
            Self::TopDown => point.with_y(0.0),
            Self::Side => point.with_z(0.0),
            Self::ThreeD => point,
        }
    }

    /// `direction` turned by `angle` radians within this plane. From the side, positive is down.
    pub fn turn(self, direction: DVec3, angle: f64) -> DVec3 {
        match self {
            Self::TopDown | Self::ThreeD => {
                lift(DVec2::from_angle(angle).rotate(ground(direction)), self.flatten(direction).y)
            }
            Self::Side => {
                DVec2::from_angle(-angle * direction.x.signum()).rotate(direction.xy()).extend(0.0)
            }
        }
    }

    /// Place `index` of `count` around the origin, within `radius`: on a circle, or from the side
    /// evenly to both sides.
    pub fn around(self, index: u32, count: u32, radius: f64) -> DVec3 {
        match self {
            Self::TopDown | Self::ThreeD => {
                let angle = std::f64::consts::TAU * f64::from(index) / f64::from(count);
                lift(DVec2::from_angle(angle) * radius, 0.0)
            }
            Self::Side => {
                let side = if index.is_multiple_of(2) { 1.0 } else { -1.0 };
                DVec3::X * side * radius * f64::from(index / 2 + 1) / f64::from(count.div_ceil(2))
            }
        }
    }
}

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    /// The least of each coordinate.
    pub min: DVec3,
    /// The greatest.
    pub max: DVec3,
}

impl Bounds {
    /// The box with these two corners.
    pub fn between(a: DVec3, b: DVec3) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    /// Its centre.
    pub fn middle(self) -> DVec3 {
        self.min.midpoint(self.max)
    }

    /// Its length along each axis.
    pub fn size(self) -> DVec3 {
        self.max - self.min
    }

    /// The smallest box that holds both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// This box with `margin` added all round.
    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The box around `points`, if there are any.
    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Option<Self> {
        points.into_iter().map(|point| Self::between(point, point)).reduce(Self::union)
    }

    /// Boxes of no more than `size` along each axis that make it up, or larger ones if that would
    /// take more than `most` along an axis.
    pub fn tiles(self, size: f64, most: u32) -> impl Iterator<Item = Self> {
        let counts = (self.size() / size).ceil().as_uvec3().clamp(UVec3::ONE, UVec3::splat(most));
        let size = self.size() / counts.as_dvec3();
        (0..counts.element_product()).map(move |index| {
            let cell = UVec3::new(index, index / counts.x, index / counts.x / counts.y) % counts;
            let min = self.min + size * cell.as_dvec3();
            Self { min, max: min + size }
        })
    }

    /// Whether the two touch.
    pub fn meets(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// The nearest point over the box's ground, at least `margin` from its edges if it is that big.
    pub fn confine(self, point: DVec3, margin: f64) -> DVec3 {
        let middle = self.middle();
        point
            .clamp((self.min + margin).min(middle), (self.max - margin).max(middle))
            .with_y(point.y)
    }
}

/// A region of the fight's plane, in world coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Zone {
    /// Everything within `radius` of the line between two points. With both the same it is a disc.
    Strip {
        /// Where it starts.
        from: DVec3,
        /// Where it ends.
        to: DVec3,
        /// Half its width.
        radius: f64,
    },
    /// A slice of a disc. It is only ever shown, never tested.
    Sector {
        /// Its tip.
        center: DVec3,
        /// From the tip to the middle of the rim.
        reach: DVec3,
        /// Radians to each side.
        half_angle: f64,
    },
}

impl Zone {
    /// Everything within `radius` of `center`.
    pub fn disc(center: DVec3, radius: f64) -> Self {
        Self::Strip { from: center, to: center, radius }
    }

    /// The point of its middle line that is nearest to `point`.
    pub fn nearest_on_axis(self, point: DVec3) -> DVec3 {
        let Self::Strip { from, to, .. } = self else { return self.origin() };
        from.move_towards(to, (point - from).dot((to - from).normalize_or_zero()).max(0.0))
    }

    /// The box around it.
    pub fn bounds(self) -> Bounds {
        match self {
            Self::Strip { from, to, radius } => Bounds::between(from, to).grown(radius),
            Self::Sector { center, reach, .. } => {
                Bounds::between(center, center).grown(reach.length())
            }
        }
    }

    /// The part of it, no more than `size` across, that is nearest to `point`.
    pub fn part_near(self, point: DVec3, size: f64) -> Self {
        let Self::Strip { radius, .. } = self else { return self };
        let (center, small) = (self.nearest_on_axis(point), radius.min(size / 2.0));
        Self::disc(center.move_towards(point, radius - small), small)
    }

    /// Strips of no more than `length` that make it up, or longer ones if that would take more than `most`.
    pub fn pieces(self, length: f64, most: u32) -> impl Iterator<Item = Self> {
        let axis = if let Self::Strip { from, to, .. } = self { from.distance(to) } else { 0.0 };
        let count = ((axis / length).ceil() as u32).clamp(1, most);
        (0..count).map(move |index| {
            let Self::Strip { from, to, radius } = self else { return self };
            let [from, to] =
                [index, index + 1].map(|it| from.lerp(to, f64::from(it) / f64::from(count)));
            Self::Strip { from, to, radius }
        })
    }

    /// The point that it spreads from.
    pub fn origin(self) -> DVec3 {
        let (Self::Strip { from: origin, .. } | Self::Sector { center: origin, .. }) = self;
        origin
    }
}

/// A range of distances or heights, both ends included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Span {
    /// The near or lower end.
    pub min: f64,
    /// The far or upper end.
    pub max: f64,
}

impl Span {
    /// The range from `min` to `max`.
    pub const fn new(min: f64, max: f64) -> Self {
        Self { min, max }
    }

    /// The value half-way between the ends.
    pub fn middle(self) -> f64 {
        self.min.midpoint(self.max)
    }

    /// The distance between the ends.
    pub fn length(self) -> f64 {
        self.max - self.min
    }

    /// Whether `value` lies in the range.
    pub fn contains(self, value: f64) -> bool {
        (self.min..=self.max).contains(&value)
    }

    /// The range that both share, if they touch.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let shared = Self::new(self.min.max(other.min), self.max.min(other.max));
        (shared.min <= shared.max).then_some(shared)
    }

    /// The smallest range that holds both.
    pub fn union(self, other: Self) -> Self {
        Self::new(self.min.min(other.min), self.max.max(other.max))
    }

    /// This range with `margin` added at each end.
    pub fn grown(self, margin: f64) -> Self {
        Self::new(self.min - margin, self.max + margin)
    }

    /// This range moved by `offset`.
    pub fn shifted(self, offset: f64) -> Self {
        Self::new(self.min + offset, self.max + offset)
    }
}

/// How much room a body takes around its origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Extent {
    /// The body reaches at least this far in every ground direction.
    pub radius: f64,
    /// From its feet to its head.
    pub heights: Span,
    /// Along the ground, from its origin to its middle. A 3D body turns, and is taken to have none.
    pub center: DVec2,
}

impl Extent {
    /// How far above its origin a blast of `radius` is centred: on its middle, or lower if that
    /// would leave the blast clear of the floor.
    pub fn blast_height(self, radius: f64) -> f64 {
        self.heights.min + (self.heights.length() / 2.0).min(radius)
    }

    /// That of a body in `plane` whose shapes fill `bounds` around its origin.
    pub fn of(bounds: Bounds, plane: Plane) -> Self {
        let to_edges = (-bounds.min).min(bounds.max);
        let radius = if plane.has_depth() { to_edges.x.min(to_edges.z) } else { to_edges.x };
        let center = if plane == Plane::ThreeD { DVec2::ZERO } else { ground(bounds.middle()) };
        Self { radius: radius.max(0.0), heights: Span::new(bounds.min.y, bounds.max.y), center }
    }

    /// From its origin to its middle.
    pub fn middle(self) -> DVec3 {
        lift(self.center, self.heights.middle())
    }
}

/// The box around a hit volume, measured from the attacker's origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Coverage {
    /// Along the facing; negative is behind.
    pub forward: Span,
    /// The farthest that it goes to either side, along the ground.
    pub half_width: f64,
    /// From its bottom to its top.
    pub heights: Span,
}

impl Coverage {
    /// That of shapes that fill `bounds`, on a fighter that faces along x, or else `backwards`.
    pub fn of(Bounds { min, max }: Bounds, backwards: bool) -> Self {
        Self {
            forward: if backwards { Span::new(-max.x, -min.x) } else { Span::new(min.x, max.x) },
            half_width: min.z.abs().max(max.z.abs()),
            heights: Span::new(min.y, max.y),
        }
    }
}
