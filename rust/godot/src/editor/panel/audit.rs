//! The Audit button, and the list of the fighter's warnings and the lab's findings.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use bosskit_core::{Definition, Problem};
use bosskit_lab::{Finding, Options, Profile, Report};
use godot::classes::{Button, EditorPaths, HFlowContainer, HSplitContainer, Os, ProjectSettings};
use godot::prelude::*;

use super::notes::{Note, Notes};
use super::player_settings::{BosskitLabSettings, project_options};
use crate::editor::chart::Action;
use crate::editor::edit::{Field, commit, inspect, other_scene_of};
use crate::editor::edited_fighter::EditedFighter;
use crate::editor::selection::Selection;
use crate::editor::widgets::{Tone, add, button, editor, number, on};
use crate::engine::disk;
use crate::lab::{Job, boss_model};

pub struct Audit {
    selection: Rc<Selection>,
    button: Gd<Button>,
    notes: Rc<Notes>,
    settings: Gd<BosskitLabSettings>,
    last: RefCell<Option<Run>>,
}

/// One audit, of a fighter and a player as they were when it began.
struct Run {
    fighter: InstanceId,
    definition: Arc<Definition>,
    options: Result<Options, String>,
    job: Option<Job>,
    outcome: Option<Result<Report, String>>,
    /// Each finding's fix. This is empty if the fighter was edited during the audit.
    fixes: Vec<Vec<FieldFix>>,
}

/// A field, the value that the lab examined, and the one that it advises.
type FieldFix = (Field, Variant, Variant);

impl Audit {
    pub fn new(
        selection: &Rc<Selection>,
        toolbar: &Gd<HFlowContainer>,
        body: &Gd<HSplitContainer>,
    ) -> Rc<Self> {
        let tooltip = "Have the lab look for what is unfair in this boss, and bots play it.";
        let run = add(toolbar, button("Audit", "Search", tooltip));
        let tooltip =
            "The speed, dodge and reach of the player that the audit and the preview assume.";
        let player = add(toolbar, button("Player", "CharacterBody2D", tooltip));
        let (notes, settings) = (Notes::new(), BosskitLabSettings::new_gd());
        add(body, notes.page.clone());
        let audit = Rc::new(Self {
            selection: selection.clone(),
            button: run,
            notes,
            settings,
            last: RefCell::default(),
        });
        on(&audit.button, "pressed", &audit, |audit, _| audit.start_or_stop());
        on(&player, "pressed", &audit, |audit, _| inspect(&audit.settings));
        audit
    }

    pub fn update(&self, is_stale: bool) {
        let mut last = self.last.borrow_mut();
        if last.take_if(|run| !run.fighter.lookup_validity()).is_some() {
            self.selection.mark_changed();
        }
        last.iter_mut().for_each(|run| self.collect(run));
        let progress = last.as_ref().and_then(|run| Some(run.job.as_ref()?.progress.get()));
        if is_stale || progress.is_some() {
            let text = progress.map(|(done, all)| format!("Stop ({}%)", done * 100 / all.max(1)));
            self.button.clone().set_text(text.as_deref().unwrap_or("Audit"));
        }
        if is_stale {
            let edited = self.selection.edited();
            let is_boss = edited.as_ref().is_some_and(|it| it.has_phases() && !it.has_no_phase());
            self.button.clone().set_disabled(!is_boss && progress.is_none());
            self.notes.show(edited.map(|it| self.list(&it, last.as_ref())).unwrap_or_default());
        }
    }

    fn collect(&self, run: &mut Run) {
        let Some(outcome) = run.job.as_ref().and_then(|job| job.wait(Duration::ZERO)) else {
            return;
        };
        let edited = self
            .selection
            .edited()
            .filter(|it| it.fighter.id() == run.fighter && *it.def() == *run.definition);
        if let (Ok(report), Some(edited)) = (&outcome, edited) {
            let examined =
                |(field, advised): (Field, Variant)| (field.clone(), field.get(), advised);
            let fix = |finding| edited.fix(finding).into_iter().map(examined).collect();
            run.fixes = report.findings.iter().map(fix).collect();
        }
        (run.job, run.outcome) = (None, Some(outcome));
        self.selection.mark_changed();
    }

    fn start_or_stop(&self) {
        self.selection.mark_changed();
        let was_working = self.last.take().is_some_and(|run| run.job.is_some());
        // Scan again, as the selection notices an edit one frame late.
        let edited = self.selection.edited().and_then(|it| EditedFighter::of(it.fighter.clone()));
        let Some(edited) = edited.filter(|_| !was_working) else { return };
        let Some((model, _)) = boss_model::of(&edited.fighter) else { return };
        // One core is left to the editor.
        let threads =
            thread::available_parallelism().map_or(1, |cores| cores.get().max(2) as u32 - 1);
        let options = project_options();
        self.last.replace(Some(Run {
            fighter: edited.fighter.id(),
            definition: edited.scan.definition.clone(),
            job: options.clone().ok().map(|it| Job::start(model, Options { threads, ..it })),
            outcome: options.clone().err().map(Err),
            options,
            fixes: Vec::new(),
        }));
    }

