//! What outlives a swing: shots, lobs, traps, decoys, and the rings that blasts leave.

mod decoy;
mod lob;
mod shot;
mod trap;

use std::collections::VecDeque;
use std::sync::Arc;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use self::decoy::Ring;
use self::lob::Lob;
use self::shot::Salvo;
use self::trap::Trap;
use crate::cover;
use crate::definition::{Attack, Definition, Kind};
use crate::fight::{Answer, Hit};
use crate::mark::{Mark, MarkKind};
use crate::math::time::{progress, reached};
use crate::math::{Plane, Zone};
use crate::spec::Traits;
use crate::world::{Contact, Contacts, Rename, SPOT_HEIGHT, World};

/// The most hazards that one fighter has at a time. While it has, it makes no more.
pub const MAX_HAZARDS: usize = 10_000;
/// Seconds for which an impact shows.
const IMPACT_TIME: f64 = 0.3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hazards {
    salvos: Vec<Salvo>,
    lobs: Vec<Lob>,
    traps: Vec<Trap>,
    ring: Option<Ring>,
    aftermath: Aftermath,
}

/// What hazards leave behind as they end.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Aftermath {
    undelivered: VecDeque<Hit>,
    impacts: Vec<Impact>,
    /// The last id given to a mark.
    serial: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Impact {
    id: u64,
    attack: Arc<Attack>,
    zone: Zone,
    age: f64,
}

/// What a hazard needs for one tick.
pub(crate) struct Tick<'a, W> {
    pub delta: f64,
    pub world: &'a mut W,
    pub traits: &'a Traits,
    pub plane: Plane,
    /// The way to push a victim that is right in the middle of a blast.
    pub ahead: DVec3,
}

impl<W: World> Tick<'_, W> {
    /// Those in `zone` that `attack` does not spare, and that no wall shelters from `source`.
    fn victims(
        &mut self,
        attack: &Attack,
        zone: Zone,
        source: impl Fn(DVec3) -> DVec3,
    ) -> Contacts {
        let mut contacts = self.world.overlaps_zone(attack, zone);
        contacts.retain(|contact| {
            (!contact.ally || self.traits.friendly_fire)
                && (self.traits.hits_through_walls
                    || !cover::shelters(source(contact.position), *contact, self.world))
        });
        contacts
    }

    /// The same for a blast of `radius` on the floor at `spot`.
    fn victims_around(&mut self, attack: &Attack, spot: DVec3, radius: f64) -> Contacts {
        let source = self.plane.flatten(spot + DVec3::Y * SPOT_HEIGHT);
        self.victims(attack, Zone::disc(spot, radius), |_| source)
    }
}

impl Aftermath {
    fn next_id(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    fn hit(
        &mut self,
        attack: &Attack,
        cast: Option<u64>,
        tick: &Tick<impl World>,
        victim: Contact,
        origin: DVec3,
    ) {
        self.undelivered
            .push_back(Hit { cast, ..Hit::on(victim, attack, tick.traits, origin, tick.ahead) });
    }

    fn show_impact(&mut self, attack: &Arc<Attack>, zone: Zone) {
        let id = self.next_id();
        self.impacts.push(Impact { id, attack: attack.clone(), zone, age: 0.0 });
    }
}

impl Hazards {
    pub fn count(&self) -> usize {
        let shots: usize = self.salvos.iter().map(Salvo::len).sum();
        shots + self.lobs.len() + self.traps.len() + self.ring.as_ref().map_or(0, Ring::len)
    }

    /// Whether there is nothing to run, deliver or show.
    pub fn is_empty(&self) -> bool {
        self.count() == 0
            && self.aftermath.impacts.is_empty()
            && self.aftermath.undelivered.is_empty()
    }

    /// Ends them all, with the hits that they have not yet delivered.
    pub fn clear(&mut self) {
        let aftermath = Aftermath { serial: self.aftermath.serial, ..Aftermath::default() };
        *self = Self { aftermath, ..Self::default() };
    }

