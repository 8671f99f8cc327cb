//! The audit: each rule is a question that is put to the real core.
//!
//! A rule only says whether it is broken. Its remedy is then found by changing a number and asking
//! again, so the value that a finding gives has been seen to clear it.

mod bench;
mod change;
mod escape;
mod frames;
mod picking;
mod reach;
mod rehearsal;
mod remedy;
mod rhythm;
mod trial;

use bosskit_core::definition::Phase;
pub use change::{Change, Property, Target};
pub use escape::Escape;
pub use frames::PhaseFrames;
use rayon::prelude::*;
pub use rehearsal::{Rehearsal, Still};
use serde::Serialize;
use smol_str::SmolStr;

use self::bench::Bench;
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
    /// Which.
    pub rule: Rule,
    /// The attack's id, or the phase's name.
    pub subject: String,
    /// What is wrong, and what to change.
    pub message: String,
    /// What clears it. It is empty if no one number does.
    pub changes: Vec<Change>,
}

/// One question: a rule, and the attack or the phase that it is asked of.
#[derive(Clone, Debug)]
enum Concern {
    /// `Unreactable` or `Undodgeable`, which are two answers to one search.
    Escape(SmolStr),
    Whiffs(SmolStr),
    StunLock(SmolStr),
    NeverPicked(SmolStr),
    SafeSpot(usize),
    NoPunishWindow(usize),
    Unreachable(usize),
}

impl Concern {
    fn all(bench: &Bench) -> Vec<Self> {
        let of_attacks = bench.attack_ids().into_iter().flat_map(|id| {
            [Self::Escape, Self::Whiffs, Self::StunLock, Self::NeverPicked].map(|it| it(id.clone()))
        });
        let of_phases = bench.def.phases().iter().flat_map(|phase| {
            [Self::SafeSpot, Self::NoPunishWindow, Self::Unreachable].map(|it| it(phase.slot))
        });
        of_attacks.chain(of_phases).collect()
    }

    /// The rule that is broken and how, if one is.
    fn complaint(&self, bench: &Bench) -> Option<(Rule, String)> {
        let (rule, how) = match self {
            Self::Escape(id) => return escape::complaint(bench, id),
            Self::Whiffs(id) => (Rule::Whiffs, reach::whiffs(bench, id)),
            Self::StunLock(id) => (Rule::StunLock, rhythm::stun_lock(bench, id)),
            Self::NeverPicked(id) => (Rule::NeverPicked, picking::never_picked(bench, id)),
            Self::SafeSpot(slot) => (Rule::SafeSpot, reach::safe_spot(bench, *slot)),
            Self::NoPunishWindow(slot) => {
                (Rule::NoPunishWindow, rhythm::no_punish_window(bench, *slot))
            }
            Self::Unreachable(slot) => (Rule::UnreachablePhase, picking::unreachable(bench, *slot)),
        };
        Some((rule, how?))
    }

    /// An overlay shares the faults of the phase beneath it, and one finding will do for both.
    fn is_inherited(&self, bench: &Bench) -> bool {
        let beneath = |slot: usize| Some(bench.def.phase(slot).moveset).filter(|it| *it != slot);
        let beneath = match *self {
            Self::SafeSpot(slot) => beneath(slot).map(Self::SafeSpot),
            Self::NoPunishWindow(slot) => beneath(slot).map(Self::NoPunishWindow),
            _ => None,
        };
        beneath.is_some_and(|concern| concern.complaint(bench).is_some())
    }

    fn subject(&self, bench: &Bench) -> String {
        match self {
            Self::Escape(id) | Self::Whiffs(id) | Self::StunLock(id) | Self::NeverPicked(id) => {
                id.to_string()
            }
            Self::SafeSpot(slot) | Self::NoPunishWindow(slot) | Self::Unreachable(slot) => {
                phase_name(bench.def.phase(*slot))
            }
        }
    }

    fn finding(&self, bench: &Bench, ignored: &[String]) -> Option<Finding> {
        let (rule, how) = self.complaint(bench).filter(|_| !self.is_inherited(bench))?;
        let subject = self.subject(bench);
        if ignored.iter().any(|it| *it == rule.to_string() || *it == format!("{rule}:{subject}")) {
            return None;
        }
        let changes = remedy::find(self, bench);
        let message = format!("{how} {}", change::advice(&changes, bench));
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
    let bench = &Bench::new(model.clone(), profile, unit);
    let concerns = Concern::all(bench);
    progress.expect(concerns.len() + bench.def.phases().len());
    let finding = |concern: &Concern| progress.step(|| concern.finding(bench, &options.ignore))?;
    let frames = |phase: &Phase| progress.step(|| PhaseFrames::of(bench, phase));
    (
        concerns.par_iter().filter_map(finding).collect(),
        bench.def.phases().par_iter().filter_map(frames).collect(),
    )
}

/// Its own name, or else its slot.
pub fn phase_name(phase: &Phase) -> String {
    if phase.name.is_empty() { format!("phases[{}]", phase.slot) } else { phase.name.to_string() }
}

/// `count` values from `from` to `to`, both included.
fn spread(from: f64, to: f64, count: u32) -> impl Iterator<Item = f64> + Clone {
    (0..count).map(move |step| from + (to - from) * f64::from(step) / f64::from(count - 1))
}
