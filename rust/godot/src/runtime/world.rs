//! Answers the core's questions with shape queries.
//!
//! A hitbox is only shape data here. Its own overlap signals would come a tick late, and not at
//! all for a second swing that follows the first at once.

use std::cell::RefMut;
use std::collections::{HashMap, HashSet};

use bosskit_core::damage::receiver::{Receiver, hit_layers};
use bosskit_core::definition::HitVolume;
use bosskit_core::math::{Bounds, Extent, Frame, Hull, Plane, Shape};
use bosskit_core::world::{
    Anchor, Contact, Contacts, FLOOR_SEARCH, Obstacle, Probe, QUERY_SIZE, ReceiverId, Surface,
    TelegraphDetail, World,
};
use glam::{DVec2, DVec3};
use godot::classes::PhysicsBody2D;
use godot::prelude::*;
use once_cell::unsync::OnceCell;
use smallvec::SmallVec;

use super::receiver::{Sides, is_hit_through};
use super::surroundings::{Ray, Surroundings};
use super::target::default_target;
use crate::actor::{Actor, receiver_id};
use crate::engine::dimension::{Body, Collider, Spatial};
use crate::engine::node_ref::NodeRef;
use crate::engine::physics::shapes::{self, Placed};
use crate::engine::physics::{
    Found, KnownWalls, Region, ShapeQuery, SolidShapes, WallFinder, dim2, is_hidden, volume,
};
use crate::scan::Setup;

/// The most parts into which a large query is cut, along each axis.
const MOST_PARTS: u32 = 24;
/// The share of its radius by which a 3D body is raised to ask for room, so that a slope leaves it some.
const SLOPE_CLEARANCE: f64 = 0.3;

/// The node to call for each receiver that was found.
pub type Callees = HashMap<ReceiverId, NodeRef<Node>>;

/// The world around an attacker, on one tick.
pub struct PhysicsWorld<'a> {
    actor: &'a Actor,
    body: &'a Body,
    setup: &'a Setup,
    /// Most ticks ask nothing, so it is looked up when it is first needed.
    target: OnceCell<Option<Spatial>>,
    /// The last layers that a target was on, for an attack that outlives its target.
    last_target_layers: u32,
    callees: RefMut<'a, Callees>,
    surroundings: RefMut<'a, Surroundings>,
    pub walls: Option<&'a KnownWalls<'a>>,
    pub telegraph_detail: TelegraphDetail,
    /// The layers of the target, once they have been looked up.
    target_layers: OnceCell<Option<u32>>,
    /// The parts of each receiver that the last overlap found, with the box around each.
    touched: Vec<(ReceiverId, Collider, OnceCell<Option<Bounds>>)>,
}

impl<'a> PhysicsWorld<'a> {
    pub fn new(
        actor: &'a Actor,
        setup: &'a Setup,
        callees: RefMut<'a, Callees>,
        mut surroundings: RefMut<'a, Surroundings>,
    ) -> Self {
        surroundings.begin();
        let (body, last_target_layers) = (&actor.body, actor.target_layers.get());
        // A shift can strike before the fighter has ever had a target.
        let is_first_strike =
            last_target_layers == 0 && actor.fight().is_swinging() && actor.target().is_none();
        let target = if is_first_strike {
            OnceCell::with_value(default_target(actor))
        } else {
            OnceCell::new()
        };
        let (touched, target_layers) = Default::default();
        Self {
            actor,
            body,
            setup,
            target,
            last_target_layers,
            callees,
            surroundings,
            walls: None,
            telegraph_detail: TelegraphDetail::Full,
            target_layers,
            touched,
        }
    }

    fn finder(&mut self, ray: Ray) -> Option<&mut WallFinder> {
        Some(self.finder_and_solids(ray)?.0)
    }

    fn finder_and_solids(&mut self, ray: Ray) -> Option<(&mut WallFinder, &mut SolidShapes)> {
        let Self { actor, body, setup, last_target_layers, .. } = *self;
        self.surroundings.finder(ray, |earlier| {
            let target = self.target.get_or_init(|| actor.target()).as_ref();
            let on_layers = |mask| WallFinder::reusing(earlier, body, target, mask, setup.view);
            match ray {
                Ray::Wall => on_layers(body.mask()),
                Ray::Cover => on_layers(setup.wall_layers(body, last_target_layers)),
                Ray::Footing => on_layers(body.mask()).map(WallFinder::with_characters),
            }
        })
    }

    fn target(&self) -> Option<&Spatial> {
        self.target.get_or_init(|| self.actor.target()).as_ref()
    }

