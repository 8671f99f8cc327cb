//! One shape of a 2D body, as the physics server has it. The server tells this much faster than the nodes do.

use bosskit_core::math::{Bounds, Span};
use godot::classes::PhysicsServer2D;
use godot::classes::physics_server_2d::{BodyMode, BodyState, ShapeType};
use godot::prelude::*;

use super::RoundedBox;
use crate::engine::View;
use crate::engine::physics::query::Found;

/// The pixels of the screen by which the two ends of a level edge may differ in height.
const ROUNDING: real = 1e-3;

#[derive(Clone, Copy)]
pub struct Wall {
    pub body: Rid,
    pub outline: RoundedBox,
    /// Whether the engine may move it.
    pub moves: bool,
    /// The range of x in which its top is level, unless that would carry what stands on it.
    pub top: Option<Span>,
}

impl Wall {
    /// Shape number `index` of `body`, unless that has no bounds or is hollow.
    pub fn of(body: Rid, index: i32, view: View) -> Option<Self> {
        let server = PhysicsServer2D::singleton();
        let shape = server.body_get_shape(body, index);
        let place =
            server.body_get_state(body, BodyState::TRANSFORM).try_to::<Transform2D>().ok()?
                * server.body_get_shape_transform(body, index);
        let data = || server.shape_get_data(shape);
        let (mut corners, radius): (Vec<Vector2>, real) = match server.shape_get_type(shape) {
            ShapeType::RECTANGLE => {
                let Vector2 { x, y } = data().try_to().ok()?;
                ([(-x, -y), (x, -y), (x, y), (-x, y)].map(Vector2::from_tuple).into(), 0.0)
            }
            ShapeType::CIRCLE => (vec![Vector2::ZERO], data().try_to().ok()?),
            // The larger of its two numbers is its height.
            ShapeType::CAPSULE => {
                let Vector2 { x, y } = data().try_to().ok()?;
                let tip = Vector2::DOWN * (x.max(y) / 2.0 - x.min(y));
                (vec![-tip, tip], x.min(y))
            }
            ShapeType::CONVEX_POLYGON => {
                (data().try_to::<PackedVector2Array>().ok()?.to_vec(), 0.0)
            }
            _ => return None,
        };
        corners.iter_mut().for_each(|it| *it = place * *it);
        let core = Bounds::around(corners.iter().map(|it| view.to_core(*it)))?;
        let radius = f64::from(radius * place.a.length().max(place.b.length())) * view.pixel();
        let moves = server.body_get_mode(body) != BodyMode::STATIC;
        let is_still = || {
            [BodyState::LINEAR_VELOCITY, BodyState::ANGULAR_VELOCITY]
                .into_iter()
                .all(|it| !server.body_get_state(body, it).booleanize())
        };
        let is_a_floor = view.is_side() && radius == 0.0 && !moves && is_still();
        let top = is_a_floor.then(|| level_top(&corners, view)).flatten();
        Some(Self { body, outline: RoundedBox { core, radius }, moves, top })
    }

    /// The same for a shape that a query has `found`.
    pub fn of_found(found: &Found, view: View) -> Option<Self> {
        Self::of(found.rid(), found.index()?, view)
    }

    /// One that stands for whatever is in `region`.
    pub fn filling(region: Bounds) -> Self {
        Self { body: Rid::Invalid, outline: RoundedBox::sharp(region), moves: false, top: None }
    }

    pub fn is_a_filling(&self) -> bool {
        !self.body.is_valid()
    }

    /// The height of its top, if that is level at `x`.
    pub fn height_at(&self, x: f64) -> Option<f64> {
        self.top?.contains(x).then_some(self.outline.core.max.y)
    }
}

fn level_top(corners: &[Vector2], view: View) -> Option<Span> {
    let highest = corners.iter().map(|it| it.y).fold(real::MAX, real::min);
    let ends = corners.iter().filter(|it| it.y <= highest + ROUNDING);
    let Bounds { min, max } = Bounds::around(ends.map(|it| view.to_core(*it)))?;
    Some(Span::new(min.x, max.x))
}
