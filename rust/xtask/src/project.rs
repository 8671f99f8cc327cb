//! Gets a Godot project ready to run.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::addon;
use crate::godot::Godot;

const IMPORT_LIMIT: Duration = Duration::from_secs(300);

/// Imports the project in `folder`, and fails on anything that Godot complains of.
pub fn import(godot: &Godot, folder: &Path) -> Result<()> {
    godot.headless(folder, &["--import"], IMPORT_LIMIT)?.ensure_clean().context("the import failed")
}

/// A new project outside the repository, with `addon` and the files in `source`. It is not imported.
pub fn fresh(addon: &Path, source: &Path) -> Result<TempDir> {
    let folder = tempfile::tempdir()?;
    copy(addon, &folder.path().join(addon::FOLDER))?;
    copy(source, folder.path())?;
    Ok(folder)
}

/// Adds `settings` to those of the project in `folder`.
pub fn configure(folder: &Path, settings: &str) -> Result<()> {
    let mut file = File::options().append(true).open(folder.join("project.godot"))?;
    Ok(writeln!(file, "\n{settings}")?)
}

/// Copies the files in `from` into `to`.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    for file in files(from)? {
        let destination = to.join(&file);
        fs::create_dir_all(destination.parent().unwrap_or(to))?;
        fs::copy(from.join(&file), destination)?;
    }
    Ok(())
}

/// The files in `folder`, sorted and relative to it, without Godot's cache.
pub fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in entries.filter_entry(|entry| entry.depth() == 0 || entry.file_name() != ".godot") {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.push(entry.path().strip_prefix(folder)?.to_owned());
        }
    }
    Ok(files)
}
