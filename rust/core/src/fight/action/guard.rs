//! Guard: which guards are up, and which of them meets a hit.

use glam::DVec2;
use smol_str::SmolStr;

use super::swing::Swing;
use crate::definition::{Action, Fact, Facts, Overridden};
use crate::spec::{GuardMode, GuardSpec, has_any_tag};

impl Swing {
    /// The guards that are up. Hits arrive between ticks, so this does not wait for one to begin them.
    /// If the timeline `is_paused`, a guard that should end by time is down.
    pub fn guards<'a>(
        &'a self,
        facts: &'a impl Facts,
        is_paused: bool,
    ) -> impl Iterator<Item = &'a GuardSpec> {
        self.effects().filter_map(move |(index, effect, track)| {
            let Action::Guard(guard) = &effect.action else { return None };
            let random = track.run.as_ref().map_or_else(|| facts.get(Fact::Random), |it| it.random);
            let known = Overridden(facts, Fact::Random, random);
            let is_up = (track.run.is_some() || self.is_due(index))
                && (effect.schedule.fills_beat || !is_paused);
            (is_up && effect.only_if.allows(&known) && !effect.until.holds(facts)).then_some(guard)
        })
    }
}

impl GuardSpec {
    /// Whether the guard meets every hit, whatever its direction and its tags.
    pub(crate) fn is_complete(&self) -> bool {
        self.mode == GuardMode::Hidden || (self.half_angle >= 180.0 && self.tags.is_empty())
    }

    /// Whether the guard meets a hit with these `tags`, whose source is along `to_source`.
    pub(crate) fn meets(&self, to_source: Option<DVec2>, tags: &[SmolStr], facing: DVec2) -> bool {
        let is_in_front = |way: DVec2| facing.angle_to(way).abs().to_degrees() <= self.half_angle;
        self.is_complete()
            || ((self.half_angle >= 180.0 || to_source.is_some_and(is_in_front))
                && has_any_tag(&self.tags, tags))
    }
}
