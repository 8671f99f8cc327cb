//! The rules of a fight that is seen from the side.

#![allow(clippy::unwrap_used)] // Support code may panic as tests do.

mod rules;
mod support;
mod views {
    mod height;
    mod side;
}

use bosskit_core::math::Plane;

const PLANE: Plane = Plane::Side;
