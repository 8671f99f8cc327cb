//! The grab: it pulls in whoever it lands on, and spreads its damage over the hold.
//!
//! A [`Grab`] lives inside its swing, so whatever ends the swing lets go. Each hit holds its receiver
//! only until the next is due, so a receiver that gets no more hits is free as well.

use glam::{DVec2, DVec3};

use crate::damage::{Damage, Hit};
use crate::definition::{Attack, Kind};
use crate::fight::context::Context;
use crate::math::time::{TOLERANCE, reached};
use crate::math::{Bounds, ground, lift};

/// The pixels from the fighter's body at which it holds its victim's origin.
const ARMS_LENGTH: f64 = 24.0;

/// A hold on one victim.
#[derive(Clone, Debug, PartialEq)]
pub struct Grab {
    /// The hit that took hold.
    pub first: Hit,
    pub elapsed: f64,
    /// The hits dealt since the first.
    pub later_hits: u32,
}

impl Grab {
    /// Calls `deal` with each hit that is due, and returns whether the hold goes on. The last hit
    /// throws the victim along `facing`, with the attack's knockback and freeze.
    pub fn advance(
        &mut self,
        delta: f64,
        attack: &Attack,
        facing: DVec2,
        mut deal: impl FnMut(Hit),
    ) -> bool {
        let Some((count, gap)) = later_hits(attack) else { return false };
        self.elapsed += delta;
        while self.later_hits < count && reached(self.elapsed, gap * f64::from(self.later_hits + 1))
        {
            self.later_hits += 1;
            let (first, knockback) = (self.first.damage, lift(facing, 0.0) * attack.spec.knockback);
            let damage = match self.later_hits == count {
                true => Damage { knockback, freeze: attack.spec.freeze, hold: 0.0, ..first },
                false => Damage { knockback: DVec3::ZERO, ..first },
            };
            deal(Hit { damage, ..self.first.clone() });
        }
        self.later_hits < count
    }
}

/// If `attack` is a grab, makes `hit` the one that takes hold of a victim at `position`.
pub fn seize(hit: &mut Hit, attack: &Attack, position: DVec3, body_radius: f64) {
    if let Some((count @ 1.., hold)) = later_hits(attack) {
        let offset = ground(position - hit.origin);
        let knockback = lift(offset.clamp_length_max(body_radius + ARMS_LENGTH) - offset, 0.0);
        hit.damage = Damage {
            amount: hit.damage.amount / f64::from(count + 1),
            knockback,
            freeze: 0.0,
            hold,
        };
    }
}

/// Whether `victim` has walked out of the reach of a fighter at `position`. A game need not hold
/// its player still.
pub fn has_escaped(victim: Bounds, attack: &Attack, position: DVec3, cx: &Context) -> bool {
    let eye = position + cx.eye();
    let reach = attack.covered().map_or(0.0, |it| it.max).max(attack.range.max);
    ground(eye.clamp(victim.min, victim.max) - eye).length() > reach + cx.body.radius + ARMS_LENGTH
}

/// How many hits follow the first, and the seconds between them.
fn later_hits(attack: &Attack) -> Option<(u32, f64)> {
    let Kind::Grab { hold_time, interval } = attack.kind else { return None };
    let count = (hold_time / interval - TOLERANCE).ceil().clamp(0.0, 1000.0);
    Some((count as u32, hold_time / count.max(1.0)))
}
