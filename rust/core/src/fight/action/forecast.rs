//! Where a timeline will have moved and turned the fighter by some time, so that a telegraph can show it.

use glam::{DVec2, DVec3};

use super::swing::Swing;
use crate::definition::{Action, Effect, Strike};
use crate::math::time::progress;
use crate::math::{Frame, Plane, Span, lift};
use crate::spec::{AimAt, AimSpec};

/// The most occurrences of one aim that are looked ahead to.
const MOST_AHEAD: usize = 64;

impl Swing {
    /// Where a fighter in `frame` is expected to stand for `strike`, when the timeline is at `time`.
    /// Its target is taken to stay `to_target` away.
    pub fn stance_at(
        &self,
        time: f64,
        strike: &Strike,
        frame: Frame,
        to_target: Option<DVec2>,
    ) -> DVec3 {
        let carrier = strike.carrier.map(|it| it.index()).and_then(|index| {
            let way =
                self.current(index).or_else(|| self.next(index)).filter(|it| it.min <= time)?;
            let path = &self.tracks[index].path;
            Some(path.first()?.lerp(*path.last()?, progress(time - way.min, way.length())))
        });
        let step_of = |effect: &Effect| {
            let movement = effect.movement().filter(|_| !effect.only_if.is_set())?;
            let [from, to] = [self.now(), time].map(|it| movement.travel(&effect.schedule, it));
            let step = frame.rotate(to? - from?);
            Some(step.clamp_length_max(movement.room_along(step.normalize_or_zero(), to_target)))
        };
        carrier.unwrap_or_else(|| {
            frame.origin + self.attack.effects.iter().filter_map(step_of).sum::<DVec3>()
        })
    }
    /// The aim at `time`, if an Aim will have changed it by then. The fighter now has `facing`, and
    /// its target is taken to stay `to_target` away.
    ///
    /// An aim that has a condition is left out, and so is one that turns after the target at a
    /// limited speed, as the player can watch that.
    pub fn aim_at(
        &self,
        time: f64,
        plane: Plane,
        facing: DVec2,
        to_target: Option<DVec3>,
    ) -> Option<DVec3> {
        let to_come = self.attack.summary.aims.then(|| self.aims_until(time))?;
        to_come.into_iter().fold(None, |aim: Option<DVec3>, (span, spec, done)| {
            let (from, angle) = (aim.unwrap_or(lift(facing, 0.0)), spec.angle.to_radians());
            let seconds =
                self.scaled(span.max.min(time)) - self.scaled(span.min).max(self.playhead.elapsed);
            let wanted = match (spec.aim, to_target) {
                (AimAt::Facing, _) => {
                    return Some(plane.turn(from, spec.limited(angle - done, seconds)));
                }
                (AimAt::Fixed, _) => DVec3::X,
                (AimAt::Target, Some(way)) if spec.turn_speed == 0.0 => way,
                (AimAt::Target, _) => return aim,
            };
            let wanted = plane.bearing(plane.turn(wanted, angle));
            Some(plane.from_screen(DVec2::from_angle(spec.turned(
                plane.bearing(from),
                wanted,
                seconds,
            ))))
        })
    }

    /// The occurrences of aims from now until `time`, in order, with how far each has turned already.
    /// One that is already following the target has nothing to add.
    fn aims_until(&self, time: f64) -> Vec<(Span, &AimSpec, f64)> {
        let mut found = Vec::new();
        for (index, effect, track) in self.effects().filter(|(_, it, _)| !it.only_if.is_set()) {
            let Action::Aim(spec) = &effect.action else { continue };
            let current =
                self.current(index).zip(track.run.as_ref()).filter(|_| spec.turn_speed > 0.0);
            found.extend(current.map(|(span, run)| (span, spec, run.done)));
            let last = effect.schedule.started_by(time, track.gained);
            let numbers = (track.begun..last).take(if track.is_stopped { 0 } else { MOST_AHEAD });
            let spans = numbers.filter_map(|it| effect.schedule.occurrence(it, track.gained));
            found.extend(spans.map(|it| (it, spec, 0.0)));
        }
        found.sort_by(|a, b| a.0.min.total_cmp(&b.0.min));
        found
    }
}
