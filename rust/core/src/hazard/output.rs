//! What hazards produce, and what they remember of those whom they have hit.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::DVec3;

use super::source::Source;
use crate::damage::Hit;
use crate::definition::{Attack, Hazard};
use crate::math::Shape;
use crate::math::time::reached;
use crate::world::ReceiverId;

/// Seconds for which an impact shows.
pub const IMPACT_TIME: f64 = 0.3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct HazardOutput {
    pub undelivered: VecDeque<Hit>,
    pub impacts: Vec<Impact>,
    /// The receivers that each volley has hit or flown past.
    pub passed: Vec<Spared<u64>>,
    /// Those that wait out the `rehit_interval` of each source's hazard.
    pub resting: Vec<Spared<Source>>,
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

/// What does not hit a receiver, and for how many more seconds.
pub type Spared<T> = ((T, ReceiverId), f64);

/// An occurrence of an Emit whose hazards have yet to be placed.
#[derive(Clone, Debug, PartialEq)]
pub struct Release {
    pub source: Source,
    pub swing_id: Option<u64>,
    /// The number of the occurrence, and the seconds since it was due.
    pub number: u32,
    pub late: f64,
    /// The unit vector that `aim` Facing stands for.
    pub aim: DVec3,
}

/// The hazard that a release comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parent {
    pub position: DVec3,
    pub is_mirrored: bool,
    pub seed: u64,
}

impl HazardOutput {
    pub(super) fn next_id(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    pub fn show_impact(&mut self, attack: &Arc<Attack>, shape: Shape) {
        let id = self.next_id();
        self.impacts.push(Impact { id, attack: attack.clone(), shape, age: 0.0 });
    }

    pub(super) fn advance(&mut self, delta: f64) {
        self.impacts.retain_mut(|impact| {
            impact.age += delta;
            !reached(impact.age, IMPACT_TIME)
        });
        let lasts = |left: &mut f64| {
            *left -= delta;
            !reached(0.0, *left)
        };
        self.passed.retain_mut(|(_, left)| lasts(left));
        self.resting.retain_mut(|(_, left)| lasts(left));
    }

    /// Whether a `hazard` of `volley` passes over `receiver`. All the hazards of one resource share an interval.
    pub(super) fn spares(&self, receiver: ReceiverId, hazard: &Hazard, volley: u64) -> bool {
        let is_same = |source: &Source| {
            source.hazard().is_some_and(|it| std::ptr::eq(it, hazard) || it.spec == hazard.spec)
        };
        self.passed.iter().any(|(it, _)| *it == (volley, receiver))
            || (hazard.spec.rehit_interval > 0.0
                && self.resting.iter().any(|((source, it), _)| *it == receiver && is_same(source)))
    }
}
