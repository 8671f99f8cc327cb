//! Asks the engine what is in one box or capsule after another, with objects that are kept from tick to tick.

use bosskit_core::math::Bounds;
use glam::DVec3;
use godot::builtin::AnyArray;
use godot::classes::{
    BoxShape3D, CapsuleShape2D, CapsuleShape3D, PhysicsShapeQueryParameters2D,
    PhysicsShapeQueryParameters3D, RectangleShape2D,
};
use godot::obj::NewGd;
use godot::prelude::*;

use super::dim2::Wall;
use super::overlap::FIRST_RESULT_LIMIT;
use super::{frame, volume};
use crate::engine::View;
use crate::engine::convert::sname;
use crate::engine::dimension::{Body, Either};

/// What a query looks in.
#[derive(Clone, Copy)]
pub enum Region {
    Box(Bounds),
    Capsule { from: DVec3, to: DVec3, radius: f64 },
}

/// One shape that a query has found.
pub struct Found(VarDictionary);

pub struct ShapeQuery {
    objects: Objects,
    space: Option<Gd<Object>>,
    /// The size of the box, and whether it was the last to be used.
    size: DVec3,
    has_box: bool,
    skipped: Array<Rid>,
    /// The query and the most results. gdext checks the class of a typed argument, which costs as much as the query.
    arguments: [Variant; 2],
}

enum Objects {
    Dim2(Gd<PhysicsShapeQueryParameters2D>, Gd<RectangleShape2D>, Gd<CapsuleShape2D>),
    Dim3(Gd<PhysicsShapeQueryParameters3D>, Gd<BoxShape3D>, Gd<CapsuleShape3D>),
}

macro_rules! either_objects {
    ($objects:expr, $query:pat, $cuboid:pat, $capsule:pat => $result:expr) => {
        match $objects {
            Objects::Dim2($query, $cuboid, $capsule) => $result,
            Objects::Dim3($query, $cuboid, $capsule) => $result,
        }
    };
}

impl ShapeQuery {
    pub fn new(is_3d: bool, areas_too: bool) -> Self {
        let mut objects = match is_3d {
            true => Objects::Dim3(NewGd::new_gd(), NewGd::new_gd(), NewGd::new_gd()),
            false => Objects::Dim2(NewGd::new_gd(), NewGd::new_gd(), NewGd::new_gd()),
        };
        let query = either_objects!(&mut objects, query, _, capsule => {
            query.set_shape_rid(capsule.get_rid());
            query.set_collide_with_areas(areas_too);
            query.to_variant()
        });
        let (space, size, has_box, skipped) = Default::default();
        Self { objects, space, size, has_box, skipped, arguments: [query, Variant::nil()] }
    }

    /// Makes the next queries look in the world of `body`. Call it on each tick that has any.
    /// Returns whether that world can be queried now.
    pub fn enter(&mut self, body: &Body) -> bool {
        let space = || match body {
            Either::Dim2(it) => Some(it.get_world_2d()?.get_direct_space_state()?.upcast()),
            Either::Dim3(it) => Some(it.get_world_3d()?.get_direct_space_state()?.upcast()),
        };
        self.space = frame::can_query(body).then(space).flatten();
        frame::flush(body);
        self.space.is_some()
    }

    /// The shapes in `region` on the layers of `mask`. A body that `is_skipped` stays out of these and
    /// all later results: terrain would give one for each triangle.
    pub fn find(
        &mut self,
        body: &Body,
        view: View,
        (region, mask): (Region, u32),
        mut is_skipped: impl FnMut(&Found) -> bool,
    ) -> Vec<Found> {
        if self.place(region, view) {
            frame::flush(body);
        }
        either_objects!(&mut self.objects, query, _, _ => query.set_collision_mask(mask));
        let mut limit = FIRST_RESULT_LIMIT;
        loop {
            self.arguments[1] = limit.to_variant();
            let all =
                self.space.as_mut().map(|it| it.call(sname!("intersect_shape"), &self.arguments));
            let Some(all) =
                all.filter(Variant::booleanize).and_then(|it| it.try_to::<AnyArray>().ok())
            else {
                return Vec::new();
            };
            let mut results =
                Vec::from_iter(all.iter_shared().filter_map(|it| it.try_to().ok()).map(Found));
            let (is_full, known) = (results.len() == limit as usize, self.skipped.len());
            results.retain(|found| {
                let is_known = self.skipped.iter_shared().skip(known).any(|it| it == found.rid());
                let is_new = !is_known && is_skipped(found);
                self.skipped.extend(is_new.then(|| found.rid()));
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

    /// Gives the query the shape of `region`, and returns whether a shape had to change its size.
    fn place(&mut self, region: Region, view: View) -> bool {
        let is_a_box = matches!(region, Region::Box(_));
        if std::mem::replace(&mut self.has_box, is_a_box) != is_a_box {
            either_objects!(&mut self.objects, query, cuboid, capsule => {
                query.set_shape_rid(if is_a_box { cuboid.get_rid() } else { capsule.get_rid() })
            });
        }
        let size = if let Region::Box(it) = region {
            it.size().max(DVec3::splat(volume::THINNEST))
        } else {
            self.size
        };
        let is_resized = !std::mem::replace(&mut self.size, size).abs_diff_eq(size, 1e-6);
        match (region, &mut self.objects) {
            (Region::Box(bounds), Objects::Dim2(query, rectangle, _)) => {
                is_resized.then(|| rectangle.set_size(view.to_screen(size).abs()));
                query.set_transform(
                    Transform2D::IDENTITY.translated(view.to_screen(bounds.middle())),
                );
            }
            (Region::Box(bounds), Objects::Dim3(query, cuboid, _)) => {
                is_resized.then(|| cuboid.set_size(view.to_world(size)));
                query.set_transform(
                    Transform3D::IDENTITY.translated(view.to_world(bounds.middle())),
                );
            }
            (Region::Capsule { from, to, radius }, Objects::Dim2(query, _, capsule)) => {
                query.set_transform(volume::dim2::fit_capsule(capsule, [from, to], radius, view))
            }
            (Region::Capsule { from, to, radius }, Objects::Dim3(query, _, capsule)) => {
                query.set_transform(volume::dim3::fit_capsule(capsule, [from, to], radius, view))
            }
        }
        is_resized || !is_a_box
    }
}

impl Found {
    pub fn collider(&self) -> Option<Gd<Node>> {
        self.0.get_or_nil(sname!("collider")).try_to().ok()
    }

    fn rid(&self) -> Rid {
        self.0.get_or_nil(sname!("rid")).try_to().unwrap_or(Rid::Invalid)
    }

    /// The shape, if it is one of a 2D body.
    pub fn wall(&self, view: View) -> Option<Wall> {
        Wall::of(self.rid(), self.0.get_or_nil(sname!("shape")).try_to().ok()?, view)
    }
}
