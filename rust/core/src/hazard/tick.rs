//! What the hazards are given for one tick, and what they hand back to the fight.

use std::sync::Arc;

use glam::DVec3;

use super::instance::Instance;
use super::output::{Parent, Release};
use super::source::Source;
use crate::definition::FactTable;
use crate::math::{Plane, Upright};
use crate::spec::{CueSpec, Traits};
use crate::world::World;

pub struct HazardTick<'a> {
    pub delta: f64,
    pub world: &'a mut dyn World,
    pub traits: &'a Traits,
    pub plane: Plane,
    /// The pixels in one of the fighter's body sizes.
    pub size: f64,
    /// The way to push a victim that is right in the middle of a blast.
    pub ahead: DVec3,
    /// The fighter's body, unless it is off the floor or cannot be hurt.
    pub owner: Option<Upright>,
    pub target: Option<HazardTarget>,
    /// The fighter's facts. A hazard puts its own in place of some.
    pub facts: &'a FactTable,
}

/// The fighter's target, as a hazard homes on it.
#[derive(Clone, Copy)]
pub struct HazardTarget {
    pub position: DVec3,
    pub middle: DVec3,
    pub velocity: DVec3,
}

/// What the fight has to do after the hazards have run.
#[derive(Default)]
pub struct Requests {
    pub releases: Vec<(Release, Parent)>,
    /// Each with its place.
    pub cues: Vec<(Arc<CueSpec>, DVec3)>,
    /// The Summons that are due, each with the place of its hazard.
    pub summons: Vec<(Source, DVec3)>,
    /// The hazards that have hit their own fighter.
    pub own_hits: Vec<Source>,
    /// How many more hazards may be released, and whether more were asked for.
    pub room: usize,
    pub is_full: bool,
    /// The hazards that take the place of others.
    pub(super) successors: Vec<(Source, Instance)>,
}
