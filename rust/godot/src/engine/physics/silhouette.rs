//! The room that a body's shapes take, and a cheap way to tell that it may have changed.

use godot::classes::CharacterBody2D;
use godot::prelude::*;
use smallvec::SmallVec;

use super::dim2::RoundedBox;
use crate::engine::View;
use crate::engine::dimension::{Body, either};

/// The pixels of the screen by which feet may be off the floor that they stand on.
pub const FLOOR_TOLERANCE: f64 = 0.1;

/// It is measured from the body's origin.
#[derive(Clone, Copy)]
pub struct Silhouette {
    pub outline: RoundedBox,
    /// The gap that the engine may keep between it and a wall.
    pub margin: f64,
}

impl Silhouette {
    /// A body whose shapes are all disabled has none.
    pub fn of(body: &Body, view: View) -> Option<Self> {
        Some(Self { outline: RoundedBox::around(body, view)?, margin: Self::margin_of(body, view) })
    }

    pub fn margin_of(body: &Body, view: View) -> f64 {
        let margin = 2.0 * f64::from(either!(body, it => it.get_safe_margin())) * view.unit();
        margin.max(FLOOR_TOLERANCE * view.pixel())
    }
}

/// What a 2D body collides by, which a script or a clip can change with no notification.
#[derive(Default, PartialEq)]
pub struct Fingerprint {
    basis: [Vector2; 2],
    /// The place of each enabled shape, and the rectangle around it.
    shapes: SmallVec<[(Transform2D, Rect2); 1]>,
    exceptions: usize,
}

impl Fingerprint {
    pub fn of(body: &Gd<CharacterBody2D>, view: View) -> Self {
        let body: &mut CharacterBody2D = &mut body.clone();
        let (place, owners) = (body.get_global_transform(), body.get_shape_owners());
        // A new exception matters only if it is with the floor.
        let exceptions = if view.is_side() { body.get_collision_exceptions().len() } else { 0 };
        let body = &*body;
        let owners = owners.as_slice().iter().map(|it| *it as u32);
        let shapes = owners.filter(|it| !body.is_shape_owner_disabled(*it)).flat_map(|owner| {
            let pieces = 0..body.shape_owner_get_shape_count(owner);
            let pieces = pieces.filter_map(move |it| body.shape_owner_get_shape(owner, it));
            pieces.map(move |it| (body.shape_owner_get_transform(owner), it.get_rect()))
        });
        Self { basis: [place.a, place.b], shapes: shapes.collect(), exceptions }
    }
}