    fn sides(&self) -> Sides<'a> {
        let target = self.target().map(Spatial::node);
        Sides { fighter: self.body.node(), target, settings: &self.setup.settings }
    }

    fn mask_of(&self, mask: Option<u32>) -> u32 {
        let targets =
            || *self.target_layers.get_or_init(|| self.target().and_then(shapes::main_layers));
        hit_layers(mask, targets, self.last_target_layers)
    }

    fn contacts(&mut self, mask: Option<u32>, colliders: Vec<Gd<Node>>) -> Contacts {
        self.contacts_by(Sides::receiver, self.mask_of(mask), colliders)
    }

    /// The receivers that `find` finds behind `colliders`.
    fn contacts_by(
        &mut self,
        find: impl Fn(&Sides<'a>, Gd<Node>) -> Option<Receiver<Gd<Node>>>,
        mask: u32,
        colliders: Vec<Gd<Node>>,
    ) -> Contacts {
        let (sides, view, mut contacts) = (self.sides(), self.setup.view, Contacts::new());
        self.touched.clear();
        for collider in Collider::among(colliders) {
            let found = find(&sides, collider.node());
            let Some(found) = found.filter(|it| is_hit_through(&it.owner, &collider, mask, view))
            else {
                continue;
            };
            let receiver = receiver_id(found.owner.instance_id());
            if found.is_called(contacts.iter().all(|it| it.receiver != receiver)) {
                self.callees.insert(receiver, NodeRef::new(&found.callee));
            }
            let position = Spatial::of(found.owner).unwrap_or(collider.up()).position(view);
            contacts.push(Contact { receiver, position, ally: found.ally });
            self.touched.push((receiver, collider, OnceCell::new()));
        }
        contacts
    }

    /// The parts within `margin` of `shapes` that may be those of a receiver.
    fn colliders(&mut self, mask: Option<u32>, shapes: &[Placed], margin: real) -> Vec<Gd<Node>> {
        self.parts_in(mask, shapes.iter().map(|it| Region::Shape(it, margin)))
    }

    fn parts_in<'r>(
        &mut self,
        mask: Option<u32>,
        regions: impl IntoIterator<Item = Region<'r>>,
    ) -> Vec<Gd<Node>> {
        let (view, sides, mask) = (self.setup.view, self.sides(), self.mask_of(mask));
        let find = |region| self.surroundings.find(self.body, view, (region, mask), &sides);
        regions.into_iter().flat_map(find).filter_map(|it| it.collider()).collect()
    }

    /// The shapes in `region` that could be hit, however crowded it is, each with its part.
    fn shapes_in(&mut self, mask: Option<u32>, region: Bounds) -> Vec<(Gd<Node>, Found)> {
        let (view, sides, mask) = (self.setup.view, self.sides(), self.mask_of(mask));
        let region =
            Bounds::between(view.plane().flatten(region.min), view.plane().flatten(region.max));
        let tiles = region.tiles(2.0 * QUERY_SIZE, MOST_PARTS / if view.is_3d() { 3 } else { 1 });
        let found = tiles.flat_map(|it| {
            self.surroundings.find(self.body, view, (Region::Box(it), mask), &sides)
        });
        let can_be_hit = |part: &Gd<Node>| {
            sides.target.as_ref() == Some(part) || sides.receiver(part.clone()).is_some()
        };
        found.filter_map(|it| Some((it.collider().filter(can_be_hit)?, it))).collect()
    }

    /// The parts in a capsule that may be those of a receiver.
    fn parts_in_capsule(&mut self, mask: Option<u32>, shape: Shape) -> Vec<Gd<Node>> {
        match shape {
            Shape::Capsule { from, to, radius } => {
                self.parts_in(mask, [Region::Capsule { from, to, radius }])
            }
            _ => self.colliders(mask, &volume::of_shape(shape, self.setup.view), 0.0),
        }
    }

    /// The receivers in `shapes`, however crowded the world is.
    fn contacts_in(&mut self, mask: Option<u32>, shapes: &[Placed]) -> Contacts {
        let (view, mut found) = (self.setup.view, self.colliders(mask, shapes, 0.0));
        // Only 2D can test one shape against another.
        let boxes = shapes.iter().filter(|_| !view.is_3d()).filter_map(|it| it.bounds(view));
        if let Some(region) = boxes.reduce(Bounds::union) {
            self.add_missed(&mut found, mask, region, |_, part| {
                let mut own = shapes::enabled(part).into_iter().map(|it| it.under(part.place()));
                own.any(|own| shapes.iter().any(|shape| shape.collides_with(&own)))
            });
        }
        self.contacts(mask, found)
    }

    /// Adds to `found` the parts in a large `region` that the engine may have passed over, and that `touches`.
    fn add_missed(
        &mut self,
        found: &mut Vec<Gd<Node>>,
        mask: Option<u32>,
        region: Bounds,
        touches: impl Fn(&mut Self, &Collider) -> bool,
    ) {
        if region.size().max_element() > 2.0 * QUERY_SIZE {
            let mut known: HashSet<_> = found.iter().map(Gd::instance_id).collect();
            let parts =
                Collider::among(self.shapes_in(mask, region).into_iter().map(|(part, _)| part));
            found.extend(
                parts.filter(|it| known.insert(it.id()) && touches(self, it)).map(|it| it.node()),
            );
        }
    }
}

