//! Answers the core's questions with shape queries.
//!
//! A hitbox is only shape data here. Its own overlap signals would come a tick late, and not at
//! all for a second swing that follows the first at once.

use std::collections::{HashMap, HashSet};

use bosskit_core::cover;
use bosskit_core::definition::Attack;
use bosskit_core::math::{Bounds, Zone};
use bosskit_core::world::{Anchor, Contact, Contacts, FLOOR_SEARCH, QUERY_SIZE, ReceiverId, World};
use glam::{DVec2, DVec3};
use godot::prelude::*;
use smallvec::SmallVec;

use super::receiver::Sides;
use crate::engine::convert::text;
use crate::engine::dimension::{Body, Collider, Spatial};
use crate::engine::node_ref::NodeRef;
use crate::engine::physics::shapes::{self, Placed};
use crate::engine::physics::volume::{box_shape, volume_shapes, zone_shape};
use crate::engine::physics::{WallFinder, dim2, is_hidden, overlap};
use crate::engine::{Placement, View};
use crate::scan::Setup;

/// The most parts into which a large query is cut, along each axis.
const MOST_PARTS: u32 = 24;
/// The share of its radius by which a 3D body is raised to ask for room, so that a slope leaves it some.
const SLOPE_CLEARANCE: f64 = 0.3;

/// The node to call for each receiver that was found.
pub type Callees = HashMap<ReceiverId, NodeRef<Node>>;

/// The world around an attacker, on one tick.
pub struct Surroundings<'a> {
    body: &'a Body,
    setup: &'a Setup,
    target: Option<Spatial>,
    /// The last layers that a target was on, for an attack that outlives its target.
    last_target_layers: u32,
    callees: &'a mut Callees,
    walls: Option<WallFinder>,
    cover: Option<WallFinder>,
    footing: Option<WallFinder>,
    /// The parts of each receiver that the last overlap found.
    touched: Vec<(ReceiverId, Collider)>,
}

impl<'a> Surroundings<'a> {
    pub fn new(
        body: &'a Body,
        setup: &'a Setup,
        target: Option<Spatial>,
        last_target_layers: u32,
        callees: &'a mut Callees,
    ) -> Self {
        Self {
            body,
            setup,
            target,
            last_target_layers,
            callees,
            walls: None,
            cover: None,
            footing: None,
            touched: Vec::new(),
        }
    }

    /// A wall is whatever the attacker's body collides with.
    fn walls(&mut self) -> Option<&mut WallFinder> {
        if self.walls.is_none() {
            self.walls =
                WallFinder::new(self.body, self.target.as_ref(), self.body.mask(), self.setup.view);
        }
        self.walls.as_mut()
    }

    fn cover(&mut self) -> Option<&mut WallFinder> {
        if self.cover.is_none() {
            let mask = cover_mask(self.body, self.setup, self.last_target_layers);
            self.cover = WallFinder::new(self.body, self.target.as_ref(), mask, self.setup.view);
        }
        self.cover.as_mut()
    }

