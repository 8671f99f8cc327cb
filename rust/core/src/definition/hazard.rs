//! A compiled hazard, and the Emit that releases it.

use std::sync::Arc;

use glam::DVec3;

use super::condition::{Condition, Fact, FactSet};
use super::schedule::Schedule;
use super::strike::OnHit;
use super::trajectory::Trajectory;
use crate::math::time::reached;
use crate::spec::{AimSpec, CueSpec, EmitSpec, Flight, HazardSpec, SummonSpec, WaitSpec};

/// The most that `speed_jitter` may be.
pub(crate) const MOST_SPEED_JITTER: f64 = 1.0;
/// The most seconds of a hazard that its warning shows.
pub(crate) const LONGEST_WARNING: f64 = 60.0;

/// An effect that releases hazards.
#[derive(Clone, Debug, PartialEq)]
pub struct Emit {
    /// What the designer authored, without the hazard.
    pub spec: EmitSpec,
    /// What it releases.
    pub hazard: Arc<Hazard>,
    /// Where its muzzle rests, in the fighter's own space.
    pub muzzle: Option<DVec3>,
}

/// Something harmful that outlives its attack.
#[derive(Clone, Debug, PartialEq)]
pub struct Hazard {
    /// What the designer authored, without the effects, and with what it does not use set to 0.
    pub spec: HazardSpec,
    /// How it gets about.
    pub flight: Flight,
    /// The shape of its flight. One that arcs goes from 0 to 1, along the line to where it lands.
    pub trajectory: Trajectory,
    /// The seconds that it lasts after its warning.
    pub life: f64,
    /// What it does to whoever it hits.
    pub on_hit: OnHit,
    /// It ends when this holds.
    pub end_if: Condition,
    /// Its own timeline, which starts with its warning.
    pub effects: Vec<HazardEffect>,
    /// An unseen hazard that takes its place when it ends, and whose timeline is its `end_effects`.
    pub remains: Option<Arc<Hazard>>,
    /// The hazard that takes its place when it is reflected.
    pub reflection: Option<Arc<Hazard>>,
    /// What it is there for.
    pub role: Role,
    /// The facts that its conditions read, and those of all the hazards that it leads to.
    pub reads: FactSet,
}

/// What a hazard is there for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The designer authored it.
    Authored,
    /// It is the [`remains`](Hazard::remains) of another.
    Remains,
    /// It is the [`reflection`](Hazard::reflection) of another, and hits the fighter's own team.
    Reflection,
}

/// An effect on a hazard's own timeline.
#[derive(Clone, Debug, PartialEq)]
pub struct HazardEffect {
    /// When it happens.
    pub schedule: Schedule,
    /// It is in force while this holds.
    pub only_if: Condition,
    /// It ends for good when this holds.
    pub until: Condition,
    /// What it does.
    pub action: HazardAction,
}

/// The effects that a hazard can run.
#[allow(missing_docs)] // They are documented as the Godot classes of the same names.
#[derive(Clone, Debug, PartialEq)]
pub enum HazardAction {
    Aim(AimSpec),
    Wait(WaitSpec),
    Emit(Box<Emit>),
    Summon(Arc<SummonSpec>),
    Cue(Arc<CueSpec>),
}

impl HazardEffect {
    /// The effect as an Emit.
    pub fn emit(&self) -> Option<&Emit> {
        if let HazardAction::Emit(emit) = &self.action { Some(emit) } else { None }
    }
}

impl Hazard {
    /// Its radius at `age`.
    #[inline]
    pub fn radius_at(&self, age: f64) -> f64 {
        let radius = self.spec.radius + self.spec.growth * age;
        if radius > 0.0 { radius } else { 0.0 }
    }

    /// Its largest radius between two ages.
    pub(crate) fn largest_radius(&self, from: f64, to: f64) -> f64 {
        self.radius_at(from).max(self.radius_at(to))
    }

    /// Whether it goes off in an instant: as it lands, or as its warning ends.
    pub fn is_a_blast(&self) -> bool {
        self.flight == Flight::Arcs || (self.flight == Flight::Stays && self.life == 0.0)
    }

    /// For a ring that stays: the width of the band that it passes over in its life.
    pub fn swept_thickness(&self) -> Option<f64> {
        let grown = (self.radius_at(self.life) - self.radius_at(0.0)).abs();
        (self.flight == Flight::Stays && self.spec.thickness > 0.0)
            .then_some(self.spec.thickness + grown)
    }

    /// Whether it goes on after a hit.
    pub fn pierces(&self) -> bool {
        self.spec.pierce || self.spec.always_pierces()
    }

    /// Whether it lies on the floor until someone sets it off.
    pub fn is_trap(&self) -> bool {
        self.flight == Flight::Stays && self.spec.on_floor && !self.pierces()
    }

    /// Whether the player's weapons can hit it.
    pub fn is_hittable(&self) -> bool {
        self.spec.health > 0.0 || self.spec.reflectable
    }

    /// Whether how its hit is answered matters to how it ends.
    pub(crate) fn needs_outcome(&self) -> bool {
        self.spec.reflectable
            || self.remains.as_ref().is_some_and(|it| it.reads.has(Fact::LandedHit))
    }

    /// The seconds of flight that a warning can show: until it ends, or an Aim may change its course.
    pub(crate) fn foreseen_time(&self) -> f64 {
        let armed = self.spec.warn_time;
        let first_in_flight = |HazardEffect { schedule, .. }: &HazardEffect| {
            let last = schedule.started_by(armed, 0.0).saturating_sub(1);
            let mut spans =
                (last..=last.saturating_add(1)).filter_map(|it| schedule.occurrence(it, 0.0));
            Some(spans.find(|it| reached(it.min, armed) || !reached(armed, it.max))?.min - armed)
        };
        let aims = self.effects.iter().filter(|it| matches!(it.action, HazardAction::Aim(_)));
        aims.filter_map(first_in_flight).fold(self.life.min(LONGEST_WARNING), f64::min).max(0.0)
    }

    /// The pixels that it flies, if it is a plain shot that keeps to a straight line and leads to no other.
    pub fn range(&self) -> Option<f64> {
        let HazardSpec { length, growth, .. } = self.spec;
        let is_plain =
            self.flight == Flight::Flies && self.effects.is_empty() && self.remains.is_none();
        let speed = self.trajectory.even_speed().filter(|_| is_plain && growth == 0.0)?;
        Some(speed * self.life + length)
    }
}
