//! Aggro: noticing the target, following it to where it was last seen, and losing it.

use glam::DVec3;

use crate::fight::action::Activity;
use crate::fight::context::Context;
use crate::fight::observation::{Observation, TargetInfo};
use crate::math::ground;
use crate::math::time::reached;
use crate::spec::Traits;

/// A fighter keeps its target out to this multiple of its aggro radius, so that one that stands
/// on the edge does not make it flicker.
pub const AGGRO_SLACK: f64 = 1.15;
/// A search lasts at most this multiple of the straight walk, plus [`SEARCH_EXTRA`] seconds.
const SEARCH_DETOUR: f64 = 2.0;
const SEARCH_EXTRA: f64 = 1.0;
/// The body sizes from the last known position at which a search is over.
const SEARCH_ARRIVAL: f64 = 1.0 / 8.0;

/// The least seconds for which a hit from afar gives it aggro.
const LEAST_PROVOKED_TIME: f64 = 5.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Aggro {
    pub awareness: Awareness,
    pub provocation: Option<Provocation>,
    /// Whether an encounter keeps the fighter from noticing anyone.
    pub is_held: bool,
    /// Whether it notices its target at any distance, as one that was summoned or came with a wave does.
    pub is_alert: bool,
}

/// A hit sends the fighter after its target at any distance, until it is near enough to notice the target anyway.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Provocation {
    /// The fighter has not looked round yet.
    Fresh,
    /// The seconds until it gives up.
    Lasting(f64),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Awareness {
    #[default]
    Unaware,
    /// The fighter knows that the target is here.
    Tracking(DVec3),
    Searching {
        /// Where the target was last seen.
        place: DVec3,
        /// The seconds until the fighter gives up on getting there.
        patience: f64,
    },
}

impl Aggro {
    /// Keeps a target that stays put, though the fighter's own path leads out of its aggro radius.
    pub fn allow_detour(&mut self, cx: &Context, seen: &Observation) {
        let is_left_behind = |target: TargetInfo| {
            let away = target.position - seen.position;
            away.length() > self.notice_radius(cx) && away.dot(cx.target_velocity) <= 0.0
        };
        if self.destination().is_some() && seen.target.is_some_and(is_left_behind) {
            self.provocation = Some(Provocation::Fresh);
        }
    }

    /// Notices the target or loses it. A target that `is_assigned` is noticed at any distance.
    pub fn perceive(
        &mut self,
        cx: &Context,
        seen: &Observation,
        activity: &Activity,
        is_assigned: bool,
    ) {
        self.provocation = self.lasting_provocation(cx, seen);
        self.awareness = match &seen.target {
            _ if self.is_held => Awareness::Unaware,
            None => Awareness::Unaware,
            Some(target) if self.has_no_limit(cx.traits) || is_assigned => {
                Awareness::Tracking(target.position)
            }
            Some(_) if matches!(activity, Activity::Dead) => return,
            Some(target) => self.awareness_of(target, cx, seen, activity.course().is_some()),
        };
    }

    /// Makes the fighter look for its target after a hit.
    pub fn provoke(&mut self, traits: &Traits) {
        if traits.aggro_on_hit && traits.aggro_radius > 0.0 {
            self.provocation = Some(Provocation::Fresh);
        }
    }

    pub fn rescale(&mut self, factor: f64) {
        if let Awareness::Tracking(place) | Awareness::Searching { place, .. } = &mut self.awareness
        {
            *place *= factor;
        }
    }

    /// Whether the fighter has aggro. With no aggro radius it always has.
    pub fn is_aware(&self, traits: &Traits) -> bool {
        !self.is_held && (self.has_no_limit(traits) || self.destination().is_some())
    }

    fn has_no_limit(&self, traits: &Traits) -> bool {
        traits.aggro_radius == 0.0 || self.is_alert
    }

    pub fn is_searching(&self) -> bool {
        matches!(self.awareness, Awareness::Searching { .. })
    }

    /// The target's position, or where it was last seen.
    pub fn destination(&self) -> Option<DVec3> {
        match self.awareness {
            Awareness::Tracking(place) | Awareness::Searching { place, .. } => Some(place),
            Awareness::Unaware => None,
        }
    }

    /// How near a target has to be for the fighter to notice it or, having done so, to keep it.
    pub fn notice_radius(&self, Context { traits, phase, .. }: &Context) -> f64 {
        match self.awareness {
            _ if self.is_held => 0.0,
            _ if self.has_no_limit(traits) || self.provocation.is_some() => f64::INFINITY,
            Awareness::Unaware => traits.aggro_radius,
            _ => traits.aggro_radius.max(phase.gait.kept_distance()) * AGGRO_SLACK,
        }
    }

    fn lasting_provocation(&self, cx: &Context, seen: &Observation) -> Option<Provocation> {
        let (provocation, target) = (self.provocation?, seen.target?);
        let is_noticed = target.position.distance(seen.position) <= cx.traits.aggro_radius
            && !(cx.traits.line_of_sight && target.hidden);
        let left = match provocation {
            Provocation::Fresh => patience_for(target.position, cx, seen).max(LEAST_PROVOKED_TIME),
            Provocation::Lasting(left) => left - cx.tick,
        };
        (!is_noticed && !reached(0.0, left)).then_some(Provocation::Lasting(left))
    }

    fn awareness_of(
        &self,
        target: &TargetInfo,
        cx: &Context,
        seen: &Observation,
        is_free: bool,
    ) -> Awareness {
        let is_near = target.position.distance(seen.position) <= self.notice_radius(cx);
        let is_hidden = cx.traits.line_of_sight && target.hidden;
        let gap_to = |place: DVec3| ground(place - seen.position).length();
        let search =
            |place| Awareness::Searching { place, patience: patience_for(place, cx, seen) };
        match self.awareness {
            _ if is_near && !is_hidden => Awareness::Tracking(target.position),
            // A fighter does not lose aggro during a swing or a stagger.
            before if !is_free => before,
            Awareness::Tracking(place) if is_near => search(place),
            _ if self.provocation.is_some() => search(target.position),
            Awareness::Searching { place, patience }
                if is_hidden
                    && gap_to(place) > SEARCH_ARRIVAL * cx.size()
                    && !reached(0.0, patience) =>
            {
                Awareness::Searching { place, patience: patience - cx.tick }
            }
            _ => Awareness::Unaware,
        }
    }
}

/// The seconds that the fighter allows itself to get to `place`.
fn patience_for(place: DVec3, cx: &Context, seen: &Observation) -> f64 {
    let walk = ground(place - seen.position).length() / cx.speed();
    Some(walk).filter(|time| time.is_finite()).unwrap_or(0.0) * SEARCH_DETOUR + SEARCH_EXTRA
}
