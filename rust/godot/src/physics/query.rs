//! Answers the core's questions with shape queries.
//!
//! A hitbox is only shape data here. Its own overlap signals would come a tick late, and not at
//! all for a second swing that follows the first at once.

use std::collections::HashMap;

use bosskit_core::definition::Attack;
use bosskit_core::space::{Bounds, Zone};
use bosskit_core::world::{Anchor, Contact, Contacts, ReceiverId, World};
use glam::{DVec2, DVec3};
use godot::classes::{PhysicsShapeQueryParameters2D, PhysicsShapeQueryParameters3D};
use godot::prelude::*;
use smallvec::SmallVec;

use super::receiver::Sides;
use super::shapes::{self, Placed};
use super::sight::WallFinder;
use super::volume::{box_shape, volume_shapes, zone_shape};
use super::{Place, View, frame, is_hidden};
use crate::either::{Body, Collider, Either, Spatial};
use crate::node_ref::NodeRef;
use crate::properties::text;
use crate::survey::Stage;

/// Results to ask for at first. Floor tiles count too, so a full answer is asked for again.
const FIRST_RESULT_LIMIT: i32 = 32;
/// The share of its radius by which a 3D body is raised to ask for room, so that a slope leaves it some.
const SLOPE_CLEARANCE: f64 = 0.3;

/// The node to call for each receiver that was found.
pub type Callees = HashMap<ReceiverId, NodeRef<Node>>;

/// The world around an attacker, on one tick.
pub struct Surroundings<'a> {
    body: &'a Body,
    stage: &'a Stage,
    target: Option<Spatial>,
    /// The last layers that a target was on, for an attack that outlives its target.
    last_target_layers: u32,
    callees: &'a mut Callees,
    walls: Option<WallFinder>,
}

impl<'a> Surroundings<'a> {
    pub fn new(
        body: &'a Body,
        stage: &'a Stage,
        target: Option<Spatial>,
        last_target_layers: u32,
        callees: &'a mut Callees,
    ) -> Self {
        Self { body, stage, target, last_target_layers, callees, walls: None }
    }

    /// A wall is whatever the attacker's body collides with.
    fn walls(&mut self) -> Option<&mut WallFinder> {
        if self.walls.is_none() {
            self.walls =
                WallFinder::new(self.body, self.target.as_ref(), self.body.mask(), self.stage.view);
        }
        self.walls.as_mut()
    }

    fn sides(&self) -> Sides<'a> {
        Sides {
            attacker: self.body.node(),
            team: &self.stage.settings.team,
            target: self.target.as_ref().map(Spatial::node),
            target_group: &self.stage.settings.target_group,
        }
    }

    fn mask_of(&self, attack: &Attack) -> u32 {
        let targets = || self.target.as_ref().and_then(shapes::main_layers);
        attack.mask.or_else(targets).unwrap_or(self.last_target_layers)
    }

    fn contacts(&mut self, attack: &Attack, shapes: Vec<Placed>) -> Contacts {
        let (sides, mut contacts) = (self.sides(), Contacts::new());
        for collider in self.colliders(shapes, self.mask_of(attack), true) {
            let Some(found) = sides.receiver(collider.clone()) else { continue };
            let receiver = ReceiverId(found.owner.instance_id().to_i64());
            // A hurtbox with a damage method of its own speaks for its owner.
            if found.callee != found.owner || contacts.iter().all(|it| it.receiver != receiver) {
                self.callees.insert(receiver, NodeRef::new(&found.callee));
            }
            let placed = Spatial::of(found.owner).or_else(|| Spatial::of(collider));
            let position = placed.map_or(DVec3::ZERO, |node| node.position(self.stage.view));
            contacts.push(Contact { receiver, position, ally: found.ally });
        }
        contacts
    }

    fn colliders(&self, shapes: Vec<Placed>, mask: u32, areas_too: bool) -> Vec<Gd<Node>> {
        macro_rules! query {
            ($world:expr, $parameters:ty, $placed:path) => {{
                let Some(mut space) = $world.and_then(|world| world.get_direct_space_state())
                else {
                    return Vec::new();
                };
                let (mut query, mut results) = (<$parameters>::new_gd(), Vec::new());
                query.set_collision_mask(mask);
                query.set_collide_with_areas(areas_too);
                for placed in shapes {
                    let $placed(shape, place) = placed else { continue };
                    query.set_shape(&shape);
                    query.set_transform(place);
                    let all = all_results(|limit| {
                        space.intersect_shape_ex(&query).max_results(limit).done()
                    });
                    results.extend(all.iter_shared());
                }
                results
            }};
        }
        // The shapes may have been made just now.
        if !frame::can_query(self.body) || !frame::has_space(self.body) {
            return Vec::new();
        }
        let results = match self.body {
            Either::Flat(it) => {
                query!(it.get_world_2d(), PhysicsShapeQueryParameters2D, Placed::Flat)
            }
            Either::Deep(it) => {
                query!(it.get_world_3d(), PhysicsShapeQueryParameters3D, Placed::Deep)
            }
        };
        results.iter().filter_map(|result| result.get("collider")?.try_to().ok()).collect()
    }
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

