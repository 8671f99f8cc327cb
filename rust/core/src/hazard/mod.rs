//! What outlives a swing: shots, lobs, traps, decoys, and the rings that blasts leave.

mod decoy;
mod lob;
mod shot;
mod trap;

use std::collections::VecDeque;
use std::sync::Arc;

use glam::DVec3;

pub use self::decoy::DecoyRing;
pub use self::lob::Lob;
pub use self::shot::{Salvo, Shot};
pub use self::trap::{Trap, owner_stagger};
use crate::damage::{Hit, Outcome};
use crate::definition::{Attack, Effect, Hazard};
use crate::math::time::reached;
use crate::math::{Plane, Shape};
use crate::spec::Traits;
use crate::world::{Contacts, SPOT_HEIGHT, World, cover};

/// The most hazards that one fighter has at a time. While it has, it makes no more.
pub const MAX_HAZARDS: usize = 10_000;
/// Seconds for which an impact shows.
pub const IMPACT_TIME: f64 = 0.3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hazards {
    pub salvos: Vec<Salvo>,
    pub lobs: Vec<Lob>,
    pub traps: Vec<Trap>,
    pub ring: Option<DecoyRing>,
    pub output: HazardOutput,
}

/// The effect that has made a hazard.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    pub attack: Arc<Attack>,
    /// Its index among the attack's effects.
    pub effect: usize,
}

impl Source {
    pub fn effect(&self) -> Option<&Effect> {
        self.attack.effects.get(self.effect)
    }

    pub fn hazard(&self) -> Option<&Hazard> {
        self.effect()?.hazard()
    }
}

/// The hits and the impact marks that hazards produce.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HazardOutput {
    pub undelivered: VecDeque<Hit>,
    pub impacts: Vec<Impact>,
    /// The last id given to a mark.
    pub serial: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Impact {
    pub id: u64,
    pub attack: Arc<Attack>,
    pub shape: Shape,
    pub age: f64,
}

/// What a hazard needs for one tick.
pub(crate) struct HazardTick<'a> {
    pub delta: f64,
    pub world: &'a mut dyn World,
    pub traits: &'a Traits,
    pub plane: Plane,
    /// The way to push a victim that is right in the middle of a blast.
    pub ahead: DVec3,
}

impl HazardTick<'_> {
    /// The receivers in `shape`, apart from allies and those with cover from `source`.
    fn victims(
        &mut self,
        hazard: &Hazard,
        shape: Shape,
        source: impl Fn(DVec3) -> DVec3,
    ) -> Contacts {
        let mut contacts = self.world.overlaps_shape(hazard.on_hit.mask, shape);
        contacts.retain(|it| !cover::is_spared(*it, source(it.position), self.traits, self.world));
        contacts
    }

    /// Adds to `hits` one for each new receiver in the blast of `hazard`, on the floor at `spot`.
    fn blast(&mut self, attack: &Attack, hazard: &Hazard, spot: DVec3, hits: &mut Vec<Hit>) {
        let source = self.plane.flatten(spot + DVec3::Y * SPOT_HEIGHT);
        for victim in self.victims(hazard, Shape::disc(spot, hazard.radius), |_| source) {
            if hits.iter().all(|earlier| earlier.receiver != victim.receiver) {
                let hit = Hit::on(victim, attack, &hazard.on_hit, self.traits, spot, self.ahead);
                hits.push(Hit { point: self.world.nearest_point_of(victim, spot), ..hit });
            }
        }
    }
}