    fn sides(&self) -> Sides<'a> {
        Sides {
            attacker: self.body.node(),
            team: &self.setup.settings.team,
            target: self.target.as_ref().map(Spatial::node),
            target_group: &self.setup.settings.target_group,
        }
    }

    fn mask_of(&self, attack: &Attack) -> u32 {
        let targets = || self.target.as_ref().and_then(shapes::main_layers);
        attack.mask.or_else(targets).unwrap_or(self.last_target_layers)
    }

    fn contacts(&mut self, attack: &Attack, colliders: Vec<Gd<Node>>) -> Contacts {
        let (sides, mask, view, mut contacts) =
            (self.sides(), self.mask_of(attack), self.setup.view, Contacts::new());
        self.touched.clear();
        for collider in Collider::among(colliders) {
            let found = sides.receiver(collider.node());
            let Some(found) = found.filter(|it| it.is_hit_through(&collider, mask, view)) else {
                continue;
            };
            let receiver = ReceiverId(found.owner.instance_id().to_i64());
            // A hurtbox with a damage method of its own speaks for its owner.
            if found.callee != found.owner || contacts.iter().all(|it| it.receiver != receiver) {
                self.callees.insert(receiver, NodeRef::new(&found.callee));
            }
            let position = Spatial::of(found.owner).unwrap_or(collider.up()).position(view);
            contacts.push(Contact { receiver, position, ally: found.ally });
            self.touched.push((receiver, collider));
        }
        contacts
    }

    fn colliders(&self, attack: &Attack, shapes: &[Placed]) -> Vec<Gd<Node>> {
        let overlaps = overlap::find(self.body, shapes, self.mask_of(attack), true);
        overlaps.into_iter().map(|it| it.collider).collect()
    }

    /// The parts in `region` that `attack` could hit, however crowded it is.
    fn parts_in(&self, attack: &Attack, region: Bounds) -> Vec<Collider> {
        let (view, sides) = (self.setup.view, self.sides());
        let region =
            Bounds::between(view.plane().flatten(region.min), view.plane().flatten(region.max));
        let tiles = region.tiles(2.0 * QUERY_SIZE, MOST_PARTS / if view.is_3d() { 3 } else { 1 });
        let mut found =
            self.colliders(attack, &Vec::from_iter(tiles.map(|it| box_shape(it, view))));
        let mut seen = HashSet::new();
        found.retain(|it| seen.insert(it.instance_id()) && sides.receiver(it.clone()).is_some());
        Collider::among(found).collect()
    }

    /// Adds to `found` the parts in a large `region` that the engine may have passed over, and that `touches`.
    fn add_missed(
        &self,
        found: &mut Vec<Gd<Node>>,
        attack: &Attack,
        region: Bounds,
        touches: impl Fn(&Collider) -> bool,
    ) {
        if region.size().max_element() > 2.0 * QUERY_SIZE {
            let known: HashSet<_> = found.iter().map(Gd::instance_id).collect();
            let parts = self.parts_in(attack, region).into_iter();
            found.extend(
                parts.filter(|it| !known.contains(&it.id()) && touches(it)).map(|it| it.node()),
            );
        }
    }
}

/// The layers of the walls that stop the attacks of `body`.
pub fn cover_mask(body: &Body, setup: &Setup, target_layers: u32) -> u32 {
    cover::wall_layers(
        setup.settings.wall_mask,
        body.mask(),
        setup.settings.sight_mask,
        target_layers,
    )
}

