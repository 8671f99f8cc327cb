//! Summon: places scenes, or a ring of decoys, where there is room for them.

use std::f64::consts::SQRT_2;

use glam::DVec3;

use super::EffectRunner;
use super::place::{Placer, spot_near};
use crate::fight::body::Terrain;
use crate::hazard::Source;
use crate::math::ground;
use crate::spec::SummonSpec;
use crate::summon::Summons;

impl Placer<'_> {
    /// Summons as many of the scene of `source` as its cap allows. Each picks its own anchor and scatter.
    pub fn summon(&mut self, source: &Source, summons: &mut Summons, has_owner: bool) {
        let Some(spec) = source.summon() else { return };
        let count = spec.count.min(summons.room_for(spec));
        for number in 0..count {
            let offset = self.terrain.cx.plane.around(number, count, spec.ring_radius)
                + self.scatter(&spec.place);
            let position = if spec.in_air {
                self.spot_in_the_air(spec, offset)
            } else {
                self.spot_on_the_floor(spec, offset)
            };
            summons.add(spec, source.clone(), position, has_owner);
        }
    }

    fn spot_in_the_air(&mut self, spec: &SummonSpec, offset: DVec3) -> DVec3 {
        let Terrain { cx, seen, .. } = self.terrain;
        let center = self.point_in_the_air(spec.origin, &spec.place, DVec3::ZERO);
        seen.confine(self.terrain.world.towards(center, center + offset, cx.body.radius), 0.0)
    }

    /// The spot comes nearer to the middle of the ring until it has a floor, and room for a body like the fighter's.
    fn spot_on_the_floor(&mut self, spec: &SummonSpec, offset: DVec3) -> DVec3 {
        let Terrain { cx, seen, .. } = self.terrain;
        let (body, center) = (cx.body, self.point_on_the_floor(spec.origin, &spec.place));
        let mut first = None;
        for share in [1.0, 0.75, 0.5, 0.25].into_iter().filter(|_| offset != DVec3::ZERO) {
            let spot =
                spot_near(center, offset * share, body.radius * SQRT_2 + 1.0, &mut self.terrain);
            let Some(spot) = spot.map(|it| seen.confine(it, body.radius)) else { continue };
            if self.terrain.world.has_room(spot - DVec3::Y * body.heights.min) {
                return spot;
            }
            first.get_or_insert(spot);
        }
        first.unwrap_or(center)
    }
}

impl EffectRunner<'_> {
    pub(super) fn summon(&mut self, index: usize) {
        let (source, mut summons) =
            (Source::new(self.swing.attack.clone(), index), std::mem::take(self.summons));
        let has_owner = self.is_alive;
        self.placer().summon(&source, &mut summons, has_owner);
        *self.summons = summons;
    }

    pub(super) fn place_decoys(&mut self, index: usize, summon: &SummonSpec) {
        let Terrain { cx, seen, .. } = self.terrain;
        let (body, clearance) = (cx.body, self.terrain.target_clearance());
        let center = self.placer().point_on_the_floor(summon.origin, &summon.place)
            + self.placer().scatter(&summon.place);
        let target = self.placer().target_spot();
        let mut origins: Vec<DVec3> = Vec::new();
        for offset in
            (0..summon.count).map(|it| cx.plane.around(it, summon.count, summon.ring_radius))
        {
            let spot = spot_near(center, offset, body.radius * SQRT_2 + 1.0, &mut self.terrain);
            let origin = spot.map(|it| seen.confine(it - DVec3::Y * body.heights.min, body.radius));
            // A decoy is as solid as the fighter, and must not squeeze the target into a wall.
            origins.extend(origin.filter(|origin| {
                ground(*origin - target).length() >= clearance
                    && origins.iter().all(|other| other.distance(*origin) >= body.radius)
                    && self.terrain.world.has_room(*origin)
            }));
        }
        let source = Source::new(self.swing.attack.clone(), index);
        self.hazards.place_decoys(source, body.radius, origins.into_iter());
    }
}
