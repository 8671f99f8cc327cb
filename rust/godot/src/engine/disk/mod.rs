//! Writes files so that a failure reports its cause and leaves the old file intact.

mod saver;

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

use atomic_write_file::AtomicWriteFile;
use godot::classes::{Os, ProjectSettings};
use godot::global::Error;
use godot::prelude::*;

pub use self::saver::{Backup, check, confirm, make_folder_for, save};

#[derive(Debug, thiserror::Error)]
#[error("cannot write {path}: {cause}")]
pub struct WriteError {
    path: String,
    cause: io::Error,
}

impl WriteError {
    fn at(path: impl ToString) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self { path: path.to_string(), cause }
    }
}

/// The path of the file that holds only `resource`. A built-in or unsaved resource has none.
pub fn own_file(resource: &Resource) -> Option<GString> {
    Some(resource.get_path()).filter(|path| !path.is_empty() && !path.contains("::"))
}

/// Writes each text to its path. Files are replaced atomically, and only once all are on the disk.
pub fn replace(files: &[(&GString, &str)]) -> Result<(), WriteError> {
    let write_temporary = |path: &GString, text: &str| {
        let mut file = AtomicWriteFile::open(locate(path)?)?;
        file.write_all(text.as_bytes())?;
        file.sync_all().map(|()| file)
    };
    let staged =
        files.iter().map(|(path, text)| write_temporary(path, text).map_err(WriteError::at(path)));
    let mut staged = staged.collect::<Result<Vec<_>, _>>()?.into_iter().zip(files);
    staged.try_for_each(|(file, (path, _))| file.commit().map_err(WriteError::at(path)))
}

/// The `Error` that `method` returns to a script. A failure is also logged, with its cause.
pub fn to_script_error(method: &str, outcome: Result<(), WriteError>) -> Error {
    let Err(failure) = outcome else { return Error::OK };
    godot_error!("{method}: {failure}.");
    match failure.cause.kind() {
        ErrorKind::NotFound => Error::ERR_FILE_BAD_PATH,
        ErrorKind::PermissionDenied => Error::ERR_FILE_NO_PERMISSION,
        _ => Error::ERR_FILE_CANT_WRITE,
    }
}

/// Converts a Godot path to a system path. Fails if what is there must not be replaced.
fn locate(path: &GString) -> io::Result<PathBuf> {
    let denied = |why| Err(io::Error::new(ErrorKind::PermissionDenied, why));
    // As everywhere in Godot, a relative path is relative to the project.
    let path = if path.is_relative_path() {
        GString::from("res://").path_join(path)
    } else {
        path.clone()
    };
    if path.begins_with("res://") && Os::singleton().has_feature("template") {
        return denied("res:// is read-only in an exported game, so save under user://");
    }
    let path = PathBuf::from(ProjectSettings::singleton().globalize_path(&path).to_string());
    // Follow links, so that the target is replaced and not the link.
    let path = path.canonicalize().unwrap_or(path);
    match path.metadata() {
        Ok(file) if file.is_dir() => Err(io::Error::other("it is a folder")),
        Ok(file) if !file.is_file() => Err(io::Error::other("it is a device or a pipe")),
        Ok(file) if file.permissions().readonly() => denied("the file is read-only"),
        _ => Ok(path),
    }
}
