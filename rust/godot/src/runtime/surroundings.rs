//! What a fighter keeps from tick to tick, so that its hazards can ask about the world cheaply.

use bosskit_core::math::Bounds;
use bosskit_core::world::WALL_MEMORY;
use glam::DVec3;
use godot::classes::{Engine, StaticBody2D, StaticBody3D};
use godot::prelude::*;

use super::receiver::Sides;
use crate::engine::View;
use crate::engine::convert::sname;
use crate::engine::dimension::{Body, Collider, Either};
use crate::engine::physics::dim2::WallMap;
use crate::engine::physics::{RegionQuery, SolidShapes};

/// The rounds of questions for which scenery is taken to stay scenery, and a solid wall solid. A tick has one or two.
const SCENERY_MEMORY: u32 = 30;

#[derive(Default)]
pub struct Surroundings {
    pub solid_shapes: SolidShapes,
    rounds: u32,
    receivers: Option<RegionQuery>,
    walls: Option<WallMap>,
    /// Whether each of the two is ready for this tick.
    is_ready: [bool; 2],
}

impl Surroundings {
    /// Game code may have run since the last question.
    pub fn begin(&mut self) {
        (self.is_ready, self.rounds) = ([false; 2], (self.rounds + 1) % SCENERY_MEMORY);
        if self.rounds == 0 {
            self.solid_shapes.clear();
            self.receivers.iter_mut().for_each(RegionQuery::forget_skipped);
        }
    }

    /// The bodies and areas in `region`, on the layers of `mask`, that may be parts of a receiver.
    pub fn colliders_in(
        &mut self,
        body: &Body,
        view: View,
        region: (Bounds, u32),
        sides: &Sides,
    ) -> Vec<Gd<Node>> {
        let query = self.receivers.get_or_insert_with(|| RegionQuery::new(view.is_3d(), true));
        if !std::mem::replace(&mut self.is_ready[0], true) {
            query.enter(body);
        }
        let collider_of =
            |result: &VarDictionary| result.get(sname!("collider"))?.try_to::<Gd<Node>>().ok();
        let is_scenery = |node: Gd<Node>| {
            Body::of(node.clone()).is_none()
                && (Collider::of(node.clone()).is_none()
                    || (Either::<StaticBody2D, StaticBody3D>::of(node.clone()).is_some()
                        && sides.receiver(node).is_none()))
        };
        query
            .find(body, view, region, |it| collider_of(it).is_none_or(is_scenery))
            .iter()
            .filter_map(collider_of)
            .collect()
    }

    /// The pixels from `from` towards `to` that are clear of the 2D walls on the layers of `mask`.
    pub fn open_distance(
        &mut self,
        body: &Body,
        view: View,
        mask: impl FnOnce() -> u32,
        [from, to]: [DVec3; 2],
    ) -> f64 {
        let walls = self.walls.get_or_insert_default();
        if !std::mem::replace(&mut self.is_ready[1], true) {
            let engine = Engine::singleton();
            let frames = WALL_MEMORY * f64::from(engine.get_physics_ticks_per_second())
                / engine.get_time_scale().max(1.0);
            walls.enter(body, mask(), engine.get_physics_frames(), frames as u64);
        }
        walls.open_distance(body, view, from, to)
    }
}