impl HazardOutput {
    fn next_id(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    /// Queues the `hits` of a hazard that the swing `swing_id` made.
    fn queue(&mut self, hits: impl IntoIterator<Item = Hit>, swing_id: Option<u64>) {
        self.undelivered.extend(hits.into_iter().map(|hit| Hit { swing_id, ..hit }));
    }

    pub fn show_impact(&mut self, attack: &Arc<Attack>, shape: Shape) {
        let id = self.next_id();
        self.impacts.push(Impact { id, attack: attack.clone(), shape, age: 0.0 });
    }
}

impl Hazards {
    pub fn count(&self) -> usize {
        let shots: usize = self.salvos.iter().map(|salvo| salvo.shots.len()).sum();
        let decoys = self.ring.as_ref().map_or(0, |ring| ring.decoys.len());
        shots + self.lobs.len() + self.traps.len() + decoys
    }

    /// Whether there is no hazard to run, hit to deliver or impact to show.
    pub fn is_empty(&self) -> bool {
        self.count() == 0 && self.output.impacts.is_empty() && self.output.undelivered.is_empty()
    }

    /// Ends every hazard, with the hits that they have not yet delivered.
    pub fn clear(&mut self) {
        let output = HazardOutput { serial: self.output.serial, ..HazardOutput::default() };
        *self = Self { output, ..Self::default() };
    }

    /// Moves every hazard on, and returns the source of any trap that catches the fighter. `owner`
    /// is the fighter's feet and radius, unless it is off the floor.
    pub fn advance(
        &mut self,
        tick: &mut HazardTick,
        owner: Option<(DVec3, f64)>,
    ) -> Option<Source> {
        let output = &mut self.output;
        output.impacts.retain_mut(|impact| {
            impact.age += tick.delta;
            !reached(impact.age, IMPACT_TIME)
        });
        self.salvos.retain_mut(|salvo| salvo.advance(tick, output));
        self.lobs.retain_mut(|lob| lob.advance(tick, output));
        self.traps.retain_mut(|trap| trap.advance(tick, output));
        self.ring.take_if(|ring| !ring.advance(tick.delta));
        self.catch_owner(owner?)
    }

    /// Gives each hazard the `counterpart` of its attack, and ends it if that makes none of its sort.
    pub fn refit(&mut self, mut counterpart: impl FnMut(&Attack) -> Option<Arc<Attack>>) {
        let mut refit = |source: &mut Source, sort: &str| {
            let found = counterpart(&source.attack).and_then(|attack| {
                let mut indices = std::iter::once(source.effect).chain(0..attack.effects.len());
                let effect = indices
                    .find(|it| attack.effects.get(*it).is_some_and(|it| it.sort() == sort))?;
                Some(Source { attack, effect })
            });
            found.map(|it| *source = it).is_some()
        };
        self.salvos.retain_mut(|it| refit(&mut it.source, "shot"));
        self.lobs.retain_mut(|it| refit(&mut it.source, "lob"));
        self.traps.retain_mut(|it| refit(&mut it.source, "trap"));
        self.ring.take_if(|it| !refit(&mut it.source, "decoy"));
        self.output
            .impacts
            .retain_mut(|it| counterpart(&it.attack).map(|attack| it.attack = attack).is_some());
    }

    /// Ends the shot that dealt `hit`, or lets it fly on past one who dodged or ignored it.
    pub fn resolve_hit(&mut self, hit: &Hit, outcome: Outcome) {
        let Some(id) = hit.shot else { return };
        let flies_on = matches!(outcome, Outcome::Dodged | Outcome::Ignored);
        self.salvos.retain_mut(|salvo| {
            if flies_on {
                salvo.pass(id, hit.receiver);
            } else {
                salvo.end(id, &mut self.output);
            }
            !salvo.is_over()
        });
    }

    /// Drops the hits that have not been delivered, and lets their shots try again.
    pub fn recall_hits(&mut self) {
        self.output.undelivered.clear();
        self.salvos.iter_mut().for_each(Salvo::resume);
    }

    pub fn has_hits(&self) -> bool {
        !self.output.undelivered.is_empty()
    }

    pub fn next_hit(&mut self) -> Option<Hit> {
        self.output.undelivered.pop_front()
    }

    fn room(&self) -> usize {
        MAX_HAZARDS.saturating_sub(self.count())
    }
}
