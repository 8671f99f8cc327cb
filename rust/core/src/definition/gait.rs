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
    /// Whether the fighter moves only in hops.
    pub fn hops(&self) -> bool {
        matches!(self.spec.kind, GaitKind::Hop | GaitKind::Bounce) && self.spec.height > 0.0
    }
}
