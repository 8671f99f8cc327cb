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

/// The most body sizes by which a summon is moved from its place in the ring, to find room.
const MOST_STEPS: u32 = 6;

impl Placer<'_> {
    /// Summons as many of the scene of `source` as its cap allows. Each picks its own anchor and scatter.
    pub fn summon(&mut self, source: &Source, summons: &mut Summons) {
        let Some(spec) = source.summon() else { return };
        let count = spec.count.min(summons.room_for(spec));
        let mut taken = Vec::new();
        for number in 0..count {
            let offset = self.terrain.cx.plane.around(number, count, spec.ring_radius)
                + self.scatter(&spec.place);
            let position = if spec.in_air {
                self.spot_in_the_air(spec, offset)
            } else {
                self.spot_on_the_floor(spec, offset, &taken)
            };
            taken.push(position);
            summons.add(spec, source.clone(), position);
        }
    }

    fn spot_in_the_air(&mut self, spec: &SummonSpec, offset: DVec3) -> DVec3 {
        let Terrain { cx, seen, .. } = self.terrain;
        let center = self.point_in_the_air(spec.origin, &spec.place, DVec3::ZERO);
        seen.confine(self.terrain.world.towards(center, center + offset, cx.body.radius), 0.0)
    }

    /// The first spot near `offset` that has a floor and room for a body like the fighter's, and is clear of
    /// the target, the fighter and the spots that are `taken`. If none is, the first that has a floor.
    fn spot_on_the_floor(&mut self, spec: &SummonSpec, offset: DVec3, taken: &[DVec3]) -> DVec3 {
        let Terrain { cx, seen, .. } = self.terrain;
        let (body, center) = (cx.body, self.point_on_the_floor(spec.origin, &spec.place));
        let (apart, gap) = (|a: DVec3, b: DVec3| ground(a - b).length(), cx.size() / 2.0);
        // A ring that the designer has put on the fighter stays there.
        let from_owner = (body.radius + gap).min(apart(center + offset, seen.position) - 1.0);
        let is_clear = |spot: DVec3| {
            apart(spot, seen.position) >= from_owner
                && seen.target.is_none_or(|it| apart(spot, it.position) >= it.extent.radius + gap)
                && taken.iter().all(|it| apart(spot, *it) >= gap)
        };
        let ways = if cx.plane.has_depth() { 6 } else { 2 };
        let steps = (1..=MOST_STEPS).flat_map(|step| {
            (0..ways).map(move |it| cx.plane.around(it, ways, f64::from(step) * cx.size()))
        });
        let mut first = None;
        for offset in [offset].into_iter().chain(steps.map(|it| offset + it)).chain([-offset]) {
            let spot = match offset {
                DVec3::ZERO => Some(center),
                _ => spot_near(center, offset, body.radius * SQRT_2 + 1.0, &mut self.terrain),
            };
            let Some(spot) = spot.map(|it| seen.confine(it, body.radius)) else { continue };
            if is_clear(spot) && self.terrain.world.has_room(spot - DVec3::Y * body.heights.min) {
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
        self.placer().summon(&source, &mut summons);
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
