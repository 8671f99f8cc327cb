//! Which phase is in force, and which is due: by request, by a health threshold or by a timer.

use super::health::Health;
use crate::definition::{Definition, Phase};
use crate::fight::context::Context;
use crate::math::time::reached;
use crate::spec::ThresholdPolicy;

/// Phases are named by their slot in the designer's list.
#[derive(Clone, Debug, PartialEq)]
pub struct Phases {
    pub current: usize,
    /// The seconds in the current phase.
    pub elapsed: f64,
    /// The last phase whose threshold a hit has crossed. Healing does not undo the crossing.
    pub crossed: Option<usize>,
    pub requested: Option<usize>,
    /// The seconds that are left of an overlay's growl clip.
    pub growl: Option<f64>,
}

impl Phases {
    pub fn starting_in(current: usize) -> Self {
        Self { current, elapsed: 0.0, crossed: None, requested: None, growl: None }
    }

    /// Asks for the phase in `slot`, and returns whether the fighter is `heading_for` another.
    pub fn request(&mut self, slot: usize, heading_for: usize) -> bool {
        self.requested = Some(slot).filter(|slot| *slot != heading_for);
        if slot < heading_for {
            self.crossed = None;
        }
        self.requested.is_some()
    }

    /// The health below which one hit may not go.
    pub fn health_floor(&self, cx: &Context, health: &Health) -> f64 {
        if cx.traits.threshold_policy != ThresholdPolicy::StopHealth {
            return 0.0;
        }
        let shifts = self.later(cx.def).iter().filter(|phase| self.needs_shift(cx.def, phase.slot));
        let ratio = shifts.filter_map(|phase| phase.entry.health_ratio).next();
        ratio.map_or(0.0, |ratio| (ratio * cx.traits.max_health).min(health.current))
    }

    /// Notes the thresholds that `health` is now at or below.
    pub fn cross_thresholds(&mut self, cx: &Context, health: &Health) {
        let is_crossed = |phase: &&Phase| {
            phase.entry.health_ratio.is_some_and(|ratio| health.is_at_most(ratio, cx.traits))
        };
        let crossed = self.later(cx.def).iter().rfind(is_crossed).map(|phase| phase.slot);
        self.crossed = self.crossed.max(crossed);
    }

    /// The timer runs only with aggro, so that a boss does not enrage before the player meets it.
    pub fn advance(&mut self, delta: f64, is_aware: bool, is_free: bool) {
        self.elapsed += if is_aware { delta } else { 0.0 };
        if is_free {
            self.growl = self.growl.map(|left| left - delta).filter(|left| !reached(0.0, *left));
        }
    }

    pub fn stop_growl(&mut self) {
        self.growl = None;
    }

    /// The phase to enter next: a request comes before health, and health before the timer.
    pub fn due(&self, cx: &Context) -> Option<usize> {
        let by_health = || match cx.traits.threshold_policy {
            ThresholdPolicy::SkipAhead => self.crossed,
            ThresholdPolicy::PlayEach | ThresholdPolicy::StopHealth => {
                let crossed = self.crossed?;
                let next = self.later(cx.def).iter().find(|it| it.entry.health_ratio.is_some())?;
                Some(next.slot.min(crossed))
            }
        };
        let by_timer = || {
            let next = self.later(cx.def).first()?;
            reached(self.elapsed, next.entry.after_time?).then_some(next.slot)
        };
        self.requested.or_else(by_health).or_else(by_timer)
    }

    /// Whether going to `slot` takes a phase shift. Going to an overlay of the same moveset does not.
    pub fn needs_shift(&self, def: &Definition, slot: usize) -> bool {
        def.phase(slot).moveset != def.phase(self.current).moveset
    }

    pub fn enter(&mut self, def: &Definition, slot: usize) {
        let growl = def.phase(slot).growl_clip.as_ref().and_then(|clip| clip.length);
        *self = Self {
            crossed: self.crossed.filter(|crossed| *crossed > slot),
            requested: self.requested.filter(|requested| *requested != slot),
            growl: growl.filter(|_| !self.needs_shift(def, slot)),
            ..Self::starting_in(slot)
        };
    }

    /// Follows an edit that has moved each phase to another slot.
    pub fn renumber(&mut self, new_slot: impl Fn(usize) -> usize) {
        self.current = new_slot(self.current);
        self.crossed = self.crossed.map(&new_slot).filter(|slot| *slot > self.current);
        self.requested = self.requested.map(new_slot);
    }

    fn later<'a>(&self, def: &'a Definition) -> &'a [Phase] {
        def.phases_after(self.current)
    }
}
