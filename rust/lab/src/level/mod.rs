//! A level's collision shapes, and the questions that the engine's physics would answer about them.

mod box_index;
mod collider;
mod face;
mod merge;
mod rounded_box;
mod slide;

use std::sync::Arc;

use bosskit_core::math::{Bounds, Plane};
use bosskit_core::world::Obstacle;
pub use collider::{Collider, Solid};
use glam::DVec3;
pub use rounded_box::RoundedBox;
pub use slide::{Slide, Step};

use self::box_index::BoxIndex;

/// Pixels that a body keeps from what it has run into, as the engine's safe margin does.
pub const SKIN: f64 = 0.08;

/// The walls, floors and platforms around a fight. A clone shares them.
#[derive(Clone, Debug)]
pub struct Level {
    plane: Plane,
    bounded: Arc<BoxIndex<Collider>>,
    /// They would spoil a tree.
    half_spaces: Arc<BoxIndex<Collider>>,
}

impl Level {
    /// A level of these `colliders`.
    pub fn new(colliders: impl IntoIterator<Item = Collider>, plane: Plane) -> Self {
        let (mut bounded, mut half_spaces) = (Vec::new(), Vec::new());
        for mut collider in merge::merge_boxes(colliders) {
            collider.is_one_way &= plane.has_height();
            let bounds = collider.solid.bounds();
            collider.solid = collider.solid.extruded(plane);
            match bounds {
                Some(bounds) => bounded.push((bounds, collider)),
                None => half_spaces.push((collider.solid.reach(), collider)),
            }
        }
        let [bounded, half_spaces] = [bounded, half_spaces].map(|it| Arc::new(BoxIndex::new(it)));
        Self { plane, bounded, half_spaces }
    }

    /// The same level, moved by `offset` and then scaled by `factor`.
    pub(crate) fn transformed(&self, offset: DVec3, factor: f64) -> Self {
        let colliders = self.bounded.items.iter().chain(&self.half_spaces.items).map(|(_, it)| it);
        Self::new(
            colliders.map(|it| Collider {
                solid: it.solid.transformed(offset, factor, self.plane),
                ..*it
            }),
            self.plane,
        )
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.bounded.items.is_empty() && self.half_spaces.items.is_empty()
    }

    /// Adds an endless floor at `height`.
    pub(crate) fn add_floor(&mut self, height: f64) {
        let floor = Solid::HalfSpace { normal: DVec3::Y, distance: height };
        let all = [&self.half_spaces.items[..], &[(floor.reach(), Collider::wall(floor))]].concat();
        self.half_spaces = Arc::new(BoxIndex::new(all));
    }

    /// The height of its lowest point, if it has one.
    pub(crate) fn bottom(&self) -> Option<f64> {
        let has_ground = |(_, it): &(Bounds, Collider)| matches!(it.solid, Solid::HalfSpace { normal, .. } if normal.y > 0.0);
        let lowest = self.bounded.items.iter().map(|(it, _)| it.min.y).reduce(f64::min);
        lowest.filter(|_| !self.half_spaces.items.iter().any(has_ground))
    }

    /// Calls `visit` with each collider on the layers of `mask` that may be in `region`.
    #[inline]
    pub(crate) fn visit<'a>(
        &'a self,
        region: Bounds,
        mask: u32,
        mut visit: impl FnMut(&'a Collider),
    ) {
        for index in [&self.half_spaces, &self.bounded] {
            index.visit(region, |it| _ = (it.layers & mask != 0).then(|| visit(it)));
        }
    }

    /// The first wall on the way of a ray. One-way platforms count only if it `lands` on them.
    pub(crate) fn ray(&self, from: DVec3, to: DVec3, mask: u32, lands: bool) -> Option<Obstacle> {
        self.cast(RoundedBox::point(self.plane.flatten(from)), to - from, 0.0, mask, lands)
    }

    /// The first wall that `body` runs into as it moves by `step`.
    pub(crate) fn sweep(&self, body: RoundedBox, step: DVec3, mask: u32) -> Option<Obstacle> {
        self.cast(body, step, SKIN / 2.0, mask, true)
    }

    /// Whether `body` is clear of every wall. One-way platforms are none.
    pub(crate) fn has_room(&self, body: RoundedBox, mask: u32) -> bool {
        let mut has_room = true;
        self.visit(body.bounds(), mask, |it| {
            has_room &= it.is_one_way
                || it.solid.face(body).is_some_and(|it| it.separation.distance >= 0.0)
                || it.solid.separation(body).is_some_and(|it| it.distance >= 0.0);
        });
        has_room
    }

    fn cast(
        &self,
        body: RoundedBox,
        step: DVec3,
        gap: f64,
        mask: u32,
        lands: bool,
    ) -> Option<Obstacle> {
        let step = self.plane.flatten(step);
        let (way, length) = step.normalize_and_length();
        let (region, mut first) =
            (body.bounds().union(body.bounds().shifted(step)).grown(SKIN), None::<Obstacle>);
        self.visit(region, mask, |it| {
            let cast = || it.cast(body, way, first.map_or(length, |it| it.distance), gap);
            if let Some(hit) = (length > 0.0 && (lands || !it.is_one_way)).then(cast).flatten() {
                first = Some(Obstacle {
                    distance: hit.distance,
                    normal: hit.normal,
                    velocity: None,
                    is_one_way: it.is_one_way,
                });
            }
        });
        first
    }
}
