//! The Audit and Tune buttons, and the list of the fighter's warnings and the lab's findings.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use bosskit_core::{Definition, Problem};
use bosskit_lab::{Change, Options, Report, Tuning};
use godot::classes::{Button, HFlowContainer, HSplitContainer};
use godot::prelude::*;

use super::lab_notes;
use super::notes::{Note, Notes};
use super::player_settings::{BosskitLabSettings, project_options};
use super::tune_dialog::TuneDialog;
use crate::editor::chart::Action;
use crate::editor::edit::{Field, commit, inspect, other_scene_of};
use crate::editor::edited_fighter::EditedFighter;
use crate::editor::selection::Selection;
use crate::editor::widgets::{Tone, add, button, on};
use crate::engine::dimension::Body;
use crate::lab::{Job, Work, fight_model};

pub struct Audit {
    selection: Rc<Selection>,
    /// The Audit button, and the Tune button.
    buttons: [(Task, Gd<Button>); 2],
    dialog: TuneDialog,
    notes: Rc<Notes>,
    settings: Gd<BosskitLabSettings>,
    last: RefCell<Option<Run>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Task {
    Audit,
    Tune,
}

enum Outcome {
    Report(Box<Report>),
    Tuning(Tuning),
}

impl Task {
    fn name(self) -> &'static str {
        if self == Self::Audit { "audit" } else { "tuning" }
    }

    fn caption(self) -> &'static str {
        if self == Self::Audit { "Audit" } else { "Tune" }
    }
}

impl Outcome {
    /// The changes of each finding.
    fn changes(&self) -> Vec<&[Change]> {
        match self {
            Self::Report(report) => report.findings.iter().map(|it| &it.changes[..]).collect(),
            Self::Tuning(tuning) => vec![&tuning.changes],
        }
    }
}

