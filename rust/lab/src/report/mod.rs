//! A whole examination, and its result as data and as a page.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use bosskit_core::Definition;
use minijinja::{Environment, context};
use serde::Serialize;
use strum::IntoEnumIterator;

use crate::audit::{self, PhaseFrames};
use crate::playtest::{self, Playtest};
use crate::{BossModel, Finding, Options, Profile, Skill};

/// All that the lab has to say of one boss.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    /// Its name.
    pub boss: String,
    /// The rules that it breaks.
    pub findings: Vec<Finding>,
    /// What was measured.
    pub stats: Stats,
    /// The validator's messages.
    pub problems: Vec<String>,
    /// What the lab could not model.
    pub not_modelled: Vec<String>,
    /// The player, with its health and damage filled in.
    pub profile: Profile,
    /// That of the playtests.
    pub seed: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Stats {
    pub phases: Vec<PhaseFrames>,
    pub playtests: Vec<Playtest>,
}

/// How far an examination has come, for another thread to read.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicUsize,
    expected: AtomicUsize,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// The steps that are done, and the steps in all.
    pub fn get(&self) -> (usize, usize) {
        (self.done.load(Relaxed), self.expected.load(Relaxed))
    }

    pub(crate) fn expect(&self, steps: usize) {
        self.expected.fetch_add(steps, Relaxed);
    }

    /// Has the examination skip the steps that it has not begun. Its report is then worthless.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// Takes one step, unless the examination has been cancelled.
    pub(crate) fn step<T>(&self, step: impl FnOnce() -> T) -> Option<T> {
        let result = self.goes_on().then(step);
        self.done.fetch_add(1, Relaxed);
        result
    }

    pub(crate) fn goes_on(&self) -> bool {
        !self.is_cancelled.load(Relaxed)
    }
}

/// Audits `specimen` and playtests it. The only error is that threads cannot be had.
pub fn examine(
    model: &BossModel,
    options: &Options,
    progress: &Progress,
) -> Result<Report, rayon::ThreadPoolBuildError> {
    let (def, problems) = Definition::compile(&model.spec, &model.scene);
    let (profile, def) = (options.profile.against(&def), def.into());
    let skills = || Skill::iter().filter(|_| options.fights > 0);
    progress.expect(skills().count() * options.fights as usize);
    // Scoped, so that no thread outlives the call, and with it perhaps the library.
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

/// One page that needs no other file, for a list of reports. It fails on anything that is not that.
pub fn to_html(reports: &impl Serialize) -> Result<String, minijinja::Error> {
    let mut templates = Environment::new();
    templates.set_undefined_behavior(minijinja::UndefinedBehavior::Strict);
    templates.set_trim_blocks(true);
    templates.set_lstrip_blocks(true);
    // The name's ending is what has every value escaped.
    templates.render_named_str(
        "report.html",
        include_str!("page.html"),
        context! { reports, style => include_str!("page.css") },
    )
}
