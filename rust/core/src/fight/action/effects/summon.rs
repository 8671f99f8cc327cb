//! Summon: places a ring of decoys where there is room for them.

use std::f64::consts::SQRT_2;

use glam::DVec3;

use super::EffectRunner;
use super::place::spot_near;
use crate::fight::body::Terrain;
use crate::hazard::Source;
use crate::math::ground;
use crate::spec::SummonSpec;

impl EffectRunner<'_> {
    pub(super) fn summon(&mut self, index: usize, summon: &SummonSpec) {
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