impl World for Surroundings<'_> {
    fn overlaps(&mut self, attack: &Attack, facing: DVec2) -> Contacts {
        let volume = attack.volume.as_ref().filter(|_| !self.stage.settings.passive);
        let shapes = volume.map(|volume| volume_shapes(self.body, self.stage, volume, facing));
        shapes.map(|shapes| self.contacts(attack, shapes)).unwrap_or_default()
    }

    fn overlaps_zone(&mut self, attack: &Attack, zone: Zone) -> Contacts {
        self.contacts(attack, zone_shape(zone, self.stage.view).into_iter().collect())
    }

    fn receiver_bounds(&mut self, attack: &Attack, region: Bounds) -> SmallVec<[Bounds; 4]> {
        let (view, sides) = (self.stage.view, self.sides());
        let mut colliders =
            self.colliders(vec![box_shape(region, view)], self.mask_of(attack), true);
        colliders.dedup();
        colliders.retain(|collider| sides.receiver(collider.clone()).is_some());
        Collider::among(colliders)
            .filter_map(|part| shapes::bounds_at(&part, part.place(), view))
            .collect()
    }

    fn is_hidden(&mut self, receiver: ReceiverId) -> bool {
        let other = self.callees.get(&receiver).and_then(|callee| Spatial::of(callee.get()?));
        let (mask, view) = (self.stage.settings.sight_mask, self.stage.view);
        other.is_some_and(|other| is_hidden(self.body, &other, mask, view))
    }

    fn wall_between(&mut self, from: DVec3, to: DVec3) -> Option<f64> {
        let plane = self.stage.view.plane();
        Some(self.walls()?.cast(from, to)?.distance(plane.flatten(from)))
    }

    fn has_room(&mut self, position: DVec3) -> bool {
        let (view, body) = (self.stage.view, self.body);
        // Standing on a floor is not being in it.
        let clearance = match view {
            View::Side => 1.0,
            View::TopDown => 0.0,
            View::Space(_) => 1.0 + shapes::extent(&body.up(), view).radius * SLOPE_CLEARANCE,
        };
        let place = body.place().with_origin(view, position + DVec3::Y * clearance);
        let colliders = self.colliders(shapes::at(&body.up(), place), body.mask(), false);
        let Some(walls) = self.walls() else { return true };
        // A tile map or a grid map is a collider, but no collision object.
        colliders.into_iter().all(|it| Collider::of(it).is_some_and(|body| !walls.is_wall(&body)))
    }

    fn anchors(&mut self, home: DVec3) -> Vec<Anchor> {
        anchors(self.stage, home)
    }
}

/// The arena's markers and the fighter's own anchors, which with no arena are measured from `home`.
pub fn anchors(stage: &Stage, home: DVec3) -> Vec<Anchor> {
    let (arena, view) = (stage.arena.and_then(NodeRef::get), stage.view);
    let marker = |it: Spatial| Anchor { name: text(&it.get_name()), position: it.position(view) };
    let mut anchors: Vec<_> = arena.iter().flat_map(|arena| arena.anchors()).map(marker).collect();
    let frame: Option<Place> = arena.map(|arena| arena.place());
    let own = stage.settings.anchors.iter().flat_map(|own| own.iter_shared()).filter_map(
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
