//! What outlives a swing: hazards, decoys, and the rings that blasts leave.
//!
//! Shots, lobs, traps, pools, lasers, rings and waves are all one [`Instance`], with other numbers.

mod decoy;
mod instance;
mod outcome;
mod output;
mod path;
mod receivers;
mod source;
mod step;
mod tick;
mod walls;
mod warning;

use std::sync::Arc;

use glam::DVec3;

pub use self::decoy::DecoyRing;
pub use self::instance::{Details, Instance, Status, Track, Wait, arc_height};
pub use self::outcome::Rebound;
pub use self::output::{HazardOutput, IMPACT_TIME, Impact, Parent, Release};
pub use self::path::Path;
use self::receivers::Receivers;
pub use self::source::{Group, Nested, Source};
use self::step::Step;
pub use self::tick::{HazardTarget, HazardTick, Requests};
pub use self::warning::warning;
use crate::damage::Hit;
use crate::definition::{Attack, FactSet};

/// The most hazards that one fighter has at a time. While it has, it makes no more.
pub const MAX_HAZARDS: usize = 10_000;
/// The most occurrences of one effect that a single tick catches up on.
pub const MOST_AT_ONCE: u32 = 1000;
/// Ids stay below this, which leaves the bits above for the pieces of a hazard's warning.
pub const MOST_IDS: u64 = 1 << 48;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hazards {
    pub groups: Vec<Group>,
    pub ring: Option<DecoyRing>,
    pub output: HazardOutput,
    /// Where the fighter was when the hazards that follow it last did.
    pub owner_position: DVec3,
    /// The releases that wait for the rig to pose their muzzles, later in this tick.
    pub at_muzzles: Vec<Release>,
}

impl Hazards {
    /// The hazards that show, each with its group.
    pub fn shown(&self) -> impl Iterator<Item = (&Group, &Instance)> {
        let all =
            self.groups.iter().flat_map(|group| group.instances.iter().map(move |it| (group, it)));
        all.filter(|(_, it)| it.status != Status::Ended && !it.is_hidden)
    }

    pub fn count(&self) -> usize {
        self.shown().count() + self.ring.as_ref().map_or(0, |ring| ring.decoys.len())
    }

    /// Whether there is no hazard to run, hit to deliver or impact to show.
    pub fn is_empty(&self) -> bool {
        let HazardOutput { undelivered, impacts, resting, .. } = &self.output;
        self.groups.is_empty()
            && self.ring.is_none()
            && undelivered.is_empty()
            && impacts.is_empty()
            && resting.is_empty()
    }

    /// Ends every hazard, with the hits that they have not yet delivered.
    pub fn clear(&mut self) {
        let output = HazardOutput { serial: self.output.serial, ..HazardOutput::default() };
        *self = Self { output, ..Self::default() };
    }

    /// The facts that their conditions read.
    pub fn reads(&self) -> FactSet {
        let hazards = self.groups.iter().filter_map(|it| it.source.hazard());
        hazards.map(|it| it.reads).fold(FactSet::default(), FactSet::union)
    }

    /// Whether any of them can hit the fighter itself, or may make one that can.
    pub fn may_hurt_their_owner(&self) -> bool {
        let mut hazards = self.groups.iter().filter_map(|it| it.source.hazard());
        hazards.any(|it| it.spec.hurts_owner || !it.effects.is_empty() || it.remains.is_some())
    }

    /// How many more there may be.
    pub fn room(&self) -> usize {
        MAX_HAZARDS.saturating_sub(self.len())
    }

    /// Gives `instances` their ids and sets them going. With `hits_once` they are one volley.
    pub fn add(
        &mut self,
        source: &Source,
        instances: impl IntoIterator<Item = Instance>,
        hits_once: bool,
    ) {
        let Some(hazard) = source.hazard() else { return };
        let index = self.groups.iter().rposition(|it| it.source == *source).unwrap_or_else(|| {
            self.groups.push(Group::new(source.clone(), hazard));
            self.groups.len() - 1
        });
        let first = self.output.serial + 1;
        self.groups[index].instances.extend(instances.into_iter().map(|it| {
            let id = self.output.next_id();
            Instance { id, volley: if hits_once { first } else { id }, ..it }
        }));
    }

