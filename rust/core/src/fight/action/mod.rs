//! What a fighter is busy with: a swing, a pause, a relocation or a phase shift.

mod effects;
mod grab;
mod guard;
mod hits;
mod pause;
mod playhead;
mod relocation;
mod sweep;
mod swing;
mod track;
mod wait;

pub use effects::{EffectRunner, Placer, SoFar};
pub use pause::{Pause, PauseKind};
pub use playhead::Playhead;
pub use relocation::{Leg, Relocation, landed_attack};
pub use swing::{Grab, Progress, Swing, Waiting};
pub use track::{Run, Track};

use super::body::Course;
use super::state::State;
use crate::definition::Definition;
use crate::math::time::reached;

/// The state machine within a phase. Each variant holds its own timers, so none outlives its state.
#[derive(Clone, Debug, PartialEq)]
#[repr(u8)] // A plain tag is quicker to read than one in a field.
pub enum Activity {
    /// Standing or walking between attacks.
    Free {
        /// The seconds since the last attack or shift ended.
        rested: f64,
        course: Course,
    },
    Attack(Swing),
    Pause(Pause),
    Relocate(Box<Relocation>),
    Shift(Shift),
    Dead,
}

/// A phase shift under way.
#[derive(Clone, Debug, PartialEq)]
pub struct Shift {
    /// The slot of the new phase.
    pub to: usize,
    pub elapsed: f64,
    pub duration: f64,
    /// The shift attack, while it runs.
    pub swing: Option<Swing>,
}

impl Shift {
    /// The shift into the phase in slot `to`, which began `elapsed` seconds ago.
    pub fn new(def: &Definition, to: usize, elapsed: f64) -> Self {
        let spec = &def.phase(to).spec;
        let attack = spec.shift_attack.map(|it| def.attack(it));
        let swing = attack.map(|it| Swing::new(it.clone(), it.times, elapsed));
        let strike_end = swing.as_ref().map_or(0.0, |swing| swing.playhead.end_of(1));
        Self { to, elapsed, duration: spec.shift_time.max(strike_end), swing }
    }

    /// If the shift ends, returns the seconds that are left over. It waits for its attack to strike.
    pub fn advance(&mut self, delta: f64) -> Option<f64> {
        self.elapsed += delta;
        let is_striking = self.swing.as_ref().is_some_and(|swing| swing.state() != State::Recover);
        (reached(self.elapsed, self.duration) && !is_striking)
            .then(|| (self.elapsed - self.duration).max(0.0))
    }
}

impl Activity {
    pub fn at_rest(rested: f64) -> Self {
        Self::Free { rested, course: Course::Still }
    }

    pub fn state(&self) -> State {
        match self {
            Self::Free { course: Course::Still | Course::Steer { is_idle: true, .. }, .. } => {
                State::Idle
            }
            Self::Free { course: Course::Disengage { .. }, .. } => State::Disengage,
            Self::Free { .. } => State::Chase,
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
            Self::Relocate(relocation) => relocation.swing.as_ref(),
            Self::Free { .. } | Self::Pause(_) | Self::Dead => None,
        }
    }

    pub fn swing_mut(&mut self) -> Option<&mut Swing> {
        match self {
            Self::Attack(swing) => Some(swing),
            Self::Shift(shift) => shift.swing.as_mut(),
            Self::Relocate(relocation) => relocation.swing.as_mut(),
            Self::Free { .. } | Self::Pause(_) | Self::Dead => None,
        }
    }

    /// Takes out the attack inside a shift or a relocation, which carries on without it.
    pub fn take_inner_swing(&mut self) -> Option<Swing> {
        match self {
            Self::Shift(shift) => shift.swing.take(),
            Self::Relocate(relocation) => relocation.swing.take(),
            _ => None,
        }
    }

    pub fn into_swing(mut self) -> Option<Swing> {
        if let Self::Attack(swing) = self { Some(swing) } else { self.take_inner_swing() }
    }

    /// If the fighter is free, the seconds since its last attack.
    pub fn rested(&self) -> Option<f64> {
        if let Self::Free { rested, .. } = self { Some(*rested) } else { None }
    }

    /// If the fighter is free, how it walks.
    pub fn course(&self) -> Option<Course> {
        if let Self::Free { course, .. } = self { Some(*course) } else { None }
    }

    pub fn relocation(&self) -> Option<&Relocation> {
        if let Self::Relocate(relocation) = self { Some(relocation) } else { None }
    }
}
