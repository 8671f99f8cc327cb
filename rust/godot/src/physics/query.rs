//! Answers the core's questions with shape queries.
//!
//! A hitbox is only shape data here. Its own overlap signals would come a tick late, and not at
//! all for a second swing that follows the first at once.

use std::collections::HashMap;

use bosskit_core::definition::Attack;
use bosskit_core::space::{Bounds, Zone};
use bosskit_core::world::{Anchor, Contact, Contacts, ReceiverId, World};
use glam::{DVec2, DVec3};
use godot::classes::{CharacterBody2D, CollisionObject2D, PhysicsShapeQueryParameters2D};
use godot::prelude::*;
use smallvec::SmallVec;

use super::receiver::Sides;
use super::shapes::{self, Placed};
use super::sight::WallFinder;
use super::volume::{box_shape, volume_shapes, zone_shape};
use super::{View, is_hidden};
use crate::node_ref::{NodeRef, only};
use crate::properties::text;
use crate::survey::Stage;

/// Results to ask for at first. Floor tiles count too, so a full answer is asked for again.
const FIRST_RESULT_LIMIT: i32 = 32;

/// The node to call for each receiver that was found.
pub type Callees = HashMap<ReceiverId, NodeRef<Node>>;

/// The world around an attacker, on one tick.
pub struct Surroundings<'a> {
    attacker: Gd<Node2D>,
    body: &'a Gd<CharacterBody2D>,
    stage: &'a Stage,
    target: Option<Gd<Node2D>>,
    /// The last layers that a target was on, for an attack that outlives its target.
    last_target_layers: u32,
    callees: &'a mut Callees,
    walls: Option<WallFinder>,
}

impl<'a> Surroundings<'a> {
    pub fn new(
        body: &'a Gd<CharacterBody2D>,
        stage: &'a Stage,
        target: Option<Gd<Node2D>>,
        last_target_layers: u32,
        callees: &'a mut Callees,
    ) -> Self {
        Self {
            attacker: body.clone().upcast(),
            body,
            stage,
            target,
            last_target_layers,
            callees,
            walls: None,
        }
    }

    /// A wall is whatever the attacker's body collides with.
    fn walls(&mut self) -> Option<&mut WallFinder> {
        if self.walls.is_none() {
            self.walls = WallFinder::new(
                &self.attacker,
                self.target.as_ref(),
                self.body.get_collision_mask(),
            );
        }
        self.walls.as_mut()
    }

    fn sides(&self) -> Sides<'a> {
        Sides {
            attacker: self.attacker.clone().upcast(),
            team: &self.stage.settings.team,
            target: self.target.clone().map(Gd::upcast),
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
            let placed = found.owner.try_cast::<Node2D>().or_else(|_| collider.try_cast());
            let position = placed.map_or(Vector2::ZERO, |node| node.get_global_position());
            contacts.push(Contact {
                receiver,
                position: self.stage.view.to_core(position),
                ally: found.ally,
            });
        }
        contacts
    }

    fn colliders(&self, shapes: Vec<Placed>, mask: u32, areas_too: bool) -> Vec<Gd<Node>> {
        let world = self.attacker.get_world_2d();
        let Some(mut space) = world.and_then(|world| world.get_direct_space_state()) else {
            return Vec::new();
        };
        let mut query = PhysicsShapeQueryParameters2D::new_gd();
        query.set_collision_mask(mask);
        query.set_collide_with_areas(areas_too);
        let mut colliders = Vec::new();
        for (shape, place) in shapes {
            query.set_shape(&shape);
            query.set_transform(place);
            let mut limit = FIRST_RESULT_LIMIT;
            let results = loop {
                let results = space.intersect_shape_ex(&query).max_results(limit).done();
                if results.len() < limit as usize {
                    break results;
                }
                limit *= 4;
            };
            let found = results.iter_shared().filter_map(|result| result.get("collider"));
            colliders.extend(found.filter_map(|collider| collider.try_to().ok()));
        }
        colliders
    }
}

