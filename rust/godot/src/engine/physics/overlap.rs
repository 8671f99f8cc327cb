//! Asks the engine what overlaps a shape.

use godot::classes::{PhysicsShapeQueryParameters2D, PhysicsShapeQueryParameters3D};
use godot::prelude::*;

use super::frame;
use super::shapes::Placed;
use crate::engine::convert::sname;
use crate::engine::dimension::{Body, Either};

/// How many results to ask for at first. Floor tiles count too, so a full result is retried larger.
pub(super) const FIRST_RESULT_LIMIT: i32 = 32;

pub struct Overlap {
    pub collider: Gd<Node>,
    /// The index of the collider's shape.
    pub shape: i32,
}

/// What `shapes` overlap on the layers of `mask`, in the world of `body`.
pub fn find(body: &Body, shapes: &[Placed], mask: u32, areas_too: bool) -> Vec<Overlap> {
    find_near(body, shapes, 0.0, mask, areas_too)
}

/// The same for what is within `margin` of them, in the engine's units.
pub fn find_near(
    body: &Body,
    shapes: &[Placed],
    margin: f32,
    mask: u32,
    areas_too: bool,
) -> Vec<Overlap> {
    macro_rules! query {
        ($world:expr, $parameters:ty, $placed:path) => {{
            let Some(mut space) = $world.and_then(|world| world.get_direct_space_state()) else {
                return Vec::new();
            };
            let (mut query, mut results) = (<$parameters>::new_gd(), Vec::new());
            query.set_collision_mask(mask);
            query.set_margin(margin);
            query.set_collide_with_areas(areas_too);
            for placed in shapes {
                let $placed(shape, place) = placed else { continue };
                query.set_shape(shape);
                query.set_transform(*place);
                let all =
                    all_results(|limit| space.intersect_shape_ex(&query).max_results(limit).done());
                results.extend(all.iter_shared());
            }
            results
        }};
    }
    if !frame::can_query(body) {
        return Vec::new();
    }
    // The shapes may have just been created.
    frame::flush(body);
    let results = match body {
        Either::Dim2(it) => query!(it.get_world_2d(), PhysicsShapeQueryParameters2D, Placed::Dim2),
        Either::Dim3(it) => query!(it.get_world_3d(), PhysicsShapeQueryParameters3D, Placed::Dim3),
    };
    let overlap = |result: &VarDictionary| {
        let collider = result.get(sname!("collider"))?.try_to().ok()?;
        Some(Overlap { collider, shape: result.get(sname!("shape"))?.try_to().ok()? })
    };
    results.iter().filter_map(overlap).collect()
}

fn all_results(mut ask: impl FnMut(i32) -> Array<VarDictionary>) -> Array<VarDictionary> {
    let mut limit = FIRST_RESULT_LIMIT;
    loop {
        let results = ask(limit);
        if results.len() < limit as usize {
            return results;
        }
        limit *= 4;
    }
}
