//! Aggro: noticing the target, following it to where it was last seen, and losing it.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::approach::Gait;
use super::state::Activity;
use super::{Fight, Observation, Sighting};
use crate::math::ground;
use crate::math::time::reached;

/// A fighter keeps its target out to this multiple of its aggro radius, so that one that stands
/// on the edge does not make it flicker.
pub const AGGRO_SLACK: f64 = 1.15;
/// A search lasts at most this multiple of the straight walk, plus [`SEARCH_EXTRA`] seconds.
const SEARCH_DETOUR: f64 = 2.0;
const SEARCH_EXTRA: f64 = 1.0;
/// Pixels from the last known position at which a search is over.
const SEARCH_ARRIVAL: f64 = 4.0;

/// The least seconds for which a hit from afar gives it aggro.
const LEAST_PROVOKED_TIME: f64 = 5.0;

/// A hit has it go after its target at any distance, until it is near enough to notice that anyway.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Provocation {
    /// It has not looked round yet.
    Fresh,
    /// Seconds until it gives up.
    Lasting(f64),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Awareness {
    Unaware,
    /// It knows that the target is here.
    Tracking(DVec3),
    Searching {
        /// Where the target was last seen.
        place: DVec3,
        /// Seconds until it gives up on getting there.
        patience: f64,
    },
}

impl Fight {
    /// Notices the target or loses it. Call it once for each tick.
    pub fn perceive(&mut self, seen: &Observation) {
        self.state.provocation = self.lasting_provocation(seen);
        self.state.awareness = match &seen.target {
            None => Awareness::Unaware,
            Some(target) if self.def.traits.aggro_radius == 0.0 || target.assigned => {
                Awareness::Tracking(target.position)
            }
            Some(_) if self.state.activity == Activity::Dead => return,
            Some(target) => self.awareness_of(target, seen),
        };
    }

    /// Whether it is after its target. Without an aggro radius it is after any that it has.
    pub fn is_aware(&self) -> bool {
        self.def.traits.aggro_radius == 0.0 || self.state.awareness != Awareness::Unaware
    }

    /// Whether it has a target, and is after it.
    pub(super) fn has_quarry(&self) -> bool {
        self.state.awareness != Awareness::Unaware
    }

    /// How near a target has to be for the fighter to notice it or, having done so, to keep it.
    pub fn notice_radius(&self) -> f64 {
        match (self.def.traits.aggro_radius, self.state.awareness) {
            _ if self.state.activity == Activity::Dead => 0.0,
            (0.0, _) => f64::INFINITY,
            _ if self.state.provocation.is_some() => f64::INFINITY,
            (radius, Awareness::Unaware) => radius,
            (radius, _) => radius * AGGRO_SLACK,
        }
    }

    /// Where a free fighter is heading, for a host that finds paths.
    pub fn destination(&self) -> Option<DVec3> {
        let (Awareness::Tracking(place) | Awareness::Searching { place, .. }) =
            self.state.awareness
        else {
            return None;
        };
        matches!(self.state.activity, Activity::Roam { .. }).then_some(place)
    }

    /// Whether every timer has run out, so that a host may skip its ticks until a target comes
    /// within the [`notice_radius`](Self::notice_radius) or something is done to the fighter.
    pub fn is_dormant(&self) -> bool {
        let state = &self.state;
        let is_waiting = match state.activity {
            Activity::Roam { gait: Gait::Still, .. } => !self.is_aware() && self.is_fully_rested(),
            Activity::Dead => true,
            _ => false,
        };
        is_waiting
            && state.started
            && !self.needs_world()
            && !state.rhythm.must_relocate
            && state.stopped == 0.0
            && !state.movement.is_sliding()
            && (state.activity == Activity::Dead
                || (state.strain.is_none()
                    && state.broken_windups == 0
                    && state.provocation.is_none()
                    && state.phases.growl.is_none()
                    && !self.is_invulnerable()))
    }

    /// Has it look for whoever has just hit it.
    pub(super) fn provoke(&mut self) {
        let traits = &self.def.traits;
        if traits.aggro_on_hit && traits.aggro_radius > 0.0 {
            self.state.provocation = Some(Provocation::Fresh);
        }
    }

    fn lasting_provocation(&self, seen: &Observation) -> Option<Provocation> {
        let (provocation, target) = (self.state.provocation?, seen.target?);
        let is_noticed = target.position.distance(seen.position) <= self.def.traits.aggro_radius
            && !(self.def.traits.line_of_sight && target.hidden);
        let left = match provocation {
            Provocation::Fresh => self.patience_for(target.position, seen).max(LEAST_PROVOKED_TIME),
            Provocation::Lasting(left) => left - self.state.tick,
        };
        (!is_noticed && !reached(0.0, left)).then_some(Provocation::Lasting(left))
    }

    /// The seconds that it allows itself to get to `place`.
    fn patience_for(&self, place: DVec3, seen: &Observation) -> f64 {
        let walk = ground(place - seen.position).length() / self.speed();
        Some(walk).filter(|time| time.is_finite()).unwrap_or(0.0) * SEARCH_DETOUR + SEARCH_EXTRA
    }

    fn awareness_of(&self, target: &Sighting, seen: &Observation) -> Awareness {
        let is_near = target.position.distance(seen.position) <= self.notice_radius();
        let is_hidden = self.def.traits.line_of_sight && target.hidden;
        let gap_to = |place: DVec3| ground(place - seen.position).length();
        let search =
            |place| Awareness::Searching { place, patience: self.patience_for(place, seen) };
        match self.state.awareness {
            _ if is_near && !is_hidden => Awareness::Tracking(target.position),
            // The target is fixed for a swing, and a reeling fighter has no eyes for it.
            before if !matches!(self.state.activity, Activity::Roam { .. }) => before,
            Awareness::Tracking(place) if is_near => search(place),
            _ if self.state.provocation.is_some() => search(target.position),
            Awareness::Searching { place, patience }
                if is_hidden && gap_to(place) > SEARCH_ARRIVAL && !reached(0.0, patience) =>
            {
                Awareness::Searching { place, patience: patience - self.state.tick }
            }
            _ => Awareness::Unaware,
        }
    }
}
