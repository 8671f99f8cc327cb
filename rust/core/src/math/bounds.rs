//! Ranges and bounding boxes.

use glam::{DVec2, DVec3, UVec3};

use parry3d_f64::bounding_volume::Aabb;
use parry3d_f64::query::{Ray, RayCast};

use super::plane::{Plane, ground, lift};

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The least of each coordinate.
    pub min: DVec3,
    /// The greatest.
    pub max: DVec3,
}

impl Bounds {
    /// The box with these two corners.
    #[inline]
    pub fn between(a: DVec3, b: DVec3) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    /// Its centre.
    #[inline]
    pub fn middle(self) -> DVec3 {
        self.min.midpoint(self.max)
    }

    /// Its length along each axis.
    #[inline]
    pub fn size(self) -> DVec3 {
        self.max - self.min
    }

    /// The smallest box that holds both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// This box with `margin` added all round.
    #[inline]
    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// This box moved by `offset`.
    #[inline]
    pub fn shifted(self, offset: DVec3) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// This box in a space whose every length is `factor` times as long.
    #[inline]
    pub fn scaled(self, factor: f64) -> Self {
        Self { min: self.min * factor, max: self.max * factor }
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
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        // Unlike six comparisons, this has no branch.
        (self.min - other.max).max(other.min - self.max).max_element() <= 0.0
    }

    /// The distance at which a ray from `from` along the unit vector `way` enters it, if that is within `length`.
    pub fn entry(self, from: DVec3, way: DVec3, length: f64) -> Option<f64> {
        Aabb::new(self.min, self.max).cast_local_ray(&Ray::new(from, way), length, true)
    }

    /// The nearest point over the box's ground, at least `margin` from its edges if it is that big.
    pub fn confine(self, point: DVec3, margin: f64) -> DVec3 {
        let middle = self.middle();
        point
            .clamp((self.min + margin).min(middle), (self.max - margin).max(middle))
            .with_y(point.y)
    }
}

/// A range of distances or heights, both ends included.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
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
    #[inline]
    pub fn grown(self, margin: f64) -> Self {
        Self::new(self.min - margin, self.max + margin)
    }

    /// This range moved by `offset`.
    pub fn shifted(self, offset: f64) -> Self {
        Self::new(self.min + offset, self.max + offset)
    }
}

/// How much room a body takes around its origin.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extent {
    /// The body reaches at least this far in every ground direction.
    pub radius: f64,
    /// From its feet to its head.
    pub heights: Span,
    /// Along the ground, from its origin to its middle. A 3D body turns, and is taken to have none.
    pub center: DVec2,
}

impl Extent {
    /// The size at which margins stop growing with a body. A fighter with no body has it too.
    const FULL_SIZE: f64 = 32.0;

    /// The length in which the rules measure their margins: the larger of its width and its height.
    /// A giant needs no more room to spare than a body of 32 px, so that is the most.
    pub fn size(self) -> f64 {
        let size = (2.0 * self.radius).max(self.heights.length());
        if size > 0.0 { size.min(Self::FULL_SIZE) } else { Self::FULL_SIZE }
    }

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
    #[inline]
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

    /// The same box, in the attacker's own space.
    pub fn bounds(self) -> Bounds {
        let Self { forward, half_width, heights } = self;
        Bounds {
            min: DVec3::new(forward.min, heights.min, -half_width),
            max: DVec3::new(forward.max, heights.max, half_width),
        }
    }
}
