//! A compiled effect. Distances are pixels, and times are seconds.

use std::sync::Arc;

use smol_str::SmolStr;

use super::condition::{Condition, Fact, Facts};
use super::hazard::{Emit, Hazard};
use super::movement::{Move, MoveKind};
use super::schedule::Schedule;
use super::strike::{OnHit, Strike, StrikeKind};
use super::timeline::Clip;
use crate::spec::{AimSpec, CueSpec, Flight, GuardSpec, SummonSpec, WaitSpec};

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
#[repr(u8)] // A plain tag is quicker to read than one in a field.
pub enum Action {
    Strike(Strike),
    Move(Move),
    Aim(AimSpec),
    Wait(WaitSpec),
    Emit(Box<Emit>),
    Guard(GuardSpec),
    Summon(Arc<SummonSpec>),
    /// A Summon of decoys, with the clip that they loop.
    Decoys(SummonSpec, Option<Clip>),
    Adjust(Stat, f64),
    Cue(Arc<CueSpec>),
}

/// A number that an Adjust changes.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Stat {
    Health,
    SpeedMultiplier,
    DamageMultiplier,
    CooldownMultiplier,
    /// The fighter's meter at this index.
    #[strum(disabled)]
    Meter(usize),
}

/// The order in which a tick runs effects. Those of one stage run in the order of their list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    Teleport,
    Aim,
    Move,
    Other,
    /// The playhead runs these.
    Wait,
}

impl Action {
    pub(crate) fn stage(&self) -> Stage {
        match self {
            Self::Move(it) if it.spec.teleport => Stage::Teleport,
            Self::Aim(_) => Stage::Aim,
            Self::Move(_) => Stage::Move,
            Self::Wait(_) => Stage::Wait,
            _ => Stage::Other,
        }
    }
}

impl Stat {
    /// The names of those that every fighter has.
    pub const NAMES: [&str; 4] =
        ["health", "speed_multiplier", "damage_multiplier", "cooldown_multiplier"];

    /// Whether an Adjust changes it only for a while.
    pub fn is_a_multiplier(self) -> bool {
        !matches!(self, Self::Health | Self::Meter(_))
    }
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

    /// The effect as an Emit.
    pub fn emit(&self) -> Option<&Emit> {
        if let Action::Emit(emit) = &self.action { Some(emit) } else { None }
    }

    /// The effect as a Summon of a scene.
    pub fn summon(&self) -> Option<&Arc<SummonSpec>> {
        if let Action::Summon(summon) = &self.action { Some(summon) } else { None }
    }

    /// The hazard that it emits.
    pub fn hazard(&self) -> Option<&Hazard> {
        Some(&self.emit()?.hazard)
    }

    /// What it does to whoever it hits, if it is a strike or emits a hazard.
    pub fn on_hit(&self) -> Option<&OnHit> {
        self.strike().map(|it| &it.on_hit).or_else(|| Some(&self.hazard()?.on_hit))
    }

    /// Whether it restores health.
    pub fn heals(&self) -> bool {
        matches!(self.action, Action::Adjust(Stat::Health, amount) if amount > 0.0)
    }

    /// Whether it acts once in each occurrence, however long that lasts.
    pub fn is_instant(&self) -> bool {
        matches!(
            self.action,
            Action::Emit(..)
                | Action::Summon(..)
                | Action::Decoys(..)
                | Action::Cue(_)
                | Action::Adjust(Stat::Health | Stat::Meter(_), _)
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

    /// Whether it is to be telegraphed, given these `facts`. What is left to chance is, in case it happens.
    pub(crate) fn may_happen(&self, facts: &dyn Facts) -> bool {
        self.only_if.reads().has(Fact::Random) || self.only_if.allows(facts)
    }

    /// Whether it runs with no question to the world before the fighter has moved.
    pub(crate) fn is_self_contained(&self) -> bool {
        match &self.action {
            Action::Strike(it) => it.is_melee() && it.hold_time == 0.0,
            Action::Aim(_) | Action::Wait(_) | Action::Guard(_) | Action::Cue(_) => true,
            Action::Adjust(meter, _) => *meter != Stat::Health,
            Action::Move(_) | Action::Emit(..) | Action::Summon(_) | Action::Decoys(..) => false,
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
            Action::Emit(emit) => match emit.hazard.flight {
                Flight::Flies => "shot",
                Flight::Arcs => "lob",
                Flight::Stays => "trap",
            },
            Action::Aim(_) => "aim",
            Action::Wait(_) => "wait",
            Action::Guard(_) => "guard",
            Action::Summon(_) => "summon",
            Action::Decoys(..) => "decoy",
            Action::Adjust(..) => "adjust",
            Action::Cue(_) => "cue",
        }
    }
}

/// The [sorts](Effect::sort) of `effects`, as one text.
pub(crate) fn signature(effects: &[Effect]) -> SmolStr {
    Vec::from_iter(effects.iter().map(Effect::sort)).join(" ").into()
}
