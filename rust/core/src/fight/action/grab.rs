//! A strike's hold: it pulls in whoever it lands on, and spreads its damage over the hold.
//!
//! A [`Grab`] lives inside its swing, so whatever ends the swing lets go. Each hit holds its receiver
//! only until the next is due, so a receiver that gets no more hits is free as well.

use glam::{DVec2, DVec3};

use super::playhead::Playhead;
use super::swing::{Grab, Swing};
use crate::damage::{Damage, Hit, Outcome};
use crate::definition::{Beats, Strike};
use crate::fight::body::Terrain;
use crate::math::time::{TOLERANCE, progress, reached};
use crate::math::{ground, lift};

/// The body sizes from the fighter's body at which it holds its victim's origin.
const ARMS_LENGTH: f64 = 0.75;

impl Swing {
    /// A strike takes hold of the first victim that it lands on, and loses one that avoids a later hit.
    pub fn resolve_grab(&mut self, hit: &Hit, outcome: Outcome) {
        let run = self.tracks.get_mut(hit.effect).and_then(|it| it.run.as_mut());
        match (&self.grab, outcome, run) {
            _ if hit.damage.hold == 0.0 => {}
            (None, Outcome::Landed, Some(run)) if run.is_in_force => {
                (run.is_in_force, run.is_over) = (false, true);
                self.undelivered.clear();
                self.grab = Some(Grab { first: hit.clone(), elapsed: 0.0, later_hits: 0 });
            }
            (Some(_), Outcome::Dodged | Outcome::Blocked | Outcome::Parried, _) => self.let_go(0.0),
            _ => {}
        }
    }

    /// Runs one tick of the hold. The last hit throws the victim along `facing`, with the strike's
    /// knockback and freeze.
    pub(super) fn hold_victim(&mut self, facing: DVec2, Terrain { cx, seen, world }: &mut Terrain) {
        let Some(grab) = &mut self.grab else { return };
        let strike = self.attack.effects.get(grab.first.effect).and_then(|it| it.strike());
        // A game need not hold its player still.
        let eye = seen.position + cx.eye();
        let reach = self.attack.summary.covered.map_or(0.0, |it| it.max).max(self.attack.range.max);
        let has_escaped = world.bounds_of(grab.first.receiver).is_some_and(|victim| {
            ground(eye.clamp(victim.min, victim.max) - eye).length()
                > reach + cx.body.radius + ARMS_LENGTH * cx.size()
        });
        let Some(strike) = strike.filter(|_| !has_escaped) else { return self.let_go(0.0) };
        let ((count, gap), spec) = (later_hits(strike), &strike.on_hit.spec);
        grab.elapsed += cx.tick;
        while grab.later_hits < count && reached(grab.elapsed, gap * f64::from(grab.later_hits + 1))
        {
            grab.later_hits += 1;
            let (first, knockback) = (grab.first.damage, lift(facing, 0.0) * spec.knockback);
            let damage = match grab.later_hits == count {
                true => Damage { knockback, freeze: spec.freeze, hold: 0.0, ..first },
                false => Damage { knockback: DVec3::ZERO, ..first },
            };
            self.undelivered.push(Hit { damage, ..grab.first.clone() });
        }
        if grab.later_hits >= count {
            let leftover = grab.elapsed - strike.hold_time;
            self.let_go(leftover);
        }
    }

    /// Ends the hold, which should have ended `leftover` seconds ago. The timeline goes on from the
    /// end of the strike.
    pub fn let_go(&mut self, leftover: f64) {
        if let Some(grab) = self.grab.take() {
            let skipped = self.rest_of_strike(&grab) + leftover;
            (self.playhead.elapsed, self.held) =
                (self.playhead.elapsed + skipped, self.held - skipped);
        }
    }

    /// The playhead that the clips follow. In a hold, they play the rest of the strike.
    pub fn shown_playhead(&self) -> Playhead {
        let ahead = self.grab.as_ref().and_then(|grab| {
            let strike = self.attack.effects.get(grab.first.effect)?.strike()?;
            Some(self.rest_of_strike(grab) * progress(grab.elapsed, strike.hold_time))
        });
        Playhead { elapsed: self.playhead.elapsed + ahead.unwrap_or(0.0), ..self.playhead }
    }

    /// The scaled seconds of each beat. A hold takes the place of the rest of its strike.
    pub fn beat_times(&self) -> Beats<f64> {
        let mut times = self.playhead.times;
        let strike = self
            .grab
            .as_ref()
            .and_then(|it| Some((it, self.attack.effects.get(it.first.effect)?.strike()?)));
        times[self.playhead.beat as usize] +=
            strike.map_or(0.0, |(grab, it)| it.hold_time - self.rest_of_strike(grab));
        times
    }

    /// The seconds of its strike that a hold replaces. They stop short of anything else that happens.
    fn rest_of_strike(&self, grab: &Grab) -> f64 {
        let index = grab.first.effect;
        let span = Some(index)
            .filter(|it| *it < self.tracks.len() && self.background.is_none())
            .and_then(|it| self.current(it));
        let others = self.effects().filter(|(other, ..)| *other != index).filter_map(
            |(other, effect, track)| {
                let is_moving = effect.movement().is_some() && track.run.is_some();
                if is_moving { Some(0.0) } else { self.next(other).map(|it| it.min) }
            },
        );
        span.map_or(0.0, |it| {
            (self.scaled(others.fold(it.max, f64::min)) - self.playhead.elapsed).max(0.0)
        })
    }
}

/// If `strike` holds, makes `hit` the one that takes hold of a victim at `position`.
pub fn seize(hit: &mut Hit, strike: &Strike, position: DVec3, body: &crate::math::Extent) {
    if let (count @ 1.., hold) = later_hits(strike) {
        let offset = ground(position - hit.origin);
        let knockback =
            lift(offset.clamp_length_max(body.radius + ARMS_LENGTH * body.size()) - offset, 0.0);
        hit.damage = Damage {
            amount: hit.damage.amount / f64::from(count + 1),
            knockback,
            freeze: 0.0,
            hold,
        };
    }
}

/// How many hits follow the first, and the seconds between them.
fn later_hits(strike: &Strike) -> (u32, f64) {
    let count = (strike.hold_time / strike.hold_interval - TOLERANCE).ceil().clamp(0.0, 1000.0);
    (count as u32, strike.hold_time / count.max(1.0))
}
