//! Asks the engine what is in one region after another, with objects that are kept from tick to tick.

use bosskit_core::math::Bounds;
use glam::DVec3;
use godot::builtin::AnyArray;
use godot::classes::{
    BoxShape3D, CapsuleShape2D, CapsuleShape3D, PhysicsShapeQueryParameters2D,
    PhysicsShapeQueryParameters3D, RectangleShape2D,
};
use godot::obj::NewGd;
use godot::prelude::*;

use super::shapes::Placed;
use super::{frame, volume};
use crate::engine::View;
use crate::engine::convert::sname;
use crate::engine::dimension::{Body, Either};

/// How many results to ask for at first. Floor tiles count too, so a full result is retried larger.
const FIRST_RESULT_LIMIT: i32 = 32;

/// What a query looks in.
#[derive(Clone, Copy)]
pub enum Region<'a> {
    /// All that is within a margin of a shape, in the engine's units.
    Shape(&'a Placed, real),
    Box(Bounds),
    Capsule {
        from: DVec3,
        to: DVec3,
        radius: f64,
    },
}

/// One shape that a query has found.
pub struct Found(VarDictionary);

pub struct ShapeQuery {
    objects: Objects,
    space: Option<Gd<Object>>,
    /// The size of the box.
    size: DVec3,
    skipped: Array<Rid>,
    /// The query and the most results. gdext checks the class of a typed argument, which costs as much as the query.
    arguments: [Variant; 2],
}

/// Each shape is made when it is first needed.
enum Objects {
    Dim2(
        Gd<PhysicsShapeQueryParameters2D>,
        Option<Gd<RectangleShape2D>>,
        Option<Gd<CapsuleShape2D>>,
    ),
    Dim3(Gd<PhysicsShapeQueryParameters3D>, Option<Gd<BoxShape3D>>, Option<Gd<CapsuleShape3D>>),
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
            true => Objects::Dim3(NewGd::new_gd(), None, None),
            false => Objects::Dim2(NewGd::new_gd(), None, None),
        };
        let query = either_objects!(&mut objects, query, _, _ => {
            query.set_collide_with_areas(areas_too);
            query.to_variant()
        });
        let (space, size, skipped) = Default::default();
        Self { objects, space, size, skipped, arguments: [query, Variant::nil()] }
    }

    /// The bodies that `shapes` overlap on the layers of `mask`, for a caller that seldom asks.
    pub fn find_once(body: &Body, view: View, shapes: &[Placed], mask: u32) -> Vec<Found> {
        let mut query = Self::new(view.is_3d(), false);
        query.enter(body);
        let find = |it| query.find(body, view, (Region::Shape(it, 0.0), mask), |_| false);
        shapes.iter().flat_map(find).collect()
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
        match self.place(region, view) {
            Some(true) => frame::flush(body),
            Some(false) => {}
            None => return Vec::new(),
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
                let is_known =
                    (known..self.skipped.len()).any(|it| self.skipped.at(it) == found.rid());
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

    /// Looks at this body afresh, if it was skipped.
    pub fn forget_skipped_body(&mut self, body: Rid) {
        self.skipped.erase(body);
        either_objects!(&mut self.objects, query, _, _ => query.set_exclude(&self.skipped));
    }

    /// Looks at the skipped bodies afresh.
    pub fn forget_skipped(&mut self) {
        self.skipped.clear();
        either_objects!(&mut self.objects, query, _, _ => query.set_exclude(&self.skipped));
    }

    /// Gives the query the shape of `region`, and returns whether that shape may be new or have changed.
    /// There is no answer for a shape of the other dimension.
    fn place(&mut self, region: Region, view: View) -> Option<bool> {
        let mut is_new = true;
        if let Region::Box(bounds) = region {
            let size = bounds.size().max(DVec3::splat(volume::THINNEST));
            is_new = !self.size.abs_diff_eq(size, 1e-6);
            self.size = if is_new { size } else { self.size };
        }
        let margin = if let Region::Shape(_, margin) = region { margin } else { 0.0 };
        match &mut self.objects {
            Objects::Dim2(query, rectangle, capsule) => {
                let (shape, place) = match region {
                    Region::Shape(Placed::Dim2(shape, place), _) => (shape.get_rid(), *place),
                    Region::Shape(..) => return None,
                    Region::Box(bounds) => {
                        let rectangle = rectangle.get_or_insert_with(NewGd::new_gd);
                        is_new.then(|| rectangle.set_size(view.to_screen(self.size).abs()));
                        let middle = view.to_screen(bounds.middle());
                        (rectangle.get_rid(), Transform2D::IDENTITY.translated(middle))
                    }
                    Region::Capsule { from, to, radius } => {
                        let capsule = capsule.get_or_insert_with(NewGd::new_gd);
                        (
                            capsule.get_rid(),
                            volume::dim2::fit_capsule(capsule, [from, to], radius, view),
                        )
                    }
                };
                query.set_shape_rid(shape);
                query.set_transform(place);
                query.set_margin(margin);
            }
            Objects::Dim3(query, cuboid, capsule) => {
                let (shape, place) = match region {
                    Region::Shape(Placed::Dim3(shape, place), _) => (shape.get_rid(), *place),
                    Region::Shape(..) => return None,
                    Region::Box(bounds) => {
                        let cuboid = cuboid.get_or_insert_with(NewGd::new_gd);
                        is_new.then(|| cuboid.set_size(view.to_world(self.size)));
                        let middle = view.to_world(bounds.middle());
                        (cuboid.get_rid(), Transform3D::IDENTITY.translated(middle))
                    }
                    Region::Capsule { from, to, radius } => {
                        let capsule = capsule.get_or_insert_with(NewGd::new_gd);
                        (
                            capsule.get_rid(),
                            volume::dim3::fit_capsule(capsule, [from, to], radius, view),
                        )
                    }
                };
                query.set_shape_rid(shape);
                query.set_transform(place);
                query.set_margin(margin);
            }
        }
        Some(is_new)
    }
}

impl Found {
    pub fn collider(&self) -> Option<Gd<Node>> {
        self.0.get_or_nil(sname!("collider")).try_to().ok()
    }

    /// The index of the collider's shape.
    pub fn index(&self) -> Option<i32> {
        self.0.get_or_nil(sname!("shape")).try_to().ok()
    }

    pub fn rid(&self) -> Rid {
        self.0.get_or_nil(sname!("rid")).try_to().unwrap_or(Rid::Invalid)
    }
}