    /// Moves them all on. Returns the trap, if any, that the fighter has walked into: it stands in
    /// `owner`, unless it is off the floor.
    pub fn advance(
        &mut self,
        tick: &mut Tick<impl World>,
        owner: Option<(DVec3, f64)>,
    ) -> Option<Arc<Attack>> {
        let aftermath = &mut self.aftermath;
        aftermath.impacts.retain_mut(|impact| {
            impact.age += tick.delta;
            !reached(impact.age, IMPACT_TIME)
        });
        self.salvos.retain_mut(|salvo| salvo.advance(tick, aftermath));
        self.lobs.retain_mut(|lob| lob.advance(tick, aftermath));
        self.traps.retain_mut(|trap| trap.advance(tick, aftermath));
        self.ring.take_if(|ring| !ring.advance(tick.delta));
        self.catch_owner(owner?)
    }

    /// Hands each to its attack's counterpart in `def`, and ends those with none of their kind.
    pub fn refit(&mut self, def: &Definition) {
        let refit = |attack: &mut Arc<Attack>, fits: fn(&Kind) -> bool| {
            let counterpart = def.counterpart(attack).filter(|it| fits(&it.kind));
            counterpart.map(|counterpart| attack.clone_from(counterpart)).is_some()
        };
        self.salvos.retain_mut(|it| refit(&mut it.attack, |it| matches!(it, Kind::Projectile(_))));
        self.lobs.retain_mut(|it| refit(&mut it.attack, |it| matches!(it, Kind::Lob { .. })));
        self.traps.retain_mut(|it| refit(&mut it.attack, |it| matches!(it, Kind::Trap { .. })));
        self.ring.take_if(|it| !refit(&mut it.attack, |it| matches!(it, Kind::Clone { .. })));
        self.aftermath.impacts.retain_mut(|it| refit(&mut it.attack, |_| true));
    }

    pub fn rename_receivers(&mut self, rename: &mut Rename) {
        self.aftermath.undelivered.retain_mut(|hit| hit.receiver.rename(rename));
        self.salvos.iter_mut().for_each(|salvo| salvo.rename_receivers(rename));
    }

    /// Ends the shot that dealt `hit`, or lets it fly on past one who dodged or ignored it.
    pub fn answer(&mut self, hit: &Hit, answer: Answer) {
        let Some(id) = hit.shot else { return };
        let flies_on = matches!(answer, Answer::Avoided | Answer::Ignored);
        self.salvos.retain_mut(|salvo| {
            if flies_on {
                salvo.pass(id, hit.receiver);
            } else {
                salvo.end(id, &mut self.aftermath);
            }
            !salvo.is_over()
        });
    }

    /// Drops the hits that have not been delivered, and lets their shots try again.
    pub fn recall_hits(&mut self) {
        self.aftermath.undelivered.clear();
        self.salvos.iter_mut().for_each(Salvo::resume);
    }

    pub fn next_hit(&mut self) -> Option<Hit> {
        self.aftermath.undelivered.pop_front()
    }

    pub fn show_impact(&mut self, attack: &Arc<Attack>, zone: Zone) {
        self.aftermath.show_impact(attack, zone);
    }

    pub fn marks<'a>(&'a self, plane: Plane, show: &mut impl FnMut(Mark<'a>)) {
        self.traps.iter().for_each(|trap| show(trap.mark()));
        self.lobs.iter().for_each(|lob| lob.marks(plane, show));
        for Impact { id, attack, zone, age } in &self.aftermath.impacts {
            show(Mark::new(MarkKind::Impact, *id, attack, *zone, progress(*age, IMPACT_TIME)));
        }
        self.ring.iter().for_each(|ring| ring.marks(show));
        self.salvos.iter().for_each(|salvo| salvo.marks(show));
    }

    fn room(&self) -> usize {
        MAX_HAZARDS.saturating_sub(self.count())
    }
}
