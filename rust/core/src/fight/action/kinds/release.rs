//! What an attack releases: shots, lobs, traps, decoys, a blast or a heal.

use std::f64::consts::{SQRT_2, TAU};

use glam::{DVec2, DVec3};
use rand::Rng;

use super::KindRunner;
use crate::definition::Kind;
use crate::fight::action::swing::Plan;
use crate::fight::body::Terrain;
use crate::math::{Shape, ground, lift};
use crate::world::SPOT_HEIGHT;

impl KindRunner<'_> {
    /// Makes one release, and returns the share of health that it restores.
    pub(super) fn release(&mut self, plan: &Plan) -> Option<f64> {
        let Terrain { cx, seen, .. } = self.terrain;
        let (attack, plane, body) = (self.swing.attack.clone(), cx.plane, cx.body);
        let (muzzle, facing, swing_id) = (self.muzzle(), self.facing(), Some(self.swing_id));
        let over_a_pit = seen.target.map_or(seen.position, |target| target.position);
        let terrain = &mut self.terrain;
        let mut center = || terrain.target_spot(facing, attack.range.max).unwrap_or(over_a_pit);
        match attack.kind {
            Kind::Projectile(shots) => {
                self.hazards.fire(&attack, swing_id, muzzle, shots.fan(plane, plan.aim))
            }
            Kind::Lob { split, split_radius, .. } => {
                let (center, origin) =
                    (center(), muzzle + DVec3::Y * self.body.altitude.drawn(plane));
                let others =
                    (1..split).map(|index| plane.around(index - 1, split - 1, split_radius));
                let others = others.filter_map(|offset| spot_near(center, offset, 0.0, terrain));
                self.hazards.throw(
                    &attack,
                    swing_id,
                    origin,
                    std::iter::once(center).chain(others),
                );
            }
            Kind::Trap { split, scatter, .. } => {
                let (center, random) = (center(), &mut *self.random);
                let mut offset = || {
                    DVec2::from_angle(random.random::<f64>() * TAU) * random.random::<f64>().sqrt()
                };
                let offsets = (0..split).map(|_| plane.flatten(lift(offset() * scatter, 0.0)));
                let spots = offsets.filter_map(|it| spot_near(center, it, 0.0, terrain));
                self.hazards.lay(&attack, swing_id, spots);
            }
            Kind::Clone { split, radius, .. } => {
                let (center, clearance) = (center(), terrain.target_clearance());
                let mut origins: Vec<DVec3> = Vec::new();
                for offset in (0..split).map(|index| plane.around(index, split, radius)) {
                    let spot = spot_near(center, offset, body.radius * SQRT_2 + 1.0, terrain);
                    let origin =
                        spot.map(|it| seen.confine(it - DVec3::Y * body.heights.min, body.radius));
                    // A decoy is as solid as the fighter, and must not squeeze the target into a wall.
                    origins.extend(origin.filter(|origin| {
                        ground(*origin - center).length() >= clearance
                            && origins.iter().all(|other| other.distance(*origin) >= body.radius)
                            && terrain.world.has_room(*origin)
                    }));
                }
                self.hazards.place_decoys(&attack, body.radius, origins.into_iter());
            }
            Kind::Burst { radius } => self.blast(self.burst(radius)),
            Kind::Leap { radius, .. } => {
                // A ceiling or a platform may have stopped the leap. Its last step is still to come.
                let goal = plan.path[plan.path.len() - 1];
                let step = plan.path[0].distance(goal) * cx.tick / attack.times[1].max(cx.tick);
                if goal.distance(self.stance) <= radius + step {
                    plan.shapes.iter().for_each(|shape| self.blast(*shape));
                }
            }
            Kind::Heal { ratio } => {
                self.hazards.output.show_impact(&attack, self.aura());
                return Some(ratio);
            }
            _ => {}
        }
        None
    }

    fn blast(&mut self, shape: Shape) {
        self.swing.strike(shape);
        // A landing has changed the swing's own copy of the attack, and a snapshot would not keep that.
        let (own, def) = (&self.swing.attack, self.terrain.cx.def);
        self.hazards.output.show_impact(def.counterpart(own).unwrap_or(own), shape);
    }
}

/// The floor at `offset` from `center`, or `margin` short of a wall that is in the way.
fn spot_near(center: DVec3, offset: DVec3, margin: f64, terrain: &mut Terrain) -> Option<DVec3> {
    let from = terrain.cx.plane.flatten(center + DVec3::Y * SPOT_HEIGHT);
    let point = terrain.world.towards(from, from + offset, margin);
    terrain.floor_under(point)
}
