//! The rules of a fight that is seen from above.

#![allow(clippy::unwrap_used)] // Support code may panic as tests do.

mod rules;
mod support;
mod views {
    mod depth;
}

use bosskit_core::math::Plane;

const PLANE: Plane = Plane::TopDown;
