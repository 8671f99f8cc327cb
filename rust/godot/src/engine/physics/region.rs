//! Asks the engine what is in one box after another, with objects that are kept from tick to tick.

use bosskit_core::math::Bounds;
use glam::DVec3;
use godot::builtin::AnyArray;
use godot::classes::{
    BoxShape3D, PhysicsDirectSpaceState2D, PhysicsDirectSpaceState3D,
    PhysicsShapeQueryParameters2D, PhysicsShapeQueryParameters3D, RectangleShape2D,
};
use godot::obj::NewGd;
use godot::prelude::*;

use super::frame;
use super::overlap::FIRST_RESULT_LIMIT;
use crate::engine::View;
use crate::engine::convert::sname;
use crate::engine::dimension::{Body, Either};

/// Pixels that a box measures at least. Jolt refuses one with no thickness.
const THINNEST: f64 = 0.1;

pub struct RegionQuery {
    objects: Objects,
    /// The size and the layers of the last box.
    last: Option<(DVec3, u32)>,
    skipped: Array<Rid>,
    /// The query and the most results. gdext checks the class of a typed argument, which costs as much as the query.
    arguments: [Variant; 2],
}

enum Objects {
    Dim2(
        Gd<PhysicsShapeQueryParameters2D>,
        Gd<RectangleShape2D>,
        Option<Gd<PhysicsDirectSpaceState2D>>,
    ),
    Dim3(Gd<PhysicsShapeQueryParameters3D>, Gd<BoxShape3D>, Option<Gd<PhysicsDirectSpaceState3D>>),
}

macro_rules! either_objects {
    ($objects:expr, $query:pat, $shape:pat, $space:pat => $result:expr) => {
        match $objects {
            Objects::Dim2($query, $shape, $space) => $result,
            Objects::Dim3($query, $shape, $space) => $result,
        }
    };
}

impl RegionQuery {
    pub fn new(is_3d: bool, areas_too: bool) -> Self {
        let mut objects = match is_3d {
            true => Objects::Dim3(NewGd::new_gd(), NewGd::new_gd(), None),
            false => Objects::Dim2(NewGd::new_gd(), NewGd::new_gd(), None),
        };
        either_objects!(&mut objects, query, shape, _ => {
            query.set_shape(&*shape);
            query.set_collide_with_areas(areas_too);
        });
        let arguments =
            [either_objects!(&objects, query, _, _ => query.to_variant()), Variant::nil()];
        Self { objects, last: None, skipped: Array::new(), arguments }
    }

    /// Makes the next queries look in the world of `body`. Call it on each tick that has any.
    pub fn enter(&mut self, body: &Body) {
        let can_query = frame::can_query(body);
        match (&mut self.objects, body) {
            (Objects::Dim2(.., space), Either::Dim2(body)) => {
                *space = body
                    .get_world_2d()
                    .filter(|_| can_query)
                    .and_then(|it| it.get_direct_space_state())
            }
            (Objects::Dim3(.., space), Either::Dim3(body)) => {
                *space = body
                    .get_world_3d()
                    .filter(|_| can_query)
                    .and_then(|it| it.get_direct_space_state())
            }
            _ => {}
        }
    }

    /// The engine's results for the shapes in `region` on the layers of `mask`. A body that `is_skipped`
    /// stays out of these and all later results: terrain would give one for each triangle.
    pub fn find(
        &mut self,
        body: &Body,
        view: View,
        (region, mask): (Bounds, u32),
        mut is_skipped: impl FnMut(&VarDictionary) -> bool,
    ) -> Vec<VarDictionary> {
        let size = region.size().max(DVec3::splat(THINNEST));
        if self.last.replace((size, mask)) != Some((size, mask)) {
            either_objects!(&mut self.objects, query, _, _ => query.set_collision_mask(mask));
            match &mut self.objects {
                Objects::Dim2(_, shape, _) => shape.set_size(view.to_screen(size).abs()),
                Objects::Dim3(_, shape, _) => shape.set_size(view.to_world(size)),
            }
            frame::flush(body);
        }
        match &mut self.objects {
            Objects::Dim2(query, ..) => query
                .set_transform(Transform2D::IDENTITY.translated(view.to_screen(region.middle()))),
            Objects::Dim3(query, ..) => query
                .set_transform(Transform3D::IDENTITY.translated(view.to_world(region.middle()))),
        }
        let mut limit = FIRST_RESULT_LIMIT;
        loop {
            self.arguments[1] = limit.to_variant();
            let all = either_objects!(&mut self.objects, _, _, space => {
                space.as_mut().map(|it| it.call(sname!("intersect_shape"), &self.arguments))
            });
            let Some(all) =
                all.filter(Variant::booleanize).and_then(|it| it.try_to::<AnyArray>().ok())
            else {
                return Vec::new();
            };
            let mut results: Vec<VarDictionary> =
                all.iter_shared().filter_map(|it| it.try_to().ok()).collect();
            let known = self.skipped.len();
            let is_full = results.len() == limit as usize;
            results.retain(|result| {
                let rid = result
                    .get(sname!("rid"))
                    .and_then(|it| it.try_to().ok())
                    .unwrap_or(Rid::Invalid);
                let is_known = self.skipped.iter_shared().skip(known).any(|it| it == rid);
                let is_new = !is_known && is_skipped(result);
                self.skipped.extend(is_new.then_some(rid));
                !(is_known || is_new)
            });
            if self.skipped.len() > known {
                either_objects!(&mut self.objects, query, _, _ => query.set_exclude(&self.skipped));
            } else {
                limit *= 4;
            }
            if !is_full {
                return results;
            }
        }
    }

    /// Looks at the skipped bodies afresh.
    pub fn forget_skipped(&mut self) {
        self.skipped.clear();
        either_objects!(&mut self.objects, query, _, _ => query.set_exclude(&self.skipped));
    }
}
