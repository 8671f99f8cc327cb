//! Finds everything that is wrong with a table, in one pass.

mod consistency;
mod path;
mod schema;
mod spelling;

use std::collections::HashSet;
use std::fmt;

pub use path::Path;

use crate::fault::Fault;
use crate::format::File;
use crate::syntax;

/// The most errors, and the most warnings, that are listed. More would only slow the check down.
const MAX_LISTED: usize = 1000;

/// An error or a warning. Its text gives the place and the fix.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    place: String,
    boss: Option<String>,
    fault: Fault,
}

impl Finding {
    /// The id of the boss that the finding is in, if any.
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

#[derive(Debug, Default)]
pub struct Report {
    pub errors: Vec<Finding>,
    pub warnings: Vec<Finding>,
    /// The bosses with an error, whether or not it is listed.
    broken_bosses: HashSet<String>,
    is_all_broken: bool,
    /// The path of each error, and all its ancestors.
    faulty_places: HashSet<String>,
}

impl Report {
    /// The report for a file that could not be read at all.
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
        let applies = |error: &&Finding| match error.boss() {
            Some(owner) => owner == boss,
            None => !error.place.starts_with("arenas"),
        };
        self.errors.iter().filter(applies).cloned().collect()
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

    /// Whether the value at `path` is as written. A faulty value has been replaced by its default,
    /// so any fault that follows from it would be a false alarm.
    fn trusts(&self, path: &Path) -> bool {
        self.errors.is_empty() || !self.faulty_places.contains(&path.to_string())
    }
}

/// Adds a finding, and returns whether the list had room for it.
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

/// Parses and checks `text`. Faulty fields get their defaults.
pub fn read(text: &str) -> (File, Report) {
    let tree = match syntax::parse(text) {
        Ok(tree) => tree,
        Err(fault) => return (File::default(), Report::of(fault)),
    };
    let mut report = Report::default();
    let file = schema::fit(&tree, &mut report).map(|fitted| {
        serde_json::from_value(fitted).expect("what fits the types' own schema fits the types")
    });
    let file = file.unwrap_or_default();
    consistency::check(&file, &mut report);
    (file, report)
}
