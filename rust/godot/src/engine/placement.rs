//! A transform that is 2D or 3D.

use std::ops::Mul;

use glam::DVec3;
use godot::prelude::*;

use super::View;
use crate::engine::dimension::Spatial;
use crate::engine::node_ref::self_and_ancestors;

#[derive(Clone, Copy, PartialEq)]
pub enum Placement {
    Dim2(Transform2D),
    Dim3(Transform3D),
}

impl Default for Placement {
    fn default() -> Self {
        Self::Dim2(Transform2D::IDENTITY)
    }
}

impl Placement {
    /// The transform of `node` relative to its ancestor `root`. This works outside the tree too.
    pub fn within(root: &Gd<Node>, node: Gd<Node>) -> Self {
        let below_root = Spatial::among(self_and_ancestors(node).take_while(|node| node != root));
        below_root
            .map(|node| node.local_place())
            .reduce(|inner, outer| outer * inner)
            .unwrap_or_default()
    }

    pub fn as_2d(self) -> Transform2D {
        if let Self::Dim2(place) = self { place } else { Transform2D::IDENTITY }
    }

    pub fn as_3d(self) -> Transform3D {
        if let Self::Dim3(place) = self { place } else { Transform3D::IDENTITY }
    }

    pub fn origin(self, view: View) -> DVec3 {
        match self {
            Self::Dim2(place) => view.to_core(place.origin),
            Self::Dim3(place) => view.to_core(place.origin),
        }
    }

    pub fn with_origin(self, view: View, origin: DVec3) -> Self {
        match self {
            Self::Dim2(place) => {
                Self::Dim2(Transform2D { origin: view.to_screen(origin), ..place })
            }
            Self::Dim3(place) => Self::Dim3(Transform3D { origin: view.to_world(origin), ..place }),
        }
    }

    pub fn apply(self, view: View, point: DVec3) -> DVec3 {
        match self {
            Self::Dim2(place) => view.to_core(place * view.to_screen(point)),
            Self::Dim3(place) => view.to_core(place * view.to_world(point)),
        }
    }

    pub fn inverse(self) -> Self {
        match self {
            Self::Dim2(place) => Self::Dim2(place.affine_inverse()),
            Self::Dim3(place) => Self::Dim3(place.affine_inverse()),
        }
    }

    /// The absolute scale along each axis.
    pub fn size(self) -> Vector3 {
        match self {
            Self::Dim2(place) => Vector3::new(place.a.length(), place.b.length(), 1.0),
            Self::Dim3(place) => place.basis.get_scale().abs(),
        }
    }

    /// A transform with only this one's scale.
    pub fn scale_only(self) -> Self {
        let size = self.size();
        match self {
            Self::Dim2(_) => Self::Dim2(Transform2D::IDENTITY.scaled(Vector2::new(size.x, size.y))),
            Self::Dim3(_) => Self::Dim3(Transform3D::IDENTITY.scaled(size)),
        }
    }
}

/// A 2D and a 3D placement multiply to the 3D one.
impl Mul for Placement {
    type Output = Self;

    fn mul(self, inner: Self) -> Self {
        match (self, inner) {
            (Self::Dim2(outer), Self::Dim2(inner)) => Self::Dim2(outer * inner),
            _ => Self::Dim3(self.as_3d() * inner.as_3d()),
        }
    }
}
