//! Runs the audit and the playtests, and sums them up.

mod page;

use bosskit_core::Definition;
use indexmap::IndexMap;
pub use page::to_html;
use serde::Serialize;
use strum::IntoEnumIterator;

use crate::audit::{self, Audit, Ignored, PhaseFrames, SummonFrames};
use crate::playtest::{self, Playtest};
use crate::progress::on_threads;
use crate::{FightModel, Finding, LabError, Options, Profile, Progress, Skill, Stage, Verdict};

/// The lab's results for one boss.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    /// The boss's name.
    pub boss: String,
    /// A few words on the whole. They are "no findings" only if every attack was checked.
    pub summary: String,
    /// The rules that the boss breaks.
    pub findings: Vec<Finding>,
    /// Those that the options leave out.
    pub ignored: Vec<Ignored>,
    /// The worst verdict on each attack, in any phase.
    pub verdicts: Vec<AttackVerdict>,
    /// What was measured.
    pub stats: Stats,
    /// The validator's messages, and the entries of `ignore` that name nothing.
    pub problems: Vec<String>,
    /// What the lab could not model.
    pub not_modelled: Vec<String>,
    /// The player, with its health and damage filled in.
    pub profile: Profile,
    /// The seed of the playtests.
    pub seed: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct AttackVerdict {
    pub attack: String,
    pub verdict: Verdict,
    /// What the lab could not run, if anything.
    pub not_checked: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Stats {
    pub phases: Vec<PhaseFrames>,
    pub summons: Vec<SummonFrames>,
    pub playtests: Vec<Playtest>,
}

impl Report {
    /// Whether every attack was checked, and there is no finding.
    pub fn is_clean(&self) -> bool {
        self.findings.is_empty()
            && !self.verdicts.is_empty()
            && self.verdicts.iter().all(|it| it.not_checked.is_none())
    }
}

/// Audits and playtests `model`. This fails only if threads cannot be started.
pub fn examine(
    model: &FightModel,
    options: &Options,
    progress: &Progress,
) -> Result<Report, LabError> {
    let (def, problems) = Definition::compile(&model.boss.spec, &model.boss.scene);
    let (profile, stage) = (options.profile.against(&def), Stage::new(model.clone()));
    let skills = Vec::from_iter(Skill::iter().filter(|_| options.fights > 0));
    progress.expect(skills.len() * options.fights as usize);
    let play =
        || skills.iter().filter_map(|it| playtest::play(&stage, *it, options, progress)).collect();
    let (audit, playtests) = on_threads(options.threads, || {
        rayon::join(|| audit::run(model, profile, options, progress), play)
    })?;
    let verdicts = verdicts(&audit);
    Ok(Report {
        boss: model.boss.spec.label.to_string(),
        summary: summary(&audit, &verdicts),
        problems: problems
            .iter()
            .map(ToString::to_string)
            .chain(unknown_subjects(options, &audit))
            .collect(),
        findings: audit.findings,
        ignored: audit.ignored,
        verdicts,
        stats: Stats { phases: audit.phases, summons: audit.summons, playtests },
        not_modelled: model.omissions(),
        profile,
        seed: options.seed,
    })
}

fn verdicts(audit: &Audit) -> Vec<AttackVerdict> {
    let of_summons = audit.summons.iter().map(|it| (format!("{}/", it.name), &it.phases));
    let mut worst = IndexMap::<String, AttackVerdict>::new();
    for (prefix, phases) in [(String::new(), &audit.phases)].into_iter().chain(of_summons) {
        for row in phases.iter().flat_map(PhaseFrames::rows) {
            let attack = format!("{prefix}{}", row.attack);
            let known = worst.entry(attack.clone()).or_insert(AttackVerdict {
                attack,
                verdict: row.verdict,
                not_checked: None,
            });
            known.verdict = known.verdict.max(row.verdict);
            known.not_checked = known.not_checked.take().or_else(|| row.not_checked.clone());
        }
    }
    worst.into_values().collect()
}

fn summary(audit: &Audit, verdicts: &[AttackVerdict]) -> String {
    let counted =
        |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let unchecked = verdicts.iter().filter(|it| it.not_checked.is_some()).count();
    let parts = [
        (!audit.findings.is_empty()).then(|| counted(audit.findings.len(), "finding")),
        (unchecked > 0).then(|| counted(unchecked, "attack") + " not checked"),
        verdicts.is_empty().then(|| "no attack to check".to_owned()),
    ];
    let parts =
        Some(Vec::from_iter(parts.into_iter().flatten()).join(", ")).filter(|it| !it.is_empty());
    let ignored = (!audit.ignored.is_empty()).then(|| format!(", {} ignored", audit.ignored.len()));
    parts.unwrap_or("no findings".to_owned()) + &ignored.unwrap_or_default()
}

/// A warning for each entry of `ignore` whose subject the boss does not have.
fn unknown_subjects(options: &Options, audit: &Audit) -> Vec<String> {
    let is_unknown = |entry: &&String| {
        entry.split_once(':').is_some_and(|(_, it)| !audit.subjects.iter().any(|known| known == it))
    };
    let warning = |entry| {
        format!("`ignore` has \"{entry}\", but this fighter has no attack or phase of that name.")
    };
    options.ignore.keys().filter(is_unknown).map(warning).collect()
}
