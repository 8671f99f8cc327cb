//! A table's file.

use std::io::{self, Write};
use std::path::PathBuf;

use atomic_write_file::AtomicWriteFile;
use bosskit_table::{MAX_BYTES, Table};
use godot::classes::file_access::ModeFlags;
use godot::classes::{FileAccess, Os, ProjectSettings};
use godot::global::error_string;
use godot::prelude::*;

/// Through the engine, which can also see into an exported game's pack.
pub fn read(path: &GString) -> Table {
    let Some(mut file) = FileAccess::open(path, ModeFlags::READ) else {
        let reason = error_string(FileAccess::get_open_error().ord().into());
        return Table::unopened(reason.to_string().to_lowercase());
    };
    let length = file.get_length().min(MAX_BYTES as u64 + 1);
    Table::from_bytes(file.get_buffer(length as i64).as_slice())
}

/// Replaces the file in one step, so a crash or a full disk leaves the old one whole.
pub fn write(path: &GString, text: &str) -> io::Result<()> {
    let denied = |why| Err(io::Error::new(io::ErrorKind::PermissionDenied, why));
    // As everywhere in Godot, a relative path is one in the project.
    let path = if path.is_relative_path() {
        GString::from("res://").path_join(path)
    } else {
        path.clone()
    };
    if path.begins_with("res://") && Os::singleton().has_feature("template") {
        return denied("res:// is read-only in an exported game, so save under user://");
    }
    let path = PathBuf::from(ProjectSettings::singleton().globalize_path(&path).to_string());
    // It is the file behind a link that is replaced.
    let path = path.canonicalize().unwrap_or(path);
    if path.metadata().is_ok_and(|file| file.permissions().readonly()) {
        return denied("the file is read-only");
    }
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(text.as_bytes())?;
    file.commit()
}