    fn list(&self, edited: &EditedFighter, run: Option<&Run>) -> Vec<Note> {
        let run = run.filter(|run| run.fighter == edited.fighter.id());
        let mut notes: Vec<_> = edited.scan.problems.iter().map(|it| self.warning(it)).collect();
        if notes.is_empty() && run.is_none() {
            let advice =
                if edited.has_phases() { "Press Audit to see whether it is fair." } else { "" };
            notes.push(Note::new(Tone::Good, "The fight has no warnings", advice));
        }
        let Some(run) = run else { return notes };
        match &run.outcome {
            None => {
                notes.push(Note::new(Tone::Plain, "The audit is running", "You can go on editing."))
            }
            Some(Err(why)) => {
                notes.push(Note::new(Tone::Danger, "The audit could not run", format!("{why}.")))
            }
            Some(Ok(report)) => {
                let is_current =
                    *run.definition == *edited.def() && run.options == project_options();
                notes.push(verdict(report, is_current));
                notes.extend(report.findings.iter().enumerate().map(|(index, it)| {
                    self.finding(it, run.fixes.get(index).cloned().unwrap_or_default())
                }));
            }
        }
        notes
    }

    fn warning(&self, problem: &Problem) -> Note {
        let title = problem.subject.strip_prefix("res://").and_then(|path| path.rsplit('/').next());
        let note =
            Note::new(Tone::Caution, title.unwrap_or(&problem.subject), problem.fault.to_string());
        let problem = problem.clone();
        let show = self.link(move |edited| edited.field_of(&problem).reveal());
        Note { links: vec![("Show", show)], ..note }
    }

    /// Offers "Apply" only while the fields still have the values that the lab examined.
    fn finding(&self, finding: &Finding, fix: Vec<FieldFix>) -> Note {
        let is_applied = fix.iter().all(|(field, _, advised)| field.get() == *advised);
        let is_untouched = fix.iter().all(|(field, examined, _)| field.get() == *examined);
        let (tone, remark) = match (is_untouched, is_applied) {
            (true, _) => (Tone::Danger, ""),
            (false, true) => (Tone::Good, " (applied)"),
            (false, false) => (Tone::Plain, " (edited since)"),
        };
        let title = format!("{}: {}{remark}", finding.subject, finding.rule);
        let mut note = Note::new(tone, title, &finding.message);
        let (shown, first) = (finding.clone(), fix.first().map(|(field, ..)| field.clone()));
        let show = move |edited: &EditedFighter| {
            _ = first.clone().or_else(|| edited.field_at_fault(&shown)).inspect(Field::reveal)
        };
        note.links.push(("Show", self.link(show)));
        let changes: Vec<_> = fix.into_iter().map(|(field, _, advised)| (field, advised)).collect();
        if is_untouched
            && !changes.is_empty()
            && changes.iter().all(|(it, _)| other_scene_of(&it.object).is_none())
        {
            note.links.push(("Apply", Rc::new(move || commit("Apply finding", &changes))));
        }
        note
    }

    fn link(&self, act: impl Fn(&EditedFighter) + 'static) -> Action {
        let selection = self.selection.clone();
        Rc::new(move || _ = selection.edited().inspect(|edited| act(edited)))
    }
}

fn verdict(report: &Report, is_current: bool) -> Note {
    let (tone, title) = match report.findings.len() {
        0 => (Tone::Good, "No findings".to_owned()),
        1 => (Tone::Plain, "1 finding".to_owned()),
        count => (Tone::Plain, format!("{count} findings")),
    };
    let Profile { health, attack_damage, .. } = report.profile;
    let rates = report.stats.playtests.iter();
    let rates: Vec<_> =
        rates.map(|it| format!("{} {:.0}%", it.skill, it.win_rate.value * 100.0)).collect();
    let [health, damage] = [number(health, 1), number(attack_damage, 2)];
    let text = match rates.join(", ") {
        rates if rates.is_empty() => "No bots played.".to_owned(),
        rates => format!(
            "Bots win: {rates}. They have {health} health and deal {damage} a strike; set your own under Player."
        ),
    };
    let note = match is_current {
        true => Note::new(tone, title, text),
        false => Note::new(Tone::Caution, format!("{title} before your edits"), "Audit again."),
    };
    let report = report.clone();
    let open = move || {
        _ = open(&report).map_err(|why| godot_error!("Cannot open the lab's report: {why}."))
    };
    Note { links: vec![("Open report", Rc::new(open))], ..note }
}

/// Writes the report into the editor's folder for this project, and opens it in a browser.
fn open(report: &Report) -> Result<(), Box<dyn std::error::Error>> {
    let folder = editor().get_editor_paths().as_deref().map(EditorPaths::get_project_settings_dir);
    let path = folder.ok_or("the editor has no folder")?.path_join("bosskit-lab.html");
    let path = ProjectSettings::singleton().globalize_path(&path);
    disk::replace(&[(&path, &bosskit_lab::to_html(&[report])?)])?;
    match Os::singleton().shell_open(&path) {
        godot::global::Error::OK => Ok(()),
        _ => Err(format!("no browser took {path}").into()),
    }
}
