//! Where an attack aims, what its telegraph covers, and the sweep of a beam.

use glam::{DVec2, DVec3};
use smallvec::{SmallVec, smallvec};

use super::KindRunner;
use crate::definition::Kind;
use crate::fight::action::swing::Plan;
use crate::fight::body::Terrain;
use crate::fight::state::State;
use crate::math::{Plane, Shape, lift};

/// The most lanes of a fan that are shown one by one. A denser fan is shown as a sector.
const MAX_LANES: u32 = 16;
/// The most positions at which a beam is tested in one tick.
const MAX_BEAM_STEPS: f64 = 64.0;

impl KindRunner<'_> {
    /// The aim is locked with the facing. From the side the aim also tilts towards the target's middle.
    /// In 3D it tilts no more than it has to, so that it does not end in the floor just behind.
    pub(super) fn first_plan(&self) -> Plan {
        let Terrain { cx, seen, .. } = self.terrain;
        let (facing, muzzle) = (lift(self.facing(), 0.0), self.muzzle());
        let tilted = seen.target.and_then(|target| match cx.plane {
            // The target's shape may lie beside its origin, for example at its feet.
            Plane::TopDown if target.extent.center == DVec2::ZERO => None,
            Plane::TopDown => {
                let offset = seen.offset_to(&target);
                let turn = offset.angle_to(offset + target.extent.center);
                turn.is_finite().then(|| cx.plane.turn(facing, turn))
            }
            Plane::Side => {
                (target.middle() - muzzle).try_normalize().filter(|it| it.dot(facing) >= 0.0)
            }
            Plane::ThreeD => {
                let (rise, leeway) =
                    (target.middle().y - muzzle.y, target.extent.heights.length() / 4.0);
                let ahead = facing * seen.offset_to(&target).length();
                ahead.with_y(rise - rise.clamp(-leeway, leeway)).try_normalize()
            }
        });
        let aim = tilted.unwrap_or(facing);
        Plan { aim, path: smallvec![seen.position], shapes: SmallVec::new(), swept: 0.0 }
    }

    /// Works out where the kinds that stand still will hit, and sweeps a beam that is on.
    pub(super) fn aim(&mut self, plan: &mut Plan) {
        let (plane, from, aim) = (self.terrain.cx.plane, self.muzzle(), plan.aim);
        let world = &mut *self.terrain.world;
        let mut lane = |direction: DVec3, length: f64, radius: f64| Shape::Capsule {
            from,
            to: world.line_of_fire(from, from + direction * length),
            radius,
        };
        match (&self.swing.attack.kind, self.swing.state()) {
            (Kind::Projectile(shots), _) if self.swing.owes_releases() => {
                let lanes = shots.fan(plane, aim).map(|it| lane(it, shots.range, shots.radius));
                plan.shapes = match shots.split {
                    ..=MAX_LANES => lanes.collect(),
                    _ => smallvec![Shape::fan(from, aim * shots.range, shots.half_angle)],
                };
            }
            (Kind::Heal { .. }, State::Windup) => plan.shapes = smallvec![self.aura()],
            (&Kind::Burst { radius }, State::Windup) => plan.shapes = smallvec![self.burst(radius)],
            (&Kind::Beam { length, half_angle, radius, .. }, State::Windup) => {
                plan.shapes = smallvec![lane(plane.turn(aim, -half_angle), length, radius)];
                if half_angle > 0.0 {
                    plan.shapes.push(lane(plane.turn(aim, half_angle), length, radius));
                    plan.shapes.push(Shape::fan(from, aim * (length + radius), half_angle));
                }
            }
            (&Kind::Beam { length, half_angle, radius, .. }, State::Active) => {
                // The tip must not move by more than the beam's width between two tests.
                let (before, now) = (plan.swept, self.swing.progress_through(1, 1));
                let widths_moved = (now - before) * half_angle * length / radius;
                let steps = widths_moved.ceil().clamp(1.0, MAX_BEAM_STEPS);
                for step in 1..=steps as u32 {
                    let share = before + (now - before) * f64::from(step) / steps;
                    let beam =
                        lane(plane.turn(aim, half_angle * (2.0 * share - 1.0)), length, radius);
                    self.swing.strike(beam);
                    plan.shapes = smallvec![beam];
                }
                plan.swept = now;
            }
            _ => {}
        }
    }
}