impl World for PhysicsWorld<'_> {
    fn telegraph_detail(&self) -> TelegraphDetail {
        self.telegraph_detail
    }

    fn overlaps(&mut self, mask: Option<u32>, volume: &HitVolume, facing: DVec2) -> Contacts {
        if self.setup.settings.passive {
            return Contacts::new();
        }
        self.contacts_in(mask, &self.setup.volume_shapes(self.body, volume, facing))
    }

    fn overlaps_hull(&mut self, mask: Option<u32>, hull: &Hull) -> Contacts {
        let shape = (!self.setup.settings.passive)
            .then(|| volume::of_hull(hull, self.setup.view))
            .flatten();
        shape.map(|it| self.contacts_in(mask, &[it])).unwrap_or_default()
    }

    fn hitbox_hulls(&mut self, path: &str) -> Option<Vec<Hull>> {
        let shapes = volume::of_area(&self.setup.hitboxes.get(path)?.get()?);
        Some(shapes.iter().map(|it| it.hull(self.setup.view)).collect())
    }

    fn overlaps_shape(&mut self, mask: Option<u32>, shape: Shape) -> Contacts {
        let view = self.setup.view;
        let colliders = |this: &mut Self, shape| this.parts_in_capsule(mask, shape);
        let mut found =
            shape.pieces(QUERY_SIZE, MOST_PARTS).flat_map(|it| colliders(self, it)).collect();
        if let Shape::Capsule { from, to, radius: radius @ QUERY_SIZE.. } = shape {
            // Each part is tested against a small disc inside the capsule, as near to the part as that fits.
            let probe = |point: DVec3| {
                let center =
                    shape.nearest_on_axis(point).move_towards(point, radius - QUERY_SIZE / 2.0);
                Shape::disc(center, QUERY_SIZE / 2.0)
            };
            self.add_missed(
                &mut found,
                mask,
                Bounds::between(from, to).grown(radius),
                |this, part| {
                    shapes::global_bounds(part, view).is_some_and(|it| {
                        colliders(this, probe(it.middle())).contains(&part.node())
                    })
                },
            );
        }
        self.contacts(mask, found)
    }

    fn overlaps_body(&mut self, mask: Option<u32>, shape: Shape, margin: f64) -> Contacts {
        let shapes = shapes::at(&self.body.up(), self.body.place());
        if shapes.is_empty() {
            return self.overlaps_shape(mask, shape);
        }
        let margin = (margin / self.setup.view.unit()) as f32;
        let found = self.colliders(mask, &shapes, margin);
        self.contacts(mask, found)
    }

    fn team_in(&mut self, shape: Shape) -> Contacts {
        let found = self.colliders(Some(u32::MAX), &volume::of_shape(shape, self.setup.view), 0.0);
        self.contacts_by(Sides::team_member, u32::MAX, found)
    }

    fn muzzle(&mut self, path: &str, frame: Frame) -> Option<DVec3> {
        self.setup.muzzle(self.body, path, frame)
    }

    fn receiver_bounds(&mut self, mask: Option<u32>, region: Bounds) -> SmallVec<[Bounds; 4]> {
        let (view, mut boxes) = (self.setup.view, SmallVec::<[Bounds; 4]>::new());
        for (part, found) in self.shapes_in(mask, region) {
            let is_a_2d_body = !view.is_3d() && part.clone().try_cast::<PhysicsBody2D>().is_ok();
            let quick = is_a_2d_body
                .then(|| dim2::Wall::of_found(&found, view))
                .flatten()
                .map(|it| it.outline.bounds());
            let bounds = quick.or_else(|| shapes::global_bounds(&Collider::of(part)?, view));
            // A shape may be in several tiles, which are searched one after the other.
            boxes.extend(bounds.filter(|it| !boxes.iter().rev().take(8).any(|known| known == it)));
        }
        boxes
    }

    fn bounds_of(&mut self, receiver: ReceiverId) -> Option<Bounds> {
        let parts = self.touched.iter().filter(|(owner, ..)| *owner == receiver);
        let boxes = parts.filter_map(|(_, part, bounds)| {
            *bounds.get_or_init(|| shapes::global_bounds(part, self.setup.view))
        });
        boxes.reduce(Bounds::union).or_else(|| {
            let origin =
                Spatial::of(self.callees.get(&receiver)?.get()?)?.position(self.setup.view);
            Some(Bounds::between(origin, origin))
        })
    }

    fn is_hidden(&mut self, receiver: ReceiverId) -> bool {
        let other = self.callees.get(&receiver).and_then(|callee| Spatial::of(callee.get()?));
        let (mask, view) = (self.setup.settings.sight_mask, self.setup.view);
        other.is_some_and(|other| is_hidden(self.body, &other, mask, view))
    }

    fn wall_between(&mut self, from: DVec3, to: DVec3) -> Option<f64> {
        let plane = self.setup.view.plane();
        Some(self.finder(Ray::Wall)?.cast(from, to)?.distance(plane.flatten(from)))
    }

    fn footing_below(&mut self, point: DVec3) -> Option<f64> {
        let below = point - DVec3::Y * FLOOR_SEARCH[1];
        let known = self.walls.and_then(|it| it.floor_below(point));
        Some(point.y - known.or_else(|| Some(self.finder(Ray::Footing)?.cast(point, below)?.y))?)
    }

    fn cover_between(&mut self, from: DVec3, to: DVec3) -> Option<f64> {
        let plane = self.setup.view.plane();
        Some(self.finder(Ray::Cover)?.cast_attack(from, to)?.distance(plane.flatten(from)))
    }

    fn surface_between(&mut self, from: DVec3, to: DVec3) -> Option<Surface> {
        let (finder, solid_shapes) = self.finder_and_solids(Ray::Cover)?;
        let [point, normal] = finder.cast_for_surface(from, to, solid_shapes)?;
        Some(Surface { distance: point.distance(self.setup.view.plane().flatten(from)), normal })
    }

    fn open_distance(&mut self, from: DVec3, to: DVec3, margin: f64) -> f64 {
        let Self { body, setup, last_target_layers, .. } = *self;
        let mask = || setup.wall_layers(body, last_target_layers);
        if setup.view.is_3d() {
            0.0
        } else {
            self.surroundings.walls(mask).open_distance(body, setup.view, [from, to], margin)
        }
    }

    fn probe(&mut self, probe: Probe, _: &Extent) -> Option<Obstacle> {
        match probe {
            Probe::Floor(point) => {
                let (finder, solid) = self.finder_and_solids(Ray::Wall)?;
                finder.floor_below(point, FLOOR_SEARCH[1], solid)
            }
            Probe::Body(from, to) => {
                self.surroundings.sweeper(self.body, self.setup.view)?.sweep(from, to)
            }
        }
    }

    fn recall(&mut self, probe: Probe, body: &Extent) -> Option<Obstacle> {
        let asker = (body, self.setup.collision.mask, self.setup.view);
        match &*self.actor.membership.borrow() {
            Some(it) => it.crowd.recall(probe, asker, || self.probe(probe, body)),
            None => self.probe(probe, body),
        }
    }

    fn route_points(&mut self, path: &str, home: DVec3) -> Vec<DVec3> {
        self.setup.routes.get(path).map(|it| it.points(home, self.setup.view)).unwrap_or_default()
    }

    fn has_room(&mut self, position: DVec3) -> bool {
        let (view, body) = (self.setup.view, self.body);
        // Standing on a floor is not being in it.
        let clearance = match view.plane() {
            Plane::Side => 1.0,
            Plane::TopDown => 0.0,
            Plane::ThreeD => 1.0 + shapes::extent(&body.up(), view).radius * SLOPE_CLEARANCE,
        };
        let place = body.place().with_origin(view, position + DVec3::Y * clearance);
        let shapes = shapes::at(&body.up(), place);
        let bounds = shapes.iter().filter_map(|it| it.bounds(view)).reduce(Bounds::union);
        let (Some(bounds), Some(walls)) = (bounds, self.finder(Ray::Wall)) else {
            return true;
        };
        let region =
            Rect2::from_position_end(view.to_screen(bounds.min), view.to_screen(bounds.max)).abs();
        let is_wall = |found: Found| {
            let Some((node, index)) = found.collider().zip(found.index()) else { return false };
            // A tile map or a grid map is a collider, but no collision object.
            Collider::of(node.clone()).is_none_or(|body| walls.is_wall(&body))
                && (view.is_3d() || !dim2::is_one_way(&node, index, region))
        };
        let is_blocked =
            ShapeQuery::find_once(body, view, &shapes, body.mask()).into_iter().any(is_wall)
                || (view.is_3d() && walls.is_inside_mesh(bounds.middle()));
        !is_blocked
    }

    fn anchors(&mut self, home: DVec3) -> Vec<Anchor> {
        self.setup.anchors(home)
    }
}