impl World for Surroundings<'_> {
    fn overlaps(&mut self, attack: &Attack, facing: DVec2) -> Contacts {
        let Some(volume) = attack.volume.as_ref().filter(|_| !self.setup.settings.passive) else {
            return Contacts::new();
        };
        let (view, shapes) =
            (self.setup.view, volume_shapes(self.body, self.setup, volume, facing));
        let mut found = self.colliders(attack, &shapes);
        // Only 2D can test one shape against another.
        let boxes = shapes.iter().filter(|_| !view.is_3d()).filter_map(|it| it.bounds(view));
        if let Some(region) = boxes.reduce(Bounds::union) {
            self.add_missed(&mut found, attack, region, |part| {
                let mut own = shapes::enabled(part).into_iter().map(|it| it.under(part.place()));
                own.any(|own| shapes.iter().any(|shape| shape.collides_with(&own)))
            });
        }
        self.contacts(attack, found)
    }

    fn overlaps_zone(&mut self, attack: &Attack, zone: Zone) -> Contacts {
        let view = self.setup.view;
        let mut found = Vec::new();
        for piece in zone.pieces(QUERY_SIZE, MOST_PARTS) {
            found.extend(self.colliders(attack, zone_shape(piece, view).as_slice()));
        }
        if matches!(zone, Zone::Strip { radius, .. } if radius > QUERY_SIZE) {
            self.add_missed(&mut found, attack, zone.bounds(), |part| {
                let middle = shapes::global_bounds(part, view).map(Bounds::middle);
                let probe = middle.and_then(|it| zone_shape(zone.part_near(it, QUERY_SIZE), view));
                self.colliders(attack, probe.as_slice()).contains(&part.node())
            });
        }
        self.contacts(attack, found)
    }

    fn receiver_bounds(&mut self, attack: &Attack, region: Bounds) -> SmallVec<[Bounds; 4]> {
        let parts = self.parts_in(attack, region).into_iter();
        parts.filter_map(|part| shapes::global_bounds(&part, self.setup.view)).collect()
    }

    fn bounds_of(&mut self, receiver: ReceiverId) -> Option<Bounds> {
        let parts = self.touched.iter().filter(|(owner, _)| *owner == receiver);
        let boxes = parts.filter_map(|(_, part)| shapes::global_bounds(part, self.setup.view));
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
        Some(self.walls()?.cast(from, to)?.distance(plane.flatten(from)))
    }

    fn footing_below(&mut self, point: DVec3) -> Option<f64> {
        if self.footing.is_none() {
            let walls =
                WallFinder::new(self.body, self.target.as_ref(), self.body.mask(), self.setup.view);
            self.footing = walls.map(WallFinder::with_characters);
        }
        Some(point.y - self.footing.as_mut()?.cast(point, point - DVec3::Y * FLOOR_SEARCH[1])?.y)
    }

    fn cover_between(&mut self, from: DVec3, to: DVec3) -> Option<f64> {
        let plane = self.setup.view.plane();
        Some(self.cover()?.cast_attack(from, to)?.distance(plane.flatten(from)))
    }

    fn has_room(&mut self, position: DVec3) -> bool {
        let (view, body) = (self.setup.view, self.body);
        // Standing on a floor is not being in it.
        let clearance = match view {
            View::Side => 1.0,
            View::TopDown => 0.0,
            View::ThreeD(_) => 1.0 + shapes::extent(&body.up(), view).radius * SLOPE_CLEARANCE,
        };
        let place = body.place().with_origin(view, position + DVec3::Y * clearance);
        let shapes = shapes::at(&body.up(), place);
        let bounds = shapes.iter().filter_map(|it| it.bounds(view)).reduce(Bounds::union);
        let (Some(bounds), Some(walls)) = (bounds, self.walls()) else { return true };
        let region =
            Rect2::from_position_end(view.to_screen(bounds.min), view.to_screen(bounds.max)).abs();
        let is_wall = |overlap: overlap::Overlap| {
            // A tile map or a grid map is a collider, but no collision object.
            Collider::of(overlap.collider.clone()).is_none_or(|body| walls.is_wall(&body))
                && (view.is_3d() || !dim2::is_one_way(&overlap.collider, overlap.shape, region))
        };
        let is_blocked = overlap::find(body, &shapes, body.mask(), false).into_iter().any(is_wall)
            || (view.is_3d() && walls.is_inside_mesh(bounds.middle()));
        !is_blocked
    }

    fn anchors(&mut self, home: DVec3) -> Vec<Anchor> {
        anchors(self.setup, home)
    }
}

/// The arena's markers and the fighter's own anchors, which with no arena are measured from `home`.
pub fn anchors(setup: &Setup, home: DVec3) -> Vec<Anchor> {
    let (arena, view) = (setup.arena.and_then(NodeRef::get), setup.view);
    let marker = |it: Spatial| Anchor { name: text(&it.get_name()), position: it.position(view) };
    let mut anchors: Vec<_> = arena.iter().flat_map(|arena| arena.anchors()).map(marker).collect();
    let frame: Option<Placement> = arena.map(|arena| arena.place());
    let own = setup.settings.anchors.iter().flat_map(|own| own.iter_shared()).filter_map(
        |(name, offset)| {
            let offset = view.of_script(&offset)?;
            let position = frame.map_or(home + offset, |frame| frame.apply(view, offset));
            Some(Anchor { name: text(&name), position })
        },
    );
    let mut own: Vec<_> =
        own.filter(|it| anchors.iter().all(|taken| taken.name != it.name)).collect();
    // Saving a scene sorts them, which must not change what a seed picks.
    own.sort_by(|a, b| a.name.cmp(&b.name));
    anchors.extend(own);
    anchors
}