impl World for Surroundings<'_> {
    fn overlaps(&mut self, attack: &Attack, facing: DVec2) -> Contacts {
        let volume = attack.volume.as_ref().filter(|_| !self.stage.settings.passive);
        let shapes = volume.map(|volume| volume_shapes(&self.attacker, self.stage, volume, facing));
        shapes.map(|shapes| self.contacts(attack, shapes)).unwrap_or_default()
    }

    fn overlaps_zone(&mut self, attack: &Attack, zone: Zone) -> Contacts {
        self.contacts(attack, zone_shape(zone, self.stage.view).into_iter().collect())
    }

    fn receiver_bounds(&mut self, attack: &Attack, region: Bounds) -> SmallVec<[Bounds; 4]> {
        let (view, sides) = (self.stage.view, self.sides());
        let region =
            Rect2::from_position_end(view.to_screen(region.min), view.to_screen(region.max)).abs();
        let mut colliders = self.colliders(vec![box_shape(region)], self.mask_of(attack), true);
        colliders.dedup();
        colliders.retain(|collider| sides.receiver(collider.clone()).is_some());
        let boxes = only::<CollisionObject2D>(colliders).filter_map(|part| {
            let place = part.get_global_transform();
            shapes::of(&part)
                .into_iter()
                .map(|(shape, within)| place * within * shape.get_rect())
                .reduce(Rect2::merge)
        });
        boxes.map(|rect| view.bounds(rect)).collect()
    }

    fn is_hidden(&mut self, receiver: ReceiverId) -> bool {
        let other = self.callees.get(&receiver).and_then(|callee| callee.get()?.try_cast().ok());
        other.is_some_and(|other| is_hidden(&self.attacker, &other, self.stage.settings.sight_mask))
    }

    fn wall_between(&mut self, from: DVec3, to: DVec3) -> Option<f64> {
        let [from, to] = [from, to].map(|point| self.stage.view.to_screen(point));
        Some(f64::from(self.walls()?.cast(from, to)?.distance_to(from)))
    }

    fn has_room(&mut self, position: DVec3) -> bool {
        // Standing on a floor is not being in it.
        let clearance = if self.stage.view == View::Side { Vector2::UP } else { Vector2::ZERO };
        let origin = self.stage.view.to_screen(position) + clearance;
        let place = Transform2D { origin, ..self.body.get_global_transform() };
        let own = shapes::of(&self.body.clone().upcast()).into_iter();
        let shapes = own.map(|(shape, within)| (shape, place * within)).collect();
        let colliders = self.colliders(shapes, self.body.get_collision_mask(), false);
        let Some(walls) = self.walls() else { return true };
        // A tile map is a collider, but no collision object.
        colliders.into_iter().all(|it| it.try_cast().is_ok_and(|body| !walls.is_wall(&body)))
    }

    fn anchors(&mut self, home: DVec3) -> Vec<Anchor> {
        anchors(self.stage, self.stage.view.to_screen(home))
    }
}

/// The arena's markers and the fighter's own anchors, which with no arena are measured from `home`.
pub fn anchors(stage: &Stage, home: Vector2) -> Vec<Anchor> {
    let (arena, view) = (stage.arena.and_then(NodeRef::get), stage.view);
    let frame = arena.as_ref().map_or_else(
        || Transform2D::IDENTITY.translated(home),
        |arena| arena.get_global_transform(),
    );
    let markers = arena.iter().flat_map(|arena| arena.bind().anchors());
    let mut places: Vec<_> = markers.map(|it| (it.get_name(), it.get_global_position())).collect();
    // Saving a scene sorts them, which must not change what a seed picks.
    let mut own: Vec<_> = stage.settings.anchors.iter_shared().collect();
    own.sort_by_cached_key(|(name, _)| text(name));
    for (name, offset) in own {
        if !places.iter().any(|(taken, _)| *taken == name) {
            places.push((name, frame * offset));
        }
    }
    let anchor = |(name, place)| Anchor { name: text(&name), position: view.to_core(place) };
    places.into_iter().map(anchor).collect()
}
