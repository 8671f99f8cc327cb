//! Reads a table's file.

use bosskit_table::{MAX_BYTES, Table};
use godot::classes::FileAccess;
use godot::classes::file_access::ModeFlags;
use godot::global::error_string;
use godot::prelude::*;

/// Reads through the engine, which can also open a file in an exported game's pack.
pub fn read(path: &GString) -> Table {
    let Some(mut file) = FileAccess::open(path, ModeFlags::READ) else {
        let reason = error_string(FileAccess::get_open_error().ord().into());
        return Table::unopened(reason.to_string().to_lowercase());
    };
    let length = file.get_length().min(MAX_BYTES as u64 + 1);
    Table::from_bytes(file.get_buffer(length as i64).as_slice())
}
