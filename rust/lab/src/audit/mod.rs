//! The audit, which checks each fairness rule by running the real core.
//!
//! A check says only whether its rule is broken. The fix is found by changing a number and checking
//! again, so every value that a finding suggests has been tested.

mod case;
mod change;
mod check;
mod entry;
mod escape;
mod evidence;
mod fix;
mod frames;
mod moves;
mod openings;
mod picking;
mod preview;
mod reach;
mod reaction;
mod recording;
mod route;
mod spot;
mod test_arena;
mod trial;

use bosskit_core::definition::{Attack, Effect};
pub use change::{Change, Property, Target, advice};
pub use escape::Escape;
pub use frames::{PhaseFrames, Verdict};
pub use preview::{AttackPreview, PreviewFrame};
use rayon::prelude::*;
use serde::Serialize;

use self::check::Check;
use self::evidence::Evidence;
use self::test_arena::TestArena;
use crate::replay::Replay;
use crate::{FightModel, FighterModel, Options, Profile, Progress, Rule, phase_name};

/// A broken rule.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    /// The rule that is broken.
    pub rule: Rule,
    /// The attack's id, or the phase's name. That of a summon follows the summon's name and a slash.
    pub subject: String,
    /// What is wrong, and what to change.
    pub message: String,
    /// The changes that fix the problem. This is empty if no single number does.
    pub changes: Vec<Change>,
    /// The problem as it happens.
    pub replay: Option<Replay>,
}

/// A finding that the designer has chosen to keep.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Ignored {
    pub rule: Rule,
    pub subject: String,
    /// The designer's reason, which may be empty.
    pub reason: String,
}

/// How a rule is broken.
struct Violation {
    rule: Rule,
    /// A sentence that says so.
    how: String,
    evidence: Evidence,
}

/// What the audit has found.
#[derive(Default)]
pub struct Audit {
    pub findings: Vec<Finding>,
    pub ignored: Vec<Ignored>,
    pub phases: Vec<PhaseFrames>,
    /// Each fighter that the boss summons.
    pub summons: Vec<SummonFrames>,
    /// Everything that a finding could be about.
    pub subjects: Vec<String>,
}

/// The frame data of a fighter that the boss summons.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SummonFrames {
    pub name: String,
    pub phases: Vec<PhaseFrames>,
}

/// Audits the boss of `model`, and the attacks of each fighter that it summons, from where the boss stands.
pub fn run(model: &FightModel, profile: Profile, options: &Options, progress: &Progress) -> Audit {
    let arena = TestArena::new(model.clone(), profile, options.table_unit());
    let summons = model
        .summoned_fighters()
        .map(|(_, it)| (it, TestArena::new(with_boss(model, it), profile.scaled(it.scale), None)));
    let summons = Vec::from_iter(summons);
    let arenas = summons.iter().map(|(_, it)| it).chain([&arena]);
    progress.expect(arenas.map(|it| it.entries.len() + Check::all(it).len()).sum());
    let mut audit = examine(&arena, None, options, progress);
    for (fighter, arena) in &summons {
        let name = &fighter.spec.label;
        let Audit { findings, ignored, phases, subjects, .. } =
            examine(arena, Some(name), options, progress);
        audit.findings.extend(findings);
        audit.ignored.extend(ignored);
        audit.subjects.extend(subjects);
        audit.summons.push(SummonFrames { name: name.to_string(), phases });
    }
    audit
}

/// The rule and the subject of each finding, ignored or not, that the boss of `model` or an ally has.
pub fn broken_rules(
    model: &FightModel,
    player: Profile,
    progress: &Progress,
) -> Vec<(Rule, String)> {
    let of_member = |(index, member): (usize, &FighterModel)| {
        let own = if index == 0 { model.clone() } else { with_boss(model, member) };
        let arena =
            &TestArena::new(own, player.against(&member.compile()).scaled(member.scale), None);
        let broken = |check: &Check| {
            let arena = check.arena(arena);
            let rule = progress.is_running().then(|| check.broken_rule(arena))??;
            let prefix = if index == 0 { String::new() } else { format!("{}/", member.path) };
            Some((rule, prefix + &check.subject(arena)))
        };
        Check::all(arena).par_iter().filter_map(broken).collect::<Vec<_>>()
    };
    model.members().enumerate().flat_map(of_member).collect()
}

