//! Answers the core's questions with geometry: one player, a level floor, and the arena's edges.

use bosskit_core::definition::Attack;
use bosskit_core::math::{Bounds, Plane, Zone};
use bosskit_core::world::{Anchor, Contact, Contacts, ReceiverId, World};
use glam::{DVec2, DVec3};
use smallvec::{SmallVec, smallvec};

use super::shape::Shape;
use crate::{BossModel, Profile};

pub struct Geometry<'a> {
    pub model: &'a BossModel,
    pub bounds: Option<Bounds>,
    /// The height of the floor, where there is height.
    pub floor: f64,
    pub boss: DVec3,
    pub feet: DVec3,
    pub player: Profile,
}

impl Geometry<'_> {
    fn player_in(&self, shape: Option<Shape>) -> Contacts {
        let plane = self.model.scene.plane;
        let touched = shape.filter(|shape| shape.gap(self.feet, &self.player, plane) <= 0.0);
        let contact = |_| Contact { receiver: ReceiverId(1), position: self.feet, ally: false };
        touched.map(contact).into_iter().collect()
    }
}

impl World for Geometry<'_> {
    fn overlaps(&mut self, attack: &Attack, facing: DVec2) -> Contacts {
        self.player_in(Shape::of_volume(attack, &self.model.scene, self.boss, facing))
    }

    fn overlaps_zone(&mut self, _: &Attack, zone: Zone) -> Contacts {
        self.player_in(Some(Shape::of_zone(zone)))
    }

    fn receiver_bounds(&mut self, _: &Attack, _: Bounds) -> SmallVec<[Bounds; 4]> {
        let head = self.feet + DVec3::Y * self.player.height;
        smallvec![Bounds::between(self.feet, head).grown(self.player.radius)]
    }

    fn bounds_of(&mut self, _: ReceiverId) -> Option<Bounds> {
        let side = DVec3::new(self.player.radius, 0.0, self.player.radius);
        Some(Bounds::between(self.feet - side, self.feet + side.with_y(self.player.height)))
    }

    fn is_hidden(&mut self, _: ReceiverId) -> bool {
        false
    }

    fn wall_between(&mut self, from: DVec3, to: DVec3) -> Option<f64> {
        let everywhere = Bounds { min: DVec3::MIN, max: DVec3::MAX };
        let Bounds { min, max } = self.bounds.unwrap_or(everywhere);
        let (min, max) = match self.model.scene.plane {
            Plane::TopDown => (min.with_y(f64::MIN), max.with_y(f64::MAX)),
            Plane::ThreeD => (min.with_y(self.floor), max.with_y(f64::MAX)),
            Plane::Side => (DVec3::new(min.x, self.floor, f64::MIN), DVec3::MAX.with_x(max.x)),
        };
        let stopped = to.clamp(min, max);
        let crossed = (0..3).filter(|axis| stopped[*axis] != to[*axis]);
        let shares = crossed.map(|axis| (stopped[axis] - from[axis]) / (to[axis] - from[axis]));
        let share = shares.filter(|share| (0.0..=1.0).contains(share)).min_by(f64::total_cmp)?;
        Some(share * from.distance(to))
    }

    fn has_room(&mut self, position: DVec3) -> bool {
        let radius = self.model.scene.body.unwrap_or_default().radius;
        let kept = |bounds: Bounds| {
            self.model.scene.plane.flatten(bounds.confine(position, radius) - position)
        };
        self.bounds.is_none_or(|bounds| kept(bounds).length() < 1.0)
    }

    fn anchors(&mut self, _: DVec3) -> Vec<Anchor> {
        self.model.anchors.clone()
    }
}
