//! The grab: it pulls in whoever it lands on, and spreads its damage over the hold.
//!
//! The grip lives inside the swing, so whatever ends that lets go. Each hit holds its receiver only
//! until the next is due, so one that hears no more is free as well.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::{Answer, Fight, Hit};
use crate::definition::{Attack, Kind};
use crate::math::time::{TOLERANCE, reached};
use crate::math::{ground, lift};
use crate::world::{ReceiverId, World};

/// Pixels from the fighter's body at which it holds its victim's origin.
const ARMS_LENGTH: f64 = 24.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Grip {
    /// The hit that took hold.
    pub first: Hit,
    elapsed: f64,
    /// Hits dealt since the first.
    squeezes: u32,
}

/// The hits after the first, the last of which lets go, and the seconds between them.
fn squeezes(attack: &Attack) -> Option<(u32, f64)> {
    let Kind::Grab { hold_time, interval } = attack.kind else { return None };
    let count = (hold_time / interval - TOLERANCE).ceil().clamp(0.0, 1000.0);
    Some((count as u32, hold_time / count.max(1.0)))
}

/// If `attack` is a grab, makes `hit` the one that takes hold of a victim at `position`.
pub(super) fn seize(hit: &mut Hit, attack: &Attack, position: DVec3, body_radius: f64) {
    if let Some((count @ 1.., gap)) = squeezes(attack) {
        let offset = ground(position - hit.origin);
        hit.knockback = lift(offset.clamp_length_max(body_radius + ARMS_LENGTH) - offset, 0.0);
        (hit.damage, hit.freeze, hit.hold) = (hit.damage / f64::from(count + 1), 0.0, gap);
    }
}

impl Fight {
    /// Whoever it holds.
    pub fn held(&self) -> Option<ReceiverId> {
        Some(self.state.activity.swing()?.grip.as_ref()?.first.receiver)
    }

    /// A grab takes hold of the first that it lands on, and loses one that slips a later hit.
    pub(super) fn answer_grab(&mut self, hit: &Hit, answer: Answer) {
        let Some(swing) = self.state.activity.swing_mut().filter(|_| hit.hold > 0.0) else {
            return;
        };
        let has_caught = swing.window().is_some_and(|window| window.is_spent);
        match (&swing.grip, answer, &swing.attack.kind) {
            (None, Answer::Landed, &Kind::Grab { hold_time, .. }) if !has_caught => {
                swing.close_window_in(hold_time);
                if let Some((_, window)) = swing.window_mut() {
                    window.undelivered.clear();
                    window.is_spent = true;
                }
                swing.grip = Some(Grip { first: hit.clone(), elapsed: 0.0, squeezes: 0 });
            }
            (Some(_), Answer::Avoided | Answer::Blocked | Answer::Parried, _) => {
                swing.close_window_in(0.0);
                swing.grip = None;
            }
            _ => {}
        }
    }

    /// Lets go of a victim that has walked out of the grab's reach, as one that nothing holds still can.
    pub(super) fn lose_distant_victim(&mut self, position: DVec3, world: &mut impl World) {
        let eye = position + self.eye();
        let Some(swing) = self.state.activity.swing_mut() else { return };
        let Some(victim) = swing.grip.as_ref().and_then(|it| world.bounds_of(it.first.receiver))
        else {
            return;
        };
        let reach = swing.attack.covered().map_or(0.0, |it| it.max).max(swing.attack.band.max);
        if ground(eye.clamp(victim.min, victim.max) - eye).length()
            > reach + self.def.body.radius + ARMS_LENGTH
        {
            swing.close_window_in(0.0);
            swing.grip = None;
        }
    }

    /// Deals the hits that are due. The last throws the victim with the attack's knockback and freeze.
    pub(super) fn squeeze(&mut self) {
        let (delta, throw) = (self.state.tick, lift(self.facing(), 0.0));
        let Some(swing) = self.state.activity.swing_mut() else { return };
        let (Some(mut grip), Some((attack, window))) = (swing.grip.take(), swing.window_mut())
        else {
            return;
        };
        let Some((count, gap)) = squeezes(attack) else { return };
        grip.elapsed += delta;
        while grip.squeezes < count && reached(grip.elapsed, gap * f64::from(grip.squeezes + 1)) {
            grip.squeezes += 1;
            window.undelivered.push(match grip.squeezes == count {
                true => Hit {
                    knockback: throw * attack.knockback,
                    freeze: attack.freeze,
                    hold: 0.0,
                    ..grip.first.clone()
                },
                false => Hit { knockback: DVec3::ZERO, ..grip.first.clone() },
            });
        }
        swing.grip = Some(grip).filter(|grip| grip.squeezes < count);
    }
}
