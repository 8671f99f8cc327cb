//! Finds the smallest changes that give a bot a win rate, a length of fight, or both.

mod goal;
mod knob;
mod search;

use indexmap::IndexSet;
use serde::Serialize;

use self::goal::Goal;
use self::knob::Knob;
use self::search::Search;
use crate::audit::advice;
use crate::playtest::{Estimate, Playtest};
use crate::progress::on_threads;
use crate::{Change, FightModel, LabError, Options, Progress};

/// The result of a tuning, in the shape of a finding.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Tuning {
    /// It is always `tuning`.
    pub rule: &'static str,
    /// The boss's name.
    pub subject: String,
    /// How the bot fares now, and what to change.
    pub message: String,
    /// The changes. There are none if the fight is on target already, or cannot get there.
    pub changes: Vec<Change>,
    /// Whether the fight is on target with them.
    pub is_reached: bool,
    /// The bot's win rate with them, or else as near to the target as it got.
    pub win_rate: Estimate,
    /// The same for the length of its average fight.
    pub seconds: Estimate,
}

/// Tunes `model` for the `skill`, `win_rate` and `seconds` of `options`.
pub fn tune(
    model: &FightModel,
    options: &Options,
    progress: &Progress,
) -> Result<Tuning, LabError> {
    if options.win_rate.is_none() && options.seconds.is_none() {
        return Err(LabError::NoTarget);
    }
    let outcome = on_threads(options.threads, || Search::new(model, options, progress).run())?
        .ok_or(LabError::Cancelled)?;
    progress.finish();
    let (skill, now) = (options.skill, figures(&outcome.before));
    let message = match (outcome.is_reached, outcome.changes.is_empty()) {
        (true, true) => format!("The {skill} bot wins {now}, which is on target."),
        (true, false) => format!(
            "The {skill} bot wins {now}. {} It then wins {}.",
            advice(&outcome.changes, &model.boss.compile(), options.table_unit()),
            figures(&outcome.after)
        ),
        (false, _) => format!(
            "The target cannot be reached without a new finding or a far larger change. The {skill} bot wins {now}, and the nearest is {}.{}",
            figures(&outcome.after),
            hint(options, &outcome.after)
        ),
    };
    Ok(Tuning {
        rule: "tuning",
        subject: model.boss.spec.label.to_string(),
        message: message + &caveat(model),
        changes: if outcome.is_reached { outcome.changes } else { Vec::new() },
        is_reached: outcome.is_reached,
        win_rate: outcome.after.win_rate,
        seconds: outcome.after.seconds,
    })
}

fn figures(test: &Playtest) -> String {
    format!(
        "{:.0}% of its fights, in {:.0} s on average",
        test.win_rate.value * 100.0,
        test.seconds.value
    )
}

/// A sentence that names the attacks that the lab cannot run in full, if there are any.
fn caveat(model: &FightModel) -> String {
    let def = model.boss.compile();
    let unchecked = def.attacks().filter(|(_, it)| model.why_unchecked(it).is_some());
    let names = IndexSet::<_>::from_iter(unchecked.map(|(_, it)| it.id.as_str()));
    match Vec::from_iter(names).join(", ").as_str() {
        "" => String::new(),
        names => format!(" The lab cannot run all of {names}, so the real fight may differ."),
    }
}

/// What has most likely stood in the way.
fn hint(options: &Options, nearest: &Playtest) -> String {
    match options.profile {
        it if it.health == 0.0 || it.attack_damage == 0.0 => {
            " Set the player's `health` and `attack_damage`. Their defaults scale with the boss, which undoes any change to its damage and health.".into()
        }
        _ if nearest.unfinished > 0 => {
            " Some of its fights never end. If the boss takes only certain hits, set `attack_tags`.".into()
        }
        _ if Goal::Length.miss(nearest, options).abs() > 1.0 => {
            format!(" No `max_health` within a factor of {} gives that length.", Knob::Health.limit())
        }
        _ => String::new(),
    }
}
