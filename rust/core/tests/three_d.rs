//! The rules of a fight in 3D.

#![allow(clippy::unwrap_used)] // Support code may panic as tests do.

mod rules;
mod support;
mod views {
    mod depth;
    mod height;
}

use bosskit_core::math::Plane;

const PLANE: Plane = Plane::ThreeD;
