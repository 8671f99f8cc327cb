//! Everything that changes during a fight, as one plain value.

use std::collections::BTreeMap;

use rand::SeedableRng;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use strum::{EnumIter, FromRepr, IntoStaticStr};

use super::approach::{Approach, Gait};
use super::awareness::{Awareness, Provocation};
use super::gems::Gems;
use super::movement::Movement;
use super::pause::Pause;
use super::phases::{PhaseProgress, Shift};
use super::relocation::Journey;
use super::rhythm::Rhythm;
use super::selection::Selection;
use super::stagger::Strain;
use super::swing::Swing;
use crate::definition::Definition;
use crate::hazard::Hazards;
use crate::world::ReceiverId;

/// What a fighter is doing, as users see it. Scripts may store the numbers, so they never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, FromRepr, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[repr(i32)]
pub enum State {
    /// Making its entrance.
    Intro = 0,
    /// Standing between attacks.
    Idle = 1,
    /// Walking to a distance from which it can hit.
    Chase = 2,
    /// Telegraphing an attack.
    Windup = 3,
    /// The hit window is open.
    Active = 4,
    /// Standing after an attack.
    Recover = 5,
    /// Walking away after an attack.
    Disengage = 6,
    /// Reeling from a hit that cancelled its attack.
    Stagger = 7,
    /// Tired or knocked down, and taking more damage.
    Punish = 8,
    /// On its way to another part of the arena.
    Relocate = 9,
    /// Changing phase: invulnerable and motionless.
    PhaseShift = 10,
    /// Out of health.
    Dead = 11,
}

impl State {
    /// Its lower-case name.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether a script may move a fighter that is in it.
    pub fn is_steerable(self) -> bool {
        use State::*;
        matches!(self, Idle | Chase | Windup | Active | Recover | Disengage)
    }

    /// The state called `name`.
    pub fn named(name: &str) -> Option<Self> {
        <Self as strum::IntoEnumIterator>::iter().find(|state| state.name() == name)
    }
}

/// The inner machine. Each variant holds its own timers, so none outlives its state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Activity {
    Roam {
        /// Seconds since the last attack or shift ended.
        rested: f64,
        gait: Gait,
    },
    Attack(Swing),
    Pause(Pause),
    Relocate(Box<Journey>),
    Shift(Shift),
    Dead,
}

impl Activity {
    pub fn at_rest(rested: f64) -> Self {
        Self::Roam { rested, gait: Gait::Still }
    }

    pub fn state(&self) -> State {
        match self {
            Self::Roam { gait: Gait::Still, .. } => State::Idle,
            Self::Roam { gait: Gait::Disengage { .. }, .. } => State::Disengage,
            Self::Roam { .. } => State::Chase,
            Self::Attack(swing) => swing.state(),
            Self::Pause(pause) => pause.state(),
            Self::Relocate(_) => State::Relocate,
            Self::Shift(_) => State::PhaseShift,
            Self::Dead => State::Dead,
        }
    }

    pub fn swing(&self) -> Option<&Swing> {
        match self {
            Self::Attack(swing) => Some(swing),
            Self::Shift(shift) => shift.swing.as_ref(),
            Self::Relocate(journey) => journey.swing.as_ref(),
            Self::Roam { .. } | Self::Pause(_) | Self::Dead => None,
        }
    }

    pub fn swing_mut(&mut self) -> Option<&mut Swing> {
        match self {
            Self::Attack(swing) => Some(swing),
            Self::Shift(shift) => shift.swing.as_mut(),
            Self::Relocate(journey) => journey.swing.as_mut(),
            Self::Roam { .. } | Self::Pause(_) | Self::Dead => None,
        }
    }

    pub fn into_swing(self) -> Option<Swing> {
        match self {
            Self::Attack(swing) => Some(swing),
            Self::Shift(shift) => shift.swing,
            Self::Relocate(journey) => journey.swing,
            Self::Roam { .. } | Self::Pause(_) | Self::Dead => None,
        }
    }
}

/// The whole changing state of a [`Fight`](super::Fight), random generator included.
///
/// Its fields, and theirs, are the format of snapshots. A new one needs a default for the snapshots
/// that lack it, and any other change a new version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct FightState {
    pub(super) started: bool,
    /// Seconds of fight so far.
    pub(super) clock: f64,
    /// Seconds that the latest tick lasted.
    pub(super) tick: f64,
    /// Seconds of hit-stop still to sit out.
    pub(super) stopped: f64,
    pub(super) health: f64,
    /// Seconds for which the last hit still makes it invulnerable.
    pub(super) mercy: f64,
    pub(super) strain: Option<Strain>,
    /// Windups that hits have cancelled since it last struck.
    #[serde(default)]
    pub(super) broken_windups: u32,
    pub(super) awareness: Awareness,
    #[serde(default)]
    pub(super) provocation: Option<Provocation>,
    pub(super) activity: Activity,
    pub(super) phases: PhaseProgress,
    pub(super) random: Pcg32,
    pub(super) selection: Selection,
    pub(super) rhythm: Rhythm,
    pub(super) gems: Gems,
    pub(super) hazards: Hazards,
    pub(super) movement: Movement,
    pub(super) approach: Approach,
    /// The fractions of damage owed to receivers that take only whole numbers.
    pub(super) remainders: BTreeMap<ReceiverId, f64>,
    /// Attacks and shifts begun.
    pub(super) takes: u64,
    /// Activities left before their time.
    pub(super) cuts: u64,
    /// Fresh starts made.
    pub(super) resets: u64,
}

impl FightState {
    pub(super) fn new(def: &Definition, seed: u64) -> Self {
        Self {
            started: false,
            clock: 0.0,
            tick: 0.0,
            stopped: 0.0,
            health: def.traits.max_health,
            mercy: 0.0,
            strain: None,
            broken_windups: 0,
            awareness: Awareness::Unaware,
            provocation: None,
            activity: Activity::at_rest(0.0),
            phases: PhaseProgress::starting_in(def.phase(0).slot),
            random: Pcg32::seed_from_u64(seed),
            selection: Selection::default(),
            rhythm: Rhythm::default(),
            gems: Gems::default(),
            hazards: Hazards::default(),
            movement: Movement::new(def.traits.drawn_facing_left),
            approach: Approach::default(),
            remainders: BTreeMap::new(),
            takes: 0,
            cuts: 0,
            resets: 0,
        }
    }

    /// Whether it holds what the rules take for granted. Only a forged snapshot does not.
    pub(super) fn is_sound(&self) -> bool {
        let plan = self.activity.swing().and_then(|swing| swing.plan.as_ref());
        self.gems.casting.is_none_or(|hand| hand < self.gems.held.len())
            && plan.is_none_or(|plan| !plan.way.is_empty())
    }
}