    /// Moves the hazards that follow the fighter along with it, to `position`.
    pub fn follow_owner(&mut self, position: DVec3) {
        let shift = position - std::mem::replace(&mut self.owner_position, position);
        let follows = |it: &&mut Group| {
            shift != DVec3::ZERO && it.source.hazard().is_some_and(|it| it.spec.follows_owner)
        };
        for it in self.groups.iter_mut().filter(follows).flat_map(|it| &mut it.instances) {
            (it.position, it.path.origin, it.clear_until) =
                (it.position + shift, it.path.origin + shift, 0.0);
            let warning = it.details.iter_mut().flat_map(|it| &mut it.warning);
            warning.for_each(|shape| *shape = shape.shifted(shift));
        }
    }

    /// Moves every hazard on by a tick. `release` places what their own effects emit, and those hazards
    /// catch up at once.
    pub fn advance(
        &mut self,
        tick: &mut HazardTick,
        mut release: impl FnMut(&mut Self, &mut HazardTick, Release, Parent),
    ) -> Requests {
        self.output.advance(tick.delta);
        self.ring.take_if(|ring| !ring.advance(tick.delta));
        let (count, mut requests) = (self.len(), Requests::default());
        let (receivers, lookahead) = (
            &mut Receivers::new(&self.groups, count, tick.world),
            walls::lookahead(count, tick.delta),
        );
        let (mut first_id, mut delta, mut released) = (0, tick.delta, 0);
        loop {
            // What ends on this tick makes room, but no more than the limit is made on one tick.
            let room = MAX_HAZARDS.saturating_sub(released);
            requests.room = room;
            for Group { source, instances, ended, .. } in &mut self.groups {
                let (Some(hazard), output) = (source.hazard(), &mut self.output) else { continue };
                let first = instances.partition_point(|it| it.id < first_id);
                let mut step = Step {
                    tick,
                    output,
                    requests: &mut requests,
                    receivers,
                    source,
                    hazard,
                    lookahead,
                };
                *ended = step.run(&mut instances[first..], delta)
                    + if first_id == 0 { 0 } else { *ended };
            }
            if requests.releases.is_empty() && requests.successors.is_empty() {
                break;
            }
            (first_id, delta, released) =
                (self.output.serial + 1, 0.0, released + room - requests.room);
            for (source, instance) in requests.successors.drain(..) {
                self.add(&source, [instance], false);
            }
            for (it, parent) in requests.releases.drain(..) {
                release(self, tick, it, parent);
            }
        }
        self.groups.iter_mut().for_each(Group::tidy);
        self.groups.retain(|it| !it.instances.is_empty());
        if self.groups.is_empty() {
            self.output.passed.clear();
        }
        requests
    }

    /// Gives each hazard the `counterpart` of its attack, and ends it if that makes none of its sort.
    pub fn refit(&mut self, mut counterpart: impl FnMut(&Attack) -> Option<Arc<Attack>>) {
        self.groups
            .retain_mut(|it| counterpart(&it.source.attack).is_some_and(|attack| it.refit(attack)));
        let mut refit = |source: &mut Source, fits: fn(&Source) -> bool| {
            let found =
                counterpart(&source.attack).and_then(|attack| source.in_attack(attack, fits));
            found.map(|it| *source = it).is_some()
        };
        self.ring.take_if(|it| {
            !refit(&mut it.source, |it| it.effect().is_some_and(|it| it.sort() == "decoy"))
        });
        self.output
            .resting
            .retain_mut(|((source, _), _)| refit(source, |it| it.hazard().is_some()));
        self.at_muzzles.retain_mut(|it| refit(&mut it.source, |it| it.emit().is_some()));
        self.output
            .impacts
            .retain_mut(|it| counterpart(&it.attack).map(|attack| it.attack = attack).is_some());
    }

    /// Whether the ids are as [`add`](Self::add) gives them, which a forged snapshot's may not be.
    pub fn is_sound(&self) -> bool {
        let serial = self.output.serial;
        serial < MOST_IDS
            && self.groups.iter().all(|Group { instances, .. }| {
                instances.is_sorted_by(|a, b| a.id < b.id)
                    && instances.last().is_none_or(|it| it.id <= serial)
            })
    }

    pub fn has_hits(&self) -> bool {
        !self.output.undelivered.is_empty()
    }

    pub fn next_hit(&mut self) -> Option<Hit> {
        self.output.undelivered.pop_front()
    }

    fn len(&self) -> usize {
        self.groups.iter().map(Group::len).sum()
    }
}