/// The fight of `model`, with `other` in the place of its boss, and in that one's pixels.
fn with_boss(model: &FightModel, other: &FighterModel) -> FightModel {
    let feet = |it: &FighterModel| it.scene.body.unwrap_or_default().heights.min / it.scale;
    let offset = glam::DVec3::Y * (feet(other) - feet(&model.boss));
    FightModel {
        boss: FighterModel { scale: 1.0, start: glam::DVec3::ZERO, ..other.clone() },
        encounter: None,
        level: model.level.transformed(offset, other.scale),
        bounds: model.bounds.map(|it| it.shifted(offset).scaled(other.scale)),
        ..model.clone()
    }
}

/// Audits one fighter. Of a `summon`, only what makes an attack unfair counts.
fn examine(
    arena: &TestArena,
    summon: Option<&str>,
    options: &Options,
    progress: &Progress,
) -> Audit {
    let search = |index| {
        let case = arena.case(index).narrowed();
        progress.step(|| {
            (case.escapes(), case.as_combo().map(|it| it.escapes()), case.hitting_range())
        });
    };
    (0..arena.entries.len()).into_par_iter().with_max_len(1).for_each(search);
    let subject =
        |check: &Check| summon.map_or(String::new(), |it| format!("{it}/")) + &check.subject(arena);
    let judge = |check: &Check| {
        let arena = check.arena(arena);
        let violation =
            (summon.is_none() || check.decides_a_verdict()).then(|| check.violation(arena))??;
        let (rule, subject) = (violation.rule, subject(check));
        Some(match options.reason_to_ignore(rule, &subject) {
            Some(reason) => Err(Ignored { rule, subject, reason: reason.to_owned() }),
            None => Ok(finding(arena, check, violation, subject, summon, progress)),
        })
    };
    let checks = Check::all(arena);
    let results: Vec<_> = checks
        .par_iter()
        .with_max_len(1)
        .filter_map(|it| Some((it, progress.step(|| judge(it))??)))
        .collect();
    if !progress.is_running() {
        return Audit::default();
    }
    let locks = |name: &str| {
        results.iter().any(|(check, _)| matches!(check, Check::StunLock(id) if id == name))
    };
    let phases =
        arena.def.phases().par_iter().map(|phase| PhaseFrames::of(arena, phase, locks)).collect();
    let mut audit =
        Audit { phases, subjects: checks.iter().map(subject).collect(), ..Audit::default() };
    for (_, result) in results {
        result.map_or_else(|it| audit.ignored.push(it), |it| audit.findings.push(it));
    }
    audit
}

fn finding(
    arena: &TestArena,
    check: &Check,
    Violation { rule, how, evidence }: Violation,
    subject: String,
    summon: Option<&str>,
    progress: &Progress,
) -> Finding {
    let (changes, replay) = (fix::find(check, arena, &evidence, progress), evidence.replay(arena));
    let advice = match changes.is_empty() {
        true => other_advice(arena, &check.subject(arena), rule).to_owned(),
        false => advice(&changes, &arena.def, arena.unit),
    };
    match summon {
        Some(name) if !changes.is_empty() => {
            let message = format!("{how} {advice} That is in the scene of {name}.");
            Finding { rule, subject, message, changes: Vec::new(), replay }
        }
        _ => Finding { rule, subject, message: format!("{how} {advice}"), changes, replay },
    }
}

/// What to do about a finding that no tested change clears.
fn other_advice(arena: &TestArena, subject: &str, rule: Rule) -> &'static str {
    let hits_at_once =
        |it: &Effect| it.on_hit().is_some() && it.schedule.first().is_some_and(|it| it.min == 0.0);
    let skips_its_windup = |it: &Attack| it.times[0] > 0.0 && it.effects.iter().any(hits_at_once);
    let mut attacks =
        arena.cases_of(subject).filter(|it| it.occasion().is_some()).map(|it| it.attack());
    match attacks.next() {
        Some(it) if it.spec.built_in => {
            "Its built-in attack has no number for this, so give it an `AttackDef`."
        }
        Some(it)
            if matches!(rule, Rule::Unreactable | Rule::Undodgeable) && skips_its_windup(it) =>
        {
            "One of its effects starts as the windup does. Set the `beat` of that effect to Active."
        }
        _ => {
            "No change to one number that the lab has tried clears this. Change its effects or its design."
        }
    }
}

/// `count` evenly spaced values from `from` to `to`, inclusive.
fn linspace(from: f64, to: f64, count: u32) -> impl Iterator<Item = f64> + Clone {
    (0..count).map(move |step| from + (to - from) * f64::from(step) / f64::from(count - 1))
}
