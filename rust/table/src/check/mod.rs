//! Finds everything that is wrong with a table, in one pass.

mod fault;
mod path;
mod sense;
mod shape;
mod spelling;

use std::collections::HashSet;
use std::fmt;

pub use fault::Fault;
pub use path::Path;

use crate::format::File;
use crate::syntax;

/// The most errors, and the most warnings, that are listed. More would only slow the answer down.
const MAX_LISTED: usize = 1000;

/// An error or a warning. Its text gives the place and the fix.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    place: String,
    boss: Option<String>,
    fault: Fault,
}

impl Finding {
    /// The id of the boss that it is in, if it is in one.
    pub fn boss(&self) -> Option<&str> {
        self.boss.as_deref()
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let separator = if self.place.is_empty() { "" } else { ": " };
        write!(f, "{}{separator}{}", self.place, self.fault)
    }
}

/// What was found in one table.
#[derive(Debug, Default)]
pub struct Report {
    pub errors: Vec<Finding>,
    pub warnings: Vec<Finding>,
    /// Those with an error, listed or not.
    broken_bosses: HashSet<String>,
    is_all_broken: bool,
    /// The places of the errors, and every place above them.
    faulty_places: HashSet<String>,
}

impl Report {
    /// For a file that could not be read at all.
    pub fn of(fault: Fault) -> Self {
        let mut report = Self::default();
        report.error(&Path::ROOT, || fault);
        report
    }

    /// Whether no error touches the boss with this id.
    pub fn allows(&self, boss: &str) -> bool {
        !self.is_all_broken && !self.broken_bosses.contains(boss)
    }

    /// The errors that keep the boss with this id from fighting.
    pub fn errors_of(&self, boss: &str) -> Vec<Finding> {
        let is_its = |error: &&Finding| match error.boss() {
            Some(owner) => owner == boss,
            None => !error.place.starts_with("arenas"),
        };
        self.errors.iter().filter(is_its).cloned().collect()
    }

    fn error(&mut self, path: &Path, fault: impl FnOnce() -> Fault) {
        match path.boss() {
            Some(boss) if self.broken_bosses.contains(boss) => {}
            Some(boss) => _ = self.broken_bosses.insert(boss.to_owned()),
            None => self.is_all_broken |= !path.is_in("arenas"),
        }
        if list(&mut self.errors, path, || Some(fault())) {
            self.faulty_places.extend(path.ancestors().map(Path::to_string));
        }
    }

    fn warn(&mut self, path: &Path, fault: impl FnOnce() -> Option<Fault>) {
        list(&mut self.warnings, path, fault);
    }

    /// Whether the value at `path` is as it was written. A faulty one has given way to its default,
    /// and whatever followed from that would be a false alarm.
    fn trusts(&self, path: &Path) -> bool {
        self.errors.is_empty() || !self.faulty_places.contains(&path.to_string())
    }
}

/// Returns whether the list had room.
fn list(findings: &mut Vec<Finding>, path: &Path, fault: impl FnOnce() -> Option<Fault>) -> bool {
    let has_room = findings.len() < MAX_LISTED;
    if has_room {
        let finding =
            |fault| Finding { place: path.to_string(), boss: path.boss().map(Into::into), fault };
        findings.extend(fault().map(finding));
    } else if findings.len() == MAX_LISTED {
        findings.push(Finding { place: String::new(), boss: None, fault: Fault::More(MAX_LISTED) });
    }
    has_room
}

/// The fields of `text`, with defaults in place of the faulty ones, and all that is wrong with it.
pub fn read(text: &str) -> (File, Report) {
    let tree = match syntax::parse(text) {
        Ok(tree) => tree,
        Err(fault) => return (File::default(), Report::of(fault)),
    };
    let mut report = Report::default();
    let file = shape::fit(&tree, &mut report).map(|fitted| {
        serde_json::from_value(fitted).expect("what fits the types' own schema fits the types")
    });
    let file = file.unwrap_or_default();
    sense::check(&file, &mut report);
    (file, report)
}
