//! What a fighter keeps from tick to tick, so that it can ask about the world cheaply.

use bosskit_core::world::WALL_MEMORY;
use godot::classes::{Engine, StaticBody2D, StaticBody3D};
use godot::prelude::*;

use super::receiver::Sides;
use crate::engine::View;
use crate::engine::dimension::{Body, Collider, Either};
use crate::engine::physics::dim2::WallMap;
use crate::engine::physics::frame::frames_in;
use crate::engine::physics::{Found, Region, ShapeQuery, SolidShapes, Sweeper, WallFinder};

/// The physics frames for which scenery is taken to stay scenery, and a solid wall solid.
const SCENERY_MEMORY: u64 = 30;

/// What a ray looks for.
#[derive(Clone, Copy)]
pub enum Ray {
    /// Whatever the attacker's body collides with.
    Wall,
    Cover,
    Footing,
}

#[derive(Default)]
pub struct Surroundings {
    /// One for each kind of ray, with whether it has been brought up to date since game code last ran.
    finders: [(Option<WallFinder>, bool); 3],
    sweeper: Option<Sweeper>,
    solid_shapes: SolidShapes,
    receivers: Option<ShapeQuery>,
    walls: Option<WallMap>,
    /// The physics frame from which on the scenery is remembered.
    since: u64,
    /// Which of its parts have been brought up to date since game code last ran.
    is_aged: bool,
    are_receivers_ready: bool,
    are_walls_ready: bool,
    is_sweeper_ready: bool,
}

impl Surroundings {
    /// Game code may have run since the last question.
    pub fn begin(&mut self) {
        (self.is_aged, self.are_receivers_ready, self.are_walls_ready) = (false, false, false);
        self.finders.iter_mut().for_each(|(_, is_ready)| *is_ready = false);
        self.is_sweeper_ready = false;
    }

    pub fn sweeper(&mut self, body: &Body, view: View) -> Option<&mut Sweeper> {
        if !std::mem::replace(&mut self.is_sweeper_ready, true) {
            self.sweeper = Sweeper::reusing(self.sweeper.take(), body, view);
        }
        self.sweeper.as_mut()
    }

    /// The finder for `ray`, which `renew` makes from any earlier one, and the shapes that are known to be solid.
    pub fn finder(
        &mut self,
        ray: Ray,
        renew: impl FnOnce(Option<WallFinder>) -> Option<WallFinder>,
    ) -> Option<(&mut WallFinder, &mut SolidShapes)> {
        self.forget_old_scenery();
        let (finder, is_ready) = &mut self.finders[ray as usize];
        if !std::mem::replace(is_ready, true) {
            *finder = renew(finder.take());
        }
        Some((finder.as_mut()?, &mut self.solid_shapes))
    }

    /// The shapes in `region`, on the layers of `mask`, that may be parts of a receiver.
    pub fn find(
        &mut self,
        body: &Body,
        view: View,
        region: (Region, u32),
        sides: &Sides,
    ) -> Vec<Found> {
        self.forget_old_scenery();
        let query = self.receivers.get_or_insert_with(|| ShapeQuery::new(view.is_3d(), true));
        if !std::mem::replace(&mut self.are_receivers_ready, true) {
            query.enter(body);
        }
        let is_scenery = |node: Gd<Node>| {
            let is_static = || Either::<StaticBody2D, StaticBody3D>::of(node.clone()).is_some();
            sides.target.as_ref() != Some(&node)
                && (Collider::of(node.clone()).is_none()
                    || (is_static() && sides.receiver(node.clone()).is_none()))
        };
        query.find(body, view, region, |it| it.collider().is_none_or(is_scenery))
    }

    /// The 2D walls on the layers of `mask`.
    pub fn walls(&mut self, mask: impl FnOnce() -> u32) -> &mut WallMap {
        let walls = self.walls.get_or_insert_with(|| WallMap::new(None));
        if !std::mem::replace(&mut self.are_walls_ready, true) {
            let now = Engine::singleton().get_physics_frames();
            walls.enter(mask(), now, frames_in(WALL_MEMORY) as u64);
        }
        walls
    }

    fn forget_old_scenery(&mut self) {
        let now = (!std::mem::replace(&mut self.is_aged, true))
            .then(|| Engine::singleton().get_physics_frames());
        if let Some(now) = now.filter(|now| *now >= self.since + SCENERY_MEMORY) {
            self.since = now;
            self.solid_shapes.clear();
            self.receivers.iter_mut().for_each(ShapeQuery::forget_skipped);
        }
    }
}
