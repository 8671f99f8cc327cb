//! Answers the core's questions with geometry: one player, a level floor, and the arena's edges.

use bosskit_core::definition::HitVolume;
use bosskit_core::math::{Bounds, Hull, Plane, Shape, Upright};
use bosskit_core::world::{Anchor, Contact, Contacts, ReceiverId, Surface, World};
use glam::{DVec2, DVec3};
use smallvec::{SmallVec, smallvec};

use crate::BossModel;

pub struct Geometry<'a> {
    pub model: &'a BossModel,
    pub bounds: Option<Bounds>,
    pub boss: DVec3,
    /// The player always stands on the floor.
    pub player: Upright,
}

impl Geometry<'_> {
    fn player_if(&self, is_touched: bool) -> Contacts {
        let contact = Contact { receiver: ReceiverId(1), position: self.player.feet, ally: false };
        is_touched.then_some(contact).into_iter().collect()
    }
}

impl World for Geometry<'_> {
    fn overlaps(&mut self, mask: Option<u32>, volume: &HitVolume, facing: DVec2) -> Contacts {
        self.overlaps_shape(mask, volume.shape(self.model.scene.plane, self.boss, facing))
    }

    fn overlaps_hull(&mut self, _: Option<u32>, hull: &Hull) -> Contacts {
        self.player_if(hull.touches(self.player, self.model.scene.plane))
    }

    fn overlaps_shape(&mut self, _: Option<u32>, shape: Shape) -> Contacts {
        self.player_if(shape.distance_to(self.player, self.model.scene.plane) <= 0.0)
    }

    fn receiver_bounds(&mut self, _: Option<u32>, _: Bounds) -> SmallVec<[Bounds; 4]> {
        let Upright { feet, radius, height } = self.player;
        smallvec![Bounds::between(feet, feet + DVec3::Y * height).grown(radius)]
    }

    fn bounds_of(&mut self, _: ReceiverId) -> Option<Bounds> {
        let Upright { feet, radius, height } = self.player;
        let side = DVec3::new(radius, 0.0, radius);
        Some(Bounds::between(feet - side, feet + side.with_y(height)))
    }

    fn wall_between(&mut self, from: DVec3, to: DVec3) -> Option<f64> {
        Some(self.surface_between(from, to)?.distance)
    }

    fn surface_between(&mut self, from: DVec3, to: DVec3) -> Option<Surface> {
        let everywhere = Bounds { min: DVec3::MIN, max: DVec3::MAX };
        let Bounds { min, max } = self.bounds.unwrap_or(everywhere);
        let (min, max) = match self.model.scene.plane {
            Plane::TopDown => (min.with_y(f64::MIN), max.with_y(f64::MAX)),
            Plane::ThreeD => (min.with_y(self.player.feet.y), max.with_y(f64::MAX)),
            Plane::Side => {
                (DVec3::new(min.x, self.player.feet.y, f64::MIN), DVec3::MAX.with_x(max.x))
            }
        };
        let stopped = to.clamp(min, max);
        let crossed = (0..3).filter(|axis| stopped[*axis] != to[*axis]);
        let shares =
            crossed.map(|axis| (axis, (stopped[axis] - from[axis]) / (to[axis] - from[axis])));
        let (axis, share) =
            shares.filter(|(_, it)| (0.0..=1.0).contains(it)).min_by(|a, b| a.1.total_cmp(&b.1))?;
        let normal = DVec3::AXES[axis] * (from[axis] - to[axis]).signum();
        Some(Surface { distance: share * from.distance(to), normal })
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
