//! The audit, which checks each fairness rule by running the real core.
//!
//! A check says only whether its rule is broken. The fix is found by changing a number and checking
//! again, so every value that a finding suggests has been tested.

mod change;
mod escape;
mod fix;
mod frames;
mod openings;
mod picking;
mod preview;
mod reach;
mod test_arena;
mod trial;

use bosskit_core::definition::Phase;
pub use change::{Change, Property, Target};
pub use escape::Escape;
pub use frames::PhaseFrames;
use indexmap::IndexSet;
pub use preview::{AttackPreview, PreviewFrame};
use rayon::prelude::*;
use serde::Serialize;
use smol_str::SmolStr;

use self::test_arena::TestArena;
use crate::{BossModel, Options, Profile, Progress};

/// A way in which a fight can be unfair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Rule {
    /// Every escape from an attack has to start before the player can react.
    Unreactable,
    /// An attack has no escape at all.
    Undodgeable,
    /// An attack is picked where it cannot hit a player who stands still.
    Whiffs,
    /// There is a distance from which the player hits and is never hit.
    SafeSpot,
    /// No recovery or punish window lasts long enough to reach the boss, strike and get clear.
    NoPunishWindow,
    /// A freeze or a grab lands again before the player has got away from the last.
    StunLock,
    /// An attack is never chosen.
    NeverPicked,
    /// A phase is never entered.
    UnreachablePhase,
}

/// A broken rule.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    /// The rule that is broken.
    pub rule: Rule,
    /// The attack's id, or the phase's name.
    pub subject: String,
    /// What is wrong, and what to change.
    pub message: String,
    /// The changes that fix the problem. This is empty if no single number does.
    pub changes: Vec<Change>,
}

/// A rule, and the attack or phase to test it on.
#[derive(Clone, Debug)]
enum Check {
    /// One search decides both `Unreactable` and `Undodgeable`.
    Escape(SmolStr),
    Whiffs(SmolStr),
    StunLock(SmolStr),
    NeverPicked(SmolStr),
    SafeSpot(usize),
    NoPunishWindow(usize),
    Unreachable(usize),
}

impl Check {
    fn all(arena: &TestArena) -> Vec<Self> {
        let ids: IndexSet<_> = arena.def.attacks().map(|(_, attack)| &attack.id).collect();
        let of_attacks = ids.into_iter().flat_map(|id| {
            [Self::Escape, Self::Whiffs, Self::StunLock, Self::NeverPicked].map(|it| it(id.clone()))
        });
        let of_phases = arena.def.phases().iter().flat_map(|phase| {
            [Self::SafeSpot, Self::NoPunishWindow, Self::Unreachable].map(|it| it(phase.slot))
        });
        of_attacks.chain(of_phases).collect()
    }

    /// The rule that is broken, if any, and a sentence that says how.
    fn violation(&self, arena: &TestArena) -> Option<(Rule, String)> {
        let (rule, how) = match self {
            Self::Escape(id) => return escape::violation(arena, id),
            Self::Whiffs(id) => (Rule::Whiffs, reach::whiffs(arena, id)),
            Self::StunLock(id) => (Rule::StunLock, openings::stun_lock(arena, id)),
            Self::NeverPicked(id) => (Rule::NeverPicked, picking::never_picked(arena, id)),
            Self::SafeSpot(slot) => (Rule::SafeSpot, reach::safe_spot(arena, *slot)),
            Self::NoPunishWindow(slot) => {
                (Rule::NoPunishWindow, openings::no_punish_window(arena, *slot))
            }
            Self::Unreachable(slot) => (Rule::UnreachablePhase, picking::unreachable(arena, *slot)),
        };
        Some((rule, how?))
    }

    /// Whether this is an overlay that repeats a finding of its base phase.
    fn is_inherited(&self, arena: &TestArena) -> bool {
        let base = |slot: usize| Some(arena.def.phase(slot).moveset).filter(|it| *it != slot);
        let base = match *self {
            Self::SafeSpot(slot) => base(slot).map(Self::SafeSpot),
            Self::NoPunishWindow(slot) => base(slot).map(Self::NoPunishWindow),
            _ => None,
        };
        base.is_some_and(|check| check.violation(arena).is_some())
    }

    fn subject(&self, arena: &TestArena) -> String {
        match self {
            Self::Escape(id) | Self::Whiffs(id) | Self::StunLock(id) | Self::NeverPicked(id) => {
                id.to_string()
            }
            Self::SafeSpot(slot) | Self::NoPunishWindow(slot) | Self::Unreachable(slot) => {
                phase_name(arena.def.phase(*slot))
            }
        }
    }

    fn finding(&self, arena: &TestArena, ignored: &[String]) -> Option<Finding> {
        let (rule, how) = self.violation(arena).filter(|_| !self.is_inherited(arena))?;
        let subject = self.subject(arena);
        if ignored.iter().any(|it| *it == rule.to_string() || *it == format!("{rule}:{subject}")) {
            return None;
        }
        let changes = fix::find(self, arena);
        let message = format!("{how} {}", change::advice(&changes, arena));
        Some(Finding { rule, subject, message, changes })
    }
}

/// The findings, and the frame data of each phase.
pub fn run(
    model: &BossModel,
    profile: Profile,
    options: &Options,
    progress: &Progress,
) -> (Vec<Finding>, Vec<PhaseFrames>) {
    let unit = Some(options.pixels_per_unit).filter(|pixels| *pixels > 0.0);
    let arena = &TestArena::new(model.clone(), profile, unit);
    let checks = Check::all(arena);
    progress.expect(checks.len() + arena.def.phases().len());
    let finding = |check: &Check| progress.step(|| check.finding(arena, &options.ignore))?;
    let frames = |phase: &Phase| progress.step(|| PhaseFrames::of(arena, phase));
    (
        checks.par_iter().filter_map(finding).collect(),
        arena.def.phases().par_iter().filter_map(frames).collect(),
    )
}

/// The phase's name, or `phases[slot]` if it has none.
pub fn phase_name(phase: &Phase) -> String {
    if phase.spec.display_name.is_empty() {
        format!("phases[{}]", phase.slot)
    } else {
        phase.spec.display_name.to_string()
    }
}

/// `count` evenly spaced values from `from` to `to`, inclusive.
fn linspace(from: f64, to: f64, count: u32) -> impl Iterator<Item = f64> + Clone {
    (0..count).map(move |step| from + (to - from) * f64::from(step) / f64::from(count - 1))
}
