//! A transform that is 2D or 3D.

use std::ops::Mul;

use glam::DVec3;
use godot::prelude::*;

use super::View;
use crate::either::Spatial;
use crate::node_ref::lineage;

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Flat(Transform2D),
    Deep(Transform3D),
}

impl Default for Place {
    fn default() -> Self {
        Self::Flat(Transform2D::IDENTITY)
    }
}

impl Place {
    /// That of `node` in the space of its ancestor `root`. It works outside the tree too.
    pub fn within(root: &Gd<Node>, node: Gd<Node>) -> Self {
        let below_root = Spatial::among(lineage(node).take_while(|node| node != root));
        below_root
            .map(|node| node.local_place())
            .reduce(|inner, outer| outer * inner)
            .unwrap_or_default()
    }

    pub fn flat(self) -> Transform2D {
        if let Self::Flat(place) = self { place } else { Transform2D::IDENTITY }
    }

    pub fn deep(self) -> Transform3D {
        if let Self::Deep(place) = self { place } else { Transform3D::IDENTITY }
    }

    pub fn origin(self, view: View) -> DVec3 {
        match self {
            Self::Flat(place) => view.to_core(place.origin),
            Self::Deep(place) => view.to_core(place.origin),
        }
    }

    pub fn with_origin(self, view: View, origin: DVec3) -> Self {
        match self {
            Self::Flat(place) => {
                Self::Flat(Transform2D { origin: view.to_screen(origin), ..place })
            }
            Self::Deep(place) => Self::Deep(Transform3D { origin: view.to_world(origin), ..place }),
        }
    }

    /// Where it puts `point`.
    pub fn apply(self, view: View, point: DVec3) -> DVec3 {
        match self {
            Self::Flat(place) => view.to_core(place * view.to_screen(point)),
            Self::Deep(place) => view.to_core(place * view.to_world(point)),
        }
    }

    /// How much it scales, whichever way it is turned.
    pub fn size(self) -> Vector3 {
        match self {
            Self::Flat(place) => Vector3::new(place.a.length(), place.b.length(), 1.0),
            Self::Deep(place) => place.basis.get_scale().abs(),
        }
    }

    /// A transform that only scales, as much as this one.
    pub fn sizing(self) -> Self {
        let size = self.size();
        match self {
            Self::Flat(_) => Self::Flat(Transform2D::IDENTITY.scaled(Vector2::new(size.x, size.y))),
            Self::Deep(_) => Self::Deep(Transform3D::IDENTITY.scaled(size)),
        }
    }
}

/// With one of each, it is 3D, and the other counts for nothing.
impl Mul for Place {
    type Output = Self;

    fn mul(self, inner: Self) -> Self {
        match (self, inner) {
            (Self::Flat(outer), Self::Flat(inner)) => Self::Flat(outer * inner),
            _ => Self::Deep(self.deep() * inner.deep()),
        }
    }
}
