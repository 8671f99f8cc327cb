//! Lays out the addon: its own files, its libraries, and the manifest and notices that go with those.

mod library;
mod notices;
mod package;
mod platform;
mod zig;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
pub use library::{ADDON, Link, PANIC_CANARY};
pub use package::{Package, unpack};
pub use platform::Platform;
pub use zig::GLIBC;

use self::library::Library;
use crate::godot::FOR_ADDON;
use crate::{project, root};

/// Where it is in a project.
pub const FOLDER: &str = "addons/bosskit";

/// Builds the addon for this machine in the demo project, and returns its folder.
pub fn build() -> Result<PathBuf> {
    let (folder, host) = (source(), Platform::host()?);
    ADDON.build(host, Link::Local, &folder)?;
    furnish(&folder)?;
    Ok(folder)
}

fn source() -> PathBuf {
    root().join("godot-project").join(FOLDER)
}

/// Writes the files that depend on which libraries the addon in `folder` holds.
fn furnish(folder: &Path) -> Result<()> {
    let mut icons = String::from("\n[icons]\n\n");
    for file in project::files(&folder.join("icons"))? {
        if let Some(class) = file.to_string_lossy().strip_suffix(".svg") {
            icons += &format!("{class} = \"res://{FOLDER}/icons/{class}.svg\"\n");
        }
    }
    write_manifest(ADDON, folder, &icons)?;
    fs::write(folder.join("THIRD_PARTY_NOTICES.txt"), notices::of(&ADDON.platforms_in(folder))?)?;
    fs::copy(root().join("LICENSE"), folder.join("LICENSE")).context("cannot copy the licence")?;
    Ok(())
}

/// It lists just the binaries in `folder`, because an export fails on one that is listed and missing.
pub fn write_manifest(library: Library, folder: &Path, more_sections: &str) -> Result<()> {
    let entry = |platform: Platform| format!("{platform} = \"{}\"\n", library.file(platform));
    let entries: String = library.platforms_in(folder).into_iter().map(entry).collect();
    let manifest = format!(
        "[configuration]\n\n\
         entry_symbol = \"gdext_rust_init\"\n\
         compatibility_minimum = \"{FOR_ADDON}\"\n\n\
         [libraries]\n\n\
         {entries}{more_sections}"
    );
    Ok(fs::write(folder.join(format!("{}.gdextension", library.name)), manifest)?)
}
