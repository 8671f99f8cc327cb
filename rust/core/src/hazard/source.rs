//! Which effect has made a hazard, and the instances that share that.

use std::sync::Arc;

use smallvec::SmallVec;

use super::instance::{Instance, Status};
use crate::definition::{Attack, Effect, Emit, Hazard, HazardAction};
use crate::spec::{Flight, SummonSpec};

/// The way from an attack to one of its effects, and on to a hazard that is nested in that.
#[derive(Clone, Debug)]
pub struct Source {
    pub attack: Arc<Attack>,
    /// An index among the attack's effects.
    pub effect: usize,
    pub nested: SmallVec<[Nested; 2]>,
}

/// A step from one hazard to another that it leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nested {
    /// What the Emit at this index of its timeline releases.
    Effect(usize),
    Remains,
    Reflection,
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        self.effect == other.effect
            && self.nested == other.nested
            && (Arc::ptr_eq(&self.attack, &other.attack) || self.attack == other.attack)
    }
}

impl Source {
    pub fn new(attack: Arc<Attack>, effect: usize) -> Self {
        Self { attack, effect, nested: SmallVec::new() }
    }

    /// The source that is one `step` further in.
    pub fn then(&self, step: Nested) -> Self {
        let mut source = self.clone();
        source.nested.push(step);
        source
    }

    /// The attack's own effect that it all began with.
    pub fn effect(&self) -> Option<&Effect> {
        self.attack.effects.get(self.effect)
    }

    pub fn hazard(&self) -> Option<&Hazard> {
        self.follow(&self.nested)
    }

    /// The Emit that releases its hazard. Remains and reflections have none.
    pub fn emit(&self) -> Option<&Emit> {
        match self.nested.split_last() {
            None => self.effect()?.emit(),
            Some((Nested::Effect(index), before)) => {
                self.follow(before)?.effects.get(*index)?.emit()
            }
            Some(_) => None,
        }
    }

    /// The Summon that it leads to, if it leads to one.
    pub fn summon(&self) -> Option<&Arc<SummonSpec>> {
        let Some((Nested::Effect(index), before)) = self.nested.split_last() else {
            return self.effect()?.summon();
        };
        match &self.follow(before)?.effects.get(*index)?.action {
            HazardAction::Summon(summon) => Some(summon),
            _ => None,
        }
    }

    fn follow(&self, steps: &[Nested]) -> Option<&Hazard> {
        steps.iter().try_fold(self.effect()?.hazard()?, |hazard, step| match step {
            Nested::Effect(index) => Some(&*hazard.effects.get(*index)?.emit()?.hazard),
            Nested::Remains => hazard.remains.as_deref(),
            Nested::Reflection => hazard.reflection.as_deref(),
        })
    }

    /// Its counterpart in `attack`: the effect in the same place if that `fits`, or else any that does.
    pub fn in_attack(&self, attack: Arc<Attack>, fits: impl Fn(&Self) -> bool) -> Option<Self> {
        let effects = std::iter::once(self.effect).chain(0..attack.effects.len());
        effects
            .map(|effect| Self { attack: attack.clone(), effect, nested: self.nested.clone() })
            .find(fits)
    }
}

/// The live hazards of one source.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub source: Source,
    /// How its hazard got about, and its even speed if it had one, when the instances were made.
    pub flight: Flight,
    pub speed: Option<f64>,
    /// In the order of their ids. Those that have ended stay until they are a fair share of all.
    pub instances: Vec<Instance>,
    /// How many of those were found to have ended, on the last tick.
    pub ended: usize,
}

impl Group {
    pub fn new(source: Source, hazard: &Hazard) -> Self {
        let (flight, speed) = (hazard.flight, hazard.trajectory.even_speed());
        Self { source, flight, speed, instances: Vec::new(), ended: 0 }
    }

    /// How many instances take up room.
    pub fn len(&self) -> usize {
        self.instances.len().saturating_sub(self.ended)
    }

    /// Drops the instances that have ended. That moves all the others, so it waits until it is worth it.
    pub fn tidy(&mut self) {
        if self.ended.saturating_mul(8) >= self.instances.len() {
            self.instances.retain(|it| it.status != Status::Ended);
            self.ended = 0;
        }
    }

    /// Moves over to `attack`, which may have been edited, and returns whether that has a hazard that
    /// gets about in the same way. Each instance carries on from where it is.
    pub fn refit(&mut self, attack: Arc<Attack>) -> bool {
        let fits = |it: &Source| it.hazard().is_some_and(|it| it.flight == self.flight);
        let Some(source) = self.source.in_attack(attack, fits) else { return false };
        self.source = source;
        let Some(hazard) = self.source.hazard() else { return false };
        let speed = hazard.trajectory.even_speed();
        let speeds = std::mem::replace(&mut self.speed, speed).zip(speed);
        // The life of a kind's shot follows from its speed, so it keeps the distance that it has flown.
        let is_of_a_kind = self.source.effect().is_some_and(|it| it.slot.is_none());
        let ageing = speeds
            .filter(|_| is_of_a_kind && self.flight == Flight::Flies)
            .map_or(1.0, |(old, new)| old / new);
        for instance in &mut self.instances {
            instance.refit(hazard, ageing);
        }
        true
    }
}
