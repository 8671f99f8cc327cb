//! Guards the engine's own savers. On a full disk they leave a file cut short, and answer OK.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use godot::global::{Error, error_string};
use godot::prelude::*;

use super::{Unwritten, locate};

/// Files as they were before a save. Their copies lie beside them, so that putting them back needs
/// no room, and are deleted with this.
pub struct Backup(Vec<Original>);

struct Original {
    path: PathBuf,
    /// `None` if there was no file.
    copy: Option<PathBuf>,
}

impl Backup {
    pub fn of<'a>(paths: impl IntoIterator<Item = &'a str>) -> Result<Self, Unwritten> {
        let originals = paths.into_iter().map(|it| Original::at(it).map_err(Unwritten::at(it)));
        originals.collect::<Result<_, _>>().map(Self)
    }

    /// Puts back each file that there was, and deletes each that is new.
    pub fn restore(self) -> Result<(), Unwritten> {
        let outcomes: Vec<_> = self.0.into_iter().map(Original::restore).collect();
        outcomes.into_iter().collect()
    }
}

impl Original {
    fn at(path: &str) -> io::Result<Self> {
        let path = locate(&path.into())?;
        // The editor does not look at a name that starts with a dot.
        let name = format!(".{}.backup", path.file_name().unwrap_or_default().display());
        let original = Self { copy: path.exists().then(|| path.with_file_name(name)), path };
        original.copy.as_ref().map(|copy| fs::copy(&original.path, copy)).transpose()?;
        Ok(original)
    }

    /// A copy that cannot be put back stays on the disk.
    fn restore(mut self) -> Result<(), Unwritten> {
        let outcome = match self.copy.take() {
            Some(copy) => fs::rename(copy, &self.path),
            None if self.path.exists() => fs::remove_file(&self.path),
            None => Ok(()),
        };
        outcome.map_err(Unwritten::at(self.path.display()))
    }
}

impl Drop for Original {
    fn drop(&mut self) {
        _ = self.copy.as_ref().map(fs::remove_file);
    }
}

/// Runs a `saver` that writes `path`. If the file is not whole after that, the earlier one is put back.
pub fn save(path: &str, saver: impl FnOnce() -> Error) -> Result<(), Unwritten> {
    let backup = Backup::of([path])?;
    confirm(saver(), path).or_else(|failure| backup.restore().and(Err(failure)))
}

pub fn make_folder_for(path: &str) -> Result<(), Unwritten> {
    let made =
        locate(&path.into()).and_then(|file| file.parent().map_or(Ok(()), fs::create_dir_all));
    made.map_err(Unwritten::at(path))
}

/// Whether a saver that answered `outcome` wrote all of `path`. Whatever stopped it would also stop
/// one more byte, and then the system names the cause.
pub fn confirm(outcome: Error, path: &str) -> Result<(), Unwritten> {
    let try_one_more_byte = || {
        let mut file = File::options().create(true).append(true).open(locate(&path.into())?)?;
        let before = file.metadata()?;
        file.write_all(b"\n")?;
        // Windows does not let a handle for appending shorten its file.
        let file = File::options().write(true).open(locate(&path.into())?)?;
        file.set_len(before.len())?;
        // The editor would take a later time for a change by another program.
        file.set_modified(before.modified()?)
    };
    try_one_more_byte().map_err(Unwritten::at(path))?;
    check(outcome, path)
}

/// The engine's `outcome` of some work on `path`.
pub fn check(outcome: Error, path: &str) -> Result<(), Unwritten> {
    match outcome {
        Error::OK => Ok(()),
        error => {
            Err(Unwritten::at(path)(io::Error::other(error_string(error.ord().into()).to_string())))
        }
    }
}
