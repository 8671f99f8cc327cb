//! A table: its text, its fields and its faults.

use indexmap::IndexSet;

use crate::blueprint::{Blueprint, Host};
use crate::check::{self, Finding, Report};
use crate::edit::Edit;
use crate::fault::Fault;
use crate::format::{Boss, File, Part};
use crate::refusal::Refusal;

const MEGABYTES: usize = 8;
/// The size of the largest table. A reader needs at most one byte more to detect a larger file.
pub const MAX_BYTES: usize = MEGABYTES * 1024 * 1024;

/// A fight table. Reading never fails: any problems are listed in [`errors`](Self::errors).
#[derive(Debug)]
pub struct Table {
    text: Option<String>,
    file: File,
    report: Report,
}

impl Table {
    /// Reads the bytes of a file.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        if bytes.len() > MAX_BYTES {
            return Self::unread(Fault::TooLarge { megabytes: MEGABYTES });
        }
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        if is_malformed {
            let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
            let line = before.split('\n').count();
            let column = before.chars().rev().take_while(|letter| *letter != '\n').count() + 1;
            return Self::unread(Fault::NotText { line, column });
        }
        let (file, report) = check::read(&text);
        Self { text: Some(text.into_owned()), file, report }
    }

    /// A table whose only error is that its file could not be opened.
    pub fn unopened(reason: String) -> Self {
        Self::unread(Fault::Unopened(reason))
    }

    fn unread(fault: Fault) -> Self {
        Self { text: None, file: File::default(), report: Report::of(fault) }
    }

    /// What to save: the text as it was read, with any edits. A file that is too large or is not
    /// text has none.
    pub fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    /// The faults that keep a boss, or all of them, from fighting.
    pub fn errors(&self) -> &[Finding] {
        &self.report.errors
    }

    /// Likely mistakes that do not stop any boss from fighting.
    pub fn warnings(&self) -> &[Finding] {
        &self.report.warnings
    }

    /// The id of every boss, with or without errors, in the order of the file.
    pub fn boss_ids(&self) -> impl Iterator<Item = &str> {
        self.file.bosses.keys().map(String::as_str)
    }

    /// Why the boss `id` cannot fight, if it cannot.
    pub fn check(&self, id: &str) -> Result<(), Refusal> {
        self.boss(id).map(drop)
    }

    /// The `model_id` of each form of the boss `id`, or else its own.
    pub fn model_ids(&self, id: &str) -> Vec<&str> {
        let Some(boss) = self.file.bosses.get(id) else { return Vec::new() };
        let own = boss.forms.is_empty().then_some(&boss.model_id);
        let all = boss.forms.iter().map(|form| &form.model_id).chain(own);
        let distinct: IndexSet<_> = all.map(String::as_str).filter(|it| !it.is_empty()).collect();
        distinct.into_iter().collect()
    }

    /// The name of each part of the boss `id`.
    pub fn part_ids(&self, id: &str) -> Vec<&str> {
        self.file.bosses.get(id).iter().flat_map(|boss| &boss.parts).map(Part::name).collect()
    }

    /// The boss `id` as an ordinary fighter, fitted to `host`.
    pub fn blueprint(&self, id: &str, host: &Host) -> Result<Blueprint, Refusal> {
        let boss = self.boss(id)?;
        if !(host.pixels_per_unit > 0.0 && host.pixels_per_unit.is_finite()) {
            return Err(Refusal::BadNumber("`pixels_per_unit` has to be a number above 0"));
        }
        Ok(Blueprint::of(id, boss, host))
    }

    /// Changes the boss `id`, and nothing else in the text.
    pub fn edit(&mut self, id: &str, edit: Edit) -> Result<(), Refusal> {
        let boss = self.boss(id)?;
        let text = edit.apply(self.text().unwrap_or_default(), id, boss)?;
        let edited = Self::from_bytes(text.as_bytes());
        edited.check(id)?;
        *self = edited;
        Ok(())
    }

    fn boss(&self, id: &str) -> Result<&Boss, Refusal> {
        if !self.report.allows(id) {
            return Err(Refusal::Faulty(self.report.errors_of(id)));
        }
        self.file.bosses.get(id).ok_or_else(|| Refusal::UnknownBoss {
            id: id.to_owned(),
            known: self.boss_ids().collect::<Vec<_>>().join(", "),
        })
    }
}
