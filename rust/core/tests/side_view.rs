//! The rules of a fight that is seen from the side.

#![allow(clippy::unwrap_used)] // Support code may panic as tests do.

mod support;
mod views {
    mod height;
}

use bosskit_core::math::Plane;

const PLANE: Plane = Plane::Side;
