//! What a hit breaks off: a swing that has no poise left, a grab or a heal.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::pause::PauseKind;
use super::state::Activity;
use super::{Fight, State};
use crate::definition::{Clip, Kind, Segment, Timeline};
use crate::math::time::reached;

/// Seconds without a hit after which poise is whole again.
const POISE_RECOVERY: f64 = 2.0;
/// After this many cancelled windups in a row the next one holds, so that no rate of hits keeps a
/// fighter from ever striking.
const MAX_BROKEN_WINDUPS: u32 = 2;

/// Seconds that a broken grab or heal leaves it reeling, if that has no clip to go by.
const CANCEL_TIME: f64 = 0.5;
/// The damage that rounding may leave short, so that ten hits of 0.1 break a poise of 1.
const POISE_TOLERANCE: f64 = 1e-9;

/// The hits that count against poise.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Strain {
    damage: f64,
    /// Seconds since the latest.
    age: f64,
}

impl Fight {
    /// Reacts to `damage` that has neither killed it nor started a shift.
    pub(super) fn flinch(&mut self, damage: f64) {
        self.state.hazards.clear_ring();
        if self.wear_down(damage) {
            return;
        }
        match &self.state.activity {
            Activity::Attack(swing)
                if swing.grip.is_some()
                    || (matches!(swing.attack.kind, Kind::Heal { .. })
                        && swing.owes_releases()) =>
            {
                let (own, usual) =
                    (swing.attack.cancel_clip.clone(), self.phase().stagger_clip.clone());
                self.state.rhythm.note_end(swing, false);
                self.stagger_through(match own {
                    Some(_) => Segment::once(own, CANCEL_TIME),
                    None => Segment::stretched(usual, CANCEL_TIME),
                });
            }
            _ => self.strain(damage),
        }
    }

    /// Cancels everything pending, and shows `clip` for `duration` seconds.
    pub(super) fn stagger(&mut self, clip: Option<Clip>, duration: f64) {
        self.stagger_through(Segment::stretched(clip, duration));
    }

    fn stagger_through(&mut self, segment: Segment) {
        self.state.selection.forget_request();
        self.pause(PauseKind::Stagger, Arc::new(Timeline(vec![segment])));
    }

    /// Counts `damage` against poise. Only a windup or a recovery can be broken: a strike that is
    /// out lands, and a stagger cannot be chained into another.
    fn strain(&mut self, damage: f64) {
        let (poise, duration) = (self.def.traits.poise, self.def.traits.stagger_time);
        if duration == 0.0 || self.state() == State::Stagger {
            return;
        }
        let damage = damage + self.state.strain.map_or(0.0, |strain| strain.damage);
        let is_windup = self.state() == State::Windup;
        let is_exposed = self.state() == State::Recover
            || (is_windup && self.state.broken_windups < MAX_BROKEN_WINDUPS);
        if is_exposed && damage >= poise - POISE_TOLERANCE {
            self.state.broken_windups += u32::from(is_windup);
            self.state.strain = None;
            self.stagger(self.phase().stagger_clip.clone(), duration);
        } else {
            self.state.strain = Some(Strain { damage, age: 0.0 });
        }
    }

    pub(super) fn advance_strain(&mut self, delta: f64) {
        let aged = self.state.strain.map(|strain| Strain { age: strain.age + delta, ..strain });
        self.state.strain = aged.filter(|strain| !reached(strain.age, POISE_RECOVERY));
        if let (None, Activity::Roam { rested, .. }) = (self.state.strain, &self.state.activity)
            && reached(*rested, POISE_RECOVERY)
        {
            self.state.broken_windups = 0;
        }
    }
}
