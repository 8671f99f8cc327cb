//! A compiled effect. Distances are pixels, and times are seconds.

use std::sync::Arc;

use smol_str::SmolStr;

use super::condition::Condition;
use super::movement::{Move, MoveKind};
use super::schedule::Schedule;
use super::strike::{OnHit, Strike, StrikeKind};
use super::timeline::Clip;
use crate::spec::{AimSpec, CueSpec, EmitSpec, GuardSpec, HazardSpec, SummonSpec, WaitSpec};

/// One thing that happens for a stretch of a timeline.
#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    /// Its place in the designer's list. An effect that comes from the attack's kind has none.
    pub slot: Option<usize>,
    /// When it happens.
    pub schedule: Schedule,
    /// It is in force on the ticks when this holds.
    pub only_if: Condition,
    /// It ends for good when this holds.
    pub until: Condition,
    /// What it does.
    pub action: Action,
}

/// What an effect does. Each spec has been checked.
#[allow(missing_docs)] // They are documented as the Godot classes of the same names.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Strike(Strike),
    Move(Move),
    Aim(AimSpec),
    Wait(WaitSpec),
    Emit(EmitSpec, Hazard),
    Guard(GuardSpec),
    Summon(SummonSpec, Option<Clip>),
    Adjust(Meter, f64),
    Cue(Arc<CueSpec>),
}

/// A number that an Adjust changes.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Meter {
    Health,
    SpeedMultiplier,
    DamageMultiplier,
    CooldownMultiplier,
}

/// Something harmful that outlives its attack.
#[derive(Clone, Debug, PartialEq)]
pub struct Hazard {
    /// How it gets to its victim.
    pub kind: HazardKind,
    /// The radius that it hits.
    pub radius: f64,
    /// How long it flies or stays armed.
    pub life: f64,
    /// What it does to whoever it hits.
    pub on_hit: OnHit,
}

/// How a hazard gets to its victim.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HazardKind {
    Shot { speed: f64 },
    Lob { height: f64 },
    Trap { warn_time: f64, hurts_owner: bool },
}

impl Effect {
    /// The effect as a strike.
    pub fn strike(&self) -> Option<&Strike> {
        if let Action::Strike(strike) = &self.action { Some(strike) } else { None }
    }

    /// The effect as a move.
    pub fn movement(&self) -> Option<&Move> {
        if let Action::Move(movement) = &self.action { Some(movement) } else { None }
    }

    /// The hazard that it emits.
    pub fn hazard(&self) -> Option<&Hazard> {
        if let Action::Emit(_, hazard) = &self.action { Some(hazard) } else { None }
    }

    /// What it does to whoever it hits, if it is a strike or emits a hazard.
    pub fn on_hit(&self) -> Option<&OnHit> {
        self.strike().map(|it| &it.on_hit).or_else(|| Some(&self.hazard()?.on_hit))
    }

    /// Whether it restores health.
    pub fn heals(&self) -> bool {
        matches!(self.action, Action::Adjust(Meter::Health, amount) if amount > 0.0)
    }

    /// Whether it acts once in each occurrence, however long that lasts.
    pub fn is_instant(&self) -> bool {
        matches!(
            self.action,
            Action::Emit(..)
                | Action::Summon(..)
                | Action::Cue(_)
                | Action::Adjust(Meter::Health, _)
        )
    }

    /// Whether it has a way to go, and so also runs on the tick that reaches its end.
    pub fn runs_to_its_end(&self) -> bool {
        match &self.action {
            Action::Move(it) => !it.is_by_speed(),
            Action::Strike(it) => {
                matches!(it.kind, StrikeKind::Beam { .. })
                    || it.carrier.is_some_and(|it| it.is_flight())
            }
            _ => false,
        }
    }

    /// Whether it runs with no question to the world before the fighter has moved.
    pub(crate) fn is_self_contained(&self) -> bool {
        match &self.action {
            Action::Strike(it) => it.is_melee() && it.hold_time == 0.0,
            Action::Aim(_) | Action::Wait(_) | Action::Guard(_) | Action::Cue(_) => true,
            Action::Adjust(meter, _) => *meter != Meter::Health,
            Action::Move(_) | Action::Emit(..) | Action::Summon(..) => false,
        }
    }

    /// A word for the sort of state that it keeps. Snapshots store these words, to tell whether a
    /// timeline still fits.
    pub(crate) fn sort(&self) -> &'static str {
        match &self.action {
            Action::Strike(it) => match it.kind {
                StrikeKind::Volume(_) | StrikeKind::Nothing if it.hold_time > 0.0 => "grab",
                StrikeKind::Volume(_) | StrikeKind::Nothing => "melee",
                StrikeKind::Circle { .. } => "circle",
                StrikeKind::Beam { .. } => "beam",
            },
            Action::Move(it) => match it.kind {
                MoveKind::Steered => "run",
                MoveKind::Placed => "go",
                MoveKind::Flight => "fly",
                MoveKind::RootMotion(_) => "root",
            },
            Action::Emit(_, hazard) => hazard.kind.sort(),
            Action::Aim(_) => "aim",
            Action::Wait(_) => "wait",
            Action::Guard(_) => "guard",
            Action::Summon(..) => "decoy",
            Action::Adjust(..) => "adjust",
            Action::Cue(_) => "cue",
        }
    }
}

impl HazardKind {
    /// The kind that the numbers of `spec` make.
    pub fn of(spec: &HazardSpec) -> Self {
        let HazardSpec { speed, arc_height, warn_time, hurts_owner, .. } = *spec;
        match (arc_height > 0.0, speed > 0.0) {
            (true, _) => Self::Lob { height: arc_height },
            (false, true) => Self::Shot { speed },
            (false, false) => Self::Trap { warn_time, hurts_owner },
        }
    }
    fn sort(self) -> &'static str {
        match self {
            Self::Shot { .. } => "shot",
            Self::Lob { .. } => "lob",
            Self::Trap { .. } => "trap",
        }
    }
}

/// The [sorts](Effect::sort) of `effects`, as one text.
pub(crate) fn signature(effects: &[Effect]) -> SmolStr {
    Vec::from_iter(effects.iter().map(Effect::sort)).join(" ").into()
}
