//! Wraps the engine's own savers, which on a full disk truncate the file and still return OK.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use godot::global::{Error, error_string};
use godot::prelude::*;

use super::{WriteError, locate};

/// Copies of files from before a save, which are deleted on drop. Each copy is beside its original,
/// so restoring needs no disk space.
pub struct Backup(Vec<Original>);

struct Original {
    path: PathBuf,
    /// `None` if there was no file.
    copy: Option<PathBuf>,
}

impl Backup {
    pub fn of<'a>(paths: impl IntoIterator<Item = &'a str>) -> Result<Self, WriteError> {
        let originals = paths.into_iter().map(|it| Original::at(it).map_err(WriteError::at(it)));
        originals.collect::<Result<_, _>>().map(Self)
    }

    /// Restores each file that existed, and deletes each new one.
    pub fn restore(self) -> Result<(), WriteError> {
        let outcomes: Vec<_> = self.0.into_iter().map(Original::restore).collect();
        outcomes.into_iter().collect()
    }
}

impl Original {
    fn at(path: &str) -> io::Result<Self> {
        let path = locate(&path.into())?;
        // The editor ignores files whose names start with a dot.
        let name = format!(".{}.backup", path.file_name().unwrap_or_default().display());
        let original = Self { copy: path.exists().then(|| path.with_file_name(name)), path };
        original.copy.as_ref().map(|copy| fs::copy(&original.path, copy)).transpose()?;
        Ok(original)
    }

    /// A copy that cannot be restored is left on the disk.
    fn restore(mut self) -> Result<(), WriteError> {
        let outcome = match self.copy.take() {
            Some(copy) => fs::rename(copy, &self.path),
            None if self.path.exists() => fs::remove_file(&self.path),
            None => Ok(()),
        };
        outcome.map_err(WriteError::at(self.path.display()))
    }
}

impl Drop for Original {
    fn drop(&mut self) {
        _ = self.copy.as_ref().map(fs::remove_file);
    }
}

/// Runs a `saver` that writes `path`, and restores the old file if the new one is incomplete.
pub fn save(path: &str, saver: impl FnOnce() -> Error) -> Result<(), WriteError> {
    let backup = Backup::of([path])?;
    confirm(saver(), path).or_else(|failure| backup.restore().and(Err(failure)))
}

pub fn make_folder_for(path: &str) -> Result<(), WriteError> {
    let made =
        locate(&path.into()).and_then(|file| file.parent().map_or(Ok(()), fs::create_dir_all));
    made.map_err(WriteError::at(path))
}

/// Checks that a saver that returned `outcome` wrote all of `path`. Whatever stopped it would also
/// stop one more byte, so this appends a byte to get the system's error.
pub fn confirm(outcome: Error, path: &str) -> Result<(), WriteError> {
    let try_one_more_byte = || {
        let mut file = File::options().create(true).append(true).open(locate(&path.into())?)?;
        let before = file.metadata()?;
        file.write_all(b"\n")?;
        // Windows does not let a handle that was opened for appending truncate its file.
        let file = File::options().write(true).open(locate(&path.into())?)?;
        file.set_len(before.len())?;
        // Restore the time, or the editor would think that another program changed the file.
        file.set_modified(before.modified()?)
    };
    try_one_more_byte().map_err(WriteError::at(path))?;
    check(outcome, path)
}

pub fn check(outcome: Error, path: &str) -> Result<(), WriteError> {
    let cause = || io::Error::other(error_string(outcome.ord().into()).to_string());
    if outcome == Error::OK { Ok(()) } else { Err(WriteError::at(path)(cause())) }
}
