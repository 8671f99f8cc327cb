//! Emit: fires shots, throws a lob or lays traps.

use std::f64::consts::PI;

use glam::DVec3;
use smallvec::smallvec;

use super::EffectRunner;
use super::place::{scattered, spot_near};
use crate::definition::{Hazard, HazardKind};
use crate::hazard::Source;
use crate::math::{Plane, Shape};
use crate::spec::{EmitSpec, Origin};

/// The most lanes of a fan that are shown one by one. A denser fan is shown as a sector.
const MAX_LANES: u32 = 16;

impl EffectRunner<'_> {
    /// Shows the lanes of shots that will leave the fighter.
    pub(super) fn prepare_shots(&mut self, index: usize, emit: &EmitSpec, hazard: &Hazard) {
        let is_known = emit.origin == Origin::Own
            && emit.place.scatter == 0.0
            && self.swing.background.is_none();
        let (HazardKind::Shot { speed }, true) = (hazard.kind, is_known) else { return };
        let (from, range) = (self.point_in_the_air(emit.origin, &emit.place), speed * hazard.life);
        let (aim, radius) =
            (self.middle_of_fan(emit, from, self.swing.tracks[index].begun), hazard.radius);
        let directions = fan(emit, self.terrain.cx.plane, aim);
        let world = &mut *self.terrain.world;
        let lane = |it: DVec3| Shape::Capsule {
            from,
            to: world.line_of_fire(from, from + it * range),
            radius,
        };
        self.swing.tracks[index].telegraph = match emit.count {
            ..=MAX_LANES => directions.map(lane).collect(),
            _ => smallvec![Shape::fan(from, aim * range, half_angle(emit))],
        };
    }

    pub(super) fn emit(&mut self, index: usize, emit: &EmitSpec, hazard: &Hazard) {
        let (plane, count) = (self.terrain.cx.plane, emit.count);
        let source = Source { attack: self.swing.attack.clone(), effect: index };
        let swing_id = Some(if self.swing.background.is_some() { 0 } else { self.swing_id });
        match hazard.kind {
            HazardKind::Shot { .. } => {
                let from = self.point_in_the_air(emit.origin, &emit.place);
                let aim = self.middle_of_fan(emit, from, self.swing.tracks[index].number());
                self.hazards.fire(source, swing_id, from, fan(emit, plane, aim));
            }
            HazardKind::Lob { .. } => {
                let lift =
                    if emit.origin == Origin::Own { self.body.altitude.drawn(plane) } else { 0.0 };
                let from = self.point_in_the_air(emit.origin, &emit.place) + DVec3::Y * lift;
                let (center, terrain) = (self.target_spot(), &mut self.terrain);
                let others = (1..count).map(|it| plane.around(it - 1, count - 1, emit.ring_radius));
                let others = others.filter_map(|offset| spot_near(center, offset, 0.0, terrain));
                self.hazards.throw(source, swing_id, from, std::iter::once(center).chain(others));
            }
            HazardKind::Trap { .. } => {
                let center = self.point_on_the_floor(emit.origin, &emit.place);
                let (random, terrain) = (&mut *self.random, &mut self.terrain);
                let offsets = (0..count).map(|_| scattered(emit.place.scatter, plane, random));
                self.hazards.lay(
                    source,
                    swing_id,
                    offsets.filter_map(|it| spot_near(center, it, 0.0, terrain)),
                );
            }
        }
    }

    /// The direction of the middle of the fan of occurrence `number`.
    fn middle_of_fan(&self, emit: &EmitSpec, from: DVec3, number: u32) -> DVec3 {
        let (aim, angle) = (
            self.direction_from(from, emit.aim),
            emit.angle + emit.spin % 360.0 * f64::from(number),
        );
        if angle == 0.0 { aim } else { self.terrain.cx.plane.turn(aim, angle.to_radians()) }
    }
}

fn half_angle(emit: &EmitSpec) -> f64 {
    (emit.spread / 2.0).min(180.0).to_radians()
}

/// The directions of one release, evenly from edge to edge around `aim`. A full circle has no edges.
fn fan(emit: &EmitSpec, plane: Plane, aim: DVec3) -> impl Iterator<Item = DVec3> + use<> {
    let (count, half_angle) = (emit.count, half_angle(emit));
    let gaps = if half_angle >= PI { count } else { count - 1 };
    let step = 2.0 * half_angle / f64::from(gaps.max(1));
    let middle = if gaps == count { f64::from(gaps / 2) } else { f64::from(gaps) / 2.0 };
    (0..count).map(move |index| plane.turn(aim, (f64::from(index) - middle) * step))
}