/// One audit or tuning, of a fighter and a player as they were when it began.
struct Run {
    task: Task,
    fighter: InstanceId,
    definition: Arc<Definition>,
    options: Result<Options, String>,
    job: Option<Job<Outcome>>,
    outcome: Option<Result<Outcome, String>>,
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
        let tooltip = "Have the lab look for what is unfair in this fighter, and bots play it.";
        let run = add(toolbar, button("Audit", "Search", tooltip));
        let tooltip =
            "Have the lab find the smallest changes that give a win rate or a length of fight.";
        let tune = add(toolbar, button("Tune", "Tools", tooltip));
        let dialog = TuneDialog::new();
        add(&tune, dialog.window.clone());
        let tooltip =
            "The speed, dodge and reach of the player that the audit and the preview assume.";
        let player = add(toolbar, button("Player", "CharacterBody2D", tooltip));
        let (notes, settings) = (Notes::new(), BosskitLabSettings::new_gd());
        add(body, notes.page.clone());
        let audit = Rc::new(Self {
            selection: selection.clone(),
            buttons: [(Task::Audit, run.clone()), (Task::Tune, tune.clone())],
            dialog,
            notes,
            settings,
            last: RefCell::default(),
        });
        on(&run, "pressed", &audit, |it, _| {
            if it.is_working() { it.stop() } else { it.start(Task::Audit) }
        });
        on(&tune, "pressed", &audit, |it, _| {
            if it.is_working() { it.stop() } else { it.dialog.window.clone().popup_centered() }
        });
        on(&audit.dialog.window, "confirmed", &audit, |it, _| it.start(Task::Tune));
        on(&player, "pressed", &audit, |audit, _| inspect(&audit.settings));
        audit
    }

    pub fn update(&self, is_stale: bool) {
        let mut last = self.last.borrow_mut();
        if last.take_if(|run| !run.fighter.lookup_validity()).is_some() {
            self.selection.mark_changed();
        }
        last.iter_mut().for_each(|run| self.collect(run));
        let working =
            last.as_ref().and_then(|run| Some((run.task, run.job.as_ref()?.progress.get())));
        for (task, button) in self.buttons.iter().filter(|_| is_stale || working.is_some()) {
            let own = working.filter(|(it, _)| it == task);
            let text = own
                .map(|(_, (done, all))| format!("Stop ({}%)", (done * 100 / all.max(1)).min(99)));
            button.clone().set_text(text.as_deref().unwrap_or(task.caption()));
        }
        if is_stale {
            let edited = self.selection.edited();
            let can_start =
                working.is_none() && edited.as_ref().is_some_and(|it| !it.has_no_phase());
            for (task, button) in &self.buttons {
                button
                    .clone()
                    .set_disabled(!can_start && working.is_none_or(|(it, _)| it != *task));
            }
            self.notes.show(edited.map(|it| self.list(&it, last.as_ref())).unwrap_or_default());
        }
    }

    fn collect(&self, run: &mut Run) {
        let Some(outcome) = run.job.as_ref().and_then(|job| job.wait(Duration::ZERO)) else {
            return;
        };
        // Another fighter may be selected by now.
        let fighter = Gd::<Node>::try_from_instance_id(run.fighter).ok().and_then(Body::of);
        let edited = fighter.and_then(EditedFighter::of).filter(|it| *it.def() == *run.definition);
        if let (Ok(outcome), Some(edited)) = (&outcome, edited) {
            let examined =
                |(field, advised): (Field, Variant)| (field.clone(), field.get(), advised);
            let fix = |changes| edited.fix(changes).into_iter().map(examined).collect();
            run.fixes = outcome.changes().into_iter().map(fix).collect();
        }
        (run.job, run.outcome) = (None, Some(outcome));
        self.selection.mark_changed();
    }

    fn is_working(&self) -> bool {
        self.last.borrow().as_ref().is_some_and(|run| run.job.is_some())
    }

    fn stop(&self) {
        self.last.take();
        self.selection.mark_changed();
    }

    fn start(&self, task: Task) {
        self.stop();
        // Scan again, as the selection notices an edit one frame late.
        let Some(edited) =
            self.selection.edited().and_then(|it| EditedFighter::of(it.fighter.clone()))
        else {
            return;
        };
        let Some((model, _)) = fight_model::of(&edited.fighter) else { return };
        // One core is left to the editor.
        let threads =
            thread::available_parallelism().map_or(1, |cores| cores.get().max(2) as u32 - 1);
        let options = project_options(&edited.fighter);
        let work: Work<Outcome> = match task {
            Task::Audit => |model, options, progress| {
                Ok(Outcome::Report(Box::new(bosskit_lab::examine(model, options, progress)?)))
            },
            Task::Tune => |model, options, progress| {
                bosskit_lab::tune(model, options, progress).map(Outcome::Tuning)
            },
        };
        let start =
            |options| Job::start(work, model, Options { threads, ..self.dialog.targets(options) });
        self.last.replace(Some(Run {
            task,
            fighter: edited.fighter.id(),
            definition: edited.scan.definition.clone(),
            job: options.clone().ok().map(start),
            outcome: options.clone().err().map(Err),
            options,
            fixes: Vec::new(),
        }));
    }

    fn list(&self, edited: &EditedFighter, run: Option<&Run>) -> Vec<Note> {
        let run = run.filter(|run| run.fighter == edited.fighter.id());
        let mut notes: Vec<_> = edited.scan.problems.iter().map(|it| self.warning(it)).collect();
        if notes.is_empty() && run.is_none() {
            notes.push(Note::new(
                Tone::Good,
                "The fight has no warnings",
                "Press Audit to see whether it is fair.",
            ));
        }
        let Some(run) = run else { return notes };
        let (name, fix) =
            (run.task.name(), |index: usize| run.fixes.get(index).cloned().unwrap_or_default());
        match &run.outcome {
            None => notes.push(Note::new(
                Tone::Plain,
                format!("The {name} is running"),
                "You can go on editing.",
            )),
            Some(Err(why)) => notes.push(Note::new(
                Tone::Danger,
                format!("The {name} could not run"),
                format!("{why}."),
            )),
            Some(Ok(Outcome::Report(report))) => {
                let is_current = *run.definition == *edited.def()
                    && run.options == project_options(&edited.fighter);
                notes.push(lab_notes::summary(report, is_current));
                notes.extend(report.findings.iter().enumerate().map(|(index, it)| {
                    let note = Note::new(
                        Tone::Danger,
                        format!("{}: {}", it.subject, it.rule),
                        &it.message,
                    );
                    self.with_fix(note, &it.subject, fix(index))
                }));
                notes.extend(lab_notes::verdicts(report));
            }
            Some(Ok(Outcome::Tuning(tuning))) => {
                let (tone, title) = if tuning.is_reached {
                    (Tone::Accent, "Tuning")
                } else {
                    (Tone::Caution, "Out of reach")
                };
                let note = Note::new(tone, title, &tuning.message);
                notes.push(if tuning.changes.is_empty() {
                    note
                } else {
                    self.with_fix(note, "", fix(0))
                });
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
    fn with_fix(&self, note: Note, subject: &str, mut fix: Vec<FieldFix>) -> Note {
        // A tuning has fields of the fighter's allies too, which may have been deleted.
        fix.retain(|(field, ..)| field.object.is_instance_valid());
        let is_applied = fix.iter().all(|(field, _, advised)| field.get() == *advised);
        let is_untouched = fix.iter().all(|(field, examined, _)| field.get() == *examined);
        let (tone, remark) = match (is_untouched, is_applied) {
            (true, _) => (note.tone, ""),
            (false, true) => (Tone::Good, " (applied)"),
            (false, false) => (Tone::Plain, " (edited since)"),
        };
        let mut note = Note { tone, title: note.title + remark, ..note };
        let (subject, first) = (subject.to_owned(), fix.first().map(|(field, ..)| field.clone()));
        let show = move |edited: &EditedFighter| {
            _ = first.clone().or_else(|| edited.field_of_subject(&subject)).inspect(Field::reveal)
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
