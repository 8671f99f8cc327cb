//! Aim: turns the fighter and its aim. Outside an Aim, both stay as they were when the attack began.

use glam::{DVec2, DVec3};
use smallvec::smallvec;

use super::EffectRunner;
use crate::definition::Action;
use crate::fight::body::Terrain;
use crate::fight::observation::TargetInfo;
use crate::math::{Plane, lift};
use crate::spec::{AimAt, AimSpec};

impl EffectRunner<'_> {
    /// Sets the aim on an attack's first tick. Outside attacks it follows the facing, unless an Aim runs.
    pub(super) fn lock_aim(&mut self) {
        let swing = &*self.swing;
        let is_aiming = || {
            swing
                .effects()
                .any(|(_, it, track)| matches!(it.action, Action::Aim(_)) && track.is_in_force())
        };
        if swing.aim.is_none() || (swing.background.is_some() && !is_aiming()) {
            let is_at_target = swing.background.is_none() && swing.attack.spec.faces_target;
            let target = self.terrain.seen.target.filter(|_| is_at_target);
            self.swing.aim =
                Some(target.and_then(|it| self.tilted_to(it)).unwrap_or(lift(self.facing(), 0.0)));
        }
    }

    pub(super) fn aim(&self) -> DVec3 {
        self.swing.aim.unwrap_or(DVec3::X)
    }

    pub(super) fn run_aim(&mut self, index: usize, spec: &AimSpec) {
        let Terrain { cx, seen, .. } = self.terrain;
        let (plane, angle, facing) = (cx.plane, spec.angle.to_radians(), lift(self.facing(), 0.0));
        let ahead = |it: TargetInfo| TargetInfo {
            position: it.position + cx.target_velocity * spec.lead,
            ..it
        };
        let target = seen.target.map(ahead);
        let wanted = match (spec.aim, target) {
            // A turn from the facing goes the whole way, so that it can be a spin.
            (AimAt::Facing, _) => {
                let track = &mut self.swing.tracks[index];
                if track.path.is_empty() {
                    track.path = smallvec![facing];
                }
                let (start, done) = (track.path[0], track.run.as_ref().map_or(0.0, |run| run.done));
                let turned = done + spec.limited(angle - done, cx.tick);
                self.swap_done(index, turned);
                return self.point_along(spec.snapped(plane.bearing(plane.turn(start, turned))));
            }
            (AimAt::Fixed, _) => DVec3::X,
            (AimAt::Target, Some(target)) if plane.has_depth() => target.position - seen.position,
            (AimAt::Target, Some(target)) => target.middle() - self.muzzle(),
            (AimAt::Target, None) => return,
        };
        if plane.to_screen(wanted) == DVec2::ZERO {
            return;
        }
        // Between attacks the fighter turns by itself too, so a timeline goes by its own aim.
        let is_own = !plane.has_depth() || self.swing.background.is_some();
        let current = plane.bearing(if is_own { self.aim() } else { facing });
        self.point_along(spec.turned(current, plane.bearing(plane.turn(wanted, angle)), cx.tick));
        if let Some(target) =
            target.filter(|_| spec.aim == AimAt::Target && plane.has_depth() && spec.snap == 0.0)
        {
            self.swing.aim = self.tilted_to(target).or(self.swing.aim);
        }
    }

    fn point_along(&mut self, bearing: f64) {
        let aim = self.terrain.cx.plane.from_screen(DVec2::from_angle(bearing));
        self.swing.aim = Some(aim);
        self.body.facing.follow(aim);
    }

    /// The facing, tilted towards the target's middle.
    fn tilted_to(&self, target: TargetInfo) -> Option<DVec3> {
        let Terrain { cx, seen, .. } = self.terrain;
        let (facing, muzzle, offset) =
            (lift(self.facing(), 0.0), self.muzzle(), seen.offset_to(&target));
        match cx.plane {
            // The target's shape may lie beside its origin, for example at its feet.
            Plane::TopDown if target.extent.center == DVec2::ZERO => None,
            Plane::TopDown => {
                let turn = offset.angle_to(offset + target.extent.center);
                turn.is_finite().then(|| cx.plane.turn(facing, turn))
            }
            Plane::Side => {
                (target.middle() - muzzle).try_normalize().filter(|it| it.dot(facing) >= 0.0)
            }
            Plane::ThreeD => (facing * offset.length())
                .with_y(least_rise(target.middle().y - muzzle.y, target))
                .try_normalize(),
        }
    }
}

/// In 3D an aim tilts no more than it has to, so that it does not end in the floor just behind the target.
pub(super) fn least_rise(rise: f64, target: TargetInfo) -> f64 {
    let leeway = target.extent.heights.length() / 4.0;
    rise - rise.clamp(-leeway, leeway)
}
