//! A compiled gait.

use super::timeline::Clip;
use crate::spec::{GaitKind, GaitSpec};

/// A gait that is ready to run.
#[derive(Clone, Debug, PartialEq)]
pub struct Gait {
    /// What the designer authored, with each bad number replaced, and each 0 that leaves a number to
    /// the kind filled in.
    pub spec: GaitSpec,
    /// The clip that replaces the walk.
    pub clip: Option<Clip>,
}

impl Gait {
    /// The distance that the fighter keeps from its target, or 0 if it has none of its own.
    pub fn kept_distance(&self) -> f64 {
        use GaitKind::{Chase, Circle, Flee, Fly};
        if matches!(self.spec.kind, Chase | Circle | Flee | Fly) { self.spec.distance } else { 0.0 }
    }
    /// Whether the fighter moves only in hops.
    pub fn hops(&self) -> bool {
        matches!(self.spec.kind, GaitKind::Hop | GaitKind::Bounce) && self.spec.height > 0.0
    }
}
