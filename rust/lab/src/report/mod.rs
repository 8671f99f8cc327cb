//! Runs the audit and the playtests, and renders the report as HTML.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use bosskit_core::Definition;
use minijinja::{Environment, context};
use serde::Serialize;
use strum::IntoEnumIterator;

use crate::audit::{self, PhaseFrames};
use crate::playtest::{self, Playtest};
use crate::{BossModel, Finding, Options, Profile, Skill};

/// The lab's results for one boss.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    /// The boss's name.
    pub boss: String,
    /// The rules that the boss breaks.
    pub findings: Vec<Finding>,
    /// What was measured.
    pub stats: Stats,
    /// The validator's messages.
    pub problems: Vec<String>,
    /// What the lab could not model.
    pub not_modelled: Vec<String>,
    /// The player, with its health and damage filled in.
    pub profile: Profile,
    /// The seed of the playtests.
    pub seed: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Stats {
    pub phases: Vec<PhaseFrames>,
    pub playtests: Vec<Playtest>,
}

/// The progress of [`examine`], for another thread to read or cancel.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicUsize,
    expected: AtomicUsize,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// The number of steps done, and the total.
    pub fn get(&self) -> (usize, usize) {
        (self.done.load(Relaxed), self.expected.load(Relaxed))
    }

    pub(crate) fn expect(&self, steps: usize) {
        self.expected.fetch_add(steps, Relaxed);
    }

    /// Skips every step that has not begun. The report is then incomplete and should be discarded.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// Takes one step, unless the examination has been cancelled.
    pub(crate) fn step<T>(&self, step: impl FnOnce() -> T) -> Option<T> {
        let result = self.is_running().then(step);
        self.done.fetch_add(1, Relaxed);
        result
    }

    pub(crate) fn is_running(&self) -> bool {
        !self.is_cancelled.load(Relaxed)
    }
}

/// Audits and playtests `model`. This fails only if threads cannot be started.
pub fn examine(
    model: &BossModel,
    options: &Options,
    progress: &Progress,
) -> Result<Report, rayon::ThreadPoolBuildError> {
    let (def, problems) = Definition::compile(&model.spec, &model.scene);
    let (profile, def) = (options.profile.against(&def), def.into());
    let skills = || Skill::iter().filter(|_| options.fights > 0);
    progress.expect(skills().count() * options.fights as usize);
    // The pool is scoped, so that no thread can outlive the call and the loaded library.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(options.threads as usize);
    pool.build_scoped(rayon::ThreadBuilder::run, |pool| {
        pool.install(|| {
            let (findings, phases) = audit::run(model, profile, options, progress);
            let play = |skill| playtest::play(model, &def, profile, skill, options, progress);
            Report {
                boss: model.spec.label.to_string(),
                findings,
                stats: Stats { phases, playtests: skills().filter_map(play).collect() },
                problems: problems.iter().map(ToString::to_string).collect(),
                not_modelled: model.caveats(),
                profile,
                seed: options.seed,
            }
        })
    })
}

/// Renders a list of reports as one self-contained page. Any other value is an error.
pub fn to_html(reports: &impl Serialize) -> Result<String, minijinja::Error> {
    let mut templates = Environment::new();
    templates.set_undefined_behavior(minijinja::UndefinedBehavior::Strict);
    templates.set_trim_blocks(true);
    templates.set_lstrip_blocks(true);
    // The `.html` suffix turns on escaping.
    templates.render_named_str(
        "report.html",
        include_str!("page.html"),
        context! { reports, style => include_str!("page.css") },
    )
}
